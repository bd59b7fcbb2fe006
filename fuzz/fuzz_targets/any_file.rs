//! Any bytes, as a scenario file: they are read and laid out, and some are compiled and played.

#![no_main]

mod common;

use common::{is_one_in, show};
use scenario::{Scenario, Terms, laid_out};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tidy = laid_out("a.scn", bytes).inspect_err(|why| show(why.messages()));
    if let Ok(Some(tidy)) = &tidy {
        assert_eq!(laid_out("a.scn", tidy.as_bytes()).unwrap(), None, "the layout is unsettled");
    }
    if is_one_in(if tidy.is_ok() { 8 } else { 128 }, bytes)
        && let Ok(scenario) = Scenario::new("a.scn", bytes).inspect_err(|why| show(why.messages()))
        && let Ok(battle) = scenario.run(&Terms::default())
    {
        show(battle.fault().as_slice());
        _ = (battle.report(), battle.json());
    }
});
