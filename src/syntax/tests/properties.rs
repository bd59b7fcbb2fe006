//! What holds for any text at all.

use super::TOUR;
use crate::diagnostic::FileId;
use crate::syntax::{decode, mend_rhai, parse, parse_board, parse_expression};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn scrap() -> impl Strategy<Value = String> {
    let marks = "{ } ( ) [ ] \" “ ” ' ’ \\ > , ; . : = + - – × ≥ ~ // /* ` ${ #\" é 💀 \u{A0} \0 4+ d6 rhai{";
    let marks = marks.split(' ').chain(["\n", "\n  ", " "]).map(str::to_owned);
    let words = TOUR.split_whitespace().map(|word| format!(" {word} "));
    prop_oneof![select(marks.collect::<Vec<_>>()), select(words.collect::<Vec<_>>())]
}

/// A paragraph of the tour with a few edits, or mere scraps.
pub(super) fn damaged() -> impl Strategy<Value = String> {
    let edits =
        prop::collection::vec((any::<Index>(), 0..6_usize, prop::option::of(scrap())), 1..4);
    let edited =
        (select(TOUR.split("\n\n").collect::<Vec<_>>()), edits).prop_map(|(text, edits)| {
            let mut text: Vec<char> = text.chars().collect();
            for (at, length, scrap) in edits {
                let at = at.index(text.len());
                text.splice(at..text.len().min(at + length), scrap.unwrap_or_default().chars());
            }
            String::from_iter(text)
        });
    prop_oneof![3 => edited, 1 => prop::collection::vec(scrap(), 0..24).prop_map(|all| all.concat())]
}

/// The start and end of every span in a `Debug` form.
fn spans(debug: &str) -> impl Iterator<Item = (usize, usize)> {
    debug.split("FileId(0), start: ").skip(1).map(|rest| {
        let (start, rest) = rest.split_once(", end: ").unwrap();
        (start.parse().unwrap(), rest.split_once(' ').unwrap().0.parse().unwrap())
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn spans_fall_on_characters_and_nothing_is_lost_in_silence(text in damaged()) {
        let (tree, mistakes) = parse(FileId(0), &text);
        let debug = format!("{tree:?}");
        prop_assert!(!debug.contains("Broken(") || !mistakes.is_empty());
        let debug = format!("{debug} {mistakes:?} {:?}", parse_expression(FileId(0), &text));
        for (start, end) in spans(&debug) {
            prop_assert!(text.get(start..end).is_some(), "{start}..{end}");
        }
        parse_board(&text);
    }

    #[test]
    fn mended_rhai_maps_back_to_characters(text in damaged()) {
        let (mended, origins) = mend_rhai(&text);
        prop_assert_eq!(mended.chars().count(), origins.len());
        prop_assert!(origins.is_sorted());
        prop_assert!(origins.iter().all(|&at| text.is_char_boundary(at as usize)));
    }

    #[test]
    fn decoded_text_has_plain_line_ends(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        prop_assert!(!decode(&bytes).is_ok_and(|text| text.contains(['\r', '\0'])));
    }
}
