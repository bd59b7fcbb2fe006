//! The three founding scenarios: that their tests bite, and that many games stay sound.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::harness::Command;
use crate::{repository, second_opinion};

fn changed(scenario: &str, from: &str, to: &str) -> String {
    let text = repository::read(&format!("scenarios/{scenario}.scn"));
    assert!(text.contains(from), "{scenario} has no {from:?}");
    text.replacen(from, to, 1)
}

/// With each rule taken out or spoilt, the named test of the scenario must fail.
fn each_is_missed(scenario: &str, cuts: &[(&str, &str, &str)]) {
    let stored = repository::path(&format!("scenarios/{scenario}.snapshot"));
    let stored = std::fs::read(stored).unwrap_or_default();
    for (from, to, test) in cuts {
        let text = changed(scenario, from, to);
        let (rules, _) = text.split_once("\ntest ").unwrap();
        let own = text
            .split("\ntest \"")
            .find(|each| each.starts_with(test))
            .unwrap_or_else(|| panic!("no test {test:?}"));
        let output = Command::new("test cut.scn")
            .file("cut.scn", format!("{rules}\ntest \"{own}"))
            .file("cut.snapshot", &stored)
            .status(1)
            .run();
        output.stdout_has(&format!("FAILED {test}")).stdout_lacks("is stored yet");
    }
}

#[test]
fn battle_anarchy_misses_each_rule() {
    each_is_missed(
        "battle_anarchy",
        &[
            ("    take_side(winner)\n", "", "the roll-off's winner takes"),
            ("    first_deployer = winner\n", "", "the roll-off's winner takes"),
            ("round(side / 1')", "floor(side / 1')", "an edge gets two dice"),
            (
                "order heavy_support, troops, elites, fast_attack, hq",
                "order hq",
                "players take turns",
            ),
            ("corner, x * 1\", y * 1\"", "corner, y * 1\", x * 1\"", "the roll-off's winner takes"),
            (
                "  put unit at spot or nearest\n}",
                "  unit.owner places unit in board\n}",
                "a squadron gathers",
            ),
            ("  put unit at spot or nearest\n}", "  put unit at spot\n}", "a friend or impassable"),
            ("while x * 1\" > board.width or", "while false and", "a point beyond the edge"),
            ("{ alternate_terrain() }", "{ }", "the board has impassable"),
            ("      engage(unit, foe)\n", "", "landing on an enemy"),
            ("engage(unit, foe)", "charge(unit, foe)", "landing on an enemy"),
            ("    first_player = roll off\n", "", "a roll decides who starts"),
            ("  keep \"Victory points\"\n", "", "victory points decide"),
            (
                "player loses when count",
                "player loses when false and count",
                "an empty board loses",
            ),
            ("victory {", "remove \"All together\"\nvictory {", "reserves come as one"),
            ("player.enemy.may_follow = true;", "", "reserves come as one"),
            ("turns 4, then on 2+, 3+, 4+", "", "the game may end"),
            ("= unit.owner.edge", "= nearest(edges, unit)", "troops fall back"),
            ("* 12 / die.sides", "* 2", "bigger dice are fewer"),
            (
                "land(unit, section.middle)",
                "land(unit, (30\", 20\"))",
                "units can land by sections",
            ),
            (
                "alternate player by roll off",
                "alternate player from first_deployer",
                "a roll-off can decide",
            ),
        ],
    );
}

#[test]
fn missing_orders_misses_each_rule() {
    each_is_missed(
        "missing_orders",
        &[
            ("clear_of_centre: 12\"", "", "all the terrain is placed"),
            ("choose_side_or_order()", "roll_for_sides()", "the roll-off's winner picks"),
            ("outside_enemy_zone: true", "", "scouts keep out"),
            ("deploy_scouts(outside_enemy_zone: true)", "", "scouts go forward"),
            ("{ phases = roll on orders }", "{ roll on orders }", "one roll orders each"),
            ("turn 3 to 5", "turn 2 to 6", "turns 1, 2 and 6"),
            (
                "forbid move(unit) when unit is",
                "forbid move(unit) when false and unit is",
                "crossbows that have shot",
            ),
            (
                "\nrule \"Confusion\"",
                "victory { keep \"Victory points\"; highest score }\nrule \"Confusion\"",
                "a narrow lead is a draw",
            ),
        ],
    );
}

#[test]
fn camp_followers_misses_each_rule() {
    each_is_missed(
        "camp_followers",
        &[
            ("clear_of_centre: 12\"", "", "terrain keeps clear"),
            ("outside_enemy_zone: true", "", "scouts keep out"),
            (", gap apart", "", "each player has three"),
            (
                "[first_deployer, first_deployer.enemy]",
                "[first_deployer.enemy, first_deployer]",
                "each player has three",
            ),
            ("  forbid march(follower)\n", "", "followers walk"),
            ("  forbid charge(follower, target)\n", "", "followers walk"),
            ("  forbid move_by_magic(follower)\n", "", "followers walk"),
            ("T 5, W 6", "T 3, W 1", "followers are tough"),
            (" or host is follower", "", "followers are tough"),
            ("attacker.size >= sweep_size", "false", "a large enemy sweeps"),
            ("  forbid overrun(unit) when unit.swept\n", "", "a large enemy sweeps"),
            ("push foe by 1\" away from attacker", "", "a small enemy strikes"),
            ("      strike(attacker, target)\n", "", "a small enemy strikes"),
            (
                "f.ground for f in player.followers)",
                "f.ground for f in player.followers where it is on_board)",
                "the distances are added",
            ),
            ("score max(", "score sum(", "only the furthest"),
        ],
    );
}

