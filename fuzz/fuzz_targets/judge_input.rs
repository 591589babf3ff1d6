#![no_main]

libfuzzer_sys::fuzz_target!(init: gridsolve_fuzz::plant_seeds("judge_input"), |data: &[u8]| {
    gridsolve::fuzzing::judge_input(data);
});
