//! One note of all that had to be assumed of a list, and a warning if its points are in doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::reading::Stat;
use crate::compile::PASTED;
use crate::diagnostic::{Code, Diagnostic};
use crate::roster::{Format, Roster};
use crate::text::wording::{counted, joined, number};

/// What had to be assumed, each with the units that it was assumed of.
#[derive(Default)]
pub(super) struct Assumptions<'a> {
    pub defaults: BTreeMap<&'a str, Vec<&'a str>>,
    pub typical: Vec<&'a str>,
    pub averaged: BTreeSet<&'a str>,
    pub counted: Vec<String>,
    pub roles: BTreeMap<String, Vec<&'a str>>,
}

impl Assumptions<'_> {
    pub fn told(&self, roster: &Roster, path: &str, stats: &[Stat]) -> Vec<Diagnostic> {
        let few = |units: &[&str]| match units.len() {
            all if all == roster.units.len() && all > 1 => "every unit".to_owned(),
            0..=3 => joined(units, "and"),
            many => counted(many, "unit"),
        };
        let (units, points) = (counted(roster.units.len(), "unit"), number(roster.points()));
        let (name, format) = (called(path), roster.format.name());
        let mut lines = vec![format!("{name} was read as {format}: {units}, {points} points")];
        lines.extend(roster.notes.iter().cloned());
        if !self.typical.is_empty() {
            lines.push(format!(
                "stats are missing for {}, so the ruleset's typical ones for such a role, size and price stand in",
                few(&self.typical)
            ));
        }
        let mut missing: Vec<(&[&str], Vec<&str>)> = Vec::new();
        for stat in stats {
            let Some(units) = self.defaults.get(stat.name.as_str()) else { continue };
            match missing.iter_mut().find(|(same, _)| same == units) {
                Some((_, stats)) => stats.push(&stat.name),
                None => missing.push((units, vec![&stat.name])),
            }
        }
        lines.extend(missing.iter().map(|(units, stats)| {
            format!(
                "the ruleset's default stands in for {}, for {}",
                joined(stats, "and"),
                few(units)
            )
        }));
        if !self.averaged.is_empty() {
            let units = few(&Vec::from_iter(self.averaged.iter().copied()));
            lines.push(format!("a stat given in dice is taken at its average, for {units}"));
        }
        let guessed = match self.counted.len() {
            0 => None,
            1..=4 => Some(joined(&self.counted, "and")),
            many => Some(format!("{many} units, each marked in the army file")),
        };
        lines.extend(guessed.map(|units| format!("the number of models is a guess for {units}")));
        lines.extend(self.roles.iter().map(|(role, units)| {
            format!("the ruleset has no role `{role}`, which the list gives {}", few(units))
        }));
        let columns = roster.units.iter().flat_map(|unit| &unit.stats).map(|(it, _)| it.as_str());
        let unused: BTreeSet<&str> =
            columns.filter(|column| !stats.iter().any(|stat| stat.reads(column))).collect();
        if roster.format == Format::Spreadsheet && !unused.is_empty() {
            lines.push(format!("the ruleset has no stat for the column {}", joined(unused, "or")));
        }

        let help = format!(
            "`scenario army {path} --format scn` writes it as an army file that you can edit"
        );
        let mut told = vec![Diagnostic::unlocated(Code::Imported, lines.join("\n")).help(help)];
        if !roster.doubts.is_empty() {
            let doubts = format!("{name}: {}", roster.doubts.join("\n"));
            let help = "export the list again, and give the whole of it, unchanged";
            told.push(Diagnostic::unlocated(Code::DoubtfulList, doubts).help(help));
        }
        told
    }
}

/// What a message calls the list at a path.
pub fn called(path: &str) -> &str {
    if path == PASTED { "the pasted list" } else { path }
}
