//! Any text, above the line with which a builder signs its lists.

#![no_main]

mod common;
mod list;

const SIGNATURES: [&str; 5] = [
    "",
    "Exported with App Version",
    "Created with Warhammer Age of Sigmar: The App",
    "Created with BattleScribe",
    "Created with \"Old World Builder\"",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let signature = SIGNATURES[bytes.len() % SIGNATURES.len()];
    list::exercise(format!("{}\n{signature}", String::from_utf8_lossy(bytes)).as_bytes());
});
