//! BattleScribe's tree of selections, which New Recruit also writes, as XML or as JSON.
//!
//! Each game's data uses the tree in its own way, so units, models and weapons are known by
//! their shape, and whatever the shape does not settle is marked as a guess.

mod kit;
mod muster;
mod profile;
mod selection;
mod xml;

use super::json::Entry;
use super::{Format, Roster, Unit, bad, text};
use crate::diagnostic::Diagnostic;
use crate::text::wording;
use muster::Muster;
use selection::{Kind, Selection};

const POINTS: [&str; 4] = ["pts", "points", "pt", "point"];

pub(super) fn read_xml(text: &str) -> Result<Roster, Diagnostic> {
    read(Entry(&xml::roster(text)?), Format::BattleScribe)
}

pub(super) fn read(roster: Entry, format: Format) -> Result<Roster, Diagnostic> {
    let version = roster.text(&["battleScribeVersion"]);
    if version.starts_with("1.") {
        return Err(bad(format!("this list is in the old layout of BattleScribe {version}"))
            .help("open it in a later BattleScribe or in New Recruit, and save it again"));
    }
    let mut notes = Vec::new();
    let (currency, stated) = currency(roster)?;
    if !POINTS.contains(&currency.as_str()) {
        notes.push(format!("this list has no points, so its `{currency}` are taken as points"));
    }
    let mut units = Vec::new();
    for entry in top_selections(roster) {
        let selection = Selection::read(entry, &currency)?;
        let has_models = selection.all().any(|s| s.kind == Kind::Model || s.has_statline());
        let is_setting = selection.role.as_ref().is_some_and(|role| role == "Configuration");
        let costs = selection.total_points() > 0.0;
        if costs && !has_models && selection.kind != Kind::Unit {
            let name = &selection.name;
            notes.push(format!("`{name}` costs points but lists no models, so it may be no unit"));
        }
        if costs || (has_models && !is_setting) {
            units.push(unit(&selection));
        }
    }
    let mut roster = Roster { name: roster.text(&["name"]), format, units, notes };
    if let Some(stated) = stated.filter(|stated| (stated - roster.points()).abs() > 0.005) {
        let (stated, found) = (wording::number(stated), wording::number(roster.points()));
        roster.notes.push(format!("the list says {stated} points, but its units come to {found}"));
    }
    Ok(roster)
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
    let categories = selection.all().flat_map(|selection| selection.categories.iter().cloned());
    let categories = categories.filter(|category| Some(category) != selection.role.as_ref());
    let mut unit = Unit {
        name: selection.custom_name.clone().unwrap_or_else(|| selection.name.clone()),
        role: selection.role.clone(),
        categories: text::distinct(categories),
        models: muster.count(|_| true),
        crew: muster.count(|figure| figure.is_crew),
        models_guessed: muster.guessed,
        points: selection.total_points(),
        ..Unit::default()
    };
    kit::equip(&mut unit, selection, &muster);
    unit
}
