//! Holding an army against a force chart.

use super::{Army, Band, Blueprint, Program, Side, TagId};

/// One way in which an army does not fit a chart.
pub enum Breach<'a> {
    /// A slot has too many units, with the first that is over; or, with none, too few.
    Slot { role: TagId, band: Band, count: usize, extra: Option<&'a Blueprint> },
    /// A unit has no role, or one that is not on the chart.
    Uncharted(&'a Blueprint),
}

impl Program {
    /// The slots in the chart's order, then the units in the army's. A side with no chart takes any army.
    pub fn breaches(&self, side: &Side, army: &Army) -> Vec<Breach<'_>> {
        let units = || army.units.iter().map(|&unit| &self.blueprints[unit]);
        let slots = side.force.iter().filter_map(|&(role, band)| {
            let filled = || units().filter(|unit| unit.role == Some(role));
            let (count, extra) = (filled().count(), filled().nth(band.most as usize));
            (extra.is_some() || (count as f64) < band.least).then_some(Breach::Slot {
                role,
                band,
                count,
                extra,
            })
        });
        let uncharted = units().filter(|unit| {
            !side.force.is_empty() && side.force.iter().all(|&(role, _)| unit.role != Some(role))
        });
        slots.chain(uncharted.map(Breach::Uncharted)).collect()
    }
}
