//! What holds of a list as a whole, whichever builder wrote it.

use super::{Format, Roster, text};
use crate::text::wording::{joined, key_of, number};

/// The roles of what an army builds or brings, and that never moves.
const TERRAIN: [&str; 5] = ["faction_terrain", "terrain", "scenery", "fortification", "building"];

pub(super) fn is_terrain(role: &str) -> bool {
    TERRAIN.contains(&key_of(role).trim_end_matches('s'))
}

/// Whether one model with this gives it to its whole unit.
pub(super) fn is_office(name: &str) -> bool {
    is_command(name) || key_of(name).ends_with("standard_bearer")
}

fn is_command(name: &str) -> bool {
    ["general", "warlord"].iter().any(|office| name.eq_ignore_ascii_case(office))
}

impl Roster {
    pub(super) fn new(name: String, format: Format, stated: Option<f64>) -> Self {
        Self { name, format, units: Vec::new(), stated, notes: Vec::new(), doubts: Vec::new() }
    }

    pub fn points(&self) -> f64 {
        text::sum(self.units.iter().map(|unit| unit.points))
    }

    /// Whether its units come to the total that it states, if it states one.
    pub fn adds_up(&self) -> bool {
        self.stated.is_none_or(|stated| (stated - self.points()).abs() <= 0.005)
    }

    /// An army's points are its units', so what is spent on none of them goes on the general's.
    pub(super) fn charge_general(&mut self, what: &str, points: f64) {
        let mut names = self.units.iter().map(|unit| unit.wargear.iter().chain(&unit.categories));
        let general = names.position(|mut names| names.any(|name| is_command(name)));
        let Some(unit) = self.units.get_mut(general.unwrap_or(0)) else { return };
        unit.points = text::sum([unit.points, points]);
        let (points, name) = (number(points), &unit.name);
        self.notes
            .push(format!("the {points} points of {what} buy no unit, and are added to {name}"));
    }

    pub(super) fn leave_out(&mut self, terrain: &[impl AsRef<str>]) {
        if !terrain.is_empty() {
            let names = joined(terrain, "and");
            self.notes.push(format!("the army's free terrain is left out: {names}"));
        }
    }

    /// Deals with its terrain, and holds it against its total.
    pub(super) fn settle(&mut self) {
        // Whoever typed a spreadsheet meant each row as it stands.
        if self.format != Format::Spreadsheet {
            let is_fixed = |unit: &super::Unit| unit.role.as_deref().is_some_and(is_terrain);
            let free = self.units.extract_if(.., |unit| is_fixed(unit) && unit.points == 0.0);
            let free: Vec<String> = free.map(|unit| unit.name).collect();
            self.leave_out(&free);
            for unit in self.units.iter_mut().filter(|unit| is_fixed(unit)) {
                unit.stats.insert(0, ("Move".to_owned(), "0".to_owned()));
                unit.batches = None;
                self.notes.push(format!("{} is terrain, so it does not move", unit.name));
            }
        }
        if let Some(stated) = self.stated.filter(|_| !self.adds_up()) {
            let (stated, found) = (number(stated), number(self.points()));
            self.doubts
                .insert(0, format!("the list says {stated} points, but its units come to {found}"));
        }
    }
}
