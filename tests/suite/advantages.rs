//! `scenario simulate`: telling apart what favours a player, on scenarios rigged by known amounts.

use serde_json::Value;

use crate::harness::Command;
use crate::simulate::simulate;

/// Each player rolls a D6, and adds one if `lucky` is true of them.
fn rigged(lucky: &str, rest: &str) -> String {
    format!(
        r#"scenario "Rigged"
turns 1
{rest}
objective "Luck" {{
  at end of game {{
    for player in players {{ player scores roll D6 + (if {lucky} then 1 else 0) }}
  }}
}}
"#
    )
}

fn with_armies(scenario: &str, args: &str) -> Command {
    let army = |title: &str, role: &str, points: u32| {
        format!("army \"{title}\"\nunit \"Men\" {{ role {role}; points {points} }}\n")
    };
    simulate(scenario, args)
        .file("rich.scn", army("Rich", "foot", 2))
        .file("poor.scn", army("Poor", "horse", 1))
}

fn advantages(scenario: &str) -> Value {
    with_armies(scenario, "--games 2500 --format json").run().json()["advantages"].take()
}

/// Inside the 99.9% interval: of this many true values, one would fall outside its 95% one.
#[track_caller]
fn assert_near(share: &Value, truth: f64) {
    let [rate, low, high] = ["rate", "low", "high"].map(|part| share[part].as_f64().unwrap());
    let reach = (high - low) / 2.0 * 3.29 / 1.96;
    assert!(reach < 0.1 && (rate - truth).abs() <= reach, "{truth} is far from {share}");
}

const ARMIES: &str = "roles foot, horse\narmies \"poor.scn\", \"rich.scn\"";
const FACTORS: [&str; 3] = ["first_turn", "edges", "armies"];

/// The same player has all three in the scenario as written, so only a swap can tell them apart.
#[test]
fn each_advantage_is_told_from_the_others() {
    for (factor, lucky, favoured) in [
        ("first_turn", "player != first_player", "going second"),
        ("edges", "player.edge == north", "the north edge"),
        ("armies", "any(unit.points == 2 for unit in player.units)", "Rich"),
    ] {
        let found = advantages(&rigged(lucky, ARMIES));
        assert_eq!([&found[factor]["favoured"], &found[factor]["method"]], [favoured, "swap"]);
        assert_near(&found[factor]["win_rates"][0], 10.0 / 36.0);
        assert_near(&found[factor]["win_rates"][1], 21.0 / 36.0);
        for other in FACTORS.into_iter().filter(|&other| other != factor) {
            let rates = &found[other]["win_rates"];
            assert_eq!(
                [&found[other]["favoured"], &rates[0]["rate"]],
                [&Value::Null, &rates[1]["rate"]]
            );
        }
    }
}

#[test]
fn the_side_studies_leave_the_headline_alone_and_add_half_at_most() {
    let scenario = rigged("player == first_player", ARMIES);
    let report = with_armies(&scenario, "--games 500 --format json").run().json();
    let bare = with_armies(&scenario, "--games 500 --format json --no-studies").run().json();
    for field in ["games", "wins", "draws", "faults", "mean_scores", "rules"] {
        assert_eq!(report[field], bare[field], "{field}");
    }
    assert_eq!(bare["advantages"], Value::Null);
    let games = |study: &Value| study["games"].as_u64().unwrap();
    let swaps: u64 = FACTORS.iter().map(|factor| games(&report["advantages"][factor]) / 2).sum();
    let bots: u64 = report["other_bots"].as_array().unwrap().iter().map(games).sum();
    assert_eq!(swaps + bots, 250);
}

#[test]
fn the_first_turn_is_swapped_however_it_is_decided() {
    for decided in [
        "setup { step \"Start\" { first_player = roll off } }",
        "rule \"Start\" { at start of turn { first_player = blue } }",
        "phases initiative, melee\nphase initiative { first_player = roll off }",
        "phases initiative, melee\nphase initiative { first_player = roll off }\nphase melee { }",
    ] {
        let found = advantages(&rigged("player == first_player", decided));
        assert_near(&found["first_turn"]["win_rates"][0], 21.0 / 36.0);
    }
}

#[test]
fn edges_that_set_up_deals_are_compared_as_they_fell() {
    let setup = "setup { step \"Sides\" {\nred.edge = random from [west, east]\nblue.edge = red.edge.opposite\n} }";
    let edges = &advantages(&rigged("player.edge == east", setup))["edges"];
    assert_eq!([&edges["method"], &edges["favoured"]], ["chance", "the east edge"]);
    assert_near(&edges["win_rates"][1], 21.0 / 36.0);
}

#[test]
fn three_players_each_take_every_position() {
    let found = advantages(&rigged(
        "player == turn_order_second",
        "players red, blue, green\ndefine turn_order_second = first(turn_order except [first_player])",
    ));
    assert_eq!(found["first_turn"]["favoured"], "going second");
    // Alone on top with D6+1 against two D6: 1 + 4 + 9 + 16 + 25 + 36 rolls in 216.
    assert_near(&found["first_turn"]["win_rates"][1], 91.0 / 216.0);
    assert_eq!(found["edges"]["win_rates"].as_array().unwrap().len(), 3);
}

#[test]
fn a_swap_that_has_no_meaning_is_said_to_have_none() {
    let fixed_order =
        "replace procedure take_turn() { play_player_turn(red); play_player_turn(blue) }";
    let uneven = "setup { step \"Sides\" { red.edge = random from [west, west, west, east] } }";
    for (rest, factor, reason) in [
        ("players hero", "first_turn", "solo"),
        (fixed_order, "first_turn", "orders the player turns itself"),
        ("setup { step \"Sides\" { red.edge = west } }", "edges", "same edge in every game"),
        (uneven, "edges", "tends to"),
        ("", "armies", "army list"),
        ("roles foot\narmies \"rich.scn\"", "armies", "same army"),
        (&format!("{ARMIES}\nforce blue {{ foot 1-2 }}"), "armies", "blue's force chart"),
    ] {
        let report = with_armies(&rigged("false", rest), "--games 100 --format json").run().json();
        let found = &report["advantages"][factor];
        assert_eq!(found["method"], Value::Null, "{rest}");
        assert!(found["reason"].as_str().unwrap().contains(reason), "{rest}: {found}");
    }
}

#[test]
fn the_report_says_when_the_verdict_depends_on_the_bots() {
    let knack = r#"define appeal(pick: number) = -pick
tactics { instead of appeal(pick) = pick }
rule "Knack" {
  at start of game {
    let pick = red chooses from [-2, 2] prefer appeal(it)
    red scores pick
  }
}"#;
    let output = simulate(&rigged("false", knack), "--games 800").run();
    let words = output.stdout.split_whitespace().collect::<Vec<&str>>().join(" ");
    assert!(words.contains("With these bots, red is favoured."), "{words}");
    assert!(words.contains("depends on the bots: with blind bots blue is favoured"), "{words}");

    let output = simulate(&rigged("player == red", ""), "--games 1600").run();
    output.stdout_has("The other bots give the same verdict.").stdout_lacks("another verdict");
}
