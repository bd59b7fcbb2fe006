//! Old World Builder's JSON, which lists every option, marks those taken, and stores no total.

mod bill;

use serde_json::Value;

use super::json::Entry;
use super::{Format, Profile, Roster, Unit, text};
use crate::diagnostic::Diagnostic;
use crate::text::wording::capitalised;
use bill::Bill;

/// The arrays of units, in the builder's order. Each is named for its units' role.
const SECTIONS: [&str; 8] =
    ["lords", "heroes", "characters", "core", "special", "rare", "mercenaries", "allies"];

pub(super) fn has_units(document: &Value) -> bool {
    SECTIONS.iter().any(|&section| document[section].is_array())
}

pub(super) fn read(list: Entry) -> Result<Roster, Diagnostic> {
    let composition = list.text(&["armyComposition", "army"]);
    let mut roster = Roster::new(list.text(&["name"]), Format::OldWorldBuilder, None);
    for section in SECTIONS {
        for entry in list.list(section) {
            add(&mut roster, entry, section, &composition)?;
        }
    }
    Ok(roster)
}

/// Adds a unit and its detachments.
fn add(
    roster: &mut Roster,
    entry: Entry,
    section: &str,
    composition: &str,
) -> Result<(), Diagnostic> {
    let strength = |entry: Entry| Ok(entry.count("strength")?.filter(|&models| models > 0));
    let paid_for = |entry, models: u32| {
        let is_character = section == "characters";
        unit(&Bill { unit: entry, composition, is_character, models: models.into() }, section)
    };
    let mut main = paid_for(entry, strength(entry)?.unwrap_or(1))?;
    let mut detachments = Vec::new();
    for detachment in entry.list("detachments") {
        detachments.extend(strength(detachment)?.map(|it| paid_for(detachment, it)).transpose()?);
    }
    let is_only_a_name =
        strength(entry)?.is_none() && entry.number("points")?.unwrap_or(0.0) == 0.0;
    if !detachments.is_empty() && (entry.is("detachmentsInUnitStr") || is_only_a_name) {
        let models = detachments.iter().map(|detachment| detachment.models);
        main.models = models.fold(strength(entry)?.unwrap_or(0), u32::saturating_add);
        main.points = text::sum(detachments.drain(..).map(|it| it.points).chain([main.points]));
    } else if let (None, Some(least @ 2..)) = (strength(entry)?, entry.count("minimum")?) {
        (main.models, main.models_guessed) = (least, true);
        let name = &main.name;
        roster.notes.push(format!("`{name}` has no size set, so the builder charges for 1 model"));
    }
    roster.units.push(main);
    roster.units.append(&mut detachments);
    Ok(())
}

fn unit(bill: &Bill, section: &str) -> Result<Unit, Diagnostic> {
    let named = |option| Profile { name: name(option), stats: Vec::new() };
    let is_mount = |mount: &Profile| !mount.name.eq_ignore_ascii_case("on foot");
    let chosen = bill.taken("equipment").chain(bill.taken("options")).chain(bill.command());
    let chosen = chosen.flat_map(|option| {
        std::iter::once(option).chain(option.list("options").filter(|it| it.is("active")))
    });
    let wargear = chosen.chain(bill.items()).flat_map(|option| text::names(&name(option)));
    Ok(Unit {
        name: unmarked(&bill.unit.text(&["name", "name_en"])),
        role: Some(capitalised(section)),
        models: bill.models as u32,
        points: text::sum([bill.total()?]),
        mount: bill.taken("mounts").map(named).find(is_mount),
        armour: bill.taken("armor").map(named).collect(),
        wargear: text::distinct(wargear),
        rules: text::distinct(text::names(&name(bill.unit.get("specialRules")))),
        ..Unit::default()
    })
}

fn name(option: Entry) -> String {
    unmarked(&option.text(&["name_en", "name"]))
}

/// A name without the builder's own marks, such as `{renegade}` and `*`.
fn unmarked(name: &str) -> String {
    text::tidy(&name.replace('*', "").split(['{', '}']).step_by(2).collect::<String>())
}
