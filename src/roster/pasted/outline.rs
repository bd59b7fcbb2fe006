//! Sorting a list's lines into its title, its headings, its units and what is said of each.

use super::form::{Form, Heading, is_signature};
use super::line::{Line, counted};
use super::price::{self, Priced, Pricing};
use crate::roster::{is_terrain, text};

const TOTALS: [&str; 5] = ["total", "total_army_points", "total_points", "points", "army_total"];

/// A unit's line, and those under it.
pub(super) struct Entry<'a> {
    pub priced: &'a Priced,
    pub role: Option<String>,
    pub details: Vec<&'a Line>,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub name: String,
    pub entries: Vec<Entry<'a>>,
    pub stated: Option<f64>,
    pub stated_units: Option<usize>,
    /// Lines above the units that put a price on the army's own choices, such as its spells.
    pub choices: Vec<&'a Line>,
    pub free_terrain: Vec<&'a str>,
    /// Lines among the units that are neither one, nor a heading, nor plainly part of one.
    pub strays: Vec<&'a Line>,
    /// The line that ends the list, if another follows it.
    pub sequel: Option<usize>,
}

/// What a line could be, going by itself alone.
enum Part<'a> {
    Total(f64),
    Heading(Heading),
    Priced(&'a Priced),
    Other,
}

impl<'a> Outline<'a> {
    pub fn of(lines: &'a [Line], form: &Form, pricing: Pricing) -> Self {
        let mut outline = Self::default();
        let mut parts: Vec<(&Line, Part)> =
            lines.iter().map(|line| (line, part(line, form, pricing))).collect();
        let is_priced = |(_, part): &(&Line, Part)| matches!(part, Part::Priced(_));
        let first = parts.iter().position(is_priced).unwrap_or(parts.len());
        if let Some(end) = lines[first..].iter().position(is_signature) {
            let after = parts.split_off(first + end);
            let has_sequel = after.iter().filter(|it| is_priced(it)).count() > 1;
            outline.sequel = has_sequel.then_some(lines[first + end].number);
        }
        let (front, body) = parts.split_at(front_matter(&parts));
        let subtotals = outline.gather(body);
        outline.entitle(front, subtotals);
        for (line, part) in &parts {
            match (part, line.labelled()) {
                (Part::Total(total), _) => outline.stated = Some(*total),
                (_, Some((label, count))) if label == "number_of_units" => {
                    outline.stated_units = count.parse().ok();
                }
                (_, Some((label, faction))) if label == "faction_keyword" => {
                    faction.clone_into(&mut outline.name);
                }
                _ => {}
            }
        }
        outline
    }

    pub fn points(&self) -> f64 {
        text::sum(self.entries.iter().map(|entry| entry.priced.points))
    }

    /// Takes the units, and gives the priced headings: those of whole forces, or else those of roles.
    fn gather(&mut self, body: &[(&'a Line, Part<'a>)]) -> Vec<&'a Priced> {
        let priced = body.iter().filter(|(_, part)| matches!(part, Part::Priced(_)));
        let margin = priced.map(|(line, _)| (line.has_bullet, line.column)).min();
        let is_at_margin = |line: &Line| {
            margin.is_some_and(|(bullet, at)| line.has_bullet == bullet && line.column <= at + 1)
        };
        let (mut forces, mut roles, mut subtotal) = (Vec::new(), Vec::new(), None);
        let (mut heading, mut is_first) = (&Heading::Group, true);
        for (line, part) in body {
            match part {
                Part::Total(_) => {}
                Part::Heading(next) => {
                    forces.extend(std::mem::replace(&mut subtotal, line.priced.as_ref()));
                    (heading, is_first) = (next, true);
                }
                Part::Priced(priced) if is_at_margin(line) => {
                    roles.extend(subtotal.take());
                    let role = match heading {
                        Heading::Role(role) => Some(role.clone()),
                        Heading::Regiment => is_first.then(|| "Hero".to_owned()),
                        Heading::Group => None,
                    };
                    self.entries.push(Entry { priced, role, details: Vec::new() });
                    is_first = false;
                }
                Part::Priced(_) | Part::Other => {
                    if matches!(heading, Heading::Role(role) if is_terrain(role)) && is_first {
                        self.free_terrain.push(&line.text);
                    } else if is_stray(line, is_at_margin(line)) {
                        self.strays.push(line);
                    }
                    if let Some(entry) = self.entries.last_mut().filter(|_| !is_first) {
                        entry.details.push(line);
                    }
                }
            }
        }
        self.name = forces.first().map(|force| force.name.clone()).unwrap_or_default();
        if forces.is_empty() { roles } else { forces }
    }

    /// The title is the line whose price is the army's. A greeting and the size of the battle may
    /// have prices too.
    fn entitle(&mut self, front: &[(&'a Line, Part<'a>)], subtotals: Vec<&Priced>) {
        let points = self.points();
        let is_large =
            |line: &Line| line.priced.as_ref().is_some_and(|it| it.points * 4.0 > points);
        let (large, small): (Vec<&Line>, _) =
            front.iter().map(|&(line, _)| line).partition(|line| is_large(line));
        let titles = || large.iter().filter_map(|line| line.priced.as_ref());
        if let Some(title) = titles().find(|title| title.points == points).or(titles().next()) {
            (self.name, self.stated) = (title.name.clone(), Some(title.points));
        } else if !subtotals.is_empty() {
            self.stated = Some(text::sum(subtotals.iter().map(|heading| heading.points)));
        }
        self.choices = small.into_iter().filter(|it| price::surcharges(&it.text) > 0.0).collect();
    }
}

