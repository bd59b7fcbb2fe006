//! A list as the text that its builder exports, after a trip through a chat app or an email.
//!
//! Every form is lines that have a name and a price, under headings and over lines of kit. Each
//! states its total, so where the text can be read in several ways, the total picks one.

mod form;
mod line;
mod outline;
mod price;
mod unit;

use super::{Format, Roster, Unit, bad, over_limit, text};
use crate::diagnostic::Diagnostic;
use crate::text::wording::{counted, joined};
use form::Form;
use line::Line;
use outline::Outline;
use price::{Pricing, surcharges};

/// The longest text that is read as a list. Real ones are under a fiftieth of this.
pub const MAX_TEXT_BYTES: usize = 500_000;
/// How many of the lines that were not understood are quoted.
const MAX_QUOTED: usize = 8;

/// Gives nothing if the text is no list.
pub(super) fn read(text: &str) -> Result<Option<Roster>, Diagnostic> {
    let known = Form::of(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]);
    if text.len() > MAX_TEXT_BYTES {
        let too_long = over_limit(format!("this text is over {} kB", MAX_TEXT_BYTES / 1000));
        return known.map_or(Ok(None), |_| Err(too_long));
    }
    let form = known.unwrap_or(&form::PLAIN);
    let lines = line::lines(text);
    let mut reading = Reading::best(&lines, form);
    if !reading.adds_up()
        && let Some(lines) = line::unwrapped(text)
    {
        reading = Some(Reading::best(&lines, form)).filter(Reading::adds_up).unwrap_or(reading);
    }
    // Prose may mention a builder, or a price or two, but it is not made of them.
    let units = reading.roster.units.len();
    let is_made_of_units =
        units > 1 && units * 3 >= lines.iter().filter(|it| !it.has_bullet).count();
    let is_list = reading.adds_up()
        || (units > 0 && known.is_some() && reading.roster.stated.is_some())
        || (is_made_of_units && (reading.is_worded || reading.roster.stated.is_some()));
    if !is_list {
        return Ok(None);
    }
    if let Some(line) = reading.sequel {
        return Err(bad(format!("line {line}: one list ends here, and another follows"))
            .help("give each a file of its own"));
    }
    Ok(Some(reading.roster))
}

/// One way to read the text.
struct Reading {
    roster: Roster,
    is_worded: bool,
    sequel: Option<usize>,
}

impl Reading {
    /// The first that adds up, or else the one that finds most units.
    fn best(lines: &[Line], form: &Form) -> Self {
        let mut best = Self::of(lines, form, Pricing::Worded);
        for pricing in [Pricing::Bare, Pricing::Dashed] {
            let is_used =
                |line: &Line| line.priced.as_ref().is_some_and(|it| it.pricing == pricing);
            if !best.adds_up() && lines.iter().any(is_used) {
                let other = Self::of(lines, form, pricing);
                if other.adds_up() || other.roster.units.len() > 2 * best.roster.units.len() {
                    best = other;
                }
            }
        }
        best
    }

    fn of(lines: &[Line], form: &Form, pricing: Pricing) -> Self {
        let outline = Outline::of(lines, form, pricing);
        let mut roster =
            Roster::new(outline.name.clone(), Format::Pasted(form.name), outline.stated);
        let mut upgrades = Vec::new();
        for entry in &outline.entries {
            let price: f64 = entry.details.iter().map(|line| surcharges(&line.text)).sum();
            roster.units.extend(unit::units(entry, form.models));
            upgrades.resize(roster.units.len(), price);
        }
        add_surcharges(&mut roster, &outline.choices, &upgrades);
        roster.leave_out(&outline.free_terrain);
        let mut reading =
            Self { roster, is_worded: pricing == Pricing::Worded, sequel: outline.sequel };
        reading.check(&outline);
        reading
    }

    fn adds_up(&self) -> bool {
        !self.roster.units.is_empty() && self.roster.stated.is_some() && self.roster.adds_up()
    }

    fn check(&mut self, outline: &Outline) {
        let (adds_up, units) = (self.adds_up(), self.roster.units.len());
        let Roster { notes, doubts, units: found, .. } = &mut self.roster;
        if outline.stated.is_none() {
            notes.push("the text states no total, so the reading could not be checked".to_owned());
        } else if !adds_up && outline.strays.is_empty() {
            doubts.push("every line was understood, so some may be missing or changed".to_owned());
        }
        if !adds_up {
            doubts.extend(outline.strays.iter().take(MAX_QUOTED).map(|line| {
                let start: String = line.text.chars().take(60).collect();
                format!("line {} was not understood: {start}", line.number)
            }));
            let more = outline.strays.len().saturating_sub(MAX_QUOTED);
            doubts.extend((more > 0).then(|| format!("nor were {}", counted(more, "other line"))));
        }
        if let Some(stated) = outline.stated_units.filter(|&stated| stated != units) {
            doubts
                .push(format!("the list says {}, but {units} were found", counted(stated, "unit")));
        }
        if found.iter().any(|unit| unit.batches.is_some()) {
            notes.push("the text does not say how many models a unit has".to_owned());
        }
    }
}

/// The prices of the army's own choices and of its units' upgrades count only where the total shows
/// that they are not in the units' prices already.
fn add_surcharges(roster: &mut Roster, choices: &[&Line], upgrades: &[f64]) {
    let Some(short) = roster.stated.map(|stated| text::sum([stated, -roster.points()])) else {
        return;
    };
    let chosen = text::sum(choices.iter().map(|line| surcharges(&line.text)));
    let upgraded = text::sum(upgrades.iter().copied());
    let both = text::sum([chosen, upgraded]);
    if short > 0.0 && short != chosen && (short == upgraded || short == both) {
        let add = |(unit, price): (&mut Unit, &f64)| unit.points = text::sum([unit.points, *price]);
        roster.units.iter_mut().zip(upgrades).for_each(add);
    }
    if chosen > 0.0 && (short == chosen || short == both) {
        let lines = joined(choices.iter().map(|line| line.number.to_string()), "and");
        let plural = if choices.len() > 1 { "s" } else { "" };
        roster.charge_general(&format!("line{plural} {lines}"), chosen);
    }
}
