//! Tables with gaps, overlaps, rows that cannot be rolled, and rows that are the same.

use std::collections::{BTreeMap, BTreeSet};

use super::Linter;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::dice::Dice;
use crate::geometry::inches;
use crate::program::{Band, Body, Routine, RoutineId, Row};
use crate::text::wording;

/// Dice with more totals than this make no table that anyone writes out.
const MOST_TOTALS: i64 = 2_000;
/// With more different modifiers than this, a table is taken to be rolled with any.
const MOST_MODIFIERS: usize = 20;

/// What is added to the rolls on one table.
#[derive(Default)]
struct Modifiers {
    /// Each with a place where it is added.
    known: BTreeMap<i64, Span>,
    /// Whether there are some that only play can settle.
    open: bool,
}

impl Linter<'_> {
    pub(super) fn tables(&self) -> Vec<Diagnostic> {
        let margins: Vec<Band> = self.program.victory.margins.iter().map(|row| row.band).collect();
        let (mut found, mut modifiers) = (overlaps(&margins), self.modifiers());
        for (index, table) in self.program.routines.iter().enumerate() {
            let Body::Table { dice, rows, .. } = &table.body else { continue };
            let bands: Vec<Band> = rows.iter().map(|row| row.band).collect();
            found.extend(overlaps(&bands));
            let Some(dice) = dice else { continue };
            found.extend(self.twins(rows));
            let Some(dice) = self.program.constant_dice(dice) else { continue };
            let mut modifiers = modifiers.remove(&RoutineId::new(index)).unwrap_or_default();
            modifiers.open |= modifiers.known.len() > MOST_MODIFIERS
                || self.scripted.may_run(self.program, RoutineId::new(index))
                || (self.unread.contains(&table.name) && !self.is_faulty(table.span));
            let fitting = |band: &Band| band.length == dice.unit.is_some() || band.most == 0.0;
            if !bands.is_empty() && bands.iter().all(fitting) {
                found.extend(self.coverage(table, &dice, &bands, modifiers));
            }
        }
        found
    }

    fn modifiers(&self) -> BTreeMap<RoutineId, Modifiers> {
        let mut all: BTreeMap<RoutineId, Modifiers> = BTreeMap::new();
        for (table, plus) in &self.compiler.table_rolls {
            let modifiers = all.entry(*table).or_default();
            match self.program.constant(plus).filter(|plus| plus.fract() == 0.0) {
                Some(amount) => {
                    modifiers.known.entry(amount as i64).or_insert(plus.span);
                }
                None => modifiers.open = true,
            }
        }
        all
    }

    fn coverage(
        &self,
        table: &Routine,
        dice: &Dice,
        bands: &[Band],
        mut modifiers: Modifiers,
    ) -> Vec<Diagnostic> {
        let Some(totals) = totals(dice) else { return Vec::new() };
        if modifiers.open {
            return holes(table, dice, &totals, bands).into_iter().collect();
        }
        if modifiers.known.is_empty() {
            modifiers.known.insert(0, table.span);
        }
        let (mut found, mut reached, mut told) = (Vec::new(), BTreeSet::new(), false);
        let mut modifiers: Vec<(i64, Span)> = modifiers.known.into_iter().collect();
        modifiers.sort_by_key(|&(plus, _)| plus != 0);
        for &(plus, added_at) in &modifiers {
            let keys = totals.iter().map(|total| total.saturating_add(plus));
            reached.extend(keys.clone());
            let missing = uncovered(keys, bands);
            if !missing.is_empty() && !std::mem::replace(&mut told, true) {
                let gap = gap(table, dice, &totals, &missing);
                found.push(if plus == 0 { gap } else { gap.also(added_at, "once this is added") });
            }
        }
        // Whoever uses a ruleset may add to its rolls.
        if self.program.in_library(table.span) {
            return found;
        }
        for band in bands {
            let first = reached.range(band.least.ceil() as i64..).next();
            if first.is_none_or(|&key| key as f64 > band.most) {
                let [least, most] =
                    [reached.first(), reached.last()].map(|key| shown(dice, *key.unwrap_or(&0)));
                let modified = if modifiers.iter().all(|&(plus, _)| plus == 0) {
                    ""
                } else {
                    ", with what is added,"
                };
                let help = match dice.sides {
                    66 | 666 => format!("each digit of a D{} is from 1 to 6", dice.sides),
                    _ if first.is_some() && band.least > *reached.first().unwrap_or(&0) as f64 => {
                        format!("{dice}{modified} never gives this total")
                    }
                    _ => format!("{dice}{modified} gives {least} to {most}"),
                };
                let never =
                    Diagnostic::new(Code::Unrollable, band.span, "this row cannot be rolled");
                found.push(never.help(format!("{help}; change the row or the dice")));
            }
        }
        found
    }

    fn twins(&self, rows: &[Row]) -> Vec<Diagnostic> {
        let mut first: BTreeMap<String, &Row> = BTreeMap::new();
        let twins = rows.iter().filter_map(|row| {
            let text: String = self.written(row.span).split_whitespace().collect();
            let earlier = *first.entry(text.to_lowercase()).or_insert(row);
            let [one, other] = [earlier, row].map(|row| self.written(row.band.span));
            (earlier.span != row.span).then(|| {
                let message = format!("rows {one} and {other} are the same");
                Diagnostic::new(Code::SameRows, row.band.span, message)
                    .also(earlier.band.span, "the same as this")
                    .help("if that is meant, nothing needs changing")
            })
        });
        twins.collect()
    }
}

