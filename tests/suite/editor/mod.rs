//! The language server, driven through each of its features.

mod client;
mod protocol;

use std::fs;

use serde_json::{Value, json};

pub use client::Editor;
use client::{covered, edited};

const HEADING: &str = "scenario \"Raid 💀\"
keywords sneaky
stats Grit = 1
// How far apart.
option gap = 8\"
option measure: total | furthest
marker relic \"Relic\" { base 40mm }
var cursed for relic = false
";

fn in_procedure(line: &str) -> String {
    format!("{HEADING}procedure raid(unit, relic) {{\n  let loot = 2\n  {line}\n}}\n")
}

fn errors(editor: &mut Editor, name: &str) -> Vec<Value> {
    editor.mistakes(name).into_iter().filter(|each| each["severity"] == 1).collect()
}

#[test]
fn it_starts_refuses_what_it_cannot_do_and_stops() {
    let mut editor = Editor::start(&[]);
    assert_eq!(editor.capabilities["completionProvider"]["triggerCharacters"], json!(["."]));
    assert_eq!(editor.request("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err().code, -32602);
    editor.notify("textDocument/didOpen", json!({}));
    assert_eq!(editor.ask("hover", "‸"), Value::Null);
    assert_eq!(editor.quit(), Some(0));
}

#[test]
fn mistakes_come_and_go_as_you_type_and_are_placed_after_emoji_and_crlf() {
    let mut editor = Editor::start(&[]);
    let text = in_procedure("if unit.\n  say \"💀💀 {lot}\"").replace('\n', "\r\n");
    editor.open("a.scn", &text);
    let found = errors(&mut editor, "a.scn");
    assert_eq!(
        found.iter().map(|each| &each["code"]).collect::<Vec<_>>(),
        ["syntax", "unknown-name"]
    );
    assert_eq!(covered(&text, &found[1]["range"]), "lot");
    assert!(found[1]["message"].as_str().unwrap().contains("did you mean `loot`?"));

    let text =
        format!("{HEADING}procedure raid(unit) rhai {{\n  say(\"💀\"); destory(unit);\n}}\n");
    editor.change("a.scn", &text);
    assert_eq!(covered(&text, &errors(&mut editor, "a.scn")[0]["range"]), "destory");

    editor.change("a.scn", HEADING);
    assert_eq!(errors(&mut editor, "a.scn").len(), 0);
}

#[test]
fn a_used_files_mistake_shows_at_the_use_and_an_open_file_wins_over_the_disk() {
    let house = ("club night/house.scn", "use \"deep.scn\"\n");
    let mut editor = Editor::start(&[house, ("club night/deep.scn", "\nturns many\n")]);
    let (text, deep) = ("scenario \"A\"\nuse \"club night/house.scn\"\n", "club night/deep.scn");
    editor.open("a.scn", text);
    let found = errors(&mut editor, "a.scn").remove(0);
    assert_eq!(covered(text, &found["range"]), "\"club night/house.scn\"");
    assert!(found["message"].as_str().unwrap().starts_with("in deep.scn, line 2: "));
    assert_eq!(found["relatedInformation"][0]["location"]["uri"], editor.uri(deep));

    editor.open(deep, "turns 3\n");
    assert_eq!(errors(&mut editor, "a.scn").len(), 0);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(deep) } }));
    assert_eq!(errors(&mut editor, "a.scn").len(), 1);
}

#[test]
fn completion_knows_types_in_half_written_lines() {
    let mut editor = Editor::start(&[]);
    let top = |line: &str| format!("{HEADING}{line}\n");
    for (text, wanted, unwanted) in [
        (in_procedure("if unit.‸"), "models Grit owner", "cursed enemy gap if"),
        (in_procedure("say \"💀 {relic.cu‸}\""), "cursed", "enemy"),
        (in_procedure("let n = count(unit.owner.units where it.owner.‸"), "enemy score", "models"),
        (in_procedure("for foe in unit.foes { if foe is ‸ }"), "sneaky on_board not", "gap"),
        (in_procedure("if measure == ‸ {\n  }"), "total furthest", "gap"),
        (in_procedure("loot = ‸"), "loot unit gap red count roll", "models while"),
        (in_procedure("‸"), "let while loot destroy", "option"),
        (in_procedure("red pl‸"), "places", "gap"),
        (top("set measure = ‸"), "total furthest", "gap"),
        (top("set ‸"), "gap measure", "red"),
        (top("ru‸"), "rule objective", "let gap"),
        (top("use ‸"), "fantasy", "rule"),
        (top("rule \"R\" {\n  ‸\n}"), "before forbid", "option"),
        (top("phases march\nrule \"R\" {\n  at end of ‸\n}"), "march turn", "gap"),
        (top("> The unit.‸"), "", "models rule gap"),
    ] {
        let items = editor.ask("completion", &text);
        let labels: Vec<&Value> = items.as_array().unwrap().iter().map(|it| &it["label"]).collect();
        let has = |word: &str| labels.iter().any(|label| *label == word);
        assert!(wanted.split_whitespace().all(has), "{text}\n{labels:?}");
        assert!(!unwanted.split_whitespace().any(has), "{text}\n{labels:?}");
    }
    let items = editor.ask("completion", &in_procedure("loot = ‸"));
    assert_eq!(items[0]["detail"], "loot: number");
}

