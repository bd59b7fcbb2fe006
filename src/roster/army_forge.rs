//! Army Forge's JSON, as it gives it to other programs. Its own saves hold no units' particulars.

use serde_json::Value;

use super::json::Entry;
use super::{Format, Profile, Roster, Unit, bad, text};
use crate::diagnostic::Diagnostic;

pub(super) fn wrote(document: &Value) -> bool {
    document["gameSystem"].is_string()
        && (document["units"].is_array() || document["list"]["units"].is_array())
}

pub(super) fn read(list: Entry) -> Result<Roster, Diagnostic> {
    if list.get("units").0.is_null() || list.list("units").any(|unit| unit.0["cost"].is_null()) {
        return Err(bad("this Army Forge save does not hold its units' names and costs")
            .help("in Army Forge, share the list as text, and give that"));
    }
    let mut roster =
        Roster::new(list.text(&["name"]), Format::ArmyForge, list.number("listPoints")?);
    let entries: Vec<Entry> = list.list("units").take(super::MAX_UNITS + 1).collect();
    let mut units = entries.iter().map(|&entry| unit(entry)).collect::<Result<Vec<_>, _>>()?;
    if roster.stated != Some(text::sum(units.iter().map(|unit| unit.points))) {
        for (unit, &entry) in units.iter_mut().zip(&entries) {
            unit.points = text::sum([unit.points, upgrades(entry)?]);
        }
    }
    // The second half of a combined unit names the first.
    let ids: Vec<String> = entries.iter().map(|entry| entry.text(&["selectionId"])).collect();
    for (half, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.is("combined")) {
        let joins = entry.text(&["joinToUnit"]);
        let first = ids.iter().position(|id| !joins.is_empty() && *id == joins);
        if let Some(first) = first.filter(|&first| first != half && units[first].models > 0) {
            let half = std::mem::take(&mut units[half]);
            units[first].models = units[first].models.saturating_add(half.models);
            units[first].points = text::sum([units[first].points, half.points]);
        }
    }
    roster.units = units.into_iter().filter(|unit| unit.models > 0).collect();
    Ok(roster)
}

fn unit(entry: Entry) -> Result<Unit, Diagnostic> {
    let rules = || entry.list("rules").chain(entry.list("specialRules"));
    let rule = |name: &str| rules().find(|rule| rule.text(&["name"]) == name);
    let roll = |key| Some(entry.text(&[key])).filter(|it| !it.is_empty()).map(|it| it + "+");
    let wounds = rule("Tough").map_or("1".to_owned(), |tough| tough.text(&["rating"]));
    let stats = [("Quality", roll("quality")), ("Save", roll("defense")), ("Wounds", Some(wounds))];
    let size = entry.count("size")?;
    Ok(Unit {
        name: entry.text(&["customName", "name"]),
        role: rule("Hero").map(|_| "Hero".to_owned()),
        models: size.unwrap_or(1).max(1),
        models_guessed: size.is_none(),
        points: entry.number("cost")?.unwrap_or(0.0),
        stats: stats.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it?))).collect(),
        ranged: main_weapon(entry, true),
        melee: main_weapon(entry, false),
        rules: text::distinct(rules().map(|rule| rule.text(&["name"]))),
        ..Unit::default()
    })
}

/// An option has a price for each unit that may take it, or one for all.
fn upgrades(unit: Entry) -> Result<f64, Diagnostic> {
    let price = |upgrade: Entry| {
        let option = upgrade.get("option");
        let own = option.list("costs").find(|cost| cost.0["unitId"] == unit.0["id"]);
        Ok(own.unwrap_or(option).number("cost")?.unwrap_or(0.0))
    };
    unit.list("selectedUpgrades").map(price).sum()
}

/// The one that most models carry.
fn main_weapon(unit: Entry, shoots: bool) -> Option<Profile> {
    let figure = |weapon: &Entry, key: &str| weapon.0[key].as_u64().unwrap_or(0);
    let weapons = unit.list("loadout").filter(|weapon| figure(weapon, "attacks") > 0);
    let weapon = weapons
        .filter(|weapon| (figure(weapon, "range") > 0) == shoots)
        .max_by_key(|weapon| (figure(weapon, "count"), figure(weapon, "range")))?;
    let stats = [("Range", "range"), ("Attacks", "attacks")];
    let stats = stats.map(|(name, key)| (name.to_owned(), weapon.text(&[key])));
    Some(Profile { name: weapon.text(&["name"]), stats: stats.into() })
}
