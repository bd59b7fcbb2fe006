//! Finding the miniatures among a unit's selections.
//!
//! Troopers may be upgrades that have a statline, but so may a promotion or a mount. A model may
//! be only a heading for the models under it, and a character may be a unit with no model at all.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::profile::{Row, Subject};
use super::selection::{Kind, Selection};
use crate::roster::words::Words;

/// How many statlines a model may take its own from. It keeps a huge file from taking hours.
pub(super) const MAX_STATLINES: usize = 32;

/// Some like miniatures.
pub(super) struct Figure<'a> {
    pub selection: &'a Selection,
    pub count: u32,
    pub statline: Option<&'a Row>,
    /// Whether they only attend another figure.
    pub is_crew: bool,
}

/// The miniatures of one unit. There is at least one.
#[derive(Default)]
pub(super) struct Muster<'a> {
    pub figures: Vec<Figure<'a>>,
    pub mounts: Vec<&'a Selection>,
    pub guessed: bool,
}

impl<'a> Muster<'a> {
    pub fn of(unit: &'a Selection) -> Self {
        let mut muster = Self::default();
        muster.visit(unit, &[], None);
        if muster.figures.is_empty() {
            let statline = closest(&statlines(unit, &[]), &Words::of(&unit.name));
            let count = unit.number.max(1);
            muster.figures.push(Figure { selection: unit, count, statline, is_crew: false });
            muster.guessed = true;
        }
        if muster.figures.iter().all(|figure| figure.is_crew) {
            muster.figures.iter_mut().for_each(|figure| figure.is_crew = false);
        }
        muster
    }

    pub fn count(&self, counts: impl Fn(&Figure) -> bool) -> u32 {
        let figures = self.figures.iter().filter(|figure| counts(figure));
        figures.fold(0, |sum, figure| sum.saturating_add(figure.count))
    }

    /// The first figure with the statline that most models have, crew aside.
    pub fn main(&self) -> &Figure<'a> {
        let words = |figure: &Figure<'a>| figure.statline.map(|row| &row.words);
        let mut counts = BTreeMap::new();
        for figure in &self.figures {
            *counts.entry(words(figure)).or_insert(0) += u64::from(figure.count);
        }
        let rank = |figure: &&Figure<'a>| {
            (figure.is_crew, figure.statline.is_none(), Reverse(counts[&words(figure)]))
        };
        self.figures.iter().min_by_key(rank).unwrap_or(&self.figures[0])
    }

    /// `above` holds the statlines of the selection's ancestors, and `riders` the number of the
    /// nearest one that is a model.
    fn visit(&mut self, selection: &'a Selection, above: &[&'a Row], riders: Option<u32>) {
        if selection.number == 0 {
            return;
        }
        if is_mount(selection, riders) {
            self.mounts.push(selection);
            return;
        }
        let words = Words::of(&selection.name);
        let in_reach = statlines(selection, above);
        let is_model = selection.kind == Kind::Model || is_lone_character(selection, &words);
        let first_below = self.figures.len();
        for child in &selection.children {
            self.visit(child, &in_reach, if is_model { Some(selection.number) } else { riders });
        }

        let own = statlines(selection, &[]);
        let statline = closest(if own.is_empty() { above } else { &own }, &words);
        let is_named = statline.is_some_and(|row| row.words.are_all_in(&words));
        let below = &self.figures[first_below..];
        let batch = batch_size(&selection.name).filter(|_| below.is_empty());
        let is_figure = if below.is_empty() {
            match selection.kind {
                Kind::Model | Kind::Unit | Kind::Mount => true,
                Kind::Crew => has_own_base(selection) || selection.number > 1,
                Kind::Upgrade if own.is_empty() => {
                    let is_several = selection.number > 1 || batch.is_some();
                    let is_trooper = is_several || !selection.children.is_empty();
                    is_named && is_trooper && riders.is_none() && !is_a_weapon(selection)
                }
                Kind::Upgrade => is_model || is_extra_figure(selection, above),
            }
        } else {
            // What holds other figures is one itself only if it has a statline that they lack.
            let is_mine = |row: &Row| own.iter().chain(&statline).any(|it| it.words == row.words);
            let is_lent = below.iter().filter_map(|figure| figure.statline).any(is_mine);
            !is_lent && (is_named || (is_model && !own.is_empty()))
        };

        if is_figure {
            let count = selection.number.saturating_mul(batch.unwrap_or(1));
            self.guessed |= selection.kind != Kind::Model || batch.is_some() || !below.is_empty();
            // Those who ride in a chariot have half a statline, and it has the other half.
            for figure in &mut self.figures[first_below..] {
                figure.is_crew |= figure.statline.is_some_and(Row::has_blanks);
            }
            let is_crew = selection.kind == Kind::Crew;
            self.figures.insert(first_below, Figure { selection, count, statline, is_crew });
        } else {
            self.guessed |= below.is_empty() && selection.kind == Kind::Upgrade && !own.is_empty();
        }
    }
}

fn statlines<'a>(selection: &'a Selection, above: &[&'a Row]) -> Vec<&'a Row> {
    selection.rows(Subject::Model).chain(above.iter().copied()).take(MAX_STATLINES).collect()
}

/// The statline named most like a selection. Of a damaged model's several, it is the fullest.
fn closest<'a>(statlines: &[&'a Row], name: &Words) -> Option<&'a Row> {
    statlines.iter().copied().min_by_key(|row| {
        let shared = row.words.shared_with(name);
        let missing = row.words.missing_from(name);
        (Reverse(shared), missing > 0, Reverse(row.numbers()), missing)
    })
}

fn is_mount(selection: &Selection, riders: Option<u32>) -> bool {
    let is_ridden = riders.is_some_and(|riders| selection.number <= riders);
    match selection.kind {
        Kind::Mount => true,
        Kind::Upgrade => is_ridden && selection.has_statline() && !selection.holds(Kind::Model),
        _ => false,
    }
}

/// Whether a selection has a statline in its own name, and no sign of troops under it.
fn is_lone_character(selection: &Selection, name: &Words) -> bool {
    let Some(statline) = selection.rows(Subject::Model).next() else { return false };
    let is_troops = |other: &Selection| {
        let is_figure = other.has_statline() || statline.words.are_all_in(&Words::of(&other.name));
        let is_several = other.number > selection.number || batch_size(&other.name).is_some();
        other.kind == Kind::Model || (is_several && is_figure)
    };
    selection.role.is_some()
        && statline.words.shared_with(name) > 0
        && !selection.all().skip(1).any(is_troops)
}

/// Whether an upgrade with a statline adds a miniature, and does not just promote one.
fn is_extra_figure(upgrade: &Selection, above: &[&Row]) -> bool {
    let is_bought = upgrade.points > 0.0 || !upgrade.children.is_empty();
    upgrade.number > 1 || upgrade.is_armed() || (above.is_empty() && is_bought)
}

fn is_a_weapon(selection: &Selection) -> bool {
    selection.has(Subject::Melee) || selection.has(Subject::Ranged)
}

fn has_own_base(selection: &Selection) -> bool {
    selection.profiles.iter().any(|row| row.base().is_some())
}

/// The 5 of `5 Archers`, where models are bought by the handful.
fn batch_size(name: &str) -> Option<u32> {
    name.split_once(' ')?.0.parse().ok().filter(|size| (2..=100).contains(size))
}
