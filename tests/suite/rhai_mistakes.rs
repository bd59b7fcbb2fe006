//! Mistakes in rhai hooks: those found before play, those found in it, and the limits.

use crate::harness::Output;
use crate::rhai::{hook, on_the_field};

/// A script, where its mistake is, and some of the message.
type Case = (&'static str, &'static str, &'static str);

#[track_caller]
fn has(output: &Output, script: &str, parts: [&str; 2]) {
    // Long messages are wrapped.
    let words: Vec<&str> = output.stderr.split_whitespace().filter(|word| *word != "│").collect();
    for part in parts {
        assert!(
            words.join(" ").contains(part),
            "`{script}` should give {part:?}:\n{}",
            output.stderr
        );
    }
}

/// In a rule for a turn that is never played, so that only the checker can find them.
#[track_caller]
fn found_before_play(cases: &[Case]) {
    for (script, place, message) in cases {
        let output = on_the_field("run --until setup", &hook(script)).status(1).run();
        has(&output, script, [&format!("a.scn:{place}"), message]);
    }
}

#[track_caller]
fn found_in_play(cases: &[Case]) {
    for (script, place, message) in cases {
        let output = on_the_field("run --until setup", &hook(script)).run();
        has(
            &output.then("run a.scn").status(1).run(),
            script,
            [&format!("a.scn:{place}"), message],
        );
    }
}

#[test]
fn syntax_errors_say_how_rhai_differs() {
    found_before_play(&[
        ("let a = 1\nlet b = 2;", "3:1", "every statement ends with `;`"),
        ("if found and true { }", "2:10", "`and` is `&&`"),
        ("if spears is scout { }", "2:11", "unit.is(\"scout\")"),
        ("let reach = 6\";\nlet s = \"\";", "2:14", "inches(6)"),
        ("let é = ;", "2:5", "rhai"),
    ]);
}

#[test]
fn misspelt_names_are_found_before_play() {
    found_before_play(&[
        ("/* 💀 */ destory(spears);", "2:9", "did you mean `destroy`?"),
        ("say(Turn);", "2:5", "lower case: write `turn`"),
        ("let total = 1; [1].map(|n| n + totle);", "2:32", "did you mean `total`?"),
        ("red.enemy.may_folow = true;", "2:11", "did you mean `may_follow`?"),
        ("for u in red.units { say(u.modles); }", "2:28", "did you mean `models`?"),
        ("say(red.models);", "2:9", "not something that a player has"),
        ("say(spears.scout);", "2:12", ".is(\"scout\")"),
        ("spears.is(\"scuot\");", "2:11", "did you mean `scout`?"),
        ("new(\"relik\");", "2:5", "did you mean `relic`?"),
        ("may(\"withdrew\", spears);", "2:5", "did you mean `withdraw`?"),
        ("red.score(\"Hold the relics\");", "2:11", "did you mean `Hold the relic`?"),
        ("if measure == \"furthst\" { }", "2:15", "did you mean `furthest`?"),
        ("spears.push(gap, #{towards: north});", "2:20", "did you mean `toward`?"),
        ("wound(spears, #{amont: 2});", "2:17", "did you mean `amount`?"),
        ("let n = 1; fn f() { n }", "2:21", "sees only what is passed to it"),
        ("roll(D6);", "2:6", "dice go in quotes"),
    ]);
}

#[test]
fn misuse_is_found_before_play() {
    found_before_play(&[
        ("destroy();", "2:1", "destroy(piece, culprit?)"),
        ("roll();", "2:1", "roll(dice, name?"),
        ("[1].len(2);", "2:5", "it takes 1"),
        ("fn f(a) { a } f(1, 2);", "2:15", "it takes 1 value"),
        ("roll(\"D0\");", "2:6", "has no sides"),
        ("roll(\"six\");", "2:6", "is not dice"),
        ("turn = 3;", "2:1", "cannot be given a value"),
        ("gap += inches(1);", "2:1", "cannot be given a value"),
        ("spears.models = 3;", "2:8", "cannot be given a value"),
        ("usual();", "2:1", "`instead of`"),
        ("take_turn;", "2:1", "with brackets"),
    ]);
}

#[test]
fn independent_mistakes_are_all_reported() {
    let output = on_the_field("run", &hook("sya(1);\nfuond = true;")).status(1).run();
    output.stderr_has("`say`").stderr_has("`found`");
}

#[test]
fn good_rhai_raises_no_alarm() {
    let script = r#"
        fn twice(n) { n * 2 }
        const LIMIT = 3;
        let tallies = #{hits: 0, "quoted key": 1, next: |n| n + 1};
        tallies.hits += 1; tallies.later = tallies.next(2); tallies["by_text"] = 1;
        let settings = #{by: blue};
        for (unit, index) in red.units + blue.units { tallies[unit.name] = index + tallies.by_text; }
        let sizes = [1, 2, 3].map(twice).filter(|n| n <= LIMIT + tallies.later).reduce(|sum, n| sum + n, 0);
        try { throw "x"; } catch (error) { say(error.to_upper().len + "a,b".split(",").len() + red.units.len); }
        let word = switch turn { 1 if found => "no", 1..=2 => "yes", _ => "no" };
        do { tally += 1; } while tally < 2;
        say(`${sizes} ${word} ${spears.host?.name ?? "alone"} ${max(1, 2.5).floor()} ${"b" in "abc"} ${roll("D1", "n", settings)}`);"#;
    on_the_field("run", &hook(script)).run().stdout_has("12 yes alone 2.0 true 1");
}

#[test]
fn a_definition_may_change_nothing() {
    for (script, place) in [
        ("roll(\"D6\")", "1:27"),
        ("tally = 1; 1", "1:27"),
        ("destroy(spears); 1", "1:27"),
        ("print(1); 1", "1:"),
    ] {
        let lines = format!("define odd: number rhai {{ {script} }}\n{}", hook("odd"));
        has(
            &on_the_field("run", &lines).status(1).run(),
            script,
            [&format!("a.scn:{place}"), "a definition may not"],
        );
    }
    for script in
        ["invoke(\"des\" + \"troy\", spears); 1", "for p in players { p.may_follow = true; } 1"]
    {
        let lines = format!("define odd: number rhai {{ {script} }}\n{}", hook("odd"));
        has(
            &on_the_field("run", &lines).status(1).run(),
            script,
            ["a.scn:1:", "a definition may not"],
        );
    }
}

#[test]
fn faults_in_play_are_located_and_plain() {
    found_in_play(&[
        ("say(“é” + turn / tally);", "2:16", "divides by zero"),
        ("fn f(n) { [1].map(|x| x / n) } f(0);", "2:25", "divides by zero"),
        ("[2, 1].sort(|a, b| a / tally);", "2:22", "divides by zero"),
        ("found = 1;", "2:1", "`found` should be true or false, but it is the number 1"),
        ("spears.push(6);", "2:8", "write `inches(6)`"),
        (
            "phases = [movement, red];",
            "2:1",
            "each item of `phases` should be a phase, but it is the player red",
        ),
        ("attach(spears, new(\"relic\"));", "2:1", "the `host` of `attach` should be a unit"),
        ("destroy(spears.host);", "2:1", "should be a piece, but it is nothing"),
        ("say(spears.host.name);", "2:17", "is nothing here"),
        ("if spears.m > 6 { }", "2:13", "`>` cannot be used on a length and a number"),
        ("if red == \"red\" { }", "2:8", "`==` cannot be used on a player and text"),
        ("let p = red; p.models;", "2:16", "not something that the player red has"),
        ("let u = spears; u.models = 1;", "2:19", "cannot be given a value"),
        ("red.units[3];", "2:11", "no item 3 in an array of 1 item"),
        ("if tally { }", "2:4", "should be true or false"),
        ("tally = 1.0 / 0.0;", "2:13", "divides by zero"),
        ("throw \"no road here\";", "2:1", "no road here"),
        ("red.choose([1, 2], 3);", "2:5", "not among the options"),
        ("red.places(\"guard\", around(centre, mm(5)));", "2:5", "no room for Guard"),
    ]);
}

#[test]
fn a_fault_is_at_its_line_in_a_used_file_or_a_script_file() {
    let used = format!(
        "ruleset \"Used\"{}procedure ratio() rhai {{\n  let a = 1;\n  1/0\n}}",
        "\n".repeat(39)
    );
    let lines = format!("{}\nuse \"used.scn\"", hook("ratio()"));
    on_the_field("run", &lines).file("used.scn", used).status(1).run().stderr_has("used.scn:42:4");

    let lines = format!("{}\nprocedure ratio(): number rhai \"sub/ratio.rhai\"", hook("ratio()"));
    let run = |script| on_the_field("run", &lines).file("sub/ratio.rhai", script).status(1).run();
    run("let a = turn;\r\nturn / tally").stderr_has("ratio.rhai:2:6");
    run("\"six\"").stderr_has("should be a number");
}

#[test]
fn a_script_reaches_nothing_outside_the_game() {
    found_before_play(&[
        ("import \"a\" as a;", "2:1", "cannot use `import`"),
        ("eval(\"1\");", "2:1", "cannot use `eval`"),
        ("sleep(100);", "2:1", "cannot use `sleep`"),
        ("timestamp();", "2:1", "is not a function"),
        ("let f = Fn(\"sleep\");", "2:9", "cannot use `Fn`"),
        ("let f = |x| x; f.curry(f);", "2:18", "cannot use `curry`"),
        ("fn grow() { this = [this]; }", "2:13", "cannot use `this`"),
    ]);
    let output = on_the_field("run --format json", &hook("print(1); debug(2);")).run();
    assert_eq!(crate::rhai::sayings(&output), ["1", "2"]);
}

#[test]
fn endless_work_is_stopped() {
    found_in_play(&[
        ("loop { }", "2:", "still going"),
        ("loop { try { [1].map(|n| { loop { } }); } catch { } }", "2:", "still going"),
        ("let a = []; a.pad(9000, 1); loop { let b = a; }", "2:", "still going"),
        ("loop { [].pad(9000, 0); }", "2:", "still going"),
        ("loop { roll(\"D6\"); }", "2:", "still going"),
        ("fn f(n) { f(n + 1) } f(0);", "2:", "nested too deeply"),
    ]);
}

#[test]
fn endless_growth_is_stopped() {
    found_in_play(&[
        ("let s = \"a\"; loop { s += s; }", "2:", "longer than"),
        ("let a = [1]; loop { a += a; }", "2:", "more than 10000 items"),
        ("let a = []; loop { a = [a]; }", "2:", "inside each other"),
        ("let m = #{}; let n = 0; loop { m[`k${n}`] = n; n += 1; }", "2:", "still going"),
        (
            "let a = []; a.pad(9000, 1); let m = #{}; for n in 0..9999 { m[`k${n}`] = a; }",
            "2:",
            "too large",
        ),
        ("let f = || 1; loop { let g = f; f = || g.call(); }", "2:", "inside each other"),
        ("let f = || 1; loop { let a = [f, f, f, f]; f = || a; }", "2:", "too large"),
        ("let a = board; loop { a = either(a, a); }", "2:", "shapes"),
    ]);
}

#[test]
fn endless_recursion_through_procedures_is_stopped() {
    let nested = |depth: usize, inner: &str| {
        format!("{}{inner}{}", "if true { ".repeat(depth), " }".repeat(depth))
    };
    let deep = format!(
        "fn f(n) {{ {} }} f(0)",
        nested(30, "if n < 20 { [1].map(|x| f(n + 1)) } else { again() }")
    );
    for script in ["again()", &deep] {
        let lines = format!(
            "procedure again() {{ more() }}\nprocedure more() rhai {{ {script} }}\n{}",
            hook("again()")
        );
        has(&on_the_field("run", &lines).status(1).run(), script, ["a.scn:", "nested too deeply"]);
    }
}

#[test]
fn a_huge_script_is_refused() {
    let brackets = format!("{}1{}", "(".repeat(20_000), ")".repeat(20_000));
    let chain = format!("turn{}", ".x".repeat(20_000));
    for (script, message) in [
        (brackets, "nested too deeply"),
        (chain, "nested too deeply"),
        ("1;\n".repeat(50_000), "too long"),
    ] {
        let lines = "procedure big() rhai \"big.rhai\"";
        has(
            &on_the_field("run", lines).file("big.rhai", script).status(1).run(),
            "big.rhai",
            ["big.rhai:1:", message],
        );
    }
}