/// Every total that the dice can give, as a table's key, in rising order.
fn totals(dice: &Dice) -> Option<Vec<i64>> {
    let (least, most) = (dice.least(), dice.most());
    let stride = dice.times.abs().max(1);
    ((most - least) / stride <= MOST_TOTALS).then(|| {
        let totals = (least..=most).step_by(stride as usize).filter(|&total| dice.can_total(total));
        totals.map(|total| total.saturating_mul(dice.unit.unwrap_or(1))).collect()
    })
}

/// The keys, given in rising order, that no band takes, each with its place among them.
fn uncovered(keys: impl Iterator<Item = i64>, bands: &[Band]) -> Vec<(usize, i64)> {
    let mut bands = bands.to_vec();
    bands.sort_by(|a, b| a.least.total_cmp(&b.least));
    let (mut bands, mut reach) = (bands.into_iter().peekable(), f64::NEG_INFINITY);
    let missing = keys.enumerate().filter(|&(_, key)| {
        while let Some(band) = bands.next_if(|band| band.least <= key as f64) {
            reach = reach.max(band.most);
        }
        key as f64 > reach
    });
    missing.collect()
}

/// Whatever is added to the dice, a total that lies between two rows is a gap.
fn holes(table: &Routine, dice: &Dice, totals: &[i64], bands: &[Band]) -> Option<Diagnostic> {
    let least = bands.iter().map(|band| band.least).fold(f64::INFINITY, f64::min);
    let most = bands.iter().map(|band| band.most).fold(f64::NEG_INFINITY, f64::max);
    let mut missing = uncovered(totals.iter().copied(), bands);
    missing.retain(|&(_, key)| (least..most).contains(&(key as f64)));
    (!missing.is_empty()).then(|| gap(table, dice, totals, &missing))
}

fn gap(table: &Routine, dice: &Dice, totals: &[i64], missing: &[(usize, i64)]) -> Diagnostic {
    let runs = missing.chunk_by(|(one, _), (next, _)| one + 1 == *next).flat_map(|run| match run {
        [(_, first), _, .., (_, last)] => {
            vec![format!("{} to {}", shown(dice, *first), shown(dice, *last))]
        }
        _ => run.iter().map(|&(_, key)| shown(dice, key)).collect(),
    });
    let mut runs: Vec<String> = runs.take(9).collect();
    if let Some(ninth) = runs.get_mut(8) {
        "others".clone_into(ninth);
    }
    let message = format!("`{}` has no row for {}", table.name, wording::joined(runs, "or"));
    let help = if missing.len() == totals.len() {
        format!("none of its rows fits {dice}: check the dice")
    } else {
        let row = shown(dice, missing[0].1);
        format!(
            "the game would stop on that roll; add a row `{row}: …`, or widen another to take it"
        )
    };
    Diagnostic::new(Code::TableGap, table.span, message).help(help)
}

fn shown(dice: &Dice, key: i64) -> String {
    if dice.unit.is_some() { inches(key as f64) } else { key.to_string() }
}

fn overlaps(bands: &[Band]) -> Vec<Diagnostic> {
    let mut bands = bands.to_vec();
    bands.sort_by(|a, b| a.least.total_cmp(&b.least));
    let mut furthest: Option<Band> = None;
    let overlaps = bands.into_iter().filter_map(|band| {
        let earlier = furthest.take();
        furthest = earlier.filter(|earlier| earlier.most >= band.most).or(Some(band));
        let earlier = earlier.filter(|earlier| earlier.most >= band.least)?;
        // `0"-6"` and `6"-12"` is how a rulebook cuts up a measure that has no steps.
        let stepless = band.length || band.least.fract() != 0.0;
        if stepless && earlier.most == band.least && band.most > band.least {
            return None;
        }
        let key = if band.length { inches(band.least) } else { wording::number(band.least) };
        let (first, second) = (earlier.span.min(band.span), earlier.span.max(band.span));
        let twice = Diagnostic::new(Code::TableOverlap, second, format!("two rows are for {key}"));
        Some(
            twice
                .also(first, "the other row")
                .help("narrow one of them, so that each result has one row"),
        )
    });
    overlaps.collect()
}
