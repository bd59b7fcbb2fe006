//! `run --map`, the measurements of a deployment, and how the map and the page are written.

use crate::harness::{Command, Output};

pub const HOSTILE: &str = r#"<script>alert(1)</script> & "Grishnákh""#;
const ESCAPED: &str = "&lt;script&gt;alert(1)&lt;/script&gt; &amp; &quot;Grishnákh&quot;";

const BRAWL: &str = r#"scenario "<script>alert(1)</script> & \"Grishnákh\""
> Neither <!-- nor </script><img src=x> is markup.
board 24" x 12"
turns 3
phases walking, fighting
option broken = false

unit band "<script>alert(1)</script> & \"Grishnákh\"" { models 7; base 25mm; formation ranked 4 }
unit porter "Porter" { base 25mm }
var plan = ""

setup {
  step "Bands" {
    put new ruin at (4", 6")
    put new band for red at (12", 2")
    put new band for blue at (12", 10")
    put new porter for blue at (20", 10")
    plan = red secretly chooses from ["Hammer", "Anvil"]
  }
}

phase walking(player) { for unit in player.in_play { push unit by 1" toward centre } }
phase fighting(player) {
  if turn == 2 and player == red {
    engage(first(all band), last(all band))
    wound(last(all band), 2)
    destroy(first(all porter))
    red scores 5
    if broken { say "{1 / (turn - 2)}" }
  }
}
rule "The plan is out" { at start of turn 3 { reveal(red) } }
"#;

pub fn brawl(args: &str) -> Command {
    Command::new(&format!("run brawl.scn --seed 1 {args}")).file("brawl.scn", BRAWL)
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

#[test]
fn the_map_shows_models_combats_and_the_fallen() {
    let map = brawl("--map end.svg").run().read("end.svg");
    let models = |owner: &str| {
        let figure = between(&map, &format!("<title>{owner}'s {ESCAPED}</title>"), "</g>");
        figure.split("<path").map(|path| path.matches('Z').count()).max().unwrap()
    };
    assert_eq!([models("red"), models("blue")], [7, 5]);
    for words in ["Ruin", "in combat", "fell here", "5 of 7 vs A", "red, south edge: scored 5"] {
        assert!(map.contains(&format!(">{words}</text>")), "no {words} in {map}");
    }
    let early = brawl("--until 1 --map early.svg").run().read("early.svg");
    assert!(early.contains("Stopped at the end of turn 1."));
    assert!(!early.contains("in combat") && !early.contains("fell here"));
}

#[test]
fn users_words_stay_words() {
    let output = brawl("--map a.svg --html a.html").run();
    let (map, page) = (output.read("a.svg"), output.read("a.html"));
    assert!(map.contains(&format!(">{ESCAPED}</text>")) && !map.contains("<script"));
    assert!(page.contains(&format!("<h1>{ESCAPED}</h1>")));
    assert_eq!(
        ["<script", "</script", "<!--", "<img"].map(|tag| page.matches(tag).count()),
        [2, 2, 0, 0]
    );
}

#[test]
fn a_secret_that_is_never_revealed_is_not_in_the_files() {
    let tells = |args: &str| {
        let output = brawl(&format!("{args} --map a.svg --html a.html")).run();
        let both = output.read("a.svg") + output.read("a.html").as_str();
        both.contains("Hammer") || both.contains("Anvil")
    };
    assert_eq!([tells("--until 2"), tells("--until 3")], [false, true]);
}

#[test]
fn no_two_labels_overlap_even_in_a_crowd() {
    for seed in 1..=4 {
        let args =
            format!("run battle_anarchy --seed {seed} --until setup --map a.svg --format json");
        let output = Command::new(&args).run();
        let numbers = |text: &str| -> Vec<f64> {
            text.split([',', ' ']).map(|number| number.parse().unwrap()).collect()
        };
        let map = output.read("a.svg");
        let labels = map.lines().filter(|line| line.starts_with("<g class=\"label\""));
        let labels: Vec<(&str, Vec<f64>, Vec<f64>)> = labels
            .map(|label| {
                let middle = numbers(between(label, "matrix(1,0,0,1,", ")"));
                (between(label, "<title>", "<"), middle, numbers(between(label, "d=\"M", "L")))
            })
            .collect();
        for (index, (name, middle, corner)) in labels.iter().enumerate() {
            for (other, its_middle, its_corner) in &labels[..index] {
                let apart = |way: usize| {
                    (middle[way] - its_middle[way]).abs() > -(corner[way] + its_corner[way])
                };
                assert!(apart(0) || apart(1), "seed {seed}: {name} and {other}");
            }
        }
        for (name, ..) in placed_units(&output) {
            assert!(labels.iter().any(|label| label.0 == name), "seed {seed}: {name} has no label");
        }
    }
}

/// From the JSON of a game.
fn placed_units(game: &Output) -> Vec<(String, f64, f64)> {
    let pieces = game.json()["pieces"].take();
    let units = game.events("place").into_iter().filter_map(|place| {
        let piece = pieces.as_array()?.iter().find(|piece| piece["id"] == place["piece"])?;
        let name = piece["name"].as_str().filter(|_| piece["kind"] == "unit")?;
        Some((name.to_owned(), place["x"].as_f64()?, place["y"].as_f64()?))
    });
    let units: Vec<_> = units.collect();
    assert!(!units.is_empty());
    units
}

#[test]
fn a_deployment_is_measured_from_the_chosen_corner() {
    for (corner, x, y) in
        [("south-west", 0, 0), ("south-east", 72, 0), ("north-west", 0, 48), ("north-east", 72, 48)]
    {
        let file = format!(
            "scenario \"Cornered\"\nuse battle_anarchy\nreplace step \"Edges\" {{\n\
             corner = attacker chooses from corners prefer it.x == {x}in and it.y == {y}in\n}}"
        );
        let args = "run a.scn --seed 1 --until setup";
        let game = Command::new(&format!("{args} --format json")).file("a.scn", file).run();
        let report = game.then(&format!("{args} --map a.svg")).run();
        let map = report.stdout_has(&format!("Measure from the {corner} corner")).read("a.svg");
        for (name, x, y) in placed_units(&game) {
            let key = report.stdout.split_once("Measure from").unwrap().1;
            let row = between(key, &format!(" {name} "), "\n").trim_start();
            let words: Vec<&str> =
                row.split([' ', '"', ',']).filter(|word| !word.is_empty()).collect();
            let (along, across): (f64, f64) =
                (words[0].parse().unwrap(), words[2].parse().unwrap());
            let wanted_x = if corner.ends_with("east") { (72.0 - x, "west") } else { (x, "east") };
            let wanted_y =
                if corner.starts_with("north") { (48.0 - y, "south") } else { (y, "north") };
            assert!((along - wanted_x.0).abs() < 0.051 && words[1] == wanted_x.1, "{name} {row}");
            assert!((across - wanted_y.0).abs() < 0.051 && words[3] == wanted_y.1, "{name} {row}");
            assert!(
                map.contains(&format!(">{along}&quot; {}, {across}&quot; {}", words[1], words[3]))
            );
        }
    }
}

#[test]
fn a_fault_still_leaves_both_files() {
    let output = brawl("--set broken=true --map a.svg --html a.html").status(1).run();
    output.stderr_has("this happened with seed 1");
    for file in ["a.svg", "a.html"] {
        assert!(output.read(file).contains("A fault stopped turn 2: "), "{file}");
    }
}

#[test]
fn the_files_take_the_place_of_old_ones_and_leave_the_report_alone() {
    let first = brawl("--format json --map a.svg --html a.html").file("a.svg", "old").run();
    first.stderr_has("the map is in a.svg").stderr_has("the replay is in a.html");
    assert_eq!(first.stdout, brawl("--format json").run().stdout);
    assert_eq!(std::fs::read_dir(first.path("")).unwrap().count(), 3);
    let again = brawl("--map b.svg --html b.html").run();
    assert_eq!(first.read("a.svg"), again.read("b.svg"));
    assert_eq!(first.read("a.html"), again.read("b.html"));
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let output = brawl("--map nowhere/a.svg --html a.html").status(1).run();
    output.stderr_has("cannot write `nowhere/a.svg`: there is no such folder");
    assert!(output.path("a.html").is_file());
    brawl("--html a.html").file("a.html/x", "").status(1).run().stderr_has("it is a folder");
    let slip = brawl("--map brawl.scn").status(2).run();
    assert_eq!(slip.stderr_has("ends in .svg").read("brawl.scn"), BRAWL);
}
