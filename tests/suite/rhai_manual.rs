//! `docs/rhai.md`: its list of functions is made by running their examples.

use std::fmt::Write;
use std::fs;

use scenario::{RHAI_FUNCTIONS, RhaiFunction};

use crate::rhai::{on_the_field, sayings};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rhai.md");
const MARK: &str = "<!-- The rest is generated: UPDATE_DOCS=1 cargo test rhai_manual -->\n";

/// The last thing that an example says, or else what it comes to.
fn result(function: &RhaiFunction) -> String {
    let lines = format!(
        "procedure example(): number {{ return 1 }}
        rule \"Example\" {{
          at start of turn 1 {{ let done = example() }}
          instead of example() rhai {{ let result = {{ {} }}; if result != () || {} {{ say(result); }} 0 }}
        }}",
        function.example,
        function.name != "say"
    );
    sayings(&on_the_field("run --seed 1 --format json", &lines).run()).pop().unwrap()
}

#[test]
fn the_list_of_functions_is_up_to_date() {
    let page = fs::read_to_string(PAGE).unwrap();
    let mut fresh = page.split_inclusive(MARK).next().unwrap().to_owned();
    for section in RHAI_FUNCTIONS.chunk_by(|a, b| a.section == b.section) {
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
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/rhai.md is stale: run `UPDATE_DOCS=1 cargo test rhai_manual`");
    }
}
