//! No file keeps a command going, or takes the machine's memory.
//!
//! A debug build takes minutes to count to the limit on steps, so it tries a few runaways, and
//! `.ci/run` tries them all on an optimised one.

use std::fs;

use crate::harness::{Command, Output};
use crate::repository;

/// Of a terminal that is a little larger than usual.
const SCREENFUL: usize = 60;

fn capped(command: &str, text: &str) -> Output {
    let text = format!("{text}\ntest \"whole\" {{ play game }}\n");
    let command = Command::new(&format!("{command} a.scn")).file("a.scn", text);
    command.stdin(&"\n".repeat(3_000)).capped().any_status().run()
}

#[track_caller]
fn ends(name: &str, text: &str) {
    for command in ["run -q", "play", "sheet", "check", "simulate --games 2 --no-studies", "test"] {
        let output = capped(command, text);
        let told = format!("{}{}", output.stdout, output.stderr);
        let start: String = told.chars().take(3_000).collect();
        let is_stopped =
            ["limit", "no-room"].iter().any(|code| told.contains(&format!("[{code}]")));
        assert!(output.status == 0 || is_stopped, "{command} of {name}:\n{start}");
        // Each question that is answered has its lines, and a sheet has a line for each rule.
        let unasked = output.stdout.rsplit('>').next().filter(|_| output.status != 0);
        let lines = unasked.unwrap_or_default().lines().count() + output.stderr.lines().count();
        assert!(lines <= SCREENFUL, "{command} of {name} gives {lines} lines:\n{start}");
    }
    #[cfg(feature = "lsp")]
    {
        let mut editor = crate::editor::Editor::start(&[]);
        editor.open("a.scn", text);
        editor.mistakes("a.scn");
        editor.ask("hover", &format!("‸{text}"));
        assert_eq!(editor.quit(), Some(0), "{name}");
    }
}

/// Definitions that each use the next, and are `operators` long.
fn chain(links: usize, operators: usize) -> String {
    let link = |n| format!("define a{n} = a{}{}\n", n + 1, " + turn".repeat(operators));
    let chain: String = (0..links).map(link).collect();
    format!("turns 1\n{chain}define a{links} = turn\nobjective \"O\" {{\n> {{a0}}\nscore a0 }}")
}

/// Definitions that each use the one before twice.
fn doubling() -> String {
    let chain: String = (0..45).map(|n| format!("define a{} = a{n} + a{n}\n", n + 1)).collect();
    format!("option a0 = 0\n{chain}objective \"O\" {{\n> {{a45}}\nscore a45 }}")
}

#[test]
fn nesting_and_recursion_share_one_budget() {
    ends("a deep chain", &chain(99, 255));
    ends("a long chain", &chain(3_000, 1));
    let blocks = format!("{}again();{}", "if true { ".repeat(17), " }".repeat(17));
    let text =
        format!("procedure again() rhai {{ {blocks} }}\nsetup {{ step \"S\" {{ again() }} }}");
    ends("deep rhai", &text);
    capped("run -q", &chain(20, 8)).stdout_has("A draw");
}

#[test]
fn a_list_or_a_text_that_doubles_is_stopped() {
    for name in ["doubling_list", "doubling_text"] {
        ends(name, &repository::read(&format!("tests/fixtures/runaways/{name}.scn")));
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes an optimised build")]
fn every_runaway_ends_under_every_command() {
    ends("doubling", &doubling());
    for path in repository::files(repository::path("tests/fixtures/runaways"), "scn") {
        ends(&path.to_string_lossy(), &fs::read_to_string(&path).unwrap());
    }
}

fn host(units: usize, models: u32, flags: &str) -> Command {
    let rows: String = (1..units).map(|n| format!("U{n},Core,{models},50\n")).collect();
    Command::new(&format!("run camp_followers --seed 1 --army red=host.csv {flags}"))
        .file("host.csv", format!("Name,Role,Models,Points\nGeneral,Lord,1,80\n{rows}"))
        .capped()
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes an optimised build")]
fn a_big_army_plays_if_it_fits_and_is_told_if_it_does_not() {
    // A game's steps grow by the pairs of units, so the largest would be stopped if it took more.
    for units in [100, 300, 1_000] {
        let game = host(units, 1, "--format json").run().json();
        let is_deployed =
            |it: &&serde_json::Value| it["owner"] == "red" && it["state"] != "waiting";
        assert!(game["pieces"].as_array().unwrap().iter().filter(is_deployed).count() >= units);
        assert!(game["result"]["turns"].as_u64() > Some(1), "{}", game["result"]);
    }
    host(1_000, 5, "-q").status(1).run().stderr_has("error[no-room]");
}
