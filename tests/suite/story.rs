//! The battle report says what happened, to whom and when, and nothing that did not.

use crate::harness::{Command, Output};
use crate::simulate::simulate;

const FLEETS: &str = r#"players navy, pirates
turns 1
phases sailing
phase sailing(player) { say "{player} sailed." }
unit ship "Sloop"
marker sack "Sack"
define prize = first(pirates.pieces where it is ship)
setup {
  step "Fleets" {
    put new ship for navy at (10", 10")
    put new ship for pirates at (30", 30")
  }
}
"#;

fn run(scenario: &str, args: &str) -> Output {
    Command::new(&format!("run a.scn --seed 1 {args}")).file("a.scn", scenario).run()
}

fn fleets(more: &str) -> Output {
    run(&format!("{FLEETS}{more}"), "")
}

#[test]
fn a_piece_that_changes_hands_is_never_called_by_the_wrong_owner() {
    fleets(r#"rule "Mutiny" { at start of turn { give(prize, navy) } }"#)
        .stdout_has("pirates placed Sloop 2.")
        .stdout_has("» Mutiny: Sloop 2 passed to navy.")
        .stdout_lacks("navy's");
}

#[test]
fn a_rule_is_told_by_what_it_did_and_only_that() {
    let output = fleets(
        r#"var calm = false
        rule "Idle" { at start of turn { calm = true } }
        rule "Tide" { at start of turn { push prize by 6" toward east } }
        rule "Lull" { at start of own turn { calm = false } }"#,
    );
    output.stdout_has("» Tide: pirates' Sloop moved 6\" to (36\", 30\").");
    output.stdout_lacks("Idle").stdout_lacks("Lull");
}

#[test]
fn an_idle_rule_is_not_credited_with_what_comes_next() {
    run(
        r#"procedure muster(player) { }
        rule "Idle" { after muster(player) { } }
        setup { step "Muster" { muster(red); let omen = roll D6; say "Omen {omen}." } }"#,
        "",
    )
    .stdout_has("Rolled D6 for omen")
    .stdout_lacks("Idle");
}

#[test]
fn a_secret_names_its_piece() {
    let orders = r#"var order for unit = ""
        rule "Orders" {
          at start of turn { prize.order = pirates secretly chooses from ["full sail"] }
          at end of turn { reveal() }
        }"#;
    let output = fleets(orders);
    output.stdout_has("pirates chose in secret for Sloop.").stdout_has("for Sloop: full");
    let choices = output.then("run a.scn --format json").run().events("choice");
    assert_eq!([&choices[0]["piece"], &choices[1]["piece"]], [1, 1]);
}

#[test]
fn players_who_win_or_lose_together_are_said_to() {
    for (victory, words) in [
        (
            "red wins at end of turn when turn == 2; blue wins at end of turn 2",
            "A draw after 2 turns: red and blue both won at once (it is turn 2; the time was up)",
        ),
        ("player loses when turn == 2", "red and blue both lost at once (it is turn 2)"),
        ("red wins when turn == 2; red loses when turn > 1", "red won and lost at once"),
    ] {
        run(&format!("turns 2\nvictory {{ {victory} }}"), "-q").stdout_has(words);
    }
}

#[test]
fn the_end_of_a_turn_is_not_part_of_its_last_phase() {
    fleets(
        r#"rule "Bell" { at end of own turn { say "Ding." } }
        rule "Dusk" { at end of turn { say "Dark." } }
        objective "Afloat" { score 1 at end of turn when player == navy }"#,
    )
    .stdout_has(
        "  pirates
    sailing    pirates sailed.
    end        » Bell: Ding.
  end of turn  » Dusk: Dark.
  score        navy scored 1 for Afloat.\n",
    );
}

#[test]
fn only_dice_rolled_for_each_piece_are_said_to_have_placed_it() {
    let step =
        |lines: &str| format!("marker buoy \"Buoy\"\nsetup {{ step \"Sea\" {{ {lines} }} }}");
    run(&step("repeat roll D3 times { put new buoy at random point in board or nearest }"), "")
        .stdout_has("Rolled D3")
        .stdout_lacks("→");
    let scattered = step(r#"repeat 2 { let x = roll 2D6"; put new buoy at (x, 9") }"#);
    run(&scattered, "--dice x=1,2,5,6").stdout_has("Buoy 2  rolled x 11\" → (11\", 9\")");
}

#[test]
fn an_action_is_one_sentence_and_its_loot_is_picked_up_once() {
    fleets(
        r#"rule "Plunder" {
          action board_her(ship, other: ship) during sailing when ship == prize and other != ship {
            attach(new sack, ship)
          }
        }"#,
    )
    .stdout_has("» Plunder: pirates' Sloop used \"board her\" on navy's Sloop.")
    .stdout_has("pirates' Sloop picked up Sack.")
    .stdout_lacks("brought on");
}

#[test]
fn a_plural_player_takes_a_plural_verb() {
    fleets("victory { pirates wins when count(pirates.in_play) > 0 }")
        .stdout_has("pirates win after 1 turn: pirates have at least one unit");
}

#[test]
fn rules_that_are_only_prose_are_marked() {
    fleets(
        "rule \"Parley\" {\n> Talk first.\n}\nrule \"Bell\" { at end of turn { say \"Ding.\" } }",
    )
    .stdout_has("Prose only, and so not simulated: Parley.\n");
}

#[test]
fn a_victory_condition_is_never_shown_as_code() {
    fleets("victory { navy wins when prize within 40\" of west }")
        .stdout_has("is within 40\" of the west edge")
        .stdout_lacks("`");
}

#[test]
fn like_deeds_share_a_line_and_a_fall_takes_one_word() {
    run(
        r#"turns 1
        phases war
        unit hound "Hound"
        unit herd "Herd" { models 5 }
        setup { step "Field" {
          for x in [5", 9"] { put new hound for red at (x, 5") }
          put new herd for blue at centre
        } }
        phase war {
          let prey = first(all herd)
          for dog in all hound { say "{dog} chased {prey}!" }
          say "The pack caught {prey} at last."
          destroy(prey)
        }"#,
        "",
    )
    .stdout_has("Hound 1 and Hound 2 chased Herd!\n")
    .stdout_has("The pack caught Herd (destroyed) at last.\n")
    .stdout_lacks("Herd destroyed");
}

#[test]
fn of_three_players_one_far_behind_makes_no_favourite() {
    let scenario = r#"players escort, bandits, rivals
        turns 1
        objective "Luck" { at end of game { bandits scores roll D20; rivals scores roll D20 } }"#;
    let report = simulate(scenario, "--games 60 --no-studies").run().stdout;
    let words = report.split_whitespace().collect::<Vec<&str>>().join(" ");
    assert!(
        words.contains("no player is clearly favoured, and escort is clearly behind"),
        "{words}"
    );
}
