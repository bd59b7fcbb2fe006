//! A unit's name, models and kit, from its own line and those under it.

use super::form::Models;
use super::line::{Line, counted, times};
use super::outline::Entry;
use crate::roster::words::Words;
use crate::roster::{Stats, Unit, is_office, text};
use crate::text::wording::{key_of, looks_plural};

/// What BattleScribe's fuller text says of a unit, on lines like those of its models.
const REMARKS: [&str; 8] =
    ["categories", "rules", "abilities", "unit", "weapon", "weapons", "profiles", "selections"];

/// A line under a unit: `3x Name: kit`.
struct Item<'a> {
    line: &'a Line,
    count: Option<u32>,
    words: Words,
    /// The lines nested under it.
    inner: Vec<&'a Line>,
}

/// Army Forge writes `2x Name [10]` for two units of ten.
pub(super) fn units(entry: &Entry, style: Models) -> Vec<Unit> {
    let (mark, written) = without_mark(&entry.priced.name);
    let (count, name) = match counted(written) {
        Some((count, name)) => (Some(count.max(1)), name),
        None => (None, written),
    };
    let (name, size) = sized(name);
    let mut unit = Unit {
        name: name.to_owned(),
        role: entry.role.clone().or_else(|| role_within(entry, mark)),
        points: entry.priced.points,
        stats: entry.details.iter().find_map(|line| statline(&line.text)).unwrap_or_default(),
        ..Unit::default()
    };
    (unit.models, unit.models_guessed) = match size.or(count) {
        Some(models) => (models.max(1), false),
        None => models(entry, name, style),
    };
    unit.wargear = kit(entry, unit.models);
    if style == Models::Unsaid && size.or(count).is_none() {
        let is_doubled = unit.wargear.iter().any(|item| key_of(item) == "reinforced");
        let is_led = unit.role.is_some();
        let is_many = is_doubled || looks_plural(name) || name.ends_with('z');
        unit.batches = (is_many && !is_led).then_some(1 + u32::from(is_doubled));
        unit.models_guessed = !is_led;
    }
    vec![unit; size.and(count).map_or(1, |copies| copies.min(100) as usize)]
}

/// Takes `Char1:` from the front of a name.
fn without_mark(name: &str) -> (&str, &str) {
    let marked = name.split_once(": ").filter(|(mark, _)| {
        mark.ends_with(|c: char| c.is_ascii_digit()) && mark.chars().all(char::is_alphanumeric)
    });
    marked.unwrap_or(("", name))
}

/// Takes `(2 models)`, or `[10]` and what follows, from the end of a name.
fn sized(name: &str) -> (&str, Option<u32>) {
    let size = name.rsplit_once(['(', '[']).and_then(|(before, rest)| {
        let (size, _) = rest.split_once(" model").or_else(|| rest.split_once("] Q"))?;
        Some((before.trim_end(), Some(size.parse().ok()?)))
    });
    size.unwrap_or((name, None))
}

/// The role in `Char1:`, or in `Attached as: Leader (Character)`.
fn role_within(entry: &Entry, mark: &str) -> Option<String> {
    let mut labels = entry.details.iter().filter_map(|line| line.labelled());
    let attached = labels.find(|(label, _)| label == "attached_as");
    let role = attached.and_then(|(_, value)| value.split(['(', ')']).nth(1));
    let role = role.or(mark.starts_with("Char").then_some("Character"));
    role.filter(|role| !role.is_empty()).map(str::to_owned)
}

