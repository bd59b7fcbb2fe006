//! Files as people really save them give the same game as the plain ones.

use serde_json::Value;

use crate::harness::Command;
use crate::repository;

const RHAI: &str = r#"scenario "Scripted"
turns 2
var Tally = 0
rule "Luck" {
  at end of turn rhai {
    let Big = roll("2D6") - 1;
    let big = Big * 2;
    tally += big - Big;
    say("So far " + tally);
    red.scores(tally);
  }
}
"#;

/// Changes each character that is code, leaving comments, prose and texts as they are.
fn in_code(text: &str, change: impl Fn(char) -> String) -> String {
    let line = |line: &str| {
        let end = if line.trim_start().starts_with('>') { Some(0) } else { line.find("//") };
        let (code, rest) = line.split_at(end.unwrap_or(line.len()));
        let (mut quoted, mut previous, mut changed) = (false, ' ', String::new());
        for letter in code.chars() {
            quoted ^= letter == '"' && previous != '\\' && (quoted || !previous.is_ascii_digit());
            changed.push_str(&if quoted { letter.to_string() } else { change(letter) });
            previous = letter;
        }
        changed + rest
    };
    text.split_inclusive('\n').map(line).collect()
}

/// All the code but the scripts, each of which ends at the indent that it began with.
fn in_capitals(text: &str) -> String {
    let mut closer: Option<String> = None;
    let line = |line: &str| {
        if closer.is_some() {
            closer.take_if(|closer| line.starts_with(closer.as_str()));
            return line.to_owned();
        }
        if line.trim_end().ends_with("rhai {") {
            closer = Some(format!("{}}}", &line[..line.len() - line.trim_start().len()]));
        }
        in_code(line, |letter| letter.to_uppercase().collect())
    };
    text.split_inclusive('\n').map(line).collect()
}

/// As a word processor types quotes, inch marks and foot marks.
fn curled(text: &str) -> String {
    let mut previous = ' ';
    let curl = |letter: char| {
        let opens = " \n([".contains(std::mem::replace(&mut previous, letter));
        match letter {
            '"' if opens => '“',
            '"' => '”',
            '\'' => '’',
            _ => letter,
        }
    };
    text.chars().map(curl).collect()
}

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let swap = |text: &str, from: char, to: char| {
        in_code(text, |letter| if letter == from { to } else { letter }.to_string())
    };
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    let pasted = curled(&swap(&swap(text, '-', '–'), ' ', '\u{a0}').replace("\u{a0}\"", " \""));
    vec![
        ("a BOM and CRLF", format!("\u{feff}{windows}").into()),
        ("lone CRs and tabs", text.replace("  ", "\t").replace('\n', "\r").into()),
        ("UTF-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16, big end first", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("curly quotes, en dashes and no-break spaces", pasted.into()),
    ]
}

/// The game, with the quotes in its texts straightened.
fn game(file: impl AsRef<[u8]>) -> Value {
    let output = Command::new("run a.scn --seed 3 --format json").file("a.scn", file).run();
    assert_eq!(output.stderr, "");
    serde_json::from_str(&output.stdout.replace('’', "'").replace('”', "\\\"")).unwrap()
}

fn same_however_saved(name: &str) {
    let text = repository::read(&format!("scenarios/{name}.scn"));
    let capitals = in_capitals(&text);
    let plain = game(&text);
    for (how, file) in variants(&text).into_iter().chain([("capitals", capitals.into())]) {
        assert!(game(file) == plain, "{name} differs with {how}");
    }
}

#[test]
fn battle_anarchy() {
    same_however_saved("battle_anarchy");
}

#[test]
fn camp_followers() {
    same_however_saved("camp_followers");
}

#[test]
fn missing_orders() {
    same_however_saved("missing_orders");
}

#[test]
fn rhai_has_its_punctuation_mended_and_keeps_its_case() {
    let plain = game(RHAI);
    assert!(plain["result"]["scores"]["red"].as_f64() > Some(0.0));
    for (how, file) in variants(RHAI) {
        assert!(game(file) == plain, "it differs with {how}");
    }
}
