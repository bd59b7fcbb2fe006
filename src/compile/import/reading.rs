//! `read` lines: which words in a player's army list mean which of a ruleset's own.

use super::typical::Typical;
use crate::compile::compiler::Compiler;
use crate::diagnostic::FileId;
use crate::geometry::INCH;
use crate::program::{TagId, TagSort, Type, VariableId, VariableSort};
use crate::roster;
use crate::syntax::ast::{self, DeclarationKind as Declared};
use crate::text::wording::key_of;

#[derive(Default)]
pub struct Readings {
    /// Each word's key and what it means, the latest last.
    words: Vec<(String, TagId, TagSort)>,
    /// Every stat, in the order declared.
    pub stats: Vec<Stat>,
    /// For a unit whose list gives none: its base, and the width of its ranks.
    pub base: Option<(i64, Option<i64>)>,
    pub files: Option<f64>,
    pub(super) typicals: Vec<Typical>,
    /// How many stats have been found in lists.
    pub found: usize,
}

pub struct Stat {
    pub id: VariableId,
    pub name: String,
    pub ty: Type,
    /// Where to look, in order. The stat's own name is last.
    sources: Vec<(Profile, String)>,
    /// What a list's text stands for, where that is not the number in it.
    meanings: Vec<(String, f64)>,
    /// For a unit without it, in a list where others have it.
    pub otherwise: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Profile {
    Own,
    Mount,
    Ranged,
    Melee,
    Armour,
    /// The unit has the named item or it has not; the name is the text to be read.
    Wargear,
}

const PROFILES: [(&str, Profile); 5] = [
    ("mount", Profile::Mount),
    ("ranged", Profile::Ranged),
    ("melee", Profile::Melee),
    ("armour", Profile::Armour),
    ("wargear", Profile::Wargear),
];

impl Readings {
    pub fn tag_for(&self, sort: TagSort, word: &str) -> Option<TagId> {
        let key = key_of(word);
        self.words
            .iter()
            .rfind(|(listed, _, of)| *listed == key && *of == sort)
            .map(|&(_, tag, _)| tag)
    }

    pub fn means(&self, tag: TagId, key: &str) -> bool {
        self.words.iter().any(|(listed, meant, _)| *meant == tag && listed == key)
    }
}

impl Stat {
    pub fn reads(&self, column: &str) -> bool {
        self.sources
            .iter()
            .any(|(profile, name)| *profile == Profile::Own && *name == key_of(column))
    }

    /// The first value that can be read, and whether it is the average of dice.
    pub fn of(&self, unit: &roster::Unit) -> Option<(f64, bool)> {
        self.sources.iter().find_map(|(profile, name)| {
            let rows: Vec<&roster::Stats> = match profile {
                Profile::Own => vec![&unit.stats],
                Profile::Mount => unit.mount.iter().map(|mount| &mount.stats).collect(),
                Profile::Ranged => unit.ranged.iter().map(|weapon| &weapon.stats).collect(),
                Profile::Melee => unit.melee.iter().map(|weapon| &weapon.stats).collect(),
                Profile::Armour => unit.armour.iter().map(|armour| &armour.stats).collect(),
                Profile::Wargear => {
                    let items =
                        unit.wargear.iter().chain(unit.armour.iter().map(|armour| &armour.name));
                    return items
                        .filter(|item| key_of(item) == *name)
                        .find_map(|item| self.read(item));
                }
            };
            rows.into_iter()
                .flatten()
                .filter(|(column, _)| key_of(column) == *name)
                .find_map(|(_, text)| self.read(text))
        })
    }

