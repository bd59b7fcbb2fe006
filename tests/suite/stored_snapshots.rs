//! `snapshot` in a test, and the file that it is stored in.

use crate::harness::{Command, Output};

const WAGONS: &str = include_str!("fixtures/format_1.scn");
/// Users have files like this one. It must pass as it is, in every release.
const STORED: &str = include_str!("fixtures/format_1.snapshot");

fn wagons(args: &str, scenario: &str, stored: impl AsRef<[u8]>) -> Command {
    Command::new(args).file("a.scn", scenario).file("a.snapshot", stored)
}

fn accepted(scenario: &str) -> Output {
    Command::new("test --accept").file("a.scn", scenario).run()
}

#[test]
fn format_1_is_still_read_and_written() {
    wagons("test", WAGONS, STORED).run().stdout_has("2 tests passed.");
    assert_eq!(accepted(WAGONS).read("a.snapshot"), STORED);
}

#[test]
fn a_file_that_windows_has_saved_is_the_same_and_is_left_alone() {
    let saved = format!("\u{feff}{}\r\n", STORED.replace('\n', " \r\n"));
    let output = wagons("test", WAGONS, &saved).run();
    assert_eq!(output.then("test --accept").run().read("a.snapshot"), saved);
}

#[test]
fn a_scenario_without_tests_has_a_snapshot_that_must_be_accepted() {
    let scenario = "scenario \"A\"\nobjective \"Live\" { score 1 }";
    let output = Command::new("test").file("club/a.scn", scenario).status(1).run();
    output.stdout_has("FAILED default").stdout_has("+   score red: 1").stdout_has("--accept");
    assert!(!output.path("club/a.snapshot").exists());
    output.then("test --accept").run().stdout_has("Stored 1 snapshot.");
    output.then("test club/a").run().stdout_has("ok     default");
}

#[test]
fn changing_camp_followers_scoring_fails_until_it_is_accepted() {
    let scenario = include_str!("../../scenarios/camp_followers.scn");
    let changed = scenario.replace("score sum(f.ground", "score 2 * sum(f.ground");
    let stored = include_str!("../../scenarios/camp_followers.snapshot");
    let output = wagons("test", &changed, stored).status(1).run();
    output.stdout_has("-   score red: 28.43\"").stdout_has("+   score red: 56.85\"");
    output.then("test --accept").run().then("test").run();
}

#[test]
fn the_setup_and_the_result_ignore_how_the_game_between_is_fought() {
    let tests = r#"test "setup" { play game; snapshot setup }
                   test "result" { snapshot result }
                   test "whole" { snapshot }"#;
    let scenario = WAGONS.split("test \"").next().unwrap().to_owned() + tests;
    let output =
        accepted(&scenario).then("test").file("a.scn", scenario.replace("by 2\"", "by 1\""));
    output.status(1).run().stdout_has("ok     setup\n  ok     result\n  FAILED whole");
}

#[test]
fn the_librarys_own_words_are_not_stored() {
    let scenario = "use fantasy\nrule \"R\" { at end of turn 1 { say \"Ours.\" } }";
    let output = accepted(scenario);
    let stored = output.read("a.snapshot");
    assert_eq!(stored.lines().filter(|line| line.trim().starts_with("say ")).count(), 1);
    assert!(output.then("run a.scn --seed 1 --format json").run().events("say").len() > 1);
}

#[test]
fn a_stale_snapshot_is_pointed_out_and_then_dropped() {
    let scenario = WAGONS.split("test \"turn by turn\"").next().unwrap();
    let output = wagons("test", scenario, STORED).run();
    output.stdout_has("stale  test \"turn by turn\": result 2");
    assert!(!output.then("test --accept").run().read("a.snapshot").contains("turn by turn"));
    let bare = output.then("test --accept").file("a.scn", "test \"t\" { play game }").run();
    assert!(!bare.path("a.snapshot").exists());
}

#[test]
fn a_test_that_fails_keeps_its_snapshots() {
    let scenario = WAGONS.replace("seed 7", "seed 7; expect 1 == 2");
    let output = wagons("test --accept", &scenario, STORED).status(1).run();
    assert_eq!(output.stdout_lacks("stale").read("a.snapshot"), STORED);
}

#[test]
fn a_later_format_or_another_file_is_never_overwritten() {
    for (stored, reason) in
        [("scenario snapshots, format 2\n", "newer"), ("My diary\n", "not a file of")]
    {
        let output = wagons("test --accept", WAGONS, stored).status(1).run();
        assert_eq!(output.stderr_has(reason).read("a.snapshot"), stored);
    }
}

#[test]
fn a_title_or_a_say_cannot_pass_for_part_of_the_file() {
    let scenario = "setup { step \"  \" { say \"test \\\"x\\\": game  \" } }\ntest \" a\\\": b \" { snapshot }";
    accepted(scenario).then("test").run().stdout_lacks("stale");
}

#[test]
fn rulesets_and_armies_are_passed_over() {
    let test =
        Command::new("test").file("rules.scn", "ruleset \"R\"").file("army.scn", "army \"A\"");
    test.run().stdout_has("nothing to test");
}

#[test]
fn a_bundled_scenario_stores_nothing() {
    let output = Command::new("test camp_followers --accept").run();
    output.stderr_has("no stored snapshots");
    assert_eq!(std::fs::read_dir(output.path(".")).unwrap().count(), 0);
}
