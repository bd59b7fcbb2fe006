//! What the two targets for army lists do with one.

use scenario::Scenario;

use crate::common::{is_one_in, show};

const RULESETS: [&str; 3] = ["use fantasy", "use scifi", "use skirmish"];

/// A list that is read must make an army file with no mistake of syntax, which its player never wrote.
pub fn exercise(bytes: &[u8]) {
    if scenario::fuzzing::read_list(bytes).is_err() || !is_one_in(64, bytes) {
        return;
    }
    let scenario = Scenario::builder("a.scn").file("a.scn", RULESETS[bytes.len() % RULESETS.len()]);
    if let Err(why) = scenario.file("list", bytes).army("red", "list").build() {
        show(why.messages());
        let is_ours = |code| matches!(code, Some("syntax" | "unclosed" | "unknown-name"));
        assert!(!why.messages().iter().any(|it| is_ours(it.code)), "{why}");
    }
}
