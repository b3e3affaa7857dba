#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| heroboard_fuzz::binary(bytes));
