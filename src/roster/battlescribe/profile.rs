//! Telling what a profile describes, from its type and the shape of its characteristics.

use crate::roster::json::Entry;
use crate::roster::words::Words;
use crate::roster::{Base, Profile, Stats};
use crate::text::wording::key_of;

/// Words in the types of profile that describe a model.
const MODEL_TYPES: [&str; 9] =
    ["unit", "model", "profile", "hero", "warrior", "vehicle", "walker", "fighter", "mount"];
/// A weapon that reaches no further than this is for close combat.
const ARMS_LENGTH: u32 = 3;
const SINGLE_USE: [&str; 6] =
    ["one_shot", "one_use", "single_use", "once_per_battle", "once_per_game", "limited_1"];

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

    /// Whether a weapon is spent once it is used.
    pub fn is_single_use(&self) -> bool {
        let texts = self.profile.stats.iter().map(|(_, value)| key_of(value));
        texts.into_iter().any(|text| SINGLE_USE.iter().any(|phrase| text.contains(phrase)))
    }

    /// A weapon's shots times their strength, each taken as 1 where it gives no figure.
    pub fn weight_of_fire(&self) -> u64 {
        let figure = |names: &[&str]| {
            let stats = self.profile.stats.iter();
            let named = stats.filter(|(name, _)| names.contains(&key_of(name).as_str()));
            named.flat_map(|(_, value)| numbers(value)).next().unwrap_or(1).max(1)
        };
        u64::from(figure(&["a", "atk", "attacks", "fp", "type"]))
            * u64::from(figure(&["s", "rs", "str", "strength"]))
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
