//! What all commands share, and `check`, `list` and `new`.

use std::io::Read;

use serde_json::json;

use crate::harness::Command;

const SOUND: &str = "scenario \"Sound\"\nturns 1\n";
const MISSPELT: &str = "scenario \"Slip\"\noption gap = 1\nturns gapp\n";

#[test]
fn a_wrong_command_line_is_status_2_and_says_what_to_write() {
    for (args, hint) in [
        ("", "Examples:"),
        ("chek a.scn", "check"),
        ("run", "<FILE>"),
        ("run a.scn --seed seven", "whole number"),
        ("run a.scn --set gap", "gap=10in"),
        ("run a.scn --board 6x4", "6ftx4ft"),
        ("run a.scn --dice x=1,two", "x=6,3,1"),
        ("run a.scn --until 0", "`setup`"),
        ("run a.scn -v -q", "--quiet"),
        ("new folder/", "ambush"),
    ] {
        let output = Command::new(args).status(2).run();
        assert_eq!(output.stderr_has(hint).stdout, "", "{args}");
    }
}

#[test]
fn a_file_wins_over_the_bundled_scenario_of_its_name() {
    let bundled = Command::new("run camp_followers.scn --until setup").run();
    bundled.stdout_has("Camp Followers").stderr_has("bundled");
    let own = bundled.then("run camp_followers").file("camp_followers.scn", SOUND).run();
    assert_eq!(own.stdout_has("Sound").stderr, "");
}

#[test]
fn a_missing_file_gets_a_guess() {
    for (typed, guess) in [
        ("camp_folowers", "`camp_followers.scn`"),
        ("elsewhere/camp_followers.scn", "`camp_followers.scn`"),
        ("club/ambsuh.scn", "ambush.scn`"),
        ("zzz", "`scenario list`"),
        ("club", "is a folder"),
    ] {
        Command::new("run")
            .arg(typed)
            .file("club/ambush.scn", SOUND)
            .status(1)
            .run()
            .stderr_has(guess);
    }
}

#[test]
fn an_oversized_file_is_refused() {
    let output = Command::new("check big.scn").file("big.scn", vec![b' '; 3 << 20]).status(1).run();
    output.stderr_has("limit of 2 MB");
}

#[cfg(unix)]
#[test]
fn only_ordinary_files_are_read() {
    let output = Command::new("list").run();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(output.path("pipe.scn"))
            .status()
            .unwrap()
            .success()
    );
    output.then("check pipe.scn").status(1).run().stderr_has("not an ordinary file");
    output.then("check /dev/stdin").stdin(SOUND).status(1).run().stderr_has("not an ordinary file");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let talker = "rule \"Talk\" { at start of game { repeat 20000 { say \"Something to say\" } } }";
    let command = Command::new("run a.scn").file("a.scn", format!("{SOUND}{talker}"));
    let mut child = command.spawn();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), String::from_utf8_lossy(&done.stderr)), (Some(0), "".into()));
}

#[test]
fn colour_is_for_terminals_and_never_under_no_color() {
    let check = || Command::new("check a.scn").file("a.scn", MISSPELT).status(1);
    assert!(!check().run().stderr.contains('\x1b'));
    check().env("CLICOLOR_FORCE", "1").run().stderr_has("\x1b[31merror");
    assert!(!check().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1").run().stderr.contains('\x1b'));
}

#[test]
fn check_walks_folders_and_tells_a_shared_mistake_once() {
    let output = Command::new("check .")
        .file("club/slip.scn", MISSPELT)
        .file("club/variant.scn", "scenario \"Variant\"\nuse \"slip.scn\"\n")
        .file("sound.scn", SOUND)
        .file(".hidden/slip.scn", MISSPELT)
        .status(1)
        .run();
    assert_eq!(output.stderr_has("slip.scn:3:7").stdout, "Checked 3 files: 1 error.\n");
}

#[test]
fn check_gives_json_even_for_a_missing_file() {
    let output =
        Command::new("check a.scn b.scn --format json").file("a.scn", MISSPELT).status(1).run();
    let document = output.json();
    let fields = |index: usize| {
        json!(
            ["severity", "code", "file", "line", "column"]
                .map(|name| &document["diagnostics"][index][name])
        )
    };
    assert_eq!(document["format"], 1);
    assert_eq!(fields(0), json!(["error", "unknown-name", "a.scn", 3, 7]));
    assert_eq!(fields(1), json!(["error", "unreadable", null, null, null]));
    assert!(document["diagnostics"][0]["help"].as_str().unwrap().contains("`gap`"));
}

#[test]
fn a_warning_fails_a_check_only_on_request() {
    let hiding = format!("{SOUND}define centre = 3\n");
    let output = Command::new("check a.scn").file("a.scn", hiding).run();
    output.stdout_has("1 warning").then("check a.scn --deny-warnings").status(1).run();
}

#[test]
fn list_names_what_is_bundled() {
    Command::new("list").run().stdout_has("The lines have dissolved.\n").stdout_lacks("prelude");
    let document = Command::new("list --format json").run().json();
    for (sort, name, ruleset) in
        [("scenarios", "battle_anarchy", "scifi"), ("armies", "levy", "fantasy")]
    {
        let entry = document[sort].as_array().unwrap().iter().find(|entry| entry["name"] == name);
        assert_eq!(entry.unwrap()["ruleset"], ruleset);
    }
}

#[test]
fn a_new_scenario_runs_at_once_and_passes_its_test() {
    let output = Command::new("new river_crossing").run();
    output.stdout_has("scenario run river_crossing.scn");
    output.then("check river_crossing.scn --deny-warnings").run();
    output.then("run river_crossing.scn --seed 1").run().stdout_has("River Crossing\n");
    output.then("test").run().stdout_has("1 test passed");
}

#[test]
fn new_never_overwrites_and_leaves_nothing_behind() {
    let output = Command::new("new mine").file("mine.scn", "precious").status(1).run();
    assert_eq!(output.stderr_has("already there").read("mine.scn"), "precious");
    assert_eq!(std::fs::read_dir(output.path("")).unwrap().count(), 1);
}

#[test]
fn new_copies_a_scenario_under_its_own_title() {
    let output = Command::new("new baggage --from camp_followers").run();
    assert!(output.read("baggage.scn").contains("option gap = 8\""));
    output
        .then("run baggage --until setup")
        .run()
        .stdout_has("Baggage\n")
        .stdout_has("Camp follower");
}

#[test]
fn new_builds_on_a_scenario_that_cannot_be_copied_alone() {
    let output = Command::new("new mine --from club/ambush.scn")
        .file("club/ambush.scn", "scenario \"Ambush\"\nuse \"house.scn\"\n")
        .file("club/house.scn", SOUND)
        .run();
    assert!(output.read("mine.scn").contains("use \"club/ambush.scn\""));
    output.then("run mine -q").run().stdout_has("after 1 turn");
}