#[test]
fn hover_gives_signatures_docs_and_odds() {
    let mut editor = Editor::start(&[]);
    for (line, wanted) in [
        ("say \"💀💀 {g‸ap}\"", "option gap: length = 8\"\n```\n\nHow far apart."),
        ("lo‸ot += 1", "loot: number"),
        ("relic.cur‸sed = true", "var relic.cursed: truth"),
        ("loot = unit.gr‸it", "stat Grit: number"),
        ("ra‸id(unit, relic)", "procedure raid(unit, relic)"),
        ("if measure == to‸tal { }", "option measure: total | furthest"),
        ("loot = roll 2D‸6", "| 7 | 16.7% | 58.3% |"),
        ("loot = roll 2D‸6 needing 4+", "| 1 | 50.0% | 75.0% |"),
    ] {
        let hover = editor.ask("hover", &in_procedure(line));
        let said = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(said.contains(wanted), "{line}\n{said}");
    }
}

#[test]
fn go_to_definition_finds_locals_declarations_and_bundled_files() {
    let mut editor = Editor::start(&[]);
    for (line, name, declared_on) in [
        ("say \"💀 {lo‸ot}\"", "loot", 9),
        ("for loot in [1] { say \"{lo‸ot}\" }", "loot", 10),
        ("destroy(un‸it)", "unit", 8),
        ("if unit is sne‸aky { }", "sneaky", 1),
        ("loot = count(all re‸lic)", "relic", 6),
    ] {
        let text = in_procedure(line).replace('\n', "\r\n");
        let found = editor.ask("definition", &text);
        assert_eq!(found["uri"], editor.uri("a.scn"), "{line}");
        assert_eq!(found["range"]["start"]["line"], declared_on, "{line}");
        assert_eq!(covered(&text.replace('‸', ""), &found["range"]), name);
    }

    let copy = format!("cache/scenario/{}/rules/fantasy.scn", env!("CARGO_PKG_VERSION"));
    assert_eq!(editor.ask("definition", "use fan‸tasy\n")["uri"], editor.uri(&copy));
    let found = editor.ask("definition", "use fantasy\nrule \"R\" { forbid mar‸ch(unit) }\n");
    assert_eq!(found["uri"], editor.uri(&copy));
    let text = fs::read_to_string(editor.path(&copy)).unwrap();
    assert_eq!(covered(&text, &found["range"]), "march");
    assert!(fs::metadata(editor.path(&copy)).unwrap().permissions().readonly());
    editor.open(&copy, &text);
    assert_eq!(errors(&mut editor, &copy).len(), 0);
}

#[test]
fn the_outline_survives_a_half_written_line() {
    let text = "scenario \"Raid\"\noption gap\nvar n = 0\nsetup {\n  step \"Hide 💀\" { }\n}\n";
    let outline = Editor::start(&[]).ask("documentSymbol", text);
    let names: Vec<&Value> = outline.as_array().unwrap().iter().map(|each| &each["name"]).collect();
    assert_eq!(names, ["Raid", "n", "setup"]);
    assert_eq!(covered(text, &outline[2]["children"][0]["selectionRange"]), "\"Hide 💀\"");
}

#[test]
fn formatting_keeps_line_ends_and_leaves_a_broken_file() {
    let mut editor = Editor::start(&[]);
    let text = "scenario  \"💀\"\r\nturns 2\r\n\r\n\r\nvar  a=\"💀\"";
    let tidy = edited(text, &editor.ask("formatting", text));
    assert_eq!(tidy, "scenario \"💀\"\r\nturns 2\r\n\r\nvar a = \"💀\"\r\n");
    assert_eq!(editor.ask("formatting", &tidy), json!([]));
    assert_eq!(editor.ask("formatting", "turns  ("), Value::Null);
}

#[test]
fn did_you_mean_is_a_quick_fix() {
    let mut editor = Editor::start(&[]);
    let script = |call: &str| format!("procedure raid(unit) rhai {{ {call}(unit); }}\n");
    for (slip, meant) in [
        (
            in_procedure("say \"💀 {lo‸t}\"\n  loot = gapp"),
            in_procedure("say \"💀 {loot}\"\n  loot = gapp"),
        ),
        ("sen‸ario \"A\"\n".to_owned(), "scenario \"A\"\n".to_owned()),
        ("use fant‸sy\n".to_owned(), "use fantasy\n".to_owned()),
        (script("dest‸ory"), script("destroy")),
    ] {
        let fixes = editor.ask("codeAction", &slip);
        assert_eq!(fixes.as_array().unwrap().len(), 1, "{slip}");
        assert_eq!(edited(&slip, &fixes[0]["edit"]["changes"][editor.uri("a.scn")]), meant);
    }
}
