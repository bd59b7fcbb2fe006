//! Every example in the README and the manual.
//!
//! | Fence | What is done with it |
//! |---|---|
//! | `scn` | It must check without warnings, and pass its tests if it has any |
//! | `scn NAME` | The same, and later blocks of the page can use it; so with `rhai` and `csv` |
//! | `scn NAME mistaken` | It is only saved |
//! | `console` | Each `$ scenario …` is run. What follows is its output, where `...` skips lines |

use std::fs;

use crate::harness::{Command, Output};
use crate::repository;

struct Block {
    fence: Vec<String>,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if let Some(fence) = line.strip_prefix("```") {
            let text = lines
                .by_ref()
                .take_while(|line| *line != "```")
                .flat_map(|line| [line, "\n"])
                .collect();
            blocks
                .push(Block { fence: fence.split_whitespace().map(str::to_owned).collect(), text });
        }
    }
    blocks
}

/// Splits a command line as a shell would, for single and double quotes.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for letter in line.chars() {
        match (letter, quote) {
            ('\'' | '"', None) => quote = Some(letter),
            (_, Some(open)) if letter == open => quote = None,
            ('#', None) => break,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn fits(shown: &[&str], actual: &[&str]) -> bool {
    match shown.split_first() {
        None => actual.iter().all(|line| line.is_empty()),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..]))
        }
        Some((line, rest)) => {
            actual.first().is_some_and(|first| first == line) && fits(rest, &actual[1..])
        }
    }
}

fn run_console(folder: &Output, text: &str) {
    for exchange in format!("\n{text}").split("\n$ ").skip(1) {
        let (line, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let words = words(line);
        assert_eq!(words[0], "scenario", "only `scenario` can be run in a console block: {line}");
        let command = words[1..].iter().fold(folder.then(""), Command::arg);
        let output = command.status(i32::from(line.ends_with("# fails"))).run();
        let shown: Vec<&str> = shown.trim_end().lines().map(str::trim_end).collect();
        let streams = [
            output.stdout.clone(),
            output.stderr.clone() + output.stdout.as_str(),
            output.stdout.clone() + output.stderr.as_str(),
        ];
        let matches =
            |stream: &String| fits(&shown, &stream.lines().map(str::trim_end).collect::<Vec<_>>());
        assert!(
            shown.is_empty() || streams.iter().any(matches),
            "$ {line}\nprinted:\n{}",
            streams[1]
        );
    }
}

fn run_page(page: &str) {
    let folder = Command::new("--version").run();
    for Block { fence, text } in blocks(page) {
        let fence: Vec<&str> = fence.iter().map(String::as_str).collect();
        if let ["scn" | "rhai" | "csv" | "txt", name, ..] = fence[..] {
            fs::write(folder.path(name), &text).unwrap();
        }
        match fence[..] {
            ["scn"] | ["scn", _] => {
                let name = fence.get(1).unwrap_or(&"example.scn");
                folder.then("check --deny-warnings").arg(*name).file(name, &text).run();
                if text.lines().any(|line| line.starts_with("test ")) {
                    folder.then("test --accept").arg(*name).run();
                }
            }
            ["console"] => run_console(&folder, &text),
            _ => {}
        }
        let _ = fs::remove_file(folder.path("example.scn"));
    }
}

fn pages() -> Vec<std::path::PathBuf> {
    [vec![repository::path("README.md").into()], repository::files(repository::path("docs"), "md")]
        .concat()
}

#[test]
fn every_example_works_as_shown() {
    let only = std::env::var("SCENARIO_PAGE").unwrap_or_default();
    std::thread::scope(|scope| {
        for page in pages().into_iter().filter(|page| page.to_string_lossy().contains(&only)) {
            let name = page.file_name().unwrap().to_string_lossy().into_owned();
            let run = move || run_page(&fs::read_to_string(page).unwrap());
            std::thread::Builder::new().name(name).spawn_scoped(scope, run).unwrap();
        }
    });
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text
            .split("```")
            .step_by(2)
            .flat_map(|prose| prose.split('`').step_by(2))
            .collect::<String>();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn shown_output_must_match() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "c"], &["a", "b", "c"]));
    assert!(!fits(&["a"], &["a", "b"]));
}

#[test]
fn the_rust_examples_are_among_these_tests() {
    let tests = repository::read("tests/suite/from_rust/mod.rs");
    let examples = blocks(&repository::read("docs/rust.md"));
    assert_eq!(examples.iter().map(|it| &it.text[..]).collect::<Vec<_>>().join("\n"), tests);
}
