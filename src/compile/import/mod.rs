//! An army list from a list builder, written out as an army file by the ruleset's `read` lines.
//!
//! The compiler then reads that text like any other army, so the list and the file that
//! `scenario army --format scn` writes from it cannot differ.

mod reading;
mod summary;
mod typical;

use super::PASTED;
use super::compiler::Compiler;
use crate::diagnostic::{Diagnostic, FileId};
use crate::geometry::INCH;
use crate::program::{TagId, TagSort, Type};
use crate::roster::{self, Base, Format, Roster};
use crate::syntax::{RESERVED, is_letter};
use crate::text::wording::{key_of, number};
pub use reading::Readings;
use summary::Assumptions;
pub use summary::called;
use typical::{Likeness, likeness};

impl Compiler<'_> {
    /// The army file, and what is to be said of it.
    pub fn import(&self, roster: &Roster, path: &str, scope: FileId) -> (String, Vec<Diagnostic>) {
        let (mut assumed, stats) = (Assumptions::default(), &self.readings.stats);
        let is_listed = |stat: &reading::Stat| roster.units.iter().any(|it| stat.of(it).is_some());
        let listed: Vec<bool> = stats.iter().map(is_listed).collect();
        let unit_text = |unit| self.unit_text(unit, roster.format, &listed, scope, &mut assumed);
        let units: Vec<String> = roster.units.iter().map(unit_text).collect();
        let name = match super::sharing::bare(path) {
            _ if !roster.name.is_empty() => &roster.name,
            PASTED => "Pasted list",
            file => file.split('.').next().unwrap_or_default(),
        };
        let mut text = format!("army {}\n", quoted(name));
        if !assumed.roles.is_empty() {
            let roles: Vec<&str> = assumed.roles.keys().map(String::as_str).collect();
            text.push_str(&format!(
                "\n// The ruleset does not have these.\nroles {}\n",
                roles.join(", ")
            ));
        }
        (text + units.concat().as_str(), assumed.told(roster, path, stats))
    }

    /// `listed` says, of each of the ruleset's stats, whether any unit in the list has it.
    fn unit_text<'a>(
        &'a self,
        unit: &'a roster::Unit,
        format: Format,
        listed: &[bool],
        scope: FileId,
        assumed: &mut Assumptions<'a>,
    ) -> String {
        let (readings, mut lines) = (&self.readings, Vec::new());
        let role = unit.role.as_ref().and_then(|listed| self.role_meant(listed, scope));
        if let Some(listed) = &unit.role {
            let name = role.map(|role| self.program.tags[role].name.clone()).unwrap_or_else(|| {
                let name = self.free_name(listed, scope);
                assumed.roles.entry(name.clone()).or_default().push(&unit.name);
                name
            });
            lines.push(format!("role {name}"));
        }

        // Whoever types some stats into a spreadsheet leaves out those that are at their defaults.
        let given: Vec<_> = readings.stats.iter().map(|stat| stat.of(unit)).collect();
        let is_scant =
            given.iter().flatten().count() * 2 < given.len() && format != Format::Spreadsheet;
        let like =
            (unit.stats.is_empty() || is_scant).then(|| likeness(&readings.typicals, unit, role));
        let like = like.flatten().inspect(|_| assumed.typical.push(&unit.name));

        let models = like.as_ref().map_or(unit.models, |like| like.models);
        lines.push(format!(
            "models {models}{}",
            if unit.models_guessed { " // a guess" } else { "" }
        ));
        assumed.counted.extend(unit.models_guessed.then(|| format!("{} ({models})", unit.name)));
        lines.extend((unit.crew > 0).then(|| format!("crew {}", unit.crew)));
        lines.push(format!("points {}", unit.points.max(0.0)));
        lines.extend(footprint(unit, models, like.as_ref(), readings));

        let phrases: Vec<String> = phrases(unit).map(key_of).collect();
        let keywords = self.scope(scope).tags.iter().filter(|&(name, &tag)| {
            let is_said = |phrase: &String| phrase == name || readings.means(tag, phrase);
            self.program.tags[tag].sort == TagSort::Keyword
                && (phrases.iter().any(is_said) || like.iter().any(|it| it.keywords.contains(&tag)))
        });
        let keywords: Vec<&str> = keywords.map(|(name, _)| name.as_str()).collect();
        lines.extend((!keywords.is_empty()).then(|| format!("keywords {}", keywords.join(", "))));

        let mut stats = Vec::new();
        for ((stat, given), &others_have_it) in readings.stats.iter().zip(given).zip(listed) {
            let otherwise = stat.otherwise.filter(|_| others_have_it && !unit.stats.is_empty());
            let typical = like.iter().flat_map(|like| &like.stats).rfind(|it| it.0 == stat.id);
            let value = given.map(|it| it.0).or(otherwise).or(typical.map(|it| it.1));
            assumed.averaged.extend(given.filter(|it| it.1).map(|_| unit.name.as_str()));
            match value {
                Some(length) if stat.ty == Type::Length => {
                    stats.push(format!("{} {}\"", stat.name, number(length / INCH)));
                }
                Some(value) => stats.push(format!("{} {}", stat.name, number(value))),
                None if like.is_some() => {}
                None => assumed.defaults.entry(&stat.name).or_default().push(&unit.name),
            }
        }
        let source = if like.is_some() { " // typical, where the list has none" } else { "" };
        lines.extend((!stats.is_empty()).then(|| format!("stats {}{source}", stats.join(", "))));
        format!("\nunit {} {{\n  {}\n}}\n", quoted(&unit.name), lines.join("\n  "))
    }

    fn role_meant(&self, listed: &str, scope: FileId) -> Option<TagId> {
        self.readings.tag_for(TagSort::Role, listed).or_else(|| {
            let tag = *self.scope(scope).tags.get(&key_of(listed))?;
            (self.program.tags[tag].sort == TagSort::Role).then_some(tag)
        })
    }

    /// A list's word as a name that means nothing else.
    fn free_name(&self, listed: &str, scope: FileId) -> String {
        let key = key_of(&listed.replace(|c| !is_letter(c), " ")).replace(|c| !is_letter(c), "");
        let is_dice = key
            .strip_prefix('d')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let taken = self.scope(scope).tags.contains_key(&key) || RESERVED.contains(&key.as_str());
        if taken || is_dice || !key.starts_with(pest::unicode::XID_START) {
            format!("listed_{key}")
        } else {
            key
        }
    }
}

fn footprint(
    unit: &roster::Unit,
    models: u32,
    like: Option<&Likeness>,
    readings: &Readings,
) -> Vec<String> {
    let usual = readings.base.map(|(width, depth)| {
        let millimetres = |micrometres: i64| micrometres as f64 / 1000.0;
        depth.map_or(Base::Round(millimetres(width)), |depth| Base::Rectangle {
            width: millimetres(width),
            depth: millimetres(depth),
        })
    });
    let base = unit.base.or(like.and_then(|like| like.base)).or(usual).map(|base| match base {
        Base::Round(across) => format!("base {across}mm"),
        Base::Rectangle { width, depth } => format!("base {width}mm x {depth}mm"),
    });
    // A horde forms up wider, or it would be deeper than a deployment zone.
    let files = readings
        .files
        .filter(|_| models - unit.crew > 1 && !like.is_some_and(|like| like.is_loose))
        .map(|files| files.max(f64::from(models).sqrt().ceil()));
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
