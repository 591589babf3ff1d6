#![no_main]

libfuzzer_sys::fuzz_target!(init: gridsolve_fuzz::plant_seeds("checked_output"), |data: &[u8]| {
    gridsolve::fuzzing::checked_output(data);
});
