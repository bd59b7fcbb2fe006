//! `scenario fmt`, and `scenario completions`.

use std::fs;

use proptest::prelude::{ProptestConfig, prop, prop_assert_eq, prop_assert_ne, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::harness::{Command, Output};
use crate::repository;

const UNTIDY: &str = "turns   2 // short\ntable t on d6 {\n1:1\n2-6:2\n}\n";
const TIDY: &str = "turns 2 // short\ntable t on D6 {\n  1:   1\n  2-6: 2\n}\n";

#[test]
fn files_and_folders_are_laid_out_and_check_changes_nothing() {
    let command = Command::new("fmt --check a.scn club").file("a.scn", UNTIDY);
    let checked = command.file("club/deep/b.scn", UNTIDY).file("club/c.scn", TIDY).status(1).run();
    checked.stdout_has("b.scn\n2 files to lay out, 1 file already tidy.").stdout_lacks("c.scn");
    assert_eq!(checked.read("a.scn"), UNTIDY);

    let done = checked.then("fmt a.scn club").run();
    assert_eq!([done.read("a.scn"), done.read("club/deep/b.scn")], [TIDY, TIDY]);
    assert_eq!(done.then("fmt --check .").run().stdout, "3 files already tidy.\n");
}

#[test]
fn a_file_that_does_not_parse_is_untouched_and_stops_no_other() {
    let broken = "turns   2\nrule \"Open\" {\n";
    let output = Command::new("fmt .").file("a.scn", broken).file("b.scn", UNTIDY).status(1).run();
    output.stderr_has("a.scn:2:").stdout_has("1 file laid out, 1 file left untouched.");
    assert_eq!([output.read("a.scn"), output.read("b.scn")], [broken, TIDY]);
    output.then("fmt camp_followers").status(1).run().stderr_has("cannot be changed");
}

#[test]
fn line_ends_and_a_byte_order_mark_are_kept() {
    let saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let output = Command::new("fmt a.scn").file("a.scn", saved(UNTIDY)).run();
    assert_eq!(output.read("a.scn"), saved(TIDY));
    output.then("fmt --check a.scn").run();
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Command::new("--version").file("a.scn", UNTIDY).file("locked.scn", UNTIDY).run();
    for (name, mode) in [("a.scn", 0o600), ("locked.scn", 0o444)] {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    symlink("a.scn", folder.path("link.scn")).unwrap();
    folder.then("fmt link.scn locked.scn").status(1).run().stderr_has("cannot write `locked.scn`");
    assert!(folder.path("link.scn").is_symlink());
    assert_eq!([folder.read("a.scn"), folder.read("locked.scn")], [TIDY, UNTIDY]);
    assert_eq!(fs::metadata(folder.path("a.scn")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn every_bundled_file_is_laid_out() {
    Command::new("fmt --check").arg(repository::path("scenarios")).run();
}

/// With other spaces outside prose and texts. Indentation is only scaled, since a line that is
/// indented further may carry on the one above.
fn ruffled(text: &str, indent: &str, spaces: &[&str]) -> String {
    let lines = text.lines().zip(spaces.iter().cycle()).map(|(line, space)| {
        let (code, words) = line.split_at(line.find(['"', '>', '/', '`']).unwrap_or(line.len()));
        let margin = indent.repeat(code.len() - code.trim_start().len());
        format!("{margin}{}{words}\n", code.trim_start().replace(' ', space))
    });
    lines.collect()
}

/// Every event of a game. Only a run over many seeds, which is optimised, goes past the first turn.
fn game(folder: &Output, file: &str, seed: u64) -> String {
    let until = if repository::seeds(1) == 1 { "--until 1" } else { "" };
    folder.then(&format!("run {file} --seed {seed} {until} --format json")).run().stdout
}

fn bundled_scenarios() -> Vec<String> {
    let listed = Command::new("list --format json").run().json();
    let scenarios = listed["scenarios"].as_array().unwrap().iter();
    scenarios.map(|each| each["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn over_many_games_each_bundled_scenario_plays_the_same_once_ruffled_and_laid_out() {
    let root = repository::path("scenarios");
    let mut command = Command::new("fmt .");
    for path in repository::files(&root, "scn") {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        // Each is told to use the ruffled copy of its ruleset, which finds the ruffled armies.
        let text = ["fantasy", "scifi", "skirmish"].iter().fold(text, |text, ruleset| {
            text.replace(&format!("\nuse {ruleset}\n"), &format!("\nuse \"{ruleset}.scn\"\n"))
        });
        let name = name.rsplit(['/', '\\']).next().unwrap();
        command = command.file(name, ruffled(&text, "\t", &["  ", " ", "\t"]));
    }
    let (copies, empty) = (command.run(), Command::new("--version").run());
    copies.stdout_lacks("already tidy");
    for file in bundled_scenarios() {
        assert!(game(&copies, &file, 1) == game(&empty, &file, 1), "{file} plays another game");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: repository::seeds(6).min(200) as u32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn over_many_games_any_spacing_is_laid_out_once_and_plays_the_same(
        file in select(bundled_scenarios()),
        indent in select(&["  ", "\t", "     "][..]),
        spaces in prop::collection::vec(select(&[" ", "  ", "\t"][..]), 2..20),
        seed in 1..1000_u64,
    ) {
        let untidy = ruffled(&repository::read(&format!("scenarios/{file}")), indent, &spaces);
        let folder = Command::new("--version").file("a.scn", &untidy).run();
        let before = game(&folder, "a.scn", seed);
        folder.then("fmt a.scn").run().then("fmt --check a.scn").run();
        prop_assert_ne!(folder.read("a.scn"), untidy);
        prop_assert_eq!(game(&folder, "a.scn", seed), before);
    }
}

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Command::new("completions").arg(shell).run().stdout_has("fmt").stdout_has("deny-warnings");
    }
    Command::new("completions dos").status(2).run().stderr_has("bash");
}
