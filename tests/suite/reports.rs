//! Whole reports of the founding scenarios, and the Rust API that gives them.

use scenario::Scenario;

use crate::harness::Command;

#[test]
fn the_founding_scenarios_tell_these_battles() {
    for name in ["battle_anarchy", "missing_orders", "camp_followers"] {
        let battle = Scenario::builder(&format!("{name}.scn")).build().unwrap().play(7).unwrap();
        insta::assert_snapshot!(name, battle.report());
    }
}

#[test]
fn the_library_and_the_program_play_the_same_game() {
    let scenario =
        Scenario::builder("camp_followers.scn").set("gap", "10in").army("red", "horde.scn");
    let battle = scenario.build().unwrap().play(3).unwrap();
    let run = "run camp_followers.scn --seed 3 --set gap=10in --army red=horde.scn";
    assert_eq!(battle.report(), Command::new(run).run().stdout);
    let json = Command::new(run).arg("--format=json").run().json();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&battle.json()).unwrap(), json);
    assert_eq!(battle.winner(), json["result"]["winner"].as_str());
    assert!(battle.score("Red").unwrap() > 0.0 && battle.score("green").is_none());
}

#[test]
fn mistakes_and_faults_come_back_located() {
    let mistake = Scenario::new("./a.scn", "use fantasy\nturns six").unwrap_err();
    assert!(mistake.to_string().contains("a.scn:2:7"), "{mistake}");
    let faulty = Scenario::new("b.scn", "objective \"O\" { score 1 / (turn - 6) }").unwrap();
    assert!(faulty.play(1).unwrap_err().to_string().contains("divides by zero"));
    assert!(Scenario::builder("nowhere.scn").build().is_err());
}
