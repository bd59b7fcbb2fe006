//! What a message tells its reader to write is accepted when they write it.

use crate::harness::Command;

/// Makes each change to a case of `mistakes/`. Its new text must be one that a help gave.
fn mend(case: &str, changes: &[(&str, &str)]) -> String {
    let check = Command::new("check a.scn --format json").file("a.scn", case);
    let said = check.status(1).run().json();
    let helps = said["diagnostics"].as_array().unwrap().iter();
    let helps: Vec<&str> = helps.filter_map(|each| each["help"].as_str()).collect();
    changes.iter().fold(case.to_owned(), |file, (wrong, right)| {
        let is_given = helps.iter().any(|help| help.contains(&format!("`{right}")));
        assert!(is_given, "`{right}` is not in {helps:#?}");
        assert!(file.contains(wrong), "{wrong}");
        file.replacen(wrong, right, 1)
    })
}

fn assert_accepted(file: &str) {
    Command::new("check a.scn --deny-warnings").file("a.scn", file).run();
}

#[test]
fn a_players_moment_comes_once_a_turn() {
    let file = mend(
        include_str!("mistakes/syntax.moments.scn"),
        &[
            ("at start of attacker turn", "at start of player turn when player == attacker"),
            (
                "at start of defender's turn when turn > 1",
                "at start of player turn when player == defender and (",
            ),
            ("at the start of each turn", "at start of turn"),
            (
                "at end of the attacker’s shooting phase",
                "at end of shooting when player == attacker",
            ),
            ("at end of close combat", "at end of close_combat"),
            ("at end of each player's turn from 2", "at end of player turn from 2"),
            ("at start of first turn", "at start of turn 1"),
            ("when gate is destroyed", "after destroy(gate)"),
            ("when turn == 3", "at end of phase when turn == 3"),
            ("at end of defender turn", "at end of player turn when active == defender"),
        ],
    );
    let file = file.replace("and (", "and (turn > 1)").replace("say \"One\"", "waves += 1");
    let test = "var waves = 0\ntest \"once\" { skip setup; play until end of turn 2\n\
                expect waves == 2 and defender.score(\"Hold\") == 2 }";
    Command::new("test a.scn").file("a.scn", format!("{file}{test}")).run();
}

#[test]
fn english_is_put_into_the_language() {
    let file = mend(
        include_str!("mistakes/syntax.english.scn"),
        &[
            ("ship of the line", "ship_of_the_line"),
            ("3 x \"Fair wind\"", "\"Fair wind\", \"Fair wind\", \"Fair wind\""),
            ("remove step \"Sides\"", "remove \"Sides\""),
            ("close combat", "close_combat"),
            ("for each player in players", "for player in players"),
            ("shuffle deck", "draw from deck"),
            ("move wagon 6\" toward east", "push wagon by 6\" toward east"),
            ("touches", "within 0\" of"),
            ("can see", "sees"),
            (
                "no unit in red.enemies within 1\" of wagon",
                "not any(unit within 1\" of wagon for unit in red.enemies)",
            ),
            ("red.general.A D6", "(red.general.A)D6"),
            ("\"Blockade\", \"Hunt\"", "[\"Blockade\", \"Hunt\"]"),
            (
                "score 2 for each sack in all sack where sack.carried_by == player",
                "score sum(2 for sack in all sack where sack.carried_by == player)",
            ),
            ("otherwise highest score", "highest score"),
        ],
    );
    assert_accepted(&file);
}

#[test]
fn a_one_off_piece_is_given_a_name() {
    let case = include_str!("mistakes/unknown-name.one-off-piece.scn");
    assert_accepted(
        &mend(
            &format!("{case}// gate\n// keep\n"),
            &[
                ("// gate", "define gate = first(all gate)"),
                ("// keep", "define keep = first(all keep)"),
                ("models", "it.models"),
                ("wounds_each for unit", "wounds_each for piece"),
            ],
        )
        .replace("sack.carried_by", "it.carried_by"),
    );
}

#[test]
fn an_option_may_be_there_only_for_its_words() {
    let case = "scenario \"Weather\"\n// words\ntable skies on D6 { 1-3: clear; 4-6: rain }\n";
    assert_accepted(&mend(case, &[("// words", "option outcome: clear | rain")]));
}

#[test]
fn an_area_or_a_truth_is_made_into_a_list() {
    assert_accepted(
        &mend(
            include_str!("mistakes/wrong-type.not-a-list.scn"),
            &[
                ("fire { wound(unit) }", "all unit where it in fire"),
                ("any(red.enemies within 1\" of centre)", "red.enemies within 1\" of centre"),
                (
                    "all(red.enemies within 2\" of centre)",
                    "all(x within 2\" of centre for x in red.enemies)",
                ),
                ("red.enemies within 3\" of centre", "red.enemies where it within 3\" of centre"),
                ("red.enemies in fire", "any(x in fire for x in red.enemies)"),
            ],
        )
        .replace("it in fire\n", "it in fire { wound(unit) }\n"),
    );
}