#[test]
fn camp_followers_scores_the_furthest_after_a_whole_game() {
    let scenario = r#"use camp_followers
set measure = furthest
test "t" { play game; expect red.score == max(f.ground for f in red.followers) }"#;
    Command::new("test").file("a.scn", scenario).run();
}

#[test]
fn battle_anarchy_refuses_an_army_that_is_off_its_chart() {
    let unit = |role: &str| format!("unit \"Squad\" {{ role {role} }}\n");
    let army = format!("army \"Top-heavy\"\n{}{}", unit("hq").repeat(3), unit("troops").repeat(2));
    let refused = Command::new("run battle_anarchy.scn --army attacker=a.scn")
        .file("a.scn", army)
        .status(1)
        .run();
    refused.stderr_has("a.scn:4:6").stderr_has("3 `hq` units");
    let lax = changed("battle_anarchy", "force {", "// force {");
    refused.then("run lax.scn --army attacker=a.scn -q").file("lax.scn", lax).run();
}

fn game(command: Command, seed: u64) -> Value {
    command.arg("--format=json").arg(format!("--seed={seed}")).run().json()
}

fn events<'a>(game: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    game["events"].as_array().unwrap().iter().filter(move |event| event["event"] == kind)
}

#[test]
fn a_changed_copy_plays_differently_in_just_that_way() {
    let copy = |scenario, from, to| {
        game(Command::new("run copy.scn").file("copy.scn", changed(scenario, from, to)), 4)
    };
    let usual = game(Command::new("run camp_followers.scn"), 4);
    let reversed = copy("camp_followers", "victory { highest score }", "victory { lowest score }");
    assert_eq!(usual["events"], reversed["events"]);
    assert_ne!(usual["result"]["winner"], reversed["result"]["winner"]);

    let shorter = copy("camp_followers", "use fantasy", "use fantasy\nturns 2");
    let before_the_end = |game: &Value| {
        let events = game["events"].as_array().unwrap().iter();
        events
            .take_while(|event| event["event"] != "turn_over" || event["number"] != 2)
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(shorter["result"]["turns"], 2);
    assert_eq!(before_the_end(&usual), before_the_end(&shorter));

    let rows = changed(
        "missing_orders",
        "1: shooting, movement, close_combat, magic",
        "1: close_combat, magic, shooting, movement",
    );
    let reordered =
        game(Command::new("run copy.scn --dice orders=1,2,1").file("copy.scn", rows), 4);
    let opening = |turn: u64| {
        &events(&reordered, "phase").find(|phase| phase["turn"] == turn).unwrap()["name"]
    };
    assert_eq!([opening(2), opening(3), opening(4)], ["movement", "close_combat", "magic"]);
}

/// Plays many seeds, holds each game to the rules of the table, and gathers what `notice` sees.
fn sightings(scenario: &str, notice: fn(&Value) -> Vec<&'static str>, expected: &[&str]) {
    let mut seen: BTreeSet<String> = BTreeSet::new();
    for seed in 1..=repository::seeds(20) {
        let game = game(Command::new(&format!("run {scenario}.scn")), seed);
        assert_eq!(second_opinion::first_trouble(&game), None, "{scenario}, seed {seed}");
        let pieces = game["pieces"].as_array().unwrap();
        let lost =
            pieces.iter().find(|piece| piece["terrain"] != true && piece["state"] == "waiting");
        assert_eq!(lost, None, "{scenario}, seed {seed}");
        seen.extend(game["result"]["winner"].as_str().map(|winner| format!("{winner} wins")));
        seen.extend(notice(&game).into_iter().map(str::to_owned));
    }
    assert_eq!(seen, expected.iter().map(|&what| what.to_owned()).collect());
}

#[test]
fn many_games_of_camp_followers() {
    let notice = |game: &Value| {
        let piece = |id: &Value| &game["pieces"][id.as_u64().unwrap() as usize];
        let mut seen = Vec::new();
        for run in game["events"].as_array().unwrap().windows(3) {
            if run[0]["title"] == "Swept aside" && run[2]["event"] == "destroy" {
                seen.push("swept");
            }
            if run[0]["event"] == "disengage"
                && run[1]["event"] == "move"
                && piece(&run[1]["piece"])["kind"] == "follower"
            {
                seen.push("stepped away");
            }
        }
        for walk in events(game, "move").filter(|walk| piece(&walk["piece"])["kind"] == "follower")
        {
            assert!(walk["distance"].as_f64().unwrap() <= 6.0, "{walk}");
        }
        seen
    };
    sightings("camp_followers", notice, &["red wins", "blue wins", "swept", "stepped away"]);
}

#[test]
fn many_games_of_missing_orders() {
    let notice = |game: &Value| {
        assert_eq!(events(game, "row").count(), 3);
        events(game, "forbidden")
            .filter(|held| held["rule"] == "Stand and reload")
            .map(|_| "held still")
            .collect()
    };
    sightings("missing_orders", notice, &["red wins", "blue wins", "held still"]);
}

#[test]
fn many_games_of_battle_anarchy() {
    let notice = |game: &Value| {
        let setup =
            game["events"].as_array().unwrap().iter().take_while(|event| event["event"] != "turn");
        let in_combat =
            setup.filter(|event| event["event"] == "engage").map(|_| "starts in combat");
        let asked = events(game, "choice")
            .filter(|choice| choice["question"] == "Bring your reserves on now?");
        in_combat.chain(asked.map(|_| "reserves follow")).collect()
    };
    sightings(
        "battle_anarchy",
        notice,
        &["attacker wins", "defender wins", "starts in combat", "reserves follow"],
    );
}
