//! What is said of a game's result is true.

use crate::harness::Command;

fn on(command: &str, file: &str) -> Command {
    Command::new(&format!("{command} a.scn")).file("a.scn", file)
}

#[test]
fn nothing_against_nothing_holds_nothing() {
    let file = r#"unit spore "Spore"
var control for unit = 0
marker post "Post" { base 40mm; held within 3" by most it.control }
test "0, then less, then more" {
  let flag = new post
  let lone = new spore for red
  put flag at centre
  put lone at (36", 22")
  expect flag.holder == nothing
  lone.control = -1
  expect flag.holder == nothing
  lone.control = 0.5
  expect flag.holder == red
}"#;
    on("test", file).run().stdout_has("1 test passed");
}

#[test]
fn reserves_have_the_scenarios_own_units() {
    let file = r#"use scifi
unit mule "Mule"
test "mule" { let beast = new mule for red; reserve(beast); expect red.reserves == [beast] }"#;
    on("test", file).run().stdout_has("1 test passed");
}

#[test]
fn a_draw_is_level_only_if_the_scores_are() {
    let file = |geese: u32| {
        format!(
            "turns 1\nobjective \"Geese\" {{ score {geese} when player == red }}\n\
             victory {{ player wins when player.score >= 10 }}"
        )
    };
    on("run -q", &file(7))
        .run()
        .stdout_has("A draw")
        .stdout_has("nobody met a victory condition")
        .stdout_lacks("level");
    on("run -q", "turns 1\nobjective \"Geese\" { score 7 }").run().stdout_has("level");
}

const TRUCE: &str = r#"turns unlimited
var war = false
setup { step "Omen" { let omen = roll D2; war = omen == 1 } }
victory { red wins when war }"#;

#[test]
fn a_game_in_which_nothing_more_happens_is_a_stalemate_and_is_counted() {
    on("run -q --dice omen=2", TRUCE).run().stdout_has("stalemate");
    let result = &on("run --format json --dice omen=2", TRUCE).run().json()["result"];
    assert!(result["winner"].is_null() && result["stalemate"] == true, "{result}");

    let report = on("simulate --games 40 --seed 1 --no-studies --format json", TRUCE).run().json();
    let stalemates = report["stalemates"].as_u64().unwrap();
    assert!((10..30).contains(&stalemates), "{report}");
    assert_eq!([&report["draws"], &report["wins"]["red"]], [stalemates, 40 - stalemates]);
}

#[test]
fn a_rule_that_waits_for_a_late_turn_is_no_stalemate() {
    let file = "turns unlimited\nvictory { red wins when turn == 900 }";
    on("run -q", file).run().stdout_has("red wins").stdout_lacks("stalemate");
}

#[test]
fn a_row_that_met_a_fault_did_come_up() {
    let file = r#"turns 1
var zero = 0
table fate on D2 { 1: { say "Calm." }; 2: { red scores 1 / zero } }
objective "Fate" { at start of turn { roll on fate } }"#;
    let output = on("simulate --games 40 --seed 1 --no-studies", file).status(1).run();
    output.stdout_has("zero").stdout_lacks("never came up");
}

#[test]
fn the_distance_to_no_pieces_says_that_there_are_none() {
    let file = "test \"nobody\" { expect distance(centre, red.in_play) > 0\" }";
    let output = on("test", file).status(1).run();
    assert!([output.stdout, output.stderr].concat().contains("no pieces"));
}

#[test]
fn a_hazard_is_at_the_centre_of_any_board() {
    let file = r#"use unexploded_ordnance
test "large" { board 6' x 4'; play setup; expect any(it within 0" of centre for it in all hazard) }"#;
    on("test", &file.replace("(it ", "(one ").replace("for it", "for one"))
        .run()
        .stdout_has("1 test passed");
}

const FLAGS: &str = r#"board 60" x 44"
turns 1
marker flag "Flag" { base 40mm }
zone midfield = board except (within 12" of edges)
"#;

#[test]
fn markers_that_plainly_fit_are_always_placed() {
    for placing in [
        "red places 6 new flag in midfield, 12\" apart",
        "place_in_turn([new flag, new flag, new flag, new flag, new flag, new flag], midfield, 12\")",
    ] {
        let file = format!("{FLAGS}setup {{ step \"Flags\" {{ {placing} }} }}");
        on("simulate --games 30 --seed 1 --no-studies", &file).run();
    }
}

#[test]
fn markers_that_earlier_ones_left_no_room_for_are_told_so() {
    let step =
        "alternate player from red, 6 times { player places new flag in midfield, 12\" apart }";
    let output =
        on("check", &format!("{FLAGS}setup {{ step \"Flags\" {{ {step} }} }}")).status(1).run();
    output.stderr_has("placed earlier").stderr_has("place_in_turn").stderr_has("error[no-room]");
}
