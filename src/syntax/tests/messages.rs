//! What badly written text is told, and what is kept of it.

use super::shape::shape;
use crate::diagnostic::{Code, FileId, Source};
use crate::syntax::mistakes::MAX_MESSAGES;
use crate::syntax::{format, parse, parse_expression};
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

/// The text, with each message under the place that it points at.
fn annotated(text: &str) -> String {
    let source = Source::new("", text, false);
    let (_, mistakes) = parse(FileId(0), text);
    assert!(!mistakes.is_empty(), "no mistake is found in:\n{text}");
    let mut out = String::new();
    for (index, line) in text.lines().enumerate() {
        writeln!(out, "| {line}").unwrap();
        for mistake in &mistakes {
            let span = mistake.span().unwrap();
            let (row, column) = source.line_and_column(span.start);
            if row == index + 1 {
                let margin = " ".repeat(line.chars().take(column - 1).collect::<String>().width());
                let carets = "^".repeat(text[span.range()].width());
                let help = mistake.help.as_deref().unwrap_or("(no help)");
                writeln!(out, "  {margin}{carets} {} => {help}", mistake.message).unwrap();
            }
        }
    }
    out
}

#[test]
fn each_mistake_is_placed_and_has_a_fix() {
    let cases: Vec<String> = include_str!("mistakes.txt").split("\n---\n").map(annotated).collect();
    insta::assert_snapshot!(cases.join("\n"));
}

#[test]
fn the_rest_of_a_broken_file_is_kept() {
    let text = "option gap = 2,5\"\nplayers red blue\nunit u { rol core; models 3 }\n\
                procedure p {\n  let x = = 1\n  say x\n  if x {\n    f(\n}\nturns 6";
    let (tree, mistakes) = parse(FileId(0), text);
    assert_eq!(mistakes.len(), 6, "{mistakes:#?}");
    let lines: Vec<String> = tree.declarations.iter().map(shape).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn messages_are_capped() {
    for line in ["option = 1\n", "\"\n", "}\n", ")\n", "\u{7}"] {
        assert_eq!(parse(FileId(0), &line.repeat(500)).1.len(), MAX_MESSAGES, "{line:?}");
    }
}

#[test]
fn a_flood_gives_one_refusal() {
    for flood in ["(".repeat(100_000), "a;".repeat(250_000)] {
        let codes: Vec<Code> = parse(FileId(0), &flood).1.iter().map(|each| each.code).collect();
        assert_eq!(codes, [Code::Limit]);
    }
}

#[test]
fn a_lone_expression_is_whole_or_refused() {
    for text in ["", " ", "1 2", "2,5\"", "(1", "1\n2", "1 }", "12 inches", "> words"] {
        let mistake = parse_expression(FileId(0), text).unwrap_err();
        assert!(mistake.span().is_some(), "{text:?}");
    }
}

/// What goes before and after `x`, once for each level.
const NESTS: [(&str, &str); 18] = [
    ("(", ")"),
    ("[", "]"),
    ("f(", ")"),
    ("(", ")D6"),
    ("D(", ")"),
    ("\"{", "}\""),
    ("-", ""),
    ("not ", ""),
    ("roll ", ""),
    ("", " + 1"),
    ("", ".y"),
    ("within 1\" of ", ""),
    ("new a for ", ""),
    ("ask (", ") \"q\""),
    ("a chooses from random from (", ")"),
    ("a chooses from b prefer ", ""),
    ("if a then b else ", ""),
    ("if a then b else c + (", ")"),
];

/// Every kind of nesting around `core`, each as a function of its depth.
fn nests(core: &str) -> Vec<Box<dyn Fn(usize) -> String + '_>> {
    let blocks = [("if a { ", " }"), ("if a { } else ", ""), ("a chooses { \"b\" { ", " } }")];
    let values = NESTS.map(|nest| ("define a = ", nest, core.to_owned(), ""));
    let blocks = blocks.map(|nest| ("phase p { ", nest, format!("if {core} {{ }}"), " }"));
    let each = values.into_iter().chain(blocks).map(|(start, (open, close), core, end)| {
        Box::new(move |depth| {
            format!("{start}{}{core}{}{end}", open.repeat(depth), close.repeat(depth))
        }) as _
    });
    each.collect()
}

/// A mistake at the bottom would take for ever if any level were read twice.
#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let check = || {
        for (core, count) in [("x", 0), ("x + * y", 1)] {
            for nest in nests(core) {
                let mistakes = |depth| parse(FileId(0), &nest(depth)).1;
                let is_refused =
                    |depth| mistakes(depth).iter().any(|each| each.code == Code::Limit);
                assert!(is_refused(2_000), "{}", nest(2));
                let depths: Vec<usize> = (0..300).collect();
                let deepest = depths.partition_point(|&depth| !is_refused(depth)) - 1;
                assert!(deepest >= 24, "{}", nest(2));
                assert_eq!(mistakes(deepest).len(), count, "{}", nest(2));
                assert_eq!(format(FileId(0), &nest(deepest)).is_ok(), count == 0);
            }
        }
    };
    std::thread::Builder::new().stack_size(4 << 20).spawn(check).unwrap().join().unwrap();
}
