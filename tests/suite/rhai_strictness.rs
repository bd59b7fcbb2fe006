//! Rhai is as strict as the language round it.

use crate::rhai::{hook, on_the_field, said};

/// Each script stops at its own line with this message, which names nothing of Rust's.
#[track_caller]
fn refused(message: &str, scripts: &[&str]) {
    for script in scripts {
        let output = on_the_field("run -q", &hook(script)).status(1).run();
        let words = output.stderr.split_whitespace().filter(|word| *word != "│");
        let told = words.collect::<Vec<_>>().join(" ");
        assert!(told.contains("a.scn:2:") && told.contains(message), "{script}\n{}", output.stderr);
        for name in ["::", "i64", "f64", "Dynamic", "ImmutableString"] {
            assert!(!told.contains(name), "{script}\n{}", output.stderr);
        }
    }
}

#[test]
fn unlike_things_are_not_compared() {
    refused(
        "cannot",
        &[
            "let bid = (); say(bid < 3);",
            "say(\"3\" == 3);",
            "say(red == \"red\");",
            "say(spears != red);",
            "say(true < 2);",
            "say(\"red\" in players);",
            "say(3 in [inches(3)]);",
            "say([1, 2] == [\"1\", \"2\"]);",
            "say([red].index_of(\"red\"));",
            "say(max(1, \"two\"));",
            "let mixed = [1, inches(1)]; mixed.sort();",
            "let sides = [red, blue]; sides.sort();",
        ],
    );
    refused("none of the cases", &["say(switch red { \"red\" => 1, _ => 2 });"]);
    assert_eq!(
        said("say(spears == nothing); say(nothing in [1]); say(2 == 2.0);"),
        ["false", "false", "true"]
    );
}

#[test]
fn a_closure_that_sifts_must_give_a_truth() {
    let sieves = ["filter", "some", "all", "find", "index_of", "retain", "drain"];
    let scripts = sieves.map(|name| format!("let rolls = [1, 2]; rolls.{name}(|roll| roll % 2);"));
    refused("true or false", &scripts.each_ref().map(String::as_str));
}

#[test]
fn what_is_no_number_is_a_fault() {
    refused(
        "zero",
        &["say(red.score / 0.0);", "say(3 / 0.0);", "say(3.5 % 0.0);", "let n = 1.5; n /= 0;"],
    );
    refused(
        "",
        &["say(sqrt(-1.0));", "say(ln(0.0));", "say(10.0 ** 400);", "say(parse_float(\"NaN\"));"],
    );
}

#[test]
fn a_fault_inside_a_sort_is_not_hidden() {
    let scripts = [
        "let r = [1, 1]; r.dedup(|a, b| a / 0 == b);",
        "let r = [2, 1]; r.sort(|a, b| a / 0 - b);",
    ];
    refused("zero", &scripts);
}

#[test]
fn sorting_is_stable_and_takes_any_numbers_or_lengths() {
    let script = r#"
        let names = ["bb", "aa", "c"]; names.sort(|a, b| a.len < b.len); say(names);
        let again = ["bb", "aa", "c"]; again.sort(|a, b| a.len - b.len); say(again);
        let mixed = [2, 1.5, -1]; mixed.sort(); say(mixed);
        let gaps = [inches(3), cm(1), inches(1)]; gaps.sort(); say(gaps[1]);"#;
    assert_eq!(said(script), ["c, bb and aa", "c, bb and aa", "-1, 1.5 and 2", "1\""]);
}

#[test]
fn a_whole_number_is_the_same_case_however_it_was_come_to() {
    let script = r#"say(switch (7 / 2.0).floor() { 3 => "three", _ => "other" });
        say(switch 3 { 3.0 => "three", _ => "other" });
        say(switch 1 + 1.5 { 1..3 => "low", _ => "other" });"#;
    assert_eq!(said(script), ["three", "three", "low"]);
}

#[test]
fn values_are_shown_by_their_own_names() {
    let shown = said(
        "say(#{winner: red, gap: inches(2)}.to_json()); say(`${[red, spears]}`); say(red.to_debug());",
    );
    assert!(shown.iter().all(|line| line.contains("red") && !line.contains("::")), "{shown:?}");
    refused("to_int", &["say([\"near\", \"far\"][(3 / 2.0).floor()]);"]);
}
