//! The layout, and that it changes nothing else.

use super::properties::{damaged, seeded};
use super::shape::shape;
use super::{TOUR, clean};
use crate::diagnostic::FileId;
use crate::syntax::{format, parse};
use proptest::prelude::*;
use proptest::sample::select;

/// Formats, and checks that the meaning and the comments are kept and that it is done.
fn formatted(text: &str) -> String {
    let once = format(FileId(0), text).unwrap_or_else(|mistakes| panic!("{text}\n{mistakes:?}"));
    let comments = |text: &str| -> Vec<String> {
        clean(text).comments.iter().map(|span| text[span.range()].trim_end().to_owned()).collect()
    };
    let meaning = |text: &str| -> Vec<String> {
        clean(text).declarations.iter().map(|each| shape(&(&each.kind, each.modifier))).collect()
    };
    assert_eq!(meaning(&once), meaning(text));
    assert_eq!(comments(&once), comments(text));
    assert_eq!(format(FileId(0), &once).as_ref(), Ok(&once));
    once
}

#[test]
fn a_tidy_file_is_left_alone() {
    assert_eq!(formatted(TOUR), TOUR);
    assert_eq!(formatted(""), "");
}

#[test]
fn bundled_files_keep_their_meaning() {
    insta::glob!("../../../scenarios", "**/*.scn", |path| {
        formatted(&std::fs::read_to_string(path).unwrap());
    });
}

#[test]
fn an_untidy_file_is_tidied() {
    let untidy = "\n\nSCENARIO   “Ambush”   // why\n\n\n\n>Prose  stays “as is”, {A+1}.  \n\
        BOARD 6’×4’;\nunit Orc\"Grishnákh 💀\"{ROLE core ;models 2;}\n\
        Table T On 2d6×10{\n\n1 – 2:a,b\n\t10 +  :{}\n  // last\n\n}\n\
        rule \"r\"{at start of turn{IF(a)AND NOT b . c{x=-1*f (y:2,[ 1 , 2 ])}\n\
        else{ let z=roll(n) d6” keep HIGHEST 3 // trailing\nfor u in f(a,\nb) where\nc {\ng([\n1,\n2,\n])\n}}}\n\
        after hit rhai{\n      Keep( “this” ) ;\n          }}\n// the end";
    insta::assert_snapshot!(formatted(untidy));
}

#[test]
fn spaces_that_carry_meaning_are_kept() {
    formatted("define a = d (6) + 4+ .x + D6 +1 - -2\n> One\n; > Two");
}

#[test]
fn a_file_with_mistakes_gives_them() {
    let text = "option gap = 2,5\"";
    assert_eq!(format(FileId(0), text), Err(parse(FileId(0), text).1));
}

/// The tour's layout with each space and line break changed for another.
fn respaced() -> impl Strategy<Value = String> {
    let spaces = select(&[" ", "  ", "\t", "\u{A0}"][..]);
    let breaks = select(&["\n", "\n\n\n", " \n\t", "\n// aside\n", "\n       "][..]);
    let gaps = prop::collection::vec((spaces, breaks), 1..30);
    (select(TOUR.split("\n\n").collect::<Vec<_>>()), gaps).prop_map(|(text, gaps)| {
        let pieces = text.split_inclusive([' ', '\n']).zip(gaps.iter().cycle());
        pieces.map(|(piece, (space, line))| piece.replace(' ', space).replace('\n', line)).collect()
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_spacing_keeps_its_meaning(text in respaced()) {
        formatted(&text);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn whatever_can_be_read_keeps_its_meaning(text in damaged()) {
        if parse(FileId(0), &text).1.is_empty() {
            formatted(&text);
        }
    }
}
