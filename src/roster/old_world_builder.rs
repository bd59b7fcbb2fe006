//! Old World Builder's JSON, which lists every option, marks those taken, and stores no total.

use serde_json::Value;

use super::json::Entry;
use super::{Format, Profile, Roster, Unit, text};
use crate::diagnostic::Diagnostic;

/// The arrays of units, in the builder's order. Each is named for its units' role.
const SECTIONS: [&str; 8] =
    ["lords", "heroes", "characters", "core", "special", "rare", "mercenaries", "allies"];

pub(super) fn has_units(document: &Value) -> bool {
    SECTIONS.iter().any(|&section| document[section].is_array())
}

pub(super) fn read(list: Entry) -> Result<Roster, Diagnostic> {
    let composition = list.text(&["armyComposition", "army"]);
    let mut units = Vec::new();
    for section in SECTIONS {
        for entry in list.list(section) {
            units.push(unit(entry, section, &composition)?);
        }
    }
    let notes = vec!["Old World Builder saves no stats".to_owned()];
    Ok(Roster { name: list.text(&["name"]), format: Format::OldWorldBuilder, units, notes })
}

fn unit(entry: Entry, section: &str, composition: &str) -> Result<Unit, Diagnostic> {
    let strength = entry.count("strength")?.filter(|&strength| strength > 0);
    let own_models = strength.or(entry.count("minimum")?).unwrap_or(1).max(1);
    let items = entry.list("items").flat_map(|group| group.list("selected"));
    let bill = Bill { composition, items: items.collect(), models: own_models.into() };

    let mut points = bill.models * price(entry)? + bill.kit(entry)? + items_price(&bill.items)?;
    points += bill.options(entry, "mounts", Each::Never)?;
    // The builder keeps the command group of a unit that is made a detachment, but not its price.
    if !bill.taken(entry, "options").any(|option| name(option) == "Detachment") {
        points += bill.options(entry, "command", Each::Never)?;
    }
    let mut models = own_models;
    for detachment in entry.list("detachments") {
        let strength = detachment.count("strength")?.unwrap_or(0);
        let one = Bill { composition, items: Vec::new(), models: 1.0 };
        points += f64::from(strength) * (price(detachment)? + one.kit(detachment)?);
        models = models.saturating_add(strength);
    }

    let named = |option| Profile { name: name(option), stats: Vec::new() };
    let wargear = bill.taken(entry, "equipment").chain(bill.taken(entry, "options"));
    let is_mount = |mount: &Profile| !mount.name.eq_ignore_ascii_case("on foot");
    Ok(Unit {
        name: name(entry),
        role: Some(section[..1].to_uppercase() + &section[1..]),
        models,
        models_guessed: models > own_models || (strength.is_none() && own_models > 1),
        points: text::sum([points]),
        mount: bill.taken(entry, "mounts").map(named).find(is_mount),
        armour: bill.taken(entry, "armor").map(named).collect(),
        wargear: text::distinct(wargear.chain(bill.items.iter().copied()).flat_map(names)),
        rules: text::distinct(names(entry.get("specialRules"))),
        ..Unit::default()
    })
}

/// When an option is paid for by each model.
#[derive(Clone, Copy, PartialEq)]
enum Each {
    IfMarked,
    Never,
}

/// What the price of a unit's options depends on.
struct Bill<'a> {
    composition: &'a str,
    items: Vec<Entry<'a>>,
    models: f64,
}

impl Bill<'_> {
    fn taken<'e>(&self, owner: Entry<'e>, group: &str) -> impl Iterator<Item = Entry<'e>> {
        owner.list(group).filter(|&option| self.is_taken(option))
    }

    fn is_taken(&self, option: Entry) -> bool {
        let only_in = option.text(&["armyComposition"]);
        let compulsory =
            option.is("alwaysActive") && (only_in.is_empty() || only_in == self.composition);
        let needs = option.text(&["requiredMagicItem"]);
        let is_needed = |&item: &Entry| name(item).eq_ignore_ascii_case(&needs);
        (option.is("active") || compulsory)
            && (needs.is_empty() || self.items.iter().any(is_needed))
    }

    fn kit(&self, owner: Entry) -> Result<f64, Diagnostic> {
        let groups = ["options", "equipment", "armor"].into_iter();
        groups.map(|group| self.options(owner, group, Each::IfMarked)).sum()
    }

    fn options(&self, owner: Entry, group: &str, each: Each) -> Result<f64, Diagnostic> {
        let mut points = 0.0;
        for option in owner.list(group) {
            if option.is("stackable") {
                let count = option.count("stackableCount")?.filter(|&count| count > 0);
                points +=
                    f64::from(count.or(option.count("minimum")?).unwrap_or(0)) * price(option)?;
            } else if self.is_taken(option) {
                let per_model = each == Each::IfMarked && option.is("perModel");
                points += price(option)? * if per_model { self.models } else { 1.0 };
                points += self.options(option, "options", each)?;
                points += items_price(&option.get("magic").list("selected").collect::<Vec<_>>())?;
            }
        }
        Ok(points)
    }
}

fn price(entry: Entry) -> Result<f64, Diagnostic> {
    Ok(entry.number("points")?.unwrap_or(0.0))
}

fn items_price(items: &[Entry]) -> Result<f64, Diagnostic> {
    let amount = |item: Entry| item.count("amount").map(|amount| amount.unwrap_or(1).max(1));
    items.iter().map(|&item| Ok(f64::from(amount(item)?) * price(item)?)).sum()
}

/// A name without the builder's own marks, such as `{renegade}` and `*`.
fn name(entry: Entry) -> String {
    let written = entry.text(&["name_en", "name"]).replace('*', "");
    text::tidy(&written.split(['{', '}']).step_by(2).collect::<String>())
}

/// The names in one field, which has commas between them and sometimes inside brackets.
fn names(entry: Entry) -> Vec<String> {
    let mut depth = 0;
    let is_break = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth <= 0
    };
    name(entry).split(is_break).map(text::tidy).collect()
}
