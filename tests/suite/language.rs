//! The meaning of the language: the files under `tests/language`, and what only a whole run shows.

use crate::harness::Command;
use crate::repository;

#[test]
fn the_language_means_what_its_tests_say() {
    Command::new("test").arg(repository::path("tests/language")).run().stdout_has("tests passed.");
}

#[test]
fn every_bundled_scenario_passes_its_own_tests() {
    Command::new("test").arg(repository::path("scenarios")).run().stdout_has("tests passed.");
}

fn said(command: Command) -> Vec<String> {
    let events = command.run().events("say");
    events.iter().map(|event| event["text"].as_str().unwrap().to_owned()).collect()
}

const BASE: &str = r#"scenario "Base"
turns 1
option reach = 1
var x = 0
define bonus = 1
define rank = 1
setup {
  step "One" { say "one {bonus} {rank} {reach}" }
  step "Two" { say "two" }
}
rule "Set" { at start of turn { x = 3 } }
rule "Noise" { at end of game { say "noise" } }
"#;

#[test]
fn a_file_changes_a_used_one_only_where_it_says_so() {
    let variant = r#"scenario "Variant"
use "base.scn"
set reach = 5
replace define bonus = 2
define rank = 9
step "Between" after "One" { say "between {rank}" }
replace step "Two" { say "second" }
remove "Noise"
rule "Double" { at start of turn { x = x * 2; say "x {x}" } }
"#;
    let command =
        Command::new("run a.scn --format json").file("base.scn", BASE).file("a.scn", variant);
    assert_eq!(said(command), ["one 2 1 5", "between 9", "second", "x 6"]);
}

#[test]
fn a_file_reached_twice_loads_once() {
    let command = Command::new("run a.scn --format json")
        .file("a.scn", "use \"b.scn\"\nuse \"more/c.scn\"")
        .file("b.scn", "use \"base.scn\"")
        .file("more/c.scn", "use \"../base.scn\"")
        .file("base.scn", BASE);
    assert_eq!(said(command), ["one 1 1 1", "two", "noise"]);
}

#[test]
fn a_house_variant_of_camp_followers_is_a_few_lines() {
    let variant = r#"scenario "Baggage Train"
use camp_followers
replace step "Followers" {
  for player in players { player places 4 new follower in player.deployment, gap apart }
}
step "Wager" after "Sides" {
  > Each player stakes a drink on the result.
}
remove "Swept aside"
"#;
    assert!(variant.lines().count() < 15);
    let output = Command::new("run a.scn --seed 3 --format json").file("a.scn", variant).run();
    let followers = output.json()["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|piece| piece["kind"] == "follower")
        .count();
    assert_eq!(followers, 8);
    assert_eq!(output.events("step")[2]["title"], "Wager");
    output.stdout_lacks("Swept aside");
}

#[test]
fn a_secret_stays_out_of_the_report_until_it_is_revealed() {
    let file = r#"turns 2
setup { step "Plot" { let plot = red secretly chooses from ["ambush", "siege"] prefer it == "siege" } }
rule "Truth" { at start of turn 2 { reveal(red) } }
"#;
    let output = Command::new("run a.scn -v --until 1").file("a.scn", file).run();
    output.stdout_lacks("siege");
    output.then("run a.scn --until 2").run().stdout_has("siege");
}

#[test]
fn a_named_plan_steers_only_its_own_bot() {
    let file = r#"turns 1
define taste(edge) = edge == west
tactics { instead of taste(edge) = edge == east }
tactics "Go north" { instead of taste(edge) = edge == north }
setup { step "Pick" { for player in players { let pick = player chooses from edges prefer taste(it); say "{pick}" } } }
"#;
    let picks = |bots: &str| {
        said(Command::new(&format!("run a.scn --format json {bots}")).file("a.scn", file))
    };
    assert_eq!(picks("--bot blue=go_north"), ["east", "north"]);
    assert_eq!(picks("--bot red=blind"), ["west", "east"]);
}

#[test]
fn an_unrelated_roll_leaves_other_dice_alone() {
    let rolls = |extra: &str| {
        let file = format!("setup {{ step \"S\" {{ {extra}\nlet a = roll 9D6\nsay \"{{a}}\" }} }}");
        let output = Command::new("run a.scn --seed 5 --format json").file("a.scn", file).run();
        output.events("roll").pop().unwrap()["faces"].clone()
    };
    assert_eq!(rolls(""), rolls("let other = roll 3D6"));
}

#[test]
fn no_ruleset_lets_a_charge_jump_a_wall() {
    for ruleset in ["fantasy", "scifi", "skirmish"] {
        let file = |wall: &str| {
            format!(
                r#"use {ruleset}
armies "a.scn"
turns 1
terrain wall {{ shape rectangle 40" x 1"; low; {wall} }}
setup {{ step "Meet" {{ put new wall at centre; put first(red.units) at along(centre, south, 2"); put first(blue.units) at along(centre, north, 2") }} }}"#
            )
        };
        let army = "army \"A\"\nunit \"Brutes\" { points 90; stats A 3, W 9, range 0\" }";
        let fights = |wall: &str| {
            Command::new("run s.scn --seed 1 --format json")
                .file("s.scn", file(wall))
                .file("a.scn", army)
                .run()
                .events("engage")
                .len()
        };
        assert!(fights("") > 0 && fights("impassable") == 0, "{ruleset}");
    }
}
