//! What each column holds, going by its heading.

use std::collections::BTreeSet;

use super::rows::Row;
use crate::diagnostic::Diagnostic;
use crate::roster::bad;
use crate::text::wording::key_of;

// The headings for each purpose. Where a sheet has several, the earliest here is taken.
const NAME: &[&str] = &["name", "unit_name", "unit", "units"];
const ROLE: &[&str] = &["role", "battlefield_role", "slot", "category", "type", "unit_type"];
const MODELS: &[&str] = &[
    "models",
    "model_count",
    "number_of_models",
    "no_of_models",
    "figures",
    "unit_size",
    "count",
    "quantity",
    "qty",
    "size",
    "number",
];
const POINTS: &[&str] =
    &["total_points", "total_pts", "total_cost", "points", "pts", "points_cost", "cost", "total"];
const POINTS_EACH: &[&str] =
    &["points_per_model", "pts_per_model", "points_model", "pts_model", "points_each", "pts_each"];
const BASE: &[&str] = &["base", "base_size", "base_mm"];
const RULES: &[&str] = &["special_rules", "rules", "keywords"];

pub(super) struct Columns {
    pub name: usize,
    pub role: Option<usize>,
    pub models: Option<usize>,
    pub points: Option<usize>,
    /// Whether the points are those of one model.
    pub points_are_each: bool,
    pub base: Option<usize>,
    pub rules: Option<usize>,
    /// Every other column that has a heading.
    pub stats: Vec<(usize, String)>,
}

/// How like the headings a row is, if it could be them at all.
pub(super) fn likeness(row: &Row) -> Option<(bool, usize)> {
    let keys: Vec<String> = row.cells.iter().map(|cell| key_of(cell)).collect();
    let has = |wanted: &&[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    let known = [ROLE, MODELS, POINTS, POINTS_EACH].into_iter().filter(has).count();
    let is_all_words = !keys.iter().any(|key| key.parse::<u32>().is_ok());
    (!row.may_be_code() && has(&NAME) && known > 0).then_some((is_all_words, known))
}

impl Columns {
    pub fn of(headings: &Row, body: &[Row], notes: &mut Vec<String>) -> Result<Self, Diagnostic> {
        let (line, cells) = (headings.line, &headings.cells);
        let mut seen = BTreeSet::new();
        if let Some(twice) =
            cells.iter().find(|it| !it.is_empty() && !seen.insert(it.to_lowercase()))
        {
            return Err(bad(format!("line {line}: two columns are headed `{twice}`"))
                .help("rename one of them, or remove it"));
        }
        let filled = body.iter().flat_map(|row| row.cells.iter().zip(cells).enumerate());
        let mut unheaded = filled.filter(|(_, (cell, head))| head.is_empty() && !cell.is_empty());
        if let Some((column, _)) = unheaded.next() {
            notes.push(format!("column {} has no heading, so it is left out", column + 1));
        }

        let keys: Vec<String> = cells.iter().map(|cell| key_of(cell)).collect();
        let mut find = |wanted: &[&str]| {
            let mut found =
                wanted.iter().filter_map(|word| keys.iter().position(|key| key == word));
            let column = found.next()?;
            if let Some(other) = found.next() {
                let (taken, other) = (&cells[column], &cells[other]);
                notes.push(format!("the column `{taken}` is used, and not `{other}`"));
            }
            Some(column)
        };
        let (name, role, models) = (find(NAME), find(ROLE), find(MODELS));
        let (total, each) = (find(POINTS), find(POINTS_EACH));
        let (base, rules) = (find(BASE), find(RULES));
        if total.or(each).is_none() {
            notes.push("there is no `points` column, so every unit costs 0".to_owned());
        }
        let taken = [name, role, models, total, each, base, rules];
        let is_stat = |(column, heading): &(usize, String)| {
            !heading.is_empty() && !taken.contains(&Some(*column))
        };
        Ok(Self {
            name: name.unwrap_or_default(),
            role,
            models,
            points: total.or(each),
            points_are_each: total.is_none(),
            base,
            rules,
            stats: cells.iter().cloned().enumerate().filter(is_stat).collect(),
        })
    }
}
