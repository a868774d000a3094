#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| slidesaw::fuzzing::timer_export(input));
