//! `docs/rhai.md`: its list of functions is made by running their examples.

use std::fmt::Write;
use std::fs;

use serde_json::Value;

use super::{HOSTS, HostFunction};
use crate::Scenario;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rhai.md");
const MARK: &str = "<!-- The rest is generated: SCENARIO_BLESS=1 cargo test -->\n";

/// The last thing that an example says, or else what it comes to.
fn result(function: &HostFunction) -> String {
    let lines = format!(
        "procedure example(): number {{ return 1 }}
        rule \"Example\" {{
          at start of turn 1 {{ let done = example() }}
          instead of example() rhai {{ let result = {{ {} }}; if result != () || {} {{ say(result); }} 0 }}
        }}",
        function.example,
        function.name != "say"
    );
    let scenario = Scenario::builder("a.scn")
        .file("a.scn", format!("{lines}\nuse \"field.scn\""))
        .file("field.scn", include_str!("../../tests/fixtures/rhai/field.scn"))
        .file("red.scn", include_str!("../../tests/fixtures/rhai/red.scn"))
        .file("blue.scn", include_str!("../../tests/fixtures/rhai/blue.scn"));
    let game: Value =
        serde_json::from_str(&scenario.build().unwrap().play(1).unwrap().json()).unwrap();
    let said = game["events"].as_array().unwrap().iter().rfind(|event| event["event"] == "say");
    said.unwrap()["text"].as_str().unwrap().to_owned()
}

#[test]
fn the_list_of_functions_is_up_to_date() {
    let page = fs::read_to_string(PAGE).unwrap();
    let mut fresh = page.split_inclusive(MARK).next().unwrap().to_owned();
    for section in HOSTS.chunk_by(|a, b| a.section == b.section) {
        write!(
            fresh,
            "\n### {}\n\n| Function | What it does | Example | Result |\n|---|---|---|---|\n",
            section[0].section
        )
        .unwrap();
        for function in section {
            let example = function.example.replace('|', "\\|");
            let example = if example.contains('`') {
                format!("``{example}``")
            } else {
                format!("`{example}`")
            };
            writeln!(
                fresh,
                "| `{}` | {} | {example} | {} |",
                function.signature(),
                function.docs,
                result(function)
            )
            .unwrap();
        }
    }
    if std::env::var_os("SCENARIO_BLESS").is_some() {
        fs::write(PAGE, &fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/rhai.md is stale: run `SCENARIO_BLESS=1 cargo test`");
    }
}
