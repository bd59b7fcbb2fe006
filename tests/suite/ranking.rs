//! The order in which the players finish.

use serde_json::{Value, json};

use crate::harness::Command;

/// Four players, with a score and a number of `kills` each.
fn ranking(scores: [u32; 4], kills: [u32; 4], victory: &str) -> (Value, Value) {
    let each = |[a, b, c, d]: [u32; 4]| {
        format!(
            "if player == ann then {a} else if player == bo then {b} else if player == cy then {c} else {d}"
        )
    };
    let scenario = format!(
        "players ann, bo, cy, di\nturns 3\ndefine kills for player = {}\n\
         objective \"Points\" {{ score {} }}\nvictory {{ {victory} }}",
        each(kills),
        each(scores),
    );
    let result = Command::new("run a.scn --format json").file("a.scn", scenario).run().json();
    (result["result"]["winner"].clone(), result["result"]["ranking"].clone())
}

#[test]
fn tie_breaks_part_every_place() {
    let victory = "highest score, then highest player.kills";
    let ranked = ranking([1, 5, 1, 1], [0, 0, 2, 0], victory);
    assert_eq!(ranked, (json!("bo"), json!([["bo"], ["cy"], ["ann", "di"]])));
    let ranked = ranking([5, 5, 5, 1], [1, 3, 3, 9], victory);
    assert_eq!(ranked, (Value::Null, json!([["bo", "cy"], ["ann"], ["di"]])));
}

#[test]
fn all_who_are_too_close_to_call_share_first_place() {
    let ranked = ranking([10, 8, 9, 2], [0; 4], "margin { 0-2: draw; 3+: \"win\" }");
    assert_eq!(ranked, (Value::Null, json!([["ann", "cy", "bo"], ["di"]])));
}

#[test]
fn those_who_drop_out_come_last_and_the_earliest_last_of_all() {
    let victory = "player loses at end of turn when player.kills == turn; highest score";
    let ranked = ranking([1, 2, 9, 9], [0, 0, 1, 2], victory);
    assert_eq!(ranked, (json!("bo"), json!([["bo"], ["ann"], ["di"], ["cy"]])));
}

#[test]
fn a_condition_puts_its_winner_first_whatever_the_score() {
    let ranked = ranking([9, 9, 0, 9], [0, 0, 1, 0], "player wins when player.kills == 1");
    assert_eq!(ranked, (json!("cy"), json!([["cy"], ["ann", "bo", "di"]])));
}

#[test]
fn a_tie_break_that_cannot_be_had_leaves_a_lower_tie_standing() {
    let ranked = ranking([5, 1, 1, 0], [0; 4], "highest score, then highest 1 / player.kills");
    assert_eq!(ranked, (json!("ann"), json!([["ann"], ["bo", "cy"], ["di"]])));
}
