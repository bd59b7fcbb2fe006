//! An army, as a table or as JSON.

use serde_json::{Value, json};

use crate::program::{Army, Blueprint, Program};
use crate::text::json::figure;
use crate::text::terminal::{harmless, padded, width_of};
use crate::text::wording::{counted, number};

pub struct Muster<'a> {
    pub program: &'a Program,
    pub army: &'a Army,
}

impl Muster<'_> {
    fn units(&self) -> impl Iterator<Item = &Blueprint> {
        self.army.units.iter().map(|&unit| &self.program.blueprints[unit])
    }

    fn role(&self, unit: &Blueprint) -> Option<&str> {
        unit.role.map(|role| self.program.tags[role].name.as_str())
    }

    fn points(&self) -> f64 {
        self.units().map(|unit| unit.points).sum()
    }

    fn models(&self) -> u32 {
        self.units().map(Blueprint::listed_models).sum()
    }

    pub fn text(&self) -> String {
        let row = |unit: &Blueprint| {
            let role = self.role(unit).unwrap_or("-").to_owned();
            [
                harmless(&unit.title).into_owned(),
                role,
                unit.listed_models().to_string(),
                number(unit.points),
            ]
        };
        let heading = ["Unit", "Role", "Models", "Points"].map(str::to_owned);
        let total = [
            counted(self.army.units.len(), "unit"),
            String::new(),
            self.models().to_string(),
            number(self.points()),
        ];
        let rows: Vec<[String; 4]> =
            [heading].into_iter().chain(self.units().map(row)).chain([total]).collect();
        let [names, roles] =
            [0, 1].map(|column| rows.iter().map(|row| width_of(&row[column])).max().unwrap_or(0));
        let mut lines: Vec<String> = (rows.iter())
            .map(|[name, role, models, points]| {
                format!(
                    "{}  {}  {models:>6}  {points:>6}\n",
                    padded(name, names),
                    padded(role, roles)
                )
            })
            .collect();
        lines.insert(lines.len() - 1, format!("{}\n", "─".repeat(names + roles + 18)));
        format!("{}\n\n{}", harmless(&self.army.title), lines.concat())
    }

    pub fn json(&self) -> Value {
        let unit = |unit: &Blueprint| json!({ "name": unit.title, "role": self.role(unit), "models": unit.listed_models(), "points": figure(unit.points) });
        json!({
            "format": 1,
            "name": self.army.title,
            "points": figure(self.points()),
            "models": self.models(),
            "units": self.units().map(unit).collect::<Value>(),
        })
    }
}
