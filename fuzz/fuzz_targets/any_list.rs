//! Any bytes, as an army list. Nothing may panic or hang, and every message must point at real text.

#![no_main]

mod common;

use common::{NAME, OneFile, as_file, show};
use libfuzzer_sys::fuzz_target;
use scenario::fuzzing::{Origin, Settings, compile};

const RULESETS: [&str; 3] = ["rules/fantasy.scn", "rules/scifi.scn", "rules/skirmish.scn"];

fuzz_target!(|bytes: &[u8]| as_file(bytes, exercise));

fn exercise(file: &OneFile) {
    let ruleset = Origin::Bundled(RULESETS[file.0.len() % RULESETS.len()].to_owned());
    let armies = vec![("red".to_owned(), NAME.to_owned())];
    let compiled = compile(&ruleset, file, &Settings { armies, ..Settings::default() });
    compiled.diagnostics.iter().for_each(|mistake| show(mistake, &compiled.program.sources));
}
