//! The several units that one choice may hold: a squad and its transport, or two characters.

use super::muster::{MAX_STATLINES, Muster};
use super::profile::Subject;
use super::selection::{Kind, Selection};
use crate::roster::words::Words;
use crate::text::wording::key_of;

const TRANSPORT: &str = "Dedicated Transport";

/// The choice as the units that take the field, itself first.
pub(super) fn units(mut choice: Selection) -> Vec<Selection> {
    let is_alone = Muster::of(&choice).count(|_| true) <= 2;
    let mut others = Vec::new();
    if holds_characters(&choice) {
        others.extend(choice.children.extract_if(.., |child| child.has_models()));
    } else {
        take_units(&mut choice, is_alone, &mut others);
    }
    for other in &mut others {
        if other.role.is_none() {
            let is_carrier =
                other.is_in("transport") || !other.is_in("character") && is_vehicle(other);
            other.role = if is_carrier { Some(TRANSPORT.to_owned()) } else { choice.role.clone() };
        }
    }
    if choice.has_models() || others.is_empty() {
        others.insert(0, choice);
    } else if others.len() == 1 {
        // It is only a wrapper, whose name and role are the ones that the player chose.
        choice.children.append(&mut others);
        return vec![choice];
    } else {
        others.iter_mut().for_each(|it| it.categories.extend(choice.categories.iter().cloned()));
        others[0].points += choice.total_points();
    }
    others
}

fn take_units(owner: &mut Selection, is_alone: bool, taken: &mut Vec<Selection>) {
    let statlines = owner.rows(Subject::Model).map(|row| Words::of(&row.profile.name));
    let names: Vec<Words> = statlines.take(MAX_STATLINES).collect();
    let has_statline = !names.is_empty();
    for mut child in std::mem::take(&mut owner.children) {
        // Some games' data calls a character's steed a unit, and some a squad's own troopers.
        let is_steed = child.is_mount || (is_alone && has_statline && !child.holds(Kind::Model));
        let name = Words::of(&child.name);
        let is_trooper =
            name == Words::of(&owner.name) || names.iter().any(|it| it.are_all_in(&name));
        let is_unit = match child.kind {
            Kind::Unit => child.is_in("character") || !(is_steed || is_trooper),
            Kind::Model | Kind::Upgrade => child.is_in("transport"),
            Kind::Mount | Kind::Crew => false,
        };
        let is_the_unit = child.kind != Kind::Unit && owner.is_in("transport");
        if is_unit && !is_the_unit && child.number > 0 && child.has_models() {
            taken.extend(units(child));
        } else {
            take_units(&mut child, is_alone, taken);
            owner.children.push(child);
        }
    }
}

/// Whether it is only a slot for characters who are each bought for themselves.
fn holds_characters(choice: &Selection) -> bool {
    let name = Words::of(&choice.name);
    let is_character = |figure: &&Selection| {
        let is_namesake = Words::of(&figure.name).shared_with(&name) > 0;
        let is_one = figure.is_in("character") || (choice.is_in("character") && is_namesake);
        is_one && figure.number == 1 && figure.total_points() > 0.0
    };
    let figures: Vec<&Selection> = choice.children.iter().filter(|it| it.has_models()).collect();
    figures.len() > 1 && choice.points == 0.0 && figures.iter().all(is_character)
}

/// One model inside a unit of troops is there to carry them.
fn is_vehicle(unit: &Selection) -> bool {
    let is_person = unit.categories.iter().any(|category| key_of(category) == "infantry");
    !is_person && Muster::of(unit).count(|_| true) == 1
}
