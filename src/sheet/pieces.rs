//! The scenario's own pieces: their sizes, how they are held, and their stat lines.

use super::Block;
use super::compose::Author;
use crate::analysis::Aspect;
use crate::english::sentence;
use crate::geometry::{Layer, inches};
use crate::program::{Blueprint, KindId, Type, VariableId, VariableSort};
use crate::text::wording::{capitalised, counted, number, spoken};

impl Author<'_> {
    /// The scenario's own kinds of piece, with their stat lines, and whatever else can be held.
    pub(super) fn pieces(&self) -> Vec<Block> {
        let (program, mut blocks, mut fighters) = (self.program, Vec::new(), Vec::new());
        let made = self.reach.changes.kinds(Aspect::Existence);
        for (index, kind) in program.kinds.iter().enumerate() {
            let Some(blueprint) = kind.blueprint.map(|it| &program.blueprints[it]) else {
                continue;
            };
            let is_own = !program.in_library(kind.span);
            // A script that works out what to make may make any.
            let is_made =
                made.contains(&KindId::new(index)) || (is_own && made.contains(&KindId::PIECE));
            if !(is_own && (is_made || !blueprint.prose.is_empty())
                || is_made && kind.holding.is_some())
            {
                continue;
            }
            let rules = match (&blueprint.prose[..], &kind.holding) {
                ([], Some(holding)) => self.wording.holding(holding),
                (prose, _) => self.wording.prose(prose),
            };
            blocks.extend(
                self.paragraphs(
                    Some(&blueprint.title),
                    &format!("{} {rules}", self.build(blueprint)),
                ),
            );
            fighters.extend((!blueprint.stats.is_empty()).then_some(blueprint));
        }
        blocks.extend(self.stat_lines(&fighters));
        for zone in self
            .routines()
            .filter(|&id| program.routines[id].holding.is_some() && self.shows(id))
            .map(|id| &program.routines[id])
        {
            let holding = zone.holding.iter().map(|holding| self.wording.holding(holding));
            blocks.extend(
                self.paragraphs(
                    Some(&capitalised(&spoken(&zone.name))),
                    &holding.collect::<String>(),
                ),
            );
        }
        blocks
    }

    /// `40 mm base, impassable.`
    fn build(&self, blueprint: &Blueprint) -> String {
        let base = blueprint.base;
        let size = match &blueprint.shape {
            Some(shape) => {
                let (low, high) = shape.bounds();
                let (width, depth) = (inches(high.x - low.x), inches(high.y - low.y));
                if shape.outline().0.len() == 1 {
                    format!("{width} across")
                } else {
                    format!("{width} × {depth}")
                }
            }
            None if base.width == 0.0 => "a point".to_owned(),
            None if base.width == base.depth => {
                format!("{}\u{a0}mm base", number(base.width / 1e3))
            }
            None => {
                format!("{} × {}\u{a0}mm base", number(base.width / 1e3), number(base.depth / 1e3))
            }
        };
        let mut facts = vec![size];
        facts.extend((blueprint.models > 1).then(|| counted(blueprint.models as usize, "model")));
        facts.extend(
            (blueprint.points > 0.0).then(|| format!("{} points", number(blueprint.points))),
        );
        facts.extend(blueprint.keywords.iter().map(|&keyword| self.wording.tag(keyword)));
        facts.extend((blueprint.layer == Layer::Impassable).then(|| "impassable".to_owned()));
        facts.extend(
            (blueprint.hides && blueprint.layer != Layer::Unit).then(|| "blocks sight".to_owned()),
        );
        sentence(&facts.join(", "))
    }

    /// The stats are the first few declared, and as many more as any of these pieces is given.
    fn stat_lines(&self, pieces: &[&Blueprint]) -> Option<Block> {
        let program = self.program;
        let given = || pieces.iter().flat_map(|piece| &piece.stats).map(|&(stat, _)| stat);
        let last = given().max()?;
        let is_stat =
            |&id: &VariableId| matches!(program.variables[id].sort, VariableSort::Stat(_));
        let stats: Vec<VariableId> = (0..program.variables.len())
            .map(VariableId::new)
            .filter(is_stat)
            .enumerate()
            .take_while(|&(place, stat)| place < 9 || stat <= last)
            .map(|(_, stat)| stat)
            .collect();
        let value = |piece: &Blueprint, stat: VariableId| {
            let variable = &program.variables[stat];
            let own = piece.stats.iter().find(|(it, _)| *it == stat).map(|&(_, value)| value);
            let value = own.or_else(|| program.constant(&variable.initial.as_ref()?.value));
            value.map_or("–".to_owned(), if variable.ty == Type::Length { inches } else { number })
        };
        let line = |piece: &&Blueprint| {
            [piece.title.clone()]
                .into_iter()
                .chain(stats.iter().map(|&it| value(piece, it)))
                .collect()
        };
        let headings = stats.iter().map(|&stat| capitalised(&spoken(self.wording.stat(stat))));
        let headings = [String::new()].into_iter().chain(headings).collect();
        Some(self.grid(None, headings, pieces.iter().map(line).collect()))
    }
}
