//! Rhai hooks in play.

use crate::harness::{Command, Output};

pub const ARMY_RED: &str = include_str!("../fixtures/rhai/red.scn");
pub const ARMY_BLUE: &str = include_str!("../fixtures/rhai/blue.scn");

/// A file that others use, so that their own lines count from 1.
pub const FIELD: &str = include_str!("../fixtures/rhai/field.scn");

/// `scenario COMMAND a.scn`, where `a.scn` has these lines and then uses the field.
pub fn on_the_field(command: &str, lines: &str) -> Command {
    Command::new(&format!("{command} a.scn"))
        .file("red.scn", ARMY_RED)
        .file("blue.scn", ARMY_BLUE)
        .file("field.scn", FIELD)
        .file("a.scn", format!("{lines}\nuse \"field.scn\"\n"))
}

/// A script that runs once, starting on line 2.
pub fn hook(script: &str) -> String {
    format!("rule \"Script\" {{ at start of turn 1 rhai {{\n{script}\n}} }}")
}

pub fn sayings(output: &Output) -> Vec<String> {
    output.events("say").iter().map(|event| event["text"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn said_with(declarations: &str, script: &str) -> Vec<String> {
    sayings(
        &on_the_field("run --seed 1 --format json", &format!("{}\n{declarations}", hook(script)))
            .run(),
    )
}

#[track_caller]
pub fn said(script: &str) -> Vec<String> {
    said_with("", script)
}

#[track_caller]
fn passes(lines: &str) {
    on_the_field("test", lines).run().stdout_has("1 test passed");
}

#[test]
fn values_arrive_by_their_types() {
    let script = r#"
        for value in [turn, break_point, gap, measure, red, spears, centre, north, board, movement, players, winner] {
          say(type_of(value));
        }"#;
    let types = [
        "i64", "f64", "length", "string", "player", "piece", "point", "edge", "area", "phase",
        "array", "()",
    ];
    assert_eq!(said(script), types);
}

#[test]
fn values_print_as_in_reports() {
    let script = r#"say(`${spears.owner} at ${spears.middle}, ${gap / 16}`); print(north); say(phases); say("x" + spears.m)"#;
    assert_eq!(
        said(script),
        [r#"red at (20", 6"), 0.5""#, "north", "movement and shooting", "x4\""]
    );
}

#[test]
fn values_compare() {
    let script = r#"say([spears == riders, spears.owner.enemy == blue, spears.host == nothing, spears in red.units,
        gap + inches(4) == feet(1), gap > cm(20), red.deployment == red.deployment, measure == "total", 2 * gap / gap])"#;
    assert_eq!(said(script), ["false, true, true, true, true, true, true, true and 2"]);
}

#[test]
fn variables_stay_in_step_with_procedures() {
    let declarations = "procedure double() { tally = tally * 2 }";
    let script = "fn bump() { tally += 1; }
        tally = 2; double(); say(tally);
        bump(); say(tally);
        let peek = || tally; double(); say(peek.call());
        [1, 2].map(|a| [1].map(|b| { tally += 0.25 })); say(tally);";
    assert_eq!(said_with(declarations, script), ["4", "5", "10", "10.5"]);
}

#[test]
fn a_scripts_own_names_hide_the_scenarios_only_where_they_reach() {
    let script = "{ let tally = tally + 7; let f = || tally; say(f.call()); } say(tally);
        say([5].map(|turn| turn + 1)); say(turn); say(loop { break turn; });";
    assert_eq!(said(script), ["7", "0", "6", "1", "1"]);
}

#[test]
fn closures_that_look_alike_keep_their_own_names() {
    let script = "say([1].map(|n| n + turn)); say([2].map(|n| n + turn)); let turn = 5; say([3].map(|n| n + turn));";
    assert_eq!(said(script), ["2", "3", "8"]);
}

#[test]
fn a_closure_can_use_the_variable_whose_method_calls_it() {
    let declarations = r#"var marked for player: list of unit = [spears, riders]
        procedure muster(player) rhai {
          say(player.enemies.filter(|unit| unit.owner != player));
          player.marked.retain(|unit| unit.owner == player); say(player.marked);
        }"#;
    let script = r#"muster(red);
        let me = blue; let mine = |unit| unit.owner == me; say(me.choose(all("unit"), mine));
        let sizes = [1]; let shares = || sizes.map(|n| n * sizes.len()); sizes.push(2); say(shares.call());"#;
    assert_eq!(said_with(declarations, script), ["Riders", "Spearmen", "Riders", "2 and 4"]);
}

#[test]
fn text_and_arrays_can_be_padded() {
    let script = r#"let s = "a"; s.pad(2, '.'); s.pad(5, "xy"); s.pad(-1, "z"); let a = [1]; a.pad(3, red); say(s); say(a);"#;
    assert_eq!(said(script), ["a.xyx", "1, red and red"]);
}

#[test]
fn fields_stats_and_lists_can_be_changed() {
    passes(&format!(
        r#"{}
        var marked for player: list of unit
        rule "Drill" {{ instead of unit.WS = usual + 10 }}
        test "t" {{
          play until start of shooting
          expect blue.may_follow and not red.may_follow
          expect phases == [shooting, movement]
          expect red.marked == [riders, riders]
          expect spears.WS == 15
        }}"#,
        hook(
            "red.enemy.may_follow = true; phases.reverse(); red.units[0].ws += 1;
            red.marked.push(spears); red.marked += riders; red.marked[0] = riders; red.units.pop();"
        )
    ));
}

#[test]
fn a_method_does_not_store_back_what_it_only_read() {
    let declarations = "var queue: list of number = [1, 2]\nprocedure forget() { queue = [] }";
    assert_eq!(said_with(declarations, "queue.map(|n| forget()); say(queue.len())"), ["0"]);
}

#[test]
fn areas_and_texts_outlive_the_calls_that_made_them() {
    let declarations = "var kept: area = nowhere\nvar note = \"\"";
    let script = r#"let zones = players.map(|p| p.deployment); let name = spears.name;
        for size in 6..12 { sections(inches(size)); }
        kept = zones[1]; note = name + "!"; sections(inches(5));
        say([spears in zones[0], riders in kept, spears in kept, note]);"#;
    assert_eq!(said_with(declarations, script), ["true, true, false and Spearmen!"]);
}

#[test]
fn calls_take_defaults_names_and_hooks() {
    let declarations = r#"
        define far for unit(other: unit, margin: length = 1") = distance(unit, other) > gap + margin
        procedure report(unit, times: number = 1, by: player = unit.owner): text { return "{times} by {by}" }
        rule "Watch" { before wound(piece) { say "ouch" }; forbid withdraw(piece) }"#;
    let script = r#"say(report(spears)); say(report(spears, blue)); say(spears.report(#{times: 3}));
        say(spears.far(riders)); say(spears.far(riders, feet(6)));
        wound(spears, 2); withdraw(spears); say([spears.models, may("withdraw", spears), spears.is("on_board")]);"#;
    assert_eq!(
        said_with(declarations, script),
        ["1 by red", "1 by blue", "3 by red", "true", "false", "ouch", "8, false and true"]
    );
}

#[test]
fn every_kind_of_body_can_be_rhai() {
    let lines = r#"
        define triple(n: number): number rhai { n * 3 }
        procedure greet(player): text rhai "greet.rhai"
        replace phase movement(player) rhai { say(greet(player)); }
        table omen(unit) on D6 { 1-6: rhai { say(`omen for ${unit.name}`) } }
        step "Count" after "Deploy" { let width = 4 }
        step "Script" after "Count" rhai { say(triple(width)); omen(riders); }
        rule "All" {
          instead of triple(n) rhai { usual() + usual(1) + usual }
          at end of shooting when player == blue rhai { say(`${player} is done`) }
          after destroy(unit) rhai { say(`${unit.name} fell to ${player}`) }
          action strike(unit) during shooting when unit == spears rhai { destroy(riders, unit) }
        }"#;
    let run = on_the_field("run --seed 1 --format json", lines)
        .file("greet.rhai", "`hello ${player}`")
        .run();
    assert_eq!(
        sayings(&run),
        ["27", "omen for Riders", "hello red", "Riders fell to red", "hello blue", "blue is done"]
    );
}

#[test]
fn names_that_clash_with_rhais_can_be_reached() {
    let declarations = r#"
        var match = 1
        var loop = 2
        var größe for unit = 3
        define sign(n: number) = n + 100
        procedure throw(n: number): number { return n }
        procedure push(unit): text { return "mine" }"#;
    let script = r#"match += 1; game["loop"] += 1; spears["Größe"] = 9;
        say([match, game["loop"], spears["größe"], sign(1), invoke("throw", 4), push(spears), movement.shared]);
        let list = [1]; list.push(2); reserve(spears); say(list.len() + red.reserves.len());"#;
    assert_eq!(said_with(declarations, script), ["2, 3, 9, 101, 4, mine and false", "3"]);
}

#[test]
fn rolls_are_named_questions_like_any_other() {
    let script = r#"say(roll("2D6", "First wave")); say(roll("D6\"")); say(roll_needing("3D6", 4, "hits"));
        say(roll("D6", "no" + "where")); say(weather(#{plus: 1})); say(random(["a", "b", "c"], "pick"));"#;
    let dice =
        "--dice first_wave=3,4 --dice script=5,2 --dice hits=1,4,6 --dice weather=3 --dice pick=3";
    let run = on_the_field(&format!("run --format json {dice}"), &hook(script)).run();
    assert_eq!(sayings(&run), ["7", "5\"", "2", "2", "sun", "c"]);
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let lines =
        hook(r#"say([roll("D100"), roll_off(), random_point(board), red.choose(edges), sin(1)]);"#);
    let game = |seed: u32| {
        sayings(&on_the_field(&format!("run --format json --seed {seed}"), &lines).run())
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn the_scenarios_reader_is_not_misled_by_a_script() {
    let script =
        "let s = \"}\"; // }\nlet m = #{a: 1}; m.b = “é” ; /* { */ say(`${s}${m.a × 2}${m.b}`);";
    assert_eq!(said(script), ["}2é"]);
}

#[test]
fn sorting_is_stable_and_takes_any_closure() {
    let script = r#"let xs = [[2, "a"], [1, "b"], [2, "c"]]; xs.sort(|a, b| a[0] - b[0]); say(xs.map(|x| x[1]));
        let all = edges; all.sort(|a, b| distance(a, riders) - distance(b, riders)); say(all[0]);
        let many = []; for n in 0..100 { many.push(n); } many.sort(|a, b| roll("D3") - 2); say(many.len());"#;
    assert_eq!(said(script), ["b, a and c", "north", "100"]);
}

#[test]
fn a_halt_passes_through_try_sort_and_map() {
    let declarations = "procedure fail(): number { return 1 / tally }";
    for attempt in [
        "fail()",
        "[1, 2].map(|n| fail())",
        "[3, 1, 2].sort(|a, b| fail())",
        "[1, 1].dedup(|a, b| fail() == 1)",
    ] {
        let lines = format!(
            "{declarations}\n{}",
            hook(&format!("try {{ {attempt}; }} catch {{ }} throw \"went on\";"))
        );
        on_the_field("run", &lines)
            .status(1)
            .run()
            .stderr_has("divides by zero")
            .stderr_has("a.scn:1:");
    }
}

#[test]
fn victory_passes_through_try() {
    let lines = r#"victory { player wins when player == blue }
        rule "Turns" { instead of take_turn() rhai { try { [red].map(|p| play_player_turn(p)); } catch { } say("went on"); } }"#;
    let run = on_the_field("run --format json", lines).run();
    assert_eq!((sayings(&run).len(), &run.json()["result"]["winner"]), (0, &"blue".into()));
}

#[test]
fn rhais_own_errors_can_be_caught() {
    assert_eq!(said(r#"try { 1 / tally; } catch { say("caught"); }"#), ["caught"]);
}

#[test]
fn an_actions_score_counts_toward_its_objective() {
    passes(
        r#"objective "Pray" { action pray(unit) during movement rhai { player.scores(5) }; limit 2 }
        test "t" { play game; expect red.score("Pray") == 2 }"#,
    );
}
