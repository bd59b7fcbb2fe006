//! The report of one army, and of all the armies at an event.

pub mod record;

use crate::program::{self, Blueprint, Program, number::sum};
use crate::text::WIDTH;
use crate::text::figures::columns;
use crate::text::json::figure;
use crate::text::terminal::{harmless, width_of, wrapped};
use crate::text::wording::{counted, joined, number};
use record::{Army, Entry, Roll, Unit};

/// Of one list among many.
const MOST_PROBLEMS: usize = 6;

impl Army {
    pub(crate) fn of(program: &Program, army: &program::Army) -> Self {
        let units = || army.units.iter().map(|&unit| &program.blueprints[unit]);
        let unit = |unit: &Blueprint| Unit {
            name: unit.title.clone(),
            role: unit.role.map(|role| program.tags[role].name.clone()),
            models: unit.listed_models(),
            points: figure(unit.points),
        };
        Self {
            format: 1,
            name: army.title.clone(),
            points: figure(sum(units().map(|unit| unit.points))),
            models: units().map(Blueprint::listed_models).sum(),
            units: units().map(unit).collect(),
        }
    }

    /// As `scenario army` prints it.
    pub fn text(&self) -> String {
        let row = |name: &str, role: &str, models: u32, points: f64| {
            vec![harmless(name).into_owned(), role.to_owned(), models.to_string(), number(points)]
        };
        let mut rows = vec![["Unit", "Role", "Models", "Points"].map(str::to_owned).to_vec()];
        rows.extend(self.units.iter().map(|unit| {
            row(&unit.name, unit.role.as_deref().unwrap_or("-"), unit.models, unit.points.into())
        }));
        rows.push(row(&counted(self.units.len(), "unit"), "", self.models, self.points.into()));
        let mut lines = flush_left(columns(&rows, |column| column >= 2));
        lines.insert(lines.len() - 1, "─".repeat(width_of(&lines[0])));
        format!("{}\n\n{}\n", harmless(&self.name), lines.join("\n"))
    }
}

impl Roll {
    /// A row for each list, and under the rows what is wrong with any.
    pub fn text(&self) -> String {
        let heading = ["List", "Army", "Units", "Models", "Points", "Verdict"];
        let mut rows = vec![heading.map(str::to_owned).to_vec()];
        rows.extend(self.lists.iter().map(Entry::row));
        let mut text =
            flush_left(columns(&rows, |column| (2..5).contains(&column))).join("\n") + "\n";
        for list in self.lists.iter().filter(|list| !list.problems.is_empty()) {
            text += &format!("\n{}\n", harmless(&list.file));
            let (shown, more) = list.problems.split_at(list.problems.len().min(MOST_PROBLEMS));
            text.extend(shown.iter().map(|it| wrapped(&harmless(it), WIDTH, "  ", "    ")));
            text.extend((!more.is_empty()).then(|| format!("  and {} more\n", more.len())));
        }
        let fit = self.lists.iter().filter(|list| !list.fits.is_empty()).count();
        format!("{text}\n{fit} of {} can be fielded.\n", counted(self.lists.len(), "list"))
    }
}

fn flush_left(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| line.replacen("  ", "", 1)).collect()
}

impl Entry {
    fn row(&self) -> Vec<String> {
        let file = harmless(&self.file).into_owned();
        let Some(army) = &self.army else {
            return [&file, "-", "-", "-", "-", "cannot be read"].map(str::to_owned).to_vec();
        };
        let verdict = match (&self.fits[..], self.problems.is_empty()) {
            ([], _) => "does not fit".to_owned(),
            (players, true) => format!("fits {}", joined(players, "or")),
            (players, false) => format!("fits {}, but see below", joined(players, "or")),
        };
        let name = harmless(&army.name).chars().take(28).collect();
        let (units, models) = (army.units.len().to_string(), army.models.to_string());
        vec![file, name, units, models, number(army.points.into()), verdict]
    }
}