fn part<'a>(line: &'a Line, form: &Form, pricing: Pricing) -> Part<'a> {
    let total = line.labelled().filter(|(label, _)| TOTALS.contains(&label.as_str()));
    if let Some(total) = total.and_then(|(_, value)| price::stated(value)) {
        return Part::Total(total);
    }
    if let Some(heading) = form.heading(line) {
        return Part::Heading(heading);
    }
    match &line.priced {
        Some(priced) if [pricing, Pricing::Worded].contains(&priced.pricing) => {
            Part::Priced(priced)
        }
        _ => Part::Other,
    }
}

/// How many lines stand above the army itself. They run to the first heading that has a unit under
/// it; or, where units come before any heading, to the last price that is as large as an army's.
fn front_matter(parts: &[(&Line, Part)]) -> usize {
    let price = |at: usize| match parts[at].1 {
        Part::Priced(priced) if !parts[at].0.has_bullet => Some(priced.points),
        _ => None,
    };
    let is_unit = |at: usize| match parts[at].1 {
        Part::Priced(priced) => {
            let is_equipped = parts.get(at + 1).is_some_and(|(next, _)| next.has_bullet);
            is_equipped || parts[at].0.has_bullet || counted(&priced.name).is_some_and(|_| at > 0)
        }
        _ => false,
    };
    let first_unit = (0..parts.len()).find(|&at| is_unit(at)).unwrap_or(parts.len());
    let last_priced = parts.iter().rposition(|(_, part)| matches!(part, Part::Priced(_)));
    let is_heading = |at: &usize| match parts[*at] {
        (line, Part::Heading(_)) => line.is_marked || *at > 0 || line.priced.is_none(),
        _ => false,
    };
    let heading = (0..first_unit.min(last_priced.unwrap_or(0))).find(is_heading);

    // A force's name that has lost its marks is priced as the army is, and is passed over too.
    let mut end = heading.unwrap_or(0);
    let prices: Vec<(usize, f64)> =
        (end..parts.len()).filter_map(|at| Some((at, price(at)?))).collect();
    for (index, &(at, points)) in prices.iter().enumerate().take(4) {
        let later = prices[index + 1..].iter().map(|&(_, later)| later);
        let units: Vec<f64> = later.skip_while(|&later| later * 2.0 >= points * 1.5).collect();
        let army: f64 = units.iter().sum();
        let is_army = points == army || (units.len() > 2 && points >= army * 0.75);
        let follows_heading = heading.is_some() && index == 0 && points != army;
        if at >= first_unit || units.is_empty() || !is_army || follows_heading {
            break;
        }
        end = at + 1;
    }
    end
}

/// Whether a line could be a unit whose price was not made out.
fn is_stray(line: &Line, is_at_margin: bool) -> bool {
    let is_kit = counted(&line.text).is_some_and(|(_, rest)| rest.starts_with("with "))
        || line.labelled().is_some_and(|(label, _)| label.starts_with("enhancement"));
    let has_figure = line.text.contains(|c: char| c.is_ascii_digit() || c == '(' || c == '[');
    (is_at_margin || line.priced.is_some() && !line.has_bullet)
        && has_figure
        && !is_kit
        && !line.is_marked
}
