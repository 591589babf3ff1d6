#![no_main]

libfuzzer_sys::fuzz_target!(init: gridsolve_fuzz::plant_seeds("rule_file"), |data: &[u8]| {
    gridsolve::fuzzing::rule_file(data);
});
