//! Every file is read as UTF-8, or as its byte order mark says, and nothing is guessed.

use std::fs;

use encoding_rs::{Encoding, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::harness::{Command, Output};

const NAMES: [(&str, &Encoding); 5] = [
    ("Дружина", WINDOWS_1251),
    ("Chorągiew", WINDOWS_1250),
    ("Légion", WINDOWS_1252),
    ("足軽", SHIFT_JIS),
    ("Jäger", MACINTOSH),
];

fn scenario(name: &str) -> String {
    format!("turns   1\nscenario \"{name}\"\n")
}

fn list(name: &str) -> String {
    format!("Name;Role;Models;Points\nGeneral;Lord;1;80\n{name};Core;5;50\n")
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The text with each byte order mark.
fn marked(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{FEFF}{text}");
    [utf_16(&text, u16::to_le_bytes), utf_16(&text, u16::to_be_bytes), text.into_bytes()]
}

#[track_caller]
fn refused(command: Command, file: &str, line: usize) -> Output {
    let output = command.status(1).run();
    output.stderr_has(file).stderr_has(&format!("it is not UTF-8: line {line} "));
    output.stderr_has("In Notepad, choose Save As").stderr_has("\"CSV UTF-8\"");
    output
}

#[test]
fn a_byte_order_mark_is_believed() {
    let name = "Дружина 足軽 🐎";
    for bytes in marked(&scenario(name)) {
        let game = Command::new("run a.scn --format json").file("a.scn", bytes).run();
        assert_eq!(game.json()["scenario"], name);
    }
    for bytes in marked(&list(name)) {
        Command::new("army a.csv").file("a.csv", bytes).run().stdout_has(name);
    }
    for bytes in marked(&format!("say(\"{name}\");")) {
        let hook = "turns 1\nrule \"Cry\" { at start of turn rhai \"a.rhai\" }";
        Command::new("run a.scn").file("a.scn", hook).file("a.rhai", bytes).run().stdout_has(name);
    }
}

#[test]
fn no_other_encoding_is_guessed_at() {
    for (name, encoding) in NAMES {
        let check = Command::new("check a.scn").file("a.scn", encoding.encode(&scenario(name)).0);
        let column = 11 + name.find(|letter: char| !letter.is_ascii()).unwrap();
        refused(check, &format!("a.scn:2:{column}"), 2);
        refused(
            Command::new("army a.csv").file("a.csv", encoding.encode(&list(name)).0),
            "a.csv",
            3,
        );
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let check = Command::new("check a.scn").file("a.scn", utf_16(&scenario("Raid"), bytes));
        refused(check, "a.scn:1:", 1).stderr_has("UTF-16 with no byte order mark");
    }
}

#[test]
fn every_command_refuses_alike_and_leaves_the_file_alone() {
    let bytes = WINDOWS_1251.encode(&scenario("Дружина")).0.into_owned();
    let commands = [
        "fmt",
        "check",
        "run",
        "test --accept",
        "simulate",
        "sheet",
        "play",
        "odds",
        "new b --from",
    ];
    for command in commands {
        let output =
            refused(Command::new(command).arg("a.scn").file("a.scn", &bytes), "a.scn:2:11", 2);
        assert_eq!(fs::read(output.path("a.scn")).unwrap(), bytes);
        assert_eq!(fs::read_dir(output.path("")).unwrap().count(), 1, "{command}");
    }
}

#[test]
fn so_is_every_file_that_a_scenario_leads_to() {
    let other = |text: &str| WINDOWS_1250.encode(text).0.into_owned();
    let hook = "rule \"Cry\" { at start of turn rhai \"b.rhai\" }";
    for (args, text, file, contents) in [
        ("run a.scn", "use \"b.scn\"", "b.scn", "turns 1\n> Chorągiew"),
        ("run a.scn", hook, "b.rhai", "\nsay(\"Chorągiew\");"),
        ("run a.scn --army red=b.scn", "use fantasy", "b.scn", "\narmy \"Chorągiew\""),
        ("run a.scn --army red=b.csv", "use fantasy", "b.csv", "Name,Points\nChorągiew,5"),
        ("test a.scn --accept", "turns 1", "a.snapshot", "\nChorągiew"),
    ] {
        let output =
            refused(Command::new(args).file("a.scn", text).file(file, other(contents)), file, 2);
        assert_eq!(fs::read(output.path(file)).unwrap(), other(contents));
    }
}

#[test]
fn a_save_that_an_editor_has_put_into_another_encoding_says_so() {
    let game = Command::new("run a.scn -q --save a.save").file("a.scn", scenario("Légion")).run();
    let save = game.read("a.save");
    let [little, big, utf_8] = marked(&save);
    assert_eq!(game.then("replay b.save -q").file("b.save", utf_8).run().stdout, game.stdout);
    for bytes in [little, big, WINDOWS_1252.encode(&save).0.into_owned()] {
        let replay = game.then("replay b.save").file("b.save", bytes).status(1).run();
        replay.stderr_has("no longer UTF-8").stderr_has("In Notepad");
    }
}

#[test]
fn a_picture_is_not_told_to_change_its_encoding() {
    for args in ["army a.png", "check a.png", "run camp_followers --army red=a.png"] {
        let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
        let output = Command::new(args).file("a.png", picture).status(1).run();
        assert!(!output.stderr_has("is not text").stderr.contains("UTF-8"), "{}", output.stderr);
    }
}

#[test]
fn fmt_keeps_every_letter() {
    for bytes in marked(&scenario("Дружина")) {
        let laid_out = Command::new("fmt a.scn").file("a.scn", bytes).run().read("a.scn");
        assert!(laid_out.contains("turns 1\n") && laid_out.contains("\"Дружина\""), "{laid_out}");
    }
}
