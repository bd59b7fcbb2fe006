//! Rows that add up the rows above, whatever they are called.

use super::columns::Columns;
use super::number;
use super::rows::Row;
use crate::roster::{Unit, text};
use crate::text::wording::key_of;

/// These mark a total even when its sums are wrong.
const WORDS: [&str; 17] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "gesamt",
    "summe",
    "gesamtsumme",
    "zwischensumme",
    "totale",
    "totaal",
    "totalt",
    "suma",
    "summa",
    "razem",
    "celkem",
    "итого",
    "合計",
];

pub(super) fn is_called_a_total(row: &Row, columns: &Columns, is_last: bool) -> bool {
    let name = row.cell(Some(columns.name));
    let says_total = |cell: &str| key_of(cell).split('_').any(|word| WORDS.contains(&word));
    let is_figure = |cell: &String| cell.is_empty() || number::read(cell).is_ok();
    if name.is_empty() {
        row.cells.iter().any(|it| says_total(it)) || (is_last && row.cells.iter().all(is_figure))
    } else {
        let key = key_of(name);
        let is_filler = |word| ["grand", "army", "points", "pts", "cost", "sub"].contains(&word);
        let is_only_that = key.split('_').all(|word| WORDS.contains(&word) || is_filler(word));
        says_total(name) && is_only_that && row.cell(columns.role).is_empty()
    }
}

/// Whether a row has no role, and its figures are the sums of those of these units. A unit may
/// cost what those above it do by chance, so the row must also differ from them or come last.
pub(super) fn adds_up(row: &Row, columns: &Columns, units: &[Unit], is_last: bool) -> bool {
    let (models, points) = (row.cell(columns.models), row.cell(columns.points));
    let is_sum = |cell: &str, of: fn(&Unit) -> f64| {
        let sum = text::sum(units.iter().map(of));
        let digits: String = cell.chars().filter(char::is_ascii_digit).collect();
        number::read(cell).map_or(digits.parse() == Ok(sum), |figure| figure == sum)
    };
    let differs = units.iter().all(|unit| unit.role.is_some())
        || (models.is_empty() && units.iter().all(|unit| !unit.models_guessed));
    let has_figures = !points.is_empty() || (columns.points.is_none() && !models.is_empty());
    row.cell(columns.role).is_empty()
        && (has_figures || columns.points_are_each && !models.is_empty())
        && (models.is_empty() || is_sum(models, |unit| unit.models.into()))
        && (points.is_empty() || is_sum(points, |unit| unit.points))
        && match units.len() {
            0 => false,
            1 => differs && is_last,
            _ => differs || is_last,
        }
}
