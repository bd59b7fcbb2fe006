//! The stats of a unit whose list gives none: those of the ruleset's `read unit` line that is most
//! like it, with those of each line that names its kit.

use crate::compile::compiler::Compiler;
use crate::diagnostic::{Code, FileId, Span};
use crate::geometry::Formation;
use crate::program::{Blueprint, KindId, TagId, VariableId};
use crate::roster::{self, Base};
use crate::syntax::ast::{self, Detail};
use crate::text::wording::key_of;

/// How much further off a line counts if it is not for the unit's role, or not for its sort of size.
const MISMATCH: f64 = 1.4;

/// One `read unit` line.
pub struct Typical {
    /// With any, it only adds to another line, for units that have one of these.
    words: Vec<String>,
    unit: Blueprint,
    has_base: bool,
}

/// What a unit is taken to be.
#[derive(Default)]
pub struct Likeness {
    pub models: u32,
    /// The later of two counts.
    pub stats: Vec<(VariableId, f64)>,
    pub keywords: Vec<TagId>,
    pub base: Option<Base>,
    pub is_loose: bool,
}

impl Typical {
    fn each(&self) -> f64 {
        self.unit.points / f64::from(self.unit.models)
    }

    /// `Bow` is in `Asrai longbows`, and `Hand gun` is not in `Hand weapon`.
    fn is_named_in(&self, phrases: &[String]) -> bool {
        let has = |word: &String| {
            let endings = ["_", "s_"].map(|ending| format!("{word}{ending}"));
            phrases.iter().any(|phrase| endings.iter().any(|it| phrase.contains(it)))
        };
        self.words.iter().any(has)
    }
}

/// There is none for a unit with no price, or under a ruleset with no such lines.
pub fn likeness(lines: &[Typical], unit: &roster::Unit, role: Option<TagId>) -> Option<Likeness> {
    let mount = unit.mount.iter().map(|mount| &mount.name);
    let phrases =
        [&unit.name].into_iter().chain(&unit.wargear).chain(&unit.categories).chain(mount);
    let phrases: Vec<String> = phrases.map(|phrase| key_of(phrase) + "_").collect();
    let suits = |line: &&Typical| line.unit.role.is_none_or(|own| Some(own) == role);
    let fielded = unit.models - unit.crew;
    let is_single = fielded == 1 && unit.batches.is_none();
    let kit = lines.iter().filter(suits).filter(|line| line.is_named_in(&phrases));
    // A line of several models is only for bodies of troops.
    let kit: Vec<&Typical> = kit.filter(|line| line.unit.models == 1 || !is_single).collect();
    let kit_costs: f64 = kit.iter().map(|line| line.each()).fold(0.0, f64::max);

    let distance = |line: &&Typical| {
        let models = unit.batches.map_or(fielded, |batches| batches * line.unit.models);
        let each = unit.points / f64::from(models);
        let ratio = (each - kit_costs).max(each / 2.0) / line.each();
        let misses = [line.unit.role != role, (line.unit.models == 1) != is_single];
        misses.into_iter().filter(|&it| it).fold(ratio.max(1.0 / ratio), |far, _| far * MISMATCH)
    };
    let plain =
        lines.iter().filter(suits).filter(|line| line.words.is_empty() && unit.points > 0.0);
    let plain = plain.filter(|line| unit.batches.is_none() || line.unit.models > 1);
    let nearest = plain.rev().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;

    let models = unit.batches.map_or(unit.models, |batches| batches * nearest.unit.models);
    let mut likeness = Likeness { models, ..Likeness::default() };
    for Typical { unit, has_base, .. } in [nearest].into_iter().chain(kit) {
        likeness.stats.extend(&unit.stats);
        likeness.keywords.extend(&unit.keywords);
        likeness.is_loose |= unit.formation == Formation::Loose;
        let [width, depth] = [unit.base.width, unit.base.depth].map(|side| side / 1000.0);
        let base =
            if width == depth { Base::Round(width) } else { Base::Rectangle { width, depth } };
        likeness.base = has_base.then_some(base).or(likeness.base);
    }
    Some(likeness)
}

impl Compiler<'_> {
    pub(super) fn read_unit(
        &mut self,
        file: FileId,
        words: &[ast::Title],
        unit: &ast::Piece,
        span: Span,
    ) {
        let has = |wanted: fn(&Detail) -> bool| unit.details.iter().any(|(it, _)| wanted(it));
        let is_priced = has(|it| matches!(it, Detail::Points(points) if *points > 0.0));
        if words.is_empty() && !is_priced {
            return unit.details.iter().for_each(|(detail, span)| self.read_usual(detail, *span));
        }
        self.blueprint(file, unit, KindId::UNIT, span);
        let mut blueprint = self.program.blueprints.pop().expect("it has just been made");
        if !has(|it| matches!(it, Detail::Loose)) {
            blueprint.formation = Formation::Ranked(1);
        }
        self.readings.typicals.push(Typical {
            words: words.iter().map(|word| key_of(&word.text)).collect(),
            unit: blueprint,
            has_base: has(|it| matches!(it, Detail::Base(..))),
        });
    }

    fn read_usual(&mut self, detail: &Detail, span: Span) {
        match *detail {
            Detail::Base(width, depth) => self.readings.base = Some((width, depth)),
            Detail::Ranked(files) => self.readings.files = Some(files),
            Detail::Loose => self.readings.files = None,
            _ => {
                _ = self.mistake(
                    Code::Misplaced,
                    span,
                    "with no `points`, `read unit` takes only a base and a formation",
                    "to describe a typical unit, say what it costs, as in `points 100`",
                )
            }
        }
    }
}
