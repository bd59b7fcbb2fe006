//! `scenario army`, and army lists given with `--army`.

use serde_json::{Value, json};

use crate::harness::Command;
use crate::repository;

const LISTS: [&str; 4] = ["marsh.ros", "fen.new-recruit.json", "hill.owb.json", "levy.csv"];

/// The list is given a misleading name, since its content alone must tell what it is.
fn with_list(args: &str, fixture: &str) -> Command {
    Command::new(args)
        .file("list.txt", repository::read(&format!("tests/fixtures/rosters/{fixture}")))
}

#[test]
fn a_list_is_shown_in_the_words_of_the_ruleset_that_fits_it() {
    let output = with_list("army list.txt --format json", "hill.owb.json").run();
    assert_eq!(
        (&output.json()["name"], &output.json()["points"]),
        (&json!("Hill Clans"), &json!(444))
    );
    assert_eq!(
        output.json()["units"][0],
        json!({"name": "Thane", "role": "hero", "models": 1, "points": 109})
    );
    let shown = output.then("army list.txt").run();
    insta::assert_snapshot!(format!("{}\n{}", shown.stdout, shown.stderr));
}

#[test]
fn every_format_plays_and_so_does_the_army_file_written_from_it() {
    for list in LISTS {
        let written = with_list("army list.txt --check missing_orders --format scn", list).run();
        let game = |army: &str| -> Value {
            let run = format!(
                "run missing_orders.scn --seed 2 --until 2 --format json --army red={army}"
            );
            written.then(&run).file("mine.scn", &written.stdout).run().json()["events"].take()
        };
        assert_eq!(game("list.txt"), game("mine.scn"), "{list}");
        let shown = |army: &str| {
            written.then(&format!("army {army} --check missing_orders --format json")).run().json()
        };
        assert_eq!(shown("list.txt"), shown("mine.scn"), "{list}");
    }
}

#[test]
fn the_ruleset_says_what_a_lists_words_mean() {
    let output =
        with_list("army list.txt --check battle_anarchy --format scn", "marsh.ros").status(1).run();
    output
        .stdout_has("unit \"Rifle Squad\" {\n  role troops\n  models 10 // a guess\n  points 54\n");
    output.stdout_has("M 6\", WS 3, BS 3, S 3, T 3, W 1, Ld 6, range 24\"");
    output.stderr_has("Spear Mob is `core`, which is not on attacker's force chart");
    output.stderr_has("the number of models is a guess for 6 units");
}

#[test]
fn a_scenario_can_add_readings_of_its_own() {
    let club = "use fantasy\nread role rare from \"Monsters\"\nread stat T from \"Hide\", \"thick\" as 6\nread keyword scout from \"Sneaky\"\n";
    let list =
        "Name;Role;Models;Points;Hide;A;Rules;Colour\nWyrm;Monsters;1;99,5;thick;D6;Sneaky;green\n";
    let output = Command::new("army a.csv --check club.scn --format scn")
        .file("club.scn", club)
        .file("a.csv", list)
        .run();
    output
        .stdout_has("role rare")
        .stdout_has("points 99.5")
        .stdout_has("keywords scout")
        .stdout_has("stats T 6, A 3");
    output.stderr_has("at its average, for Wyrm").stderr_has("no stat for the column Colour");
}

#[test]
fn crew_are_counted_but_not_fielded() {
    let output = with_list(
        "run missing_orders.scn --until setup --format json --army red=list.txt",
        "fen.new-recruit.json",
    )
    .run();
    assert_eq!(
        (&output.json()["pieces"][1]["name"], &output.json()["pieces"][1]["models"]),
        (&json!("Bog Wyrm"), &json!(1))
    );
    assert_eq!(output.then("army list.txt --format json").run().json()["units"][1]["models"], 3);
    output.stderr_has("note[imported]: list.txt was read as New Recruit");
}

#[test]
fn a_name_stays_a_name_in_the_army_file() {
    let name = r#"Big "Un" {x} \ <b>"#;
    let list = format!("name,role,models,points\n\"{}\",if,2,10\n", name.replace('"', "\"\""));
    let units =
        Command::new("army a.csv --format json").file("a.csv", list).run().json()["units"].take();
    assert_eq!(units, json!([{"name": name, "role": "listed_if", "models": 2, "points": 10}]));
}

#[test]
fn an_army_file_for_any_rules_can_be_shown() {
    Command::new("army legion.scn --check battle_anarchy")
        .run()
        .stdout_has("1500")
        .stderr_has("fits the force chart");
    let own = "army \"Fleet\"\nunit \"Sloop\" { role escort; points 40; stats hull 3 }\n";
    let units =
        Command::new("army a.scn --format json").file("a.scn", own).run().json()["units"].take();
    assert_eq!(units, json!([{"name": "Sloop", "role": "escort", "models": 1, "points": 40}]));
}

#[test]
fn what_is_no_list_is_refused_by_name() {
    let marsh = repository::read("tests/fixtures/rosters/marsh.ros");
    let cut = &marsh[..marsh.find("Rifle Squad").unwrap()];
    for (text, words) in
        [(cut, "a.ros: this file is cut off"), ("Dear all,\n", "a.ros: this is not an army list")]
    {
        Command::new("army a.ros").file("a.ros", text).status(1).run().stderr_has(words);
        Command::new("check camp_followers.scn --army red=a.ros")
            .file("a.ros", text)
            .status(1)
            .run()
            .stderr_has(words);
    }
    Command::new("army gone.ros").status(1).run().stderr_has("there is no army file `gone.ros`");
}
