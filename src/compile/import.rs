//! An army list from a list builder, written out as an army file by the ruleset's `read` lines.
//!
//! The compiler then reads that text like any other army, so the list and the file that
//! `scenario army --format scn` writes from it cannot differ.

use std::collections::{BTreeMap, BTreeSet};

use super::compiler::Compiler;
use super::reading::{Readings, Stat};
use crate::diagnostic::{Code, Diagnostic, FileId};
use crate::geometry::INCH;
use crate::program::{TagSort, Type};
use crate::roster::{self, Base, Roster};
use crate::syntax::RESERVED;
use crate::text::wording::{counted, joined, key_of, number};

/// What had to be assumed, each with the units that it was assumed of.
#[derive(Default)]
struct Assumptions<'a> {
    defaults: BTreeMap<&'a str, Vec<&'a str>>,
    averaged: BTreeSet<&'a str>,
    counted: Vec<String>,
    roles: BTreeMap<String, Vec<&'a str>>,
}

impl Compiler<'_> {
    /// The army file, and one note of all that the list did not settle.
    pub fn import(&self, roster: &Roster, path: &str, scope: FileId) -> (String, Diagnostic) {
        let mut assumed = Assumptions::default();
        let stats: Vec<&Stat> = self.readings.stats.iter().collect();
        let units: Vec<String> = roster
            .units
            .iter()
            .map(|unit| self.unit_text(unit, roster, &stats, scope, &mut assumed))
            .collect();
        let stem = || {
            path.rsplit(['/', '\\'])
                .next()
                .and_then(|name| name.split('.').next())
                .unwrap_or_default()
        };
        let mut text = format!(
            "army {}\n",
            quoted(if roster.name.is_empty() { stem() } else { &roster.name })
        );
        if !assumed.roles.is_empty() {
            let roles: Vec<&str> = assumed.roles.keys().map(String::as_str).collect();
            text.push_str(&format!(
                "\n// The ruleset does not have these.\nroles {}\n",
                roles.join(", ")
            ));
        }
        (text + units.concat().as_str(), summary(roster, path, &stats, &assumed))
    }

    fn unit_text<'a>(
        &self,
        unit: &'a roster::Unit,
        roster: &Roster,
        stats: &[&'a Stat],
        scope: FileId,
        assumed: &mut Assumptions<'a>,
    ) -> String {
        let readings = &self.readings;
        let mut lines = Vec::new();
        if let Some(listed) = &unit.role {
            let known = readings.tag_for(TagSort::Role, listed).or_else(|| {
                let tag = *self.scope(scope).tags.get(&key_of(listed))?;
                (self.program.tags[tag].sort == TagSort::Role).then_some(tag)
            });
            let role =
                known.map(|role| self.program.tags[role].name.clone()).unwrap_or_else(|| {
                    let role = self.free_name(listed, scope);
                    assumed.roles.entry(role.clone()).or_default().push(&unit.name);
                    role
                });
            lines.push(format!("role {role}"));
        }
        let guess = if unit.models_guessed { " // a guess" } else { "" };
        lines.push(format!("models {}{guess}", unit.models));
        assumed
            .counted
            .extend(unit.models_guessed.then(|| format!("{} ({})", unit.name, unit.models)));
        lines.extend((unit.crew > 0).then(|| format!("crew {}", unit.crew)));
        lines.push(format!("points {}", unit.points.max(0.0)));
        lines.extend(footprint(unit, readings));

        let keywords = self.scope(scope).tags.iter().filter(|&(name, &tag)| {
            let is_said = |phrase: &str| key_of(phrase) == *name || readings.means(tag, phrase);
            self.program.tags[tag].sort == TagSort::Keyword && phrases(unit).any(is_said)
        });
        let keywords: Vec<&str> = keywords.map(|(name, _)| name.as_str()).collect();
        lines.extend((!keywords.is_empty()).then(|| format!("keywords {}", keywords.join(", "))));

        let mut given = Vec::new();
        for stat in stats {
            let others_have_it = || {
                !unit.stats.is_empty() && roster.units.iter().any(|other| stat.of(other).is_some())
            };
            let Some((value, averaged)) = stat
                .of(unit)
                .or_else(|| Some((stat.otherwise.filter(|_| others_have_it())?, false)))
            else {
                assumed.defaults.entry(&stat.name).or_default().push(&unit.name);
                continue;
            };
            assumed.averaged.extend(averaged.then_some(unit.name.as_str()));
            let value = if stat.ty == Type::Length {
                format!("{}\"", number(value / INCH))
            } else {
                number(value)
            };
            given.push(format!("{} {value}", stat.name));
        }
        lines.extend((!given.is_empty()).then(|| format!("stats {}", given.join(", "))));
        format!("\nunit {} {{\n  {}\n}}\n", quoted(&unit.name), lines.join("\n  "))
    }

    /// A list's word as a name that means nothing else.
    fn free_name(&self, listed: &str, scope: FileId) -> String {
        let key = key_of(listed);
        let is_dice = key
            .strip_prefix('d')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let taken = self.scope(scope).tags.contains_key(&key) || RESERVED.contains(&key.as_str());
        if taken || is_dice || !key.starts_with(char::is_alphabetic) {
            format!("listed_{key}")
        } else {
            key
        }
    }
}

