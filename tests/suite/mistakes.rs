//! Every kind of mistake, as its author sees it. A new case is a new file in `mistakes/`, named
//! after its code; a line `// ---- NAME` in it begins another file, and `list.csv` is
//! red's army.

use std::collections::BTreeSet;
use std::fs;

use crate::harness::Command;

/// What `check` says, or if it finds nothing, what `test` does.
fn messages(case: &str) -> String {
    let mut files = case.split("// ---- ");
    let scenario = files.next().unwrap();
    let others = files.map(|file| file.split_once('\n').unwrap());
    let files: Vec<(&str, &str)> = others.chain([("ambush.scn", scenario)]).collect();
    let has_list = files.iter().any(|(name, _)| *name == "list.csv");
    let check = if has_list { "check ambush.scn --army red=list.csv" } else { "check ambush.scn" };
    let said = [check, "test ambush.scn"].into_iter().map(|args| {
        let command =
            files.iter().fold(Command::new(args), |so_far, (name, text)| so_far.file(name, text));
        let done = command.spawn().wait_with_output().unwrap();
        (args, done.status.code().unwrap(), String::from_utf8(done.stderr).unwrap())
    });
    let (args, status, text) = { said }.find(|(.., text)| !text.is_empty()).expect("no message");
    format!("$ scenario {args}\n{text}exit status {status}")
}

#[test]
fn each_mistake_is_shown_under_its_source() {
    let mut shown = BTreeSet::new();
    insta::glob!("mistakes/*.scn", |path| {
        let case = fs::read_to_string(path).unwrap();
        let messages = messages(&case);
        let code = path.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
        if messages.contains(&format!("[{code}]")) {
            shown.insert(code.to_owned());
        }
        insta::with_settings!({ omit_expression => true }, {
            insta::assert_snapshot!("case", format!("{case}\n{messages}"));
        });
    });
    let codes = include_str!("../../docs/mistakes.md")
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    assert_eq!(shown, codes.map(str::to_owned).collect());
}

#[test]
fn five_unrelated_mistakes_give_five_messages() {
    let check = Command::new("check a.scn --format json");
    let output = check.file("a.scn", include_str!("mistakes/five-at-once.scn")).status(1).run();
    let found = output.json()["diagnostics"].as_array().unwrap().clone();
    let found: Vec<String> =
        found.iter().map(|each| format!("{} {}", each["line"], each["code"])).collect();
    let codes = [
        "3 \"syntax\"",
        "4 \"wrong-type\"",
        "5 \"table-gap\"",
        "7 \"unknown-name\"",
        "10 \"never-happens\"",
    ];
    assert_eq!(found, codes);
}
