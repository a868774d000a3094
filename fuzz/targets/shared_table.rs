#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| slidesaw::fuzzing::shared_table(input));
