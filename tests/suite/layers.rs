//! The source keeps to the layers in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use crate::repository;

const SHELLS: [&str; 2] = ["lsp", "cli"];
/// All that a shell may use of the library.
const FOR_SHELLS: [&str; 3] = ["app", "editor", "text"];
const PRESENTERS: [&str; 6] = ["drawing", "battle", "muster", "odds", "sheet", "balance"];
const RUNNERS: [&str; 6] = ["game", "scripting", "lower", "umpire", "engine", "bots"];
/// The parts of `std` that reach outside.
const OUTSIDE: [&str; 7] = ["fs", "env", "net", "process", "thread", "time", "os"];

/// The modules in the order of the page's table.
fn layers() -> Vec<String> {
    let page = repository::read("docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| Layer"));
    let rows = rows.take_while(|line| line.starts_with('|'));
    rows.filter_map(|row| Some(row.split('`').nth(1)?.to_owned())).collect()
}

/// Adds the first name after each `crate::`, and after each `super::` that leads as far up, and
/// `std::NAME` for each of those. `depth` is how many modules the tokens are inside.
fn reached(tokens: TokenStream, depth: usize, from: Option<&str>, found: &mut BTreeSet<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let word = |at: usize| tokens.get(at).map(ToString::to_string).unwrap_or_default();
    let (mut root, mut up) = (from, depth);
    for (at, token) in tokens.iter().enumerate() {
        match (token, &word(at)[..]) {
            (TokenTree::Group(group), _) => {
                let is_module = at > 1 && word(at - 2) == "mod";
                if !(is_module && word(at - 1) == "tests") {
                    reached(group.stream(), up + usize::from(is_module), root, found);
                }
                (root, up) = (None, depth);
            }
            (_, ":") => {}
            (_, ",") => (root, up) = (from, depth),
            // `pub(crate)` and `pub(super)` lead nowhere.
            (_, "crate" | "super") if tokens.len() == 1 => {}
            (_, "crate") => root = Some(""),
            (_, "super") => (root, up) = ((up == 1).then_some(""), up.saturating_sub(1)),
            (_, "std") => root = Some("std::"),
            (_, name) => {
                found.extend(root.map(|root| format!("{root}{name}")));
                let is_output =
                    ["println", "eprintln", "stdout", "stderr", "stdin"].contains(&name);
                found.extend(is_output.then(|| "std::os".to_owned()));
                (root, up) = (None, depth);
            }
        }
    }
}

fn reached_by(text: &str, depth: usize) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    reached(text.parse().unwrap(), depth, None, &mut found);
    found
}

#[test]
fn every_form_of_import_is_seen() {
    for (text, depth, wanted) in [
        ("use crate::cli;", 2, "cli"),
        ("use crate::{dice::{self, Odds}, cli::main};", 2, "cli dice"),
        ("use super::super::cli::Disk; use super::Own;", 2, "cli"),
        ("use super::{super::cli, Own};", 2, "cli"),
        ("use super::cli as shell;", 1, "cli"),
        ("mod inner { use super::Own; use super::super::cli; }", 1, "cli"),
        ("pub(crate) fn f() { format!(\"{}\", crate::Scenario::new()); }", 2, "Scenario"),
        ("use crate::*; use crate as root;", 2, "* as"),
        ("use std::{fmt, fs::File}; // crate::cli", 2, "std::fmt std::fs"),
    ] {
        assert_eq!(Vec::from_iter(reached_by(text, depth)).join(" "), wanted, "{text}");
    }
}

#[test]
fn each_module_reaches_only_what_its_layer_may() {
    let (layers, root) = (layers(), repository::path("src"));
    let mut breaches = Vec::new();
    for file in repository::files(&root, "rs") {
        let path = file.strip_prefix(Path::new(&root)).unwrap().with_extension("");
        let names: Vec<&str> =
            path.iter().map(|it| it.to_str().unwrap()).filter(|it| *it != "mod").collect();
        let module = names[0];
        if ["lib", "main"].contains(&module) || names.contains(&"tests") {
            continue;
        }
        let place = |name: &str| layers.iter().position(|layer| layer == name);
        let own = place(module).unwrap_or_else(|| panic!("{module} is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains("(dead_code"), "{}", file.display());
        for name in reached_by(&text, names.len()) {
            let is_allowed = match name.strip_prefix("std::") {
                Some(part) => SHELLS.contains(&module) || !OUTSIDE.contains(&part),
                None if place(&name).is_none_or(|other| other > own) => false,
                None if SHELLS.contains(&module) => {
                    SHELLS.iter().chain(&FOR_SHELLS).any(|it| *it == name)
                }
                None => !(PRESENTERS.contains(&module) && RUNNERS.contains(&&name[..])),
            };
            breaches.extend((!is_allowed).then(|| format!("{} reaches {name}", path.display())));
        }
    }
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
}
