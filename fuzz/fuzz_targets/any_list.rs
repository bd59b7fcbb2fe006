//! Any bytes, as an army list in whichever format they look like.

#![no_main]

mod common;
mod list;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| list::exercise(bytes));
