//! BattleScribe's tree of selections, which New Recruit also writes, as XML or as JSON.
//!
//! Each game's data uses the tree in its own way, so units, models and weapons are known by
//! their shape, and whatever the shape does not settle is marked as a guess.

mod kit;
mod muster;
mod profile;
mod selection;
mod slot;
mod xml;

use std::collections::BTreeMap;

use super::json::Entry;
use super::{Format, Roster, Unit, bad, is_office, text};
use crate::diagnostic::Diagnostic;
use crate::text::wording::{joined, key_of};
use muster::Muster;
use selection::{Kind, Selection};

const POINTS: [&str; 6] = ["pts", "points", "pt", "point", "point(s)", "punkte"];
/// The roles of choices that are about the whole army.
const SETTINGS: [&str; 5] =
    ["configuration", "army_composition", "reference", "stratagems", "allegiance"];

pub(super) fn read_xml(text: &str) -> Result<Roster, Diagnostic> {
    read(Entry(&xml::roster(text)?), Format::BattleScribe)
}

pub(super) fn read(roster: Entry, format: Format) -> Result<Roster, Diagnostic> {
    let version = roster.text(&["battleScribeVersion"]);
    if version.starts_with("1.") {
        return Err(bad(format!("this list is in the old layout of BattleScribe {version}"))
            .help("open it in a later BattleScribe or in New Recruit, and save it again"));
    }
    let (currency, stated) = currency(roster)?;
    let mut list = Roster::new(roster.text(&["name"]), format, stated);
    if !POINTS.contains(&currency.as_str()) {
        list.notes
            .push(format!("this list has no points, so its `{currency}` are taken as points"));
    }
    let mut paid_settings = Vec::new();
    for entry in top_selections(roster) {
        let choice = Selection::read(entry, &currency)?;
        let (name, points) = (format!("`{}`", choice.name), choice.total_points());
        let is_setting = choice.role.as_ref().is_some_and(|it| SETTINGS.contains(&&*key_of(it)));
        if is_setting && (points == 0.0 || !choice.holds(Kind::Model)) {
            paid_settings.extend((points != 0.0).then_some((name, points)));
        } else if choice.has_models() || points > 0.0 {
            if !choice.has_models() && choice.kind != Kind::Unit {
                list.notes
                    .push(format!("{name} costs points but lists no models, so it may be no unit"));
            }
            let units: Vec<Unit> = slot::units(choice).iter().map(unit).collect();
            if units.len() > 1 {
                let names = joined(units.iter().map(|unit| &unit.name), "and");
                list.notes.push(format!("{name} is fielded as separate units: {names}"));
            }
            list.units.extend(units);
        }
    }
    paid_settings.iter().for_each(|(name, points)| list.charge_general(name, *points));
    Ok(list)
}

/// The cost that serves as points, in lower case, and the total of it that the list states.
fn currency(roster: Entry) -> Result<(String, Option<f64>), Diagnostic> {
    let mut largest = (POINTS[0].to_owned(), None);
    for cost in roster.list("costs") {
        let (name, total) = (cost.text(&["name"]).to_lowercase(), cost.number("value")?);
        if POINTS.contains(&name.as_str()) {
            return Ok((name, total));
        }
        if total > largest.1.or(Some(0.0)) {
            largest = (name, total);
        }
    }
    if largest.1.is_none() {
        let costs = top_selections(roster).into_iter().flat_map(|entry| entry.list("costs"));
        let mut names = costs.map(|cost| cost.text(&["name"]).to_lowercase());
        largest.0 = names.find(|name| POINTS.contains(&name.as_str())).unwrap_or(largest.0);
    }
    Ok(largest)
}

/// What each force chose, and each force inside a force.
fn top_selections(owner: Entry) -> Vec<Entry> {
    let forces = owner.list("forces");
    forces.flat_map(|force| force.list("selections").chain(top_selections(force))).collect()
}

fn unit(selection: &Selection) -> Unit {
    let muster = Muster::of(selection);
    let mut unit = Unit {
        name: selection.custom_name.clone().unwrap_or_else(|| selection.name.clone()),
        role: selection.role.clone(),
        categories: categories(selection, &muster),
        models: muster.count(|_| true),
        crew: muster.count(|figure| figure.is_crew),
        models_guessed: muster.guessed,
        points: selection.total_points(),
        ..Unit::default()
    };
    kit::equip(&mut unit, selection, &muster);
    unit
}

/// A category of some models is the unit's only if most are in it: a sergeant makes no squad a character.
fn categories(unit: &Selection, muster: &Muster) -> Vec<String> {
    let mut members: BTreeMap<&String, u64> = BTreeMap::new();
    for figure in &muster.figures {
        for category in &figure.selection.categories {
            *members.entry(category).or_default() += u64::from(figure.count);
        }
    }
    let fighters = u64::from(muster.count(|figure| !figure.is_crew));
    let is_shared = |category: &&String| {
        is_office(category) || members.get(category).is_none_or(|models| models * 2 > fighters)
    };
    let inner = unit.all().skip(1).flat_map(|selection| &selection.categories).filter(is_shared);
    let all = unit.categories.iter().chain(inner);
    text::distinct(all.filter(|&category| Some(category) != unit.role.as_ref()).cloned())
}