    fn read(&self, text: &str) -> Option<(f64, bool)> {
        let text = text.trim().to_lowercase().replace(['–', '−'], "-");
        if let Some(&(_, value)) = self.meanings.iter().find(|(listed, _)| *listed == text) {
            return Some((value, false));
        }
        let (figure, averaged) = figure_in(&text)?;
        let unit = if self.ty != Type::Length {
            1.0
        } else if text.ends_with("cm") {
            10_000.0
        } else {
            INCH
        };
        Some((figure * unit, averaged))
    }
}

/// The figure in `5"`, `3+`, `4/5+`, `12-48"`, `heavy 3` or `2d6+1`, and whether it is an average.
/// A modifier such as `+1` or `-2` has none.
fn figure_in(text: &str) -> Option<(f64, bool)> {
    let text = text.split('/').next()?.trim_end_matches(|c: char| !c.is_ascii_digit());
    let last = text.rsplit(' ').next()?.replace(',', ".");
    let number = |digits: &str| {
        let plain = digits.starts_with(|c: char| c.is_ascii_digit());
        digits.parse::<f64>().ok().filter(|&number| plain && number < 1e6)
    };
    if let Some((count, rest)) = last.split_once('d') {
        let (sides, plus) = rest.split_once('+').unwrap_or((rest, "0"));
        let count = if count.is_empty() { 1.0 } else { number(count)? };
        return Some(((count * (number(sides)? + 1.0) / 2.0 + number(plus)?).floor(), true));
    }
    match last.split_once('-') {
        Some((least, most)) => number(least).and(number(most)),
        None => number(&last),
    }
    .map(|figure| (figure, false))
}

impl Compiler<'_> {
    pub fn gather_readings(&mut self) {
        let declared = self
            .program
            .variables
            .iter()
            .enumerate()
            .filter(|(_, each)| matches!(each.sort, VariableSort::Stat(_)));
        let stats = declared.map(|(index, stat)| Stat {
            id: VariableId::new(index),
            name: stat.name.clone(),
            ty: stat.ty.clone(),
            sources: vec![(Profile::Own, key_of(&stat.name))],
            meanings: Vec::new(),
            otherwise: None,
        });
        self.readings.stats = stats.collect();
        for file in &self.files.used {
            for declaration in file.declarations() {
                match &declaration.kind {
                    Declared::Read(ast::Read::Role(name, words)) => {
                        self.read_tag(file.id, name, TagSort::Role, words)
                    }
                    Declared::Read(ast::Read::Keyword(name, words)) => {
                        self.read_tag(file.id, name, TagSort::Keyword, words)
                    }
                    Declared::Read(ast::Read::Stat(stat)) => self.read_stat(file.id, stat),
                    Declared::Read(ast::Read::Unit(words, unit)) => {
                        self.read_unit(file.id, words, unit, self.first_line(declaration.span))
                    }
                    _ => {}
                }
            }
        }
    }

    fn read_tag(&mut self, file: FileId, name: &ast::Name, sort: TagSort, words: &[ast::Title]) {
        if let Some(tag) = self.tag(file, name, Some(sort)) {
            self.readings.words.extend(words.iter().map(|word| (key_of(&word.text), tag, sort)));
        }
    }

    /// A later line is tried before an earlier one.
    fn read_stat(&mut self, file: FileId, line: &ast::ReadStat) {
        let Some(id) = self.stat_called(file, &line.name) else { return };
        let ty = self.program.variables[id].ty.clone();
        let sources: Vec<(Profile, String)> = line
            .sources
            .iter()
            .filter_map(|(profile, name)| {
                Some((self.profile(profile.as_ref())?, key_of(&name.text)))
            })
            .collect();
        let mut value = |value: &ast::Expr| self.settled(file, value, &ty, "a stat");
        let meanings: Vec<(String, f64)> = line
            .meanings
            .iter()
            .filter_map(|(text, meant)| Some((text.text.to_lowercase(), value(meant)?)))
            .collect();
        let otherwise = line.otherwise.as_ref().and_then(value);
        if let Some(stat) = self.readings.stats.iter_mut().find(|stat| stat.id == id) {
            stat.sources.splice(..0, sources);
            stat.meanings.splice(..0, meanings);
            stat.otherwise = otherwise.or(stat.otherwise);
        }
    }

    fn profile(&mut self, name: Option<&ast::Name>) -> Option<Profile> {
        let Some(name) = name else { return Some(Profile::Own) };
        let found =
            PROFILES.iter().find(|(word, _)| *word == name.key).map(|&(_, profile)| profile);
        if found.is_none() {
            let known = |_: &Self| PROFILES.map(|(word, _)| word.to_owned()).to_vec();
            self.unknown_name(
                name,
                format!("a list has no `{}` profile", name.text),
                Some("profiles"),
                known,
                "leave it out",
            );
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::figure_in;

    #[test]
    fn figures_are_found_as_lists_write_them() {
        let exact = [
            ("5\"", 5.0),
            ("3+", 3.0),
            ("20+\"", 20.0),
            ("4/5+", 4.0),
            ("12-48\"", 48.0),
            ("heavy 3", 3.0),
            ("4,5", 4.5),
        ];
        for (text, figure) in exact {
            assert_eq!(figure_in(text), Some((figure, false)), "{text}");
        }
        assert_eq!(figure_in("assault 2d6+1"), Some((8.0, true)));
        for text in ["-", "*", "", "+1", "-2", "(+3)", "x2", "s+1", "as user +2", "melee", "n/a"] {
            assert_eq!(figure_in(text), None, "{text}");
        }
    }
}
