#![no_main]

libfuzzer_sys::fuzz_target!(init: gridsolve_fuzz::plant_seeds("solver_result"), |data: &[u8]| {
    gridsolve::fuzzing::solver_result(data);
});
