//! `scenario test`.

use crate::harness::Command;

const LUCK: &str = r#"scenario "Luck"
turns 1
option bonus = 0
var luck = 0
setup { step "Roll" { luck = bonus + roll D6 as luck } }
"#;

fn testing(tests: &str) -> Command {
    Command::new("test").file("club/luck.scn", format!("{LUCK}{tests}"))
}

#[test]
fn each_test_has_its_own_dice_and_settings() {
    let output = testing(
        r#"test "with a bonus" { set bonus = 10; dice luck: 3; play setup; expect luck == 13 }
           test "without" { dice luck: 5; play game; expect luck == 5 }"#,
    );
    output
        .run()
        .stdout_has("ok     with a bonus\n  ok     without\n")
        .stdout_has("2 tests passed.");
}

#[test]
fn a_failure_is_located_and_stops_no_other_test() {
    let output = testing(
        r#"test "wrong" { dice luck: 3; play setup; expect luck == 4 }
           test "right" { expect luck == 0 }"#,
    );
    let output = output.status(1).run();
    output
        .stdout_has("FAILED wrong")
        .stdout_has("1 test passed, 1 failed.")
        .stderr_has("luck.scn:6:");
}

#[test]
fn dice_that_go_unused_fail_the_test() {
    let output = testing(r#"test "spare" { dice luck: 3 4; play setup; expect luck == 3 }"#);
    output.status(1).run().stderr_has("took only 1").stderr_has("luck.scn:6:");
}

#[test]
fn a_broken_file_or_an_empty_folder_is_a_failure() {
    testing("turns banana").status(1).run().stdout_has("1 file could not be tested");
    Command::new("test").status(1).run().stderr_has("no .scn files");
}

#[test]
fn a_bundled_scenario_is_tested_by_name() {
    Command::new("test camp_followers").run().stdout_has("tests passed.");
}
