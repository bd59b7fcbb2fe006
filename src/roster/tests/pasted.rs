//! Lists as text, as their builders write them and as chat apps and mail leave them.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::diagnostic::Code;
use crate::roster::{self, Roster, pasted::MAX_TEXT_BYTES};

macro_rules! form {
    ($name:literal) => {
        include_str!(concat!("../../../tests/fixtures/rosters/pasted/", $name, ".txt"))
    };
}

const WARDENS: &str = "Warden Captain 1 105; Line Wardens 10 160; Kiln Tank 1 190";
const CLANS: &str = "Thane 1 150; Clansmen 30 310; Slingers 20 180";
const FORMS: [(&str, &str); 8] = [
    (form!("app"), WARDENS),
    (form!("regiments"), "Reed Queen 1 180; Bog Runners 1 240; Eel Knights 1 140"),
    (form!("battlescribe"), "Warden Captain 1 105; Line Wardens 10 160; Kiln Titan 1 790"),
    (form!("recruit_gw"), WARDENS),
    (form!("recruit_wtc"), WARDENS),
    (form!("recruit_compact"), WARDENS),
    (form!("recruit_own"), CLANS),
    (form!("builder"), CLANS),
];

const TRIPS: [fn(&str) -> String; 10] = [
    |text| format!("```\n{text}\n```"),
    |text| format!("Hi Ann,\n\nhere is my list for Friday, 2000 points as agreed:\n\n{text}"),
    |text| format!("{text}\n\nCheers, Bo\nSent from my phone"),
    |text| text.replace('•', "-"),
    |text| text.replace(['•', '◦'], "*"),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace("\n\n", "\n"),
    |text| text.replace('\n', "\n\n"),
    |text| text.replace("  ", "\u{a0}\u{a0}"),
    |text| text.lines().map(|line| format!("> {line}\n")).collect(),
];

fn read(text: &str) -> Roster {
    roster::read(text.as_bytes()).unwrap_or_else(|why| panic!("{}\n{text}", why.message))
}

fn summary(list: &Roster) -> String {
    let units = list.units.iter().map(|it| format!("{} {} {}", it.name, it.models, it.points));
    units.collect::<Vec<_>>().join("; ")
}

#[test]
fn every_form_gives_its_units_after_any_trips() {
    for (text, units) in FORMS {
        assert_eq!(summary(&read(text)), units);
    }
    let trips = (0..FORMS.len(), prop::collection::vec(0..TRIPS.len(), 1..4));
    let outcome = TestRunner::deterministic().run(&trips, |(form, trips)| {
        let text = trips.iter().fold(FORMS[form].0.to_owned(), |text, &trip| TRIPS[trip](&text));
        let list = read(&text);
        prop_assert_eq!((summary(&list), list.doubts), (FORMS[form].1.into(), vec![]), "{}", text);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_list_that_has_lost_some_of_itself_is_never_silently_short() {
    let cuts = (0..FORMS.len(), any::<prop::sample::Index>(), 1..40_usize);
    let outcome = TestRunner::deterministic().run(&cuts, |(form, at, length)| {
        let (whole, text) = (read(FORMS[form].0), FORMS[form].0);
        let from = text.floor_char_boundary(at.index(text.len()));
        let text = format!("{}{}", &text[..from], &text[text.floor_char_boundary(from + length)..]);
        if let Ok(list) = roster::read(text.as_bytes()) {
            let is_said = !list.doubts.is_empty() || list.stated.is_none();
            prop_assert!(list.points() == whole.points() || is_said, "{}", text);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_line_that_was_not_understood_is_named() {
    let list = read(&form!("app").replace("(190 points)", "(19O points)"));
    assert_eq!(list.doubts[0], "the list says 455 points, but its units come to 265");
    assert!(
        list.doubts[1].ends_with("line 25 was not understood: Kiln Tank (19O points)"),
        "{list:?}"
    );
}

#[test]
fn roles_and_the_general_are_kept() {
    let list = read(form!("builder"));
    assert_eq!(list.name, "Spring Raid");
    assert_eq!(list.units[1].role.as_deref(), Some("Core Units"));
    assert!(list.units[0].wargear.contains(&"General".to_owned()));
    assert_eq!(read(form!("regiments")).units[1].batches, Some(2));
}

#[test]
fn other_text_is_no_list() {
    for text in [
        "Army night is on Friday.\nBring 2000 points (no proxies) and a tape.",
        "Eggs (6)\nand whatever else looks good at the market",
        "I built it in BattleScribe, and it came to about (1990 pts) in the end.",
        "++ Patrol [54pts] ++",
    ] {
        assert_eq!(roster::read(text.as_bytes()).unwrap_err().code, Code::NotAList, "{text}");
    }
}

#[test]
fn two_lists_or_too_much_text_are_refused() {
    let refusal = |text: String| roster::read(text.as_bytes()).unwrap_err();
    assert!(refusal(form!("app").repeat(2)).message.contains("another follows"));
    assert_eq!(
        refusal(format!("{}{}", form!("app"), "x\n".repeat(MAX_TEXT_BYTES))).code,
        Code::Limit
    );
}
