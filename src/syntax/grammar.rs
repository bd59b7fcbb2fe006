//! The parser that pest makes from `grammar/scenario.pest`.

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/scenario.pest"]
pub(super) struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// The words that cannot be names. The list never grows.
pub const RESERVED: [&str; 20] = [
    "all", "and", "else", "expect", "for", "if", "in", "is", "let", "may", "not", "off", "or",
    "return", "rhai", "roll", "then", "when", "where", "within",
];

/// Every word that the grammar knows, reserved or not.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    let grammar = include_str!("../../grammar/scenario.pest");
    let lines = grammar.lines().skip_while(|line| *line != "// ---- Keywords");
    lines.filter_map(|line| line.split('"').nth(1))
}
