//! `check` finds what will go wrong in play, and cries no wolf.

use crate::harness::Command;

fn check(file: &str) -> Command {
    Command::new("check a.scn --deny-warnings").file("a.scn", file)
}

#[test]
fn a_roll_that_can_never_succeed_is_found() {
    let rule = |body: &str| format!("objective \"Nerve\" {{ at end of turn {body} }}");
    for body in [
        "{ let passed = roll 2D6 needing 7+; red scores passed }",
        "rhai { red.scores(roll_needing(\"2D6\", 7)); }",
    ] {
        check(&rule(body)).status(1).run().stderr_has("no die here can show 7").stderr_has(">= 7");
    }
    for dice in ["2D6 needing 6+", "2D10 needing 7+"] {
        check(&rule(&format!("{{ let passed = roll {dice}; red scores passed }}"))).run();
    }
    Command::new("odds 2D6 needing 7+").run().stderr_has("--at-least 7");
}

#[test]
fn a_fixed_spot_that_random_terrain_may_cover_is_found() {
    let file = |when: &str, or: &str| {
        format!(
            "use skirmish\nmarker idol \"Idol\"\nstep \"Idol\" {when} \"Terrain\" {{ put new idol at centre {or} }}"
        )
    };
    check(&file("after", "")).status(1).run().stderr_has("a.scn:3:").stderr_has("or nearest");
    check(&file("after", "or nearest")).run();
    check(&file("before", "")).run();
}

#[test]
fn a_victory_block_names_the_objectives_that_it_drops_and_one_line_keeps_them() {
    let base = "turns 1\nobjective \"Geese\" { score 1 when player == red }\n\
        objective \"Gold\" { score 2 when player == red }";
    let variant = |keep: &str| format!("use \"base.scn\"\nvictory {{ {keep}\nhighest score }}");
    let dropped = check(&variant("")).file("base.scn", base).status(1).run();
    dropped.stderr_has("Geese").stderr_has("Gold").stderr_has("keep all");
    let kept = check(&variant("keep all")).file("base.scn", base).run();
    assert_eq!(kept.then("run a.scn --format json").run().json()["result"]["scores"]["red"], 3);
    check("use fantasy\nvictory { highest score }\nobjective \"O\" { score 1 }").run();
}

#[test]
fn a_stat_that_a_file_gives_a_default_is_in_use() {
    let rule =
        "rule \"Thirst\" { at end of turn { if red.general.ale > 0 { red.general.ale -= 1 } } }";
    check(&format!("use skirmish\nstats ale = 2\n{rule}")).run();
}

#[test]
fn a_row_of_one_among_lists_is_a_list_of_one() {
    let file = "table winds on D3 { 1: north; 2: north, east; 3: south, east, west }
        test \"calm\" { dice winds: 1; let blowing = roll on winds; expect blowing == [north] }";
    Command::new("test a.scn").file("a.scn", file).run().stdout_has("1 test passed");
}

#[test]
fn another_languages_name_for_a_function_leads_to_ours() {
    check("test \"half\" { expect ceil(27 / 2) == 14 }").status(1).run().stderr_has("`ceiling`");
}