/// How many there are, and whether that is a guess.
fn models(entry: &Entry, name: &str, style: Models) -> (u32, bool) {
    let (unit, items) = (Words::of(name), items(entry, style));
    let is_namesake = |item: &&Item| item.words.are_all_in(&unit);
    let is_kin = |item: &&Item| item.words.shared_with(&unit) > 0;
    let is_armed = |item: &&Item| !item.inner.is_empty() || item.line.text.contains(": ");
    let counted = || items.iter().filter(|item| item.count.is_some());
    let (figures, is_guess): (Vec<&Item>, bool) = match style {
        Models::Unsaid => return (1, true),
        Models::Counted => (counted().collect(), false),
        Models::Listed
            if items.iter().any(|it| it.count.is_some() || it.models() > 1 || is_kin(&it)) =>
        {
            let is_figure = |item: &&Item| {
                item.count.is_some()
                    || is_kin(item)
                    || is_armed(item)
                    || item.line.text.contains(" w/ ")
            };
            (items.iter().filter(is_figure).collect(), !items.iter().all(|it| is_kin(&it)))
        }
        Models::Listed => (Vec::new(), !items.is_empty()),
        Models::OverWeapons if counted().any(|it| is_armed(&it)) => {
            (counted().filter(is_armed).collect(), false)
        }
        // With one level the lines are weapons, unless they are named as the unit is.
        Models::OverWeapons if counted().any(|it| is_namesake(&it)) => {
            let is_leader = |item: &&Item| item.count == Some(1) && is_kin(item);
            let figures: Vec<&Item> =
                counted().filter(|it| is_namesake(it) || is_leader(it)).collect();
            let is_guess = figures.len() < counted().count();
            (figures, is_guess)
        }
        Models::OverWeapons => (Vec::new(), looks_plural(name) && counted().next().is_some()),
    };
    let options = text::names(&entry.priced.kit);
    let among_options = options.iter().filter_map(|option| times(option));
    let among_options = among_options.filter(|(_, name)| words_of(name).are_all_in(&unit));
    let counts = figures.into_iter().map(Item::models).chain(among_options.map(|(count, _)| count));
    (counts.fold(0, u32::saturating_add).max(1), is_guess)
}

/// The outermost lines under a unit that could be its models.
fn items<'a>(entry: &Entry<'a>, style: Models) -> Vec<Item<'a>> {
    // Where there are bullets, a line without one only goes on from the line above.
    let has_bullets = entry.details.iter().any(|line| line.has_bullet);
    let count = |line: &'a Line| match style {
        Models::Listed => counted(&line.text),
        _ => times(&line.text),
    };
    let is_remark = |line: &Line| line.labelled().is_some_and(|(it, _)| REMARKS.contains(&&*it));
    let lines = entry.details.iter().copied().filter(|line| line.has_bullet == has_bullets);
    let lines = lines.filter(|&line| !is_remark(line));
    let mut items: Vec<Item> = Vec::new();
    for line in lines.filter(|&line| style == Models::Listed || count(line).is_some()) {
        match items.last_mut() {
            Some(outer) if line.column > outer.line.column => outer.inner.push(line),
            _ => {
                let name = count(line).map_or(line.text.as_str(), |(_, name)| name);
                let count = count(line).map(|(count, _)| count);
                items.push(Item { line, count, words: words_of(name), inner: Vec::new() });
            }
        }
    }
    items
}

impl Item<'_> {
    /// One with no count may only be a name for the models under it.
    fn models(&self) -> u32 {
        let armed = self.inner.iter().filter(|line| line.text.contains(": "));
        let inner = armed.filter_map(|line| times(&line.text)).map(|(count, _)| count);
        self.count.unwrap_or_else(|| inner.fold(0, u32::saturating_add).max(1))
    }
}

fn words_of(item: &str) -> Words {
    Words::of(item.split([':', '[', '(']).next().unwrap_or_default())
}

/// The names of what a third of the models or more have, and of the offices that any of them holds.
fn kit(entry: &Entry, models: u32) -> Vec<String> {
    let lines = entry.details.iter().map(|line| line.text.as_str());
    let mut kit = Vec::new();
    for line in std::iter::once(entry.priced.kit.as_str()).chain(lines) {
        let is_common = counted(line).is_none_or(|(count, _)| count.saturating_mul(3) >= models);
        for name in line.split([',', ':', '(', ')', '[', ']', '+']).map(str::trim) {
            let name = counted(name).map_or(name, |(_, name)| name.trim_start_matches("with "));
            if is_common || is_office(name) {
                kit.push(name.to_owned());
            }
        }
    }
    text::distinct(kit)
}

/// Old World Builder can add `[Name] M(4) WS(3) …`.
fn statline(text: &str) -> Option<Stats> {
    let stat = |word: &str| {
        let (name, value) = word.strip_suffix(')')?.split_once('(')?;
        (!name.is_empty()).then(|| (name.to_owned(), value.to_owned()))
    };
    Some(text.split(' ').filter_map(stat).collect::<Stats>()).filter(|stats| stats.len() > 4)
}
