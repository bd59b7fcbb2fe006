//! `scenario odds`.

use serde_json::{Value, json};

use crate::harness::Command;

fn odds(args: &str) -> Command {
    Command::new(&format!("odds {args}"))
}

#[test]
fn a_limit_gives_the_fraction_on_the_first_line() {
    for (args, fraction) in [
        ("12D6 --at-most 36", "129383237/725594112"),
        ("2d6 --at-least 6 --at-most 8", "4/9"),
        ("2D6 --at-least 13", "0"),
        ("D3+1 --at-most 2", "1/3"),
        ("D6x10 --at-least 25", "2/3"),
        ("D66 --at-most 17", "1/6"),
        ("D100 --at-least 96", "1/20"),
        ("(1 + 1)D(3) --at-least 6", "1/9"),
        ("4D6 keep highest 3 --at-least 18", "7/432"),
        ("2D6 keep lowest --at-least 4+", "1/4"),
        ("D6 reroll 1 --at-most 1", "1/36"),
        ("D6+D3 --at-least 8", "1/6"),
        ("D6 - D6 --at-most -1", "5/12"),
        ("2 * D6 + 1 --at-least 12", "1/6"),
        ("10D6 needing 4+ --at-least 10", "1/1024"),
        ("roll 2D6 needing 6 + roll D6 needing 4+ --at-least 3", "1/72"),
        ("(D3)D6 needing 4+ --at-least 1", "17/24"),
        ("2D6\" --at-least 7", "7/12"),
        ("2D6in + 4in --at-least 1ft", "5/12"),
        ("D6cm --at-most 1in", "1/3"),
    ] {
        assert_eq!(odds(args).run().stdout.lines().next(), Some(fraction), "{args}");
    }
}

#[test]
fn json_lists_every_outcome() {
    let found = odds("12D6 --format json").run().json();
    assert_eq!([&found["format"], &found["mean"]], [&json!(1), &json!(42.0)]);
    assert_eq!(found["outcomes"].as_array().unwrap().len(), 61);
    let first = &found["outcomes"][0];
    assert_eq!([&first["value"], &first["fraction"]], [&json!(12), &json!("1/2176782336")]);
    assert!((first["probability"].as_f64().unwrap() * 2_176_782_336.0 - 1.0).abs() < 1e-12);

    let feet = odds("D2ft --at-least 2 --format json").run().json();
    assert_eq!([&feet["outcomes"][1]["value"], &feet["at_least"]], [24, 24]);
    assert_eq!(feet["fraction"], "1/2");
}

/// Each figure is a checksum of the lines `value fraction`, as icepool 2.1.3 gives them.
#[test]
fn large_pools_agree_with_icepool() {
    for (dice, outcomes, checksum) in [
        ("100D6", 501, 549_191_303),
        ("1000D6", 5001, 474_205_788),
        ("100D6 keep highest 10", 51, 899_263_123),
    ] {
        let Value::Array(found) =
            odds(&format!("{dice} --format json")).run().json()["outcomes"].take()
        else {
            panic!("{dice} has no outcomes");
        };
        let line =
            |each: &Value| format!("{} {}\n", each["value"], each["fraction"].as_str().unwrap());
        let lines: String = found.iter().map(line).collect();
        let sum = lines.bytes().fold(0, |sum, byte| (sum * 257 + u64::from(byte)) % 1_000_000_007);
        assert_eq!((found.len(), sum), (outcomes, checksum), "{dice}");
    }
}

#[test]
fn a_histogram_fits_the_screen_however_many_dice_there_are() {
    let text = odds("300D6").run().stdout;
    assert!(text.lines().count() < 45 && text.lines().all(|line| line.chars().count() <= 80));
    insta::assert_snapshot!(text);
}

const STORM: &str = r#"scenario "Storm"
turns 4, then on 2+, 3+, 4+
option die = 2D6
table weather on die {
  2-4: "Fog"
  5-9: "Fair"
  10+: "Gale"
}
table tide on (turn)D6 { 1+: 1 }
victory {
  game ends when red.score > 3
  red wins at end of game when red.score > 0
}
"#;

#[test]
fn a_file_gives_its_rows_and_its_length() {
    let output = odds("a.scn --format json").file("a.scn", STORM).run();
    let found = output.json();
    let fractions = |list: &Value| -> Value {
        list.as_array().unwrap().iter().map(|each| each["fraction"].clone()).collect()
    };
    assert_eq!(fractions(&found["outcomes"]), json!(["1/6", "5/18", "5/18", "5/18"]));
    assert_eq!(found["outcomes"][0]["value"], 4);
    assert_eq!(found["cut_short_by"], json!(["game ends when red.score > 3"]));
    assert_eq!(fractions(&found["tables"][0]["rows"]), json!(["1/6", "2/3", "1/6"]));
    assert_eq!(fractions(&found["tables"][1]["rows"]), json!([null]));
    let other = output.then("odds a.scn --set die=D3+9 --format json").run().json();
    assert_eq!(fractions(&other["tables"][0]["rows"]), json!(["0", "0", "1"]));
    output
        .then("odds a")
        .run()
        .stdout_has("Play can cut that short")
        .stdout_has("not known until play");
}

#[test]
fn a_file_may_be_named_like_dice() {
    let output = odds("d6.scn").file("d6.scn", "scenario \"Six\"\nturns 3\n").run();
    output.stdout_has("3 turns.").stdout_lacks("cut that short");
    output.then("odds d6").run().stdout_has("1/6");
}

#[test]
fn what_cannot_be_reckoned_is_refused() {
    for (args, message) in [
        ("D0", "no sides"),
        ("999999999D6", "too many dice"),
        ("10000D6", "too large for exact odds"),
        ("D6 reroll 1 to 6", "every result"),
        ("2D6 keep highest 3", "keeps more"),
        ("(1000D6)D6", "at most 100D100"),
        ("(D6 - 3)D6", "0 or more"),
        ("D6 * 999999999999999", "too large"),
        ("D6 * D6", "only by a number"),
        ("D6 + 2in", "cannot be added"),
        ("D6 + 0.5", "whole numbers"),
        ("D6 + luck", "not dice"),
        ("D6 --at-least 3in", "leave the unit off"),
        ("D6 --set a=1", "not for dice"),
        ("missing_orders --at-least 3", "not for a scenario"),
        ("missing_order", "did you mean"),
    ] {
        assert_eq!(odds(args).status(1).run().stderr_has(message).stdout, "", "{args}");
    }
}
