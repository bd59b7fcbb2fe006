//! A program's dice tables, and what to call their rows.

use crate::program::{Body, Expr, Program, RoutineId, Row};

/// The most characters of a row that a report quotes.
const GIST: usize = 44;

pub struct DiceTable<'a> {
    pub id: RoutineId,
    pub name: &'a str,
    pub dice: &'a Expr,
    pub rows: &'a [Row],
    /// Whether it comes from a ruleset, and is not the scenario's own.
    pub library: bool,
}

/// In the order declared.
pub fn dice_tables(program: &Program) -> impl Iterator<Item = DiceTable<'_>> {
    program.routines.iter().enumerate().filter_map(|(index, routine)| {
        let Body::Table { dice: Some(dice), rows, .. } = &routine.body else { return None };
        let (id, library) = (RoutineId::new(index), program.in_library(routine.span));
        Some(DiceTable { id, name: &routine.name, dice, rows, library })
    })
}

/// A row's key as it is written: `2-5`.
pub fn key<'a>(program: &'a Program, row: &Row) -> &'a str {
    program.sources.text(row.band.span)
}

/// The first words of a row, enough to know it by.
pub fn gist(program: &Program, row: &Row) -> String {
    let written = program.sources.text(row.span).trim();
    let inside = written.strip_prefix('{').and_then(|block| block.strip_suffix('}'));
    let mut lines = inside.unwrap_or(written).lines().map(str::trim);
    let line = lines.find(|line| !line.is_empty() && !line.starts_with("//")).unwrap_or_default();
    let line = line.trim_start_matches(['>', ' ']);
    if line.chars().count() <= GIST {
        return line.to_owned();
    }
    line.chars().take(GIST - 1).collect::<String>().trim_end().to_owned() + "…"
}
