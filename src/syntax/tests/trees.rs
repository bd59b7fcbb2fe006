//! What well-written text is read as.

use super::shape::shape;
use super::{TOUR, clean};
use crate::diagnostic::FileId;
use crate::syntax::ast::{Body, DeclarationKind};
use crate::syntax::{RESERVED, parse, parse_board, parse_expression};

fn expression(text: &str) -> String {
    shape(
        &parse_expression(FileId(0), text).unwrap_or_else(|mistake| panic!("{text}: {mistake:?}")),
    )
}

fn statements(text: &str) -> String {
    shape(&clean(&format!("procedure p {{\n{text}\n}}")).declarations)
}

#[test]
fn every_declaration_and_statement() {
    let lines: Vec<String> = clean(TOUR).declarations.iter().map(shape).collect();
    insta::assert_snapshot!(textwrap::fill(&lines.join("\n\n"), 120));
}

#[test]
fn literals_and_phrases() {
    let written = r#"
        2.5 ¦ 50% ¦ 4+ ¦ 4+1 ¦ 12" ¦ 12in ¦ 6' ¦ 6ft ¦ 5'6" ¦ 76.2mm ¦ 30CM ¦ .5" ¦ 3 in xs ¦ -1"
        D6 ¦ 2d6 ¦ D3+1 ¦ D6-1 ¦ D3 + 1 ¦ D6+D6 ¦ D66 ¦ 2D6" ¦ D6+2cm ¦ D6x10 ¦ D6×10 ¦ (n)D6 ¦ (n)D(sides)"
        4D6 keep highest 3 ¦ 2D6 keep lowest ¦ D6 reroll 1 ¦ D6 reroll 1 to 2 ¦ d6_table ¦ die.sides
        "a \"b\" \{c} {f("d")} C:\maps" ¦ (42", 31") ¦ [a, b,] ¦ x.in ¦ f(in: 1, default: 0) ¦ Größe
        roll 2D6 as morale ¦ roll (shots)D6 needing 4+ ¦ roll (n)D6" as x ¦ roll off plus bonus
        roll on orders plus 1 ¦ roll on arrival(unit) minus 1 ¦ draw from bag
        random from xs where it.ok as pick ¦ random point in A except B
        red chooses from xs prefer it.points, asking "Which?" ¦ red may choose from xs
        red secretly chooses 2 from xs ¦ red chooses up to 4 from xs totalling at most 500 points
        ask unit.owner "Painted?": truth prefer true ¦ new guard for red ¦ all relic ¦ may march(unit)
        all(f is follower for f in foes where f.ok) ¦ a wholly within 6" of b ¦ a not in b ¦ a sees b
    "#;
    let cases = written.split(['¦', '\n']).map(str::trim).filter(|case| !case.is_empty());
    let lines: Vec<String> =
        cases.map(|case| format!("{case}\n    {}", expression(case))).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn operators_bind_as_the_brackets_show() {
    let pairs = [
        ("a or b and not c == d", "a or (b and (not (c == d)))"),
        ("a in b except c to d + e * -f.g", "a in (b except (c to (d + (e * (-(f.g))))))"),
        ("a - b - c", "(a - b) - c"),
        ("2 * roll D6 + 1", "(2 * (roll D6)) + 1"),
        ("roll (n)D6 needing to_hit(a, b) + 1", "(roll (n)D6 needing to_hit(a, b)) + 1"),
        ("within 12\" of x or within 6\" of y", "(within 12\" of x) or (within 6\" of y)"),
        ("a within 6\" of b and c", "(a within 6\" of b) and c"),
        ("xs where a or b sorted by c where d", "((xs where (a or b)) sorted by c) where d"),
        ("not a is scout and b", "(not (a is scout)) and b"),
        ("if a then b else c or d", "if a then b else (c or d)"),
        ("p chooses from xs where a prefer b + 1", "p chooses from (xs where a) prefer (b + 1)"),
    ];
    for (bare, bracketed) in pairs {
        assert_eq!(expression(bare), expression(bracketed), "{bare}");
    }
}

#[test]
fn only_reserved_words_cannot_be_names() {
    let grammar = include_str!("../../../grammar/scenario.pest");
    let (_, keywords) = grammar.split_once("// ---- Keywords").unwrap();
    let keywords = keywords.lines().filter_map(|line| line.split_whitespace().next());
    let uses = "let N = N + f(N, N: N).N\nN = [N]\nN += 1\nN.x = N\nif N { }\nfor N in N { g(N) }\n\
                put x at N or nearest\npush x by N toward N\nx scores N\nlet y = N\nsay \"{N}\"";
    for word in keywords.map(str::to_lowercase).chain(["x".to_owned()]) {
        if RESERVED.contains(&&*word) {
            assert_eq!(parse(FileId(0), &format!("var {word} = 1")).1.len(), 1, "{word}");
        } else {
            let expected = statements(&uses.replace('N', "zz")).replace("zz", &word);
            assert_eq!(statements(&uses.replace('N', &word)), expected);
        }
    }
}

#[test]
fn lines_go_on() {
    let broken = [
        "let x =\n  a +\n  b",
        "let x = a and // why\n  b\n  or c",
        "let x = if a\n  then b\n  else c",
        "let x = f(a,\nb\n  > c,\n)",
        "let x = a except\n  b",
        "let x = xs\n  where a\n  sorted by b",
        "if a { }\nelse { }",
        "if a\n{ }",
    ];
    for text in broken {
        assert_eq!(statements(text), statements(&text.replace("// why", "").replace('\n', " ")));
    }
    assert_eq!(statements("let x = 4+\nf(x)"), statements("let x = 4; f(x)"));
}

#[test]
fn word_processor_punctuation_means_the_same() {
    let pairs = [
        ("scenario “Ambush”", "scenario \"Ambush\""),
        ("scenario „Ambush“", "scenario \"Ambush\""),
        ("scenario \"Ambush”", "scenario \"Ambush\""),
        ("rule “Turn 3” when a == “b” { }", "rule \"Turn 3\" when a == \"b\" { }"),
        ("BOARD\u{A0}6’\t×\t4′", "board 6' x 4'"),
        ("board 72''x48″", "board 6'x4'"),
        ("force { hq 1–2 }", "force { hq 1-2 }"),
        ("define a = 2 × −3 ≥ 12”", "define a = 2 * -3 >= 12\""),
        ("define a = “Move 6\\” {b}”", "define a = \"Move 6\\\" {b}\""),
        ("define a = “the “big” one”", "define a = \"the “big” one\""),
    ];
    for (pasted, typed) in pairs {
        assert_eq!(shape(&clean(pasted)), shape(&clean(typed)), "{pasted}");
    }
}

#[test]
fn spans_are_true_to_the_file() {
    let text = "define “a”.é = 1\nunit “💀” { }\ndefine é = 12” // why\nphase p rhai { “}” }";
    let (tree, _) = parse(FileId(0), text);
    let written: Vec<&str> =
        tree.declarations.iter().map(|each| &text[each.span.range()]).collect();
    assert_eq!(written[1..], ["unit “💀” { }", "define é = 12”", "phase p rhai { “}” }"]);
    assert_eq!(&text[tree.comments[0].range()], "// why");
    let DeclarationKind::Routine(phase) = &tree.declarations[3].kind else { panic!() };
    assert!(matches!(phase.body, Body::Rhai(span) if &text[span.range()] == " “}” "));
}

#[test]
fn boards() {
    for text in ["72x48", "6'x4'", "6’ × 4’", "72 X 48in", "6x4ft", "182.88cmx1219.2mm"] {
        assert_eq!(parse_board(text), Some((1_828_800, 1_219_200)), "{text}");
    }
    for text in ["", "60", "60x", "0x44", "-60x44", "60x44x2", "big", "6mx4m", "50%x50%"] {
        assert_eq!(parse_board(text), None, "{text}");
    }
}