fn footprint(unit: &roster::Unit, readings: &Readings) -> Vec<String> {
    let usual = readings.base.map(|(width, depth)| {
        let millimetres = |micrometres: i64| micrometres as f64 / 1000.0;
        depth.map_or(Base::Round(millimetres(width)), |depth| Base::Rectangle {
            width: millimetres(width),
            depth: millimetres(depth),
        })
    });
    let base = unit.base.or(usual).map(|base| match base {
        Base::Round(across) => format!("base {across}mm"),
        Base::Rectangle { width, depth } => format!("base {width}mm x {depth}mm"),
    });
    // A horde forms up wider, or it would be deeper than a deployment zone.
    let files = readings
        .files
        .filter(|_| unit.models - unit.crew > 1)
        .map(|files| files.max(f64::from(unit.models).sqrt().ceil()));
    base.into_iter().chain(files.map(|files| format!("formation ranked {files}"))).collect()
}

/// Every name and special rule that a list gives a unit or its main weapon, without any number
/// that follows: `Heavy 3` is `Heavy`, and `Multiple Shots (2)` is `Multiple Shots`.
fn phrases(unit: &roster::Unit) -> impl Iterator<Item = &str> {
    let weapon = unit
        .ranged
        .iter()
        .flat_map(|weapon| weapon.stats.iter().map(|(_, value)| value).chain([&weapon.name]));
    let all = unit
        .role
        .iter()
        .chain(&unit.categories)
        .chain(&unit.rules)
        .chain(&unit.wargear)
        .chain(weapon);
    all.flat_map(|text| text.split(',')).map(str::trim).map(|phrase| {
        match phrase.rsplit_once(' ') {
            Some((words, last)) if last.contains(|c: char| c.is_ascii_digit()) => words,
            _ => phrase,
        }
    })
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace(['"', '“', '”'], "\\\"").replace('{', "\\{");
    format!("\"{escaped}\"")
}

fn summary(roster: &Roster, path: &str, stats: &[&Stat], assumed: &Assumptions<'_>) -> Diagnostic {
    let few = |units: &[&str]| match units.len() {
        all if all == roster.units.len() && all > 1 => "every unit".to_owned(),
        0..=3 => joined(units, "and"),
        many => counted(many, "unit"),
    };
    let (units, points) = (counted(roster.units.len(), "unit"), number(roster.points()));
    let mut lines =
        vec![format!("{path} was read as {}: {units}, {points} points", roster.format.name())];
    lines.extend(roster.notes.iter().cloned());
    let mut missing: Vec<(&[&str], Vec<&str>)> = Vec::new();
    for (stat, units) in stats
        .iter()
        .filter_map(|stat| Some((stat.name.as_str(), assumed.defaults.get(stat.name.as_str())?)))
    {
        match missing.iter_mut().find(|(same, _)| same == units) {
            Some((_, stats)) => stats.push(stat),
            None => missing.push((units, vec![stat])),
        }
    }
    lines.extend(missing.iter().map(|(units, stats)| {
        format!("the ruleset's default stands in for {}, for {}", joined(stats, "and"), few(units))
    }));
    let averaged: Vec<&str> = assumed.averaged.iter().copied().collect();
    lines.extend(
        (!averaged.is_empty()).then(|| {
            format!("a stat given in dice is taken at its average, for {}", few(&averaged))
        }),
    );
    lines.extend((!assumed.counted.is_empty()).then(|| {
        format!(
            "the number of models is a guess for {}",
            match assumed.counted.len() {
                0..=4 => joined(&assumed.counted, "and"),
                many => format!("{many} units, each marked in the army file"),
            }
        )
    }));
    lines.extend(assumed.roles.iter().map(|(role, units)| {
        format!("the ruleset has no role `{role}`, which the list gives {}", joined(units, "and"))
    }));
    if roster.format == roster::Format::Spreadsheet {
        let columns =
            roster.units.iter().flat_map(|unit| &unit.stats).map(|(column, _)| column.as_str());
        let unused: BTreeSet<&str> =
            columns.filter(|column| !stats.iter().any(|stat| stat.reads(column))).collect();
        lines.extend(
            (!unused.is_empty()).then(|| {
                format!("the ruleset has no stat for the column {}", joined(unused, "or"))
            }),
        );
    }
    let help =
        format!("`scenario army {path} --format scn` writes it as an army file that you can edit");
    Diagnostic::unlocated(Code::Imported, lines.join("\n")).help(help)
}
