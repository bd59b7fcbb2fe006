//! Telling what a profile describes, from its type and the shape of its characteristics.

use std::collections::BTreeSet;

use crate::roster::json::Entry;
use crate::roster::{Base, Profile, Stats};
use crate::text::wording::key_of;

/// Words in the types of profile that describe a model.
const MODEL_TYPES: [&str; 9] =
    ["unit", "model", "profile", "hero", "warrior", "vehicle", "walker", "fighter", "mount"];
/// A weapon that reaches no further than this is for close combat.
const ARMS_LENGTH: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Model,
    Ranged,
    Melee,
    Armour,
    Ability,
    /// One row of a table of the stats that fall as a model is wounded.
    Damage,
    Other,
}

pub(super) struct Row {
    pub subject: Subject,
    pub profile: Profile,
    pub words: Words,
}

impl Row {
    pub fn read(entry: Entry) -> Self {
        // BattleScribe 2.00 has `value` and `profileTypeName`.
        let stat = |stat: Entry| (stat.text(&["name"]), stat.text(&["$text", "value"]));
        let stats: Stats = entry.list("characteristics").map(stat).collect();
        let subject = subject(&key_of(&entry.text(&["typeName", "profileTypeName"])), &stats);
        let name = entry.text(&["name"]);
        Self { subject, words: Words::of(&name), profile: Profile { name, stats } }
    }

    pub fn base(&self) -> Option<Base> {
        let is_base = |name: &str| matches!(key_of(name).as_str(), "base" | "base_size");
        let (_, size) = self.profile.stats.iter().find(|(name, _)| is_base(name))?;
        Base::from_text(size)
    }

    /// The furthest that a weapon reaches, if its profile says.
    pub fn range(&self) -> Option<u32> {
        range(&self.profile.stats)
    }

    pub fn has_blanks(&self) -> bool {
        self.profile.stats.iter().filter(|(_, value)| is_blank(value)).count() > 1
    }

    /// How many of its characteristics have a number in them.
    pub fn numbers(&self) -> usize {
        self.profile.stats.iter().filter(|(_, value)| numbers(value).next().is_some()).count()
    }
}

fn subject(type_name: &str, stats: &Stats) -> Subject {
    let is = |words: &[&str]| words.iter().any(|word| type_name.contains(word));
    let first_column = stats.first().map(|(name, _)| key_of(name)).unwrap_or_default();
    let is_short = |value: &str| value.chars().count() <= 8;
    let is_stat = |value: &str| is_blank(value) || value == "*" || numbers(value).next().is_some();
    let stat_count = stats.iter().filter(|(_, value)| is_short(value) && is_stat(value)).count();
    let least_stats = if is(&MODEL_TYPES) { 3 } else { 5 };
    if is(&["weapon"]) && stats.len() > 1 {
        let says_melee = is(&["melee"]) || stats.iter().any(|(_, value)| value == "Melee");
        let reaches = range(stats).is_some_and(|range| range > ARMS_LENGTH);
        let shoots = is(&["ranged", "shooting", "missile"]) || (reaches && !says_melee);
        if shoots { Subject::Ranged } else { Subject::Melee }
    } else if is(&["damage", "track"]) || first_column.contains("remaining") {
        Subject::Damage
    } else if stat_count >= least_stats && !stats.iter().any(|(name, _)| is_range(name)) {
        Subject::Model
    } else if is(&["armour", "armor"]) {
        Subject::Armour
    } else if is(&["abilit", "rule"]) {
        Subject::Ability
    } else {
        Subject::Other
    }
}

fn is_range(name: &str) -> bool {
    ["range", "rng", "r"].iter().any(|range| name.eq_ignore_ascii_case(range))
}

fn range(stats: &Stats) -> Option<u32> {
    numbers(&stats.iter().find(|(name, _)| is_range(name))?.1).max()
}

pub(super) fn is_blank(value: &str) -> bool {
    matches!(value, "" | "-" | "–" | "—")
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The words of a name, made singular, so that `Spear Boyz` and `Spear boy` are the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Words(BTreeSet<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let singular = |word: &str| word.trim_end_matches(['s', 'z']).replace("men", "man");
        Self(key_of(name).split('_').map(singular).filter(|word| !word.is_empty()).collect())
    }

    pub fn shared_with(&self, other: &Words) -> usize {
        self.0.intersection(&other.0).count()
    }

    pub fn missing_from(&self, other: &Words) -> usize {
        self.0.len() - self.shared_with(other)
    }

    pub fn are_all_in(&self, other: &Words) -> bool {
        !self.0.is_empty() && self.0.is_subset(&other.0)
    }
}
