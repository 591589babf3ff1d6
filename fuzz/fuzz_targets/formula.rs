#![no_main]

libfuzzer_sys::fuzz_target!(init: gridsolve_fuzz::plant_seeds("formula"), |data: &[u8]| {
    gridsolve::fuzzing::formula(data);
});
