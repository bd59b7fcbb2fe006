//! A program as it is played at a real table: what the referee can and cannot keep track of.

use std::collections::BTreeSet;

use super::{
    Blueprint, BlueprintId, Body, Builtin, Condition, KindId, Period, Program, RoutineId,
    VariableId,
};
use crate::diagnostic::Span;
use crate::geometry::{Base, Formation, Layer};

#[derive(Clone, Debug)]
pub struct Refereeing {
    /// By side: if it has no army list, what stands for any unit that its player speaks of.
    pub stand_ins: Vec<Option<BlueprintId>>,
    /// The variables whose values only the players know.
    pub untracked: BTreeSet<VariableId>,
    /// The changes that only the miniatures make, each with where it is written.
    pub unseen: BTreeSet<Span>,
    /// The variables that the result depends on.
    pub decisive: BTreeSet<VariableId>,
    /// The kinds of which the miniatures add more, unseen by the referee.
    pub uncounted: BTreeSet<KindId>,
    /// The kinds that the miniatures move.
    pub restless: BTreeSet<KindId>,
    /// The definitions that the score asks about single pieces.
    pub epitaphs: Vec<RoutineId>,
}

impl Program {
    pub fn is_kept_by_the_engine(&self, variable: VariableId) -> bool {
        let roots = self.roots;
        [roots.phases, roots.active, roots.first_player, roots.edge].contains(&variable)
    }

    pub fn is_a(&self, kind: KindId, wider: KindId) -> bool {
        self.lineage(kind).any(|kind| kind == wider)
    }

    pub fn builtin(&self, wanted: Builtin) -> Option<RoutineId> {
        let is_it = |body: &Body| matches!(body, Body::Builtin(builtin) if *builtin == wanted);
        self.routines.iter().position(|routine| is_it(&routine.body)).map(RoutineId::new)
    }
}

impl Condition {
    /// Whether a referee asks it at its moment. Any other is declared by the players, for which it
    /// must be tested before the turn that they are in has passed.
    pub fn is_asked(&self) -> bool {
        self.moment.is_some_and(|at| {
            at.period == Period::Game || at.first_turn == at.last_turn || at.own || !at.end
        })
    }
}

impl Blueprint {
    pub fn stand_in(player: &str) -> Blueprint {
        Blueprint {
            title: format!("{player}'s unit"),
            kind: KindId::UNIT,
            role: None,
            keywords: Vec::new(),
            models: 1,
            crew: 0,
            points: 0.0,
            base: Base { width: 0.0, depth: 0.0, round: true },
            formation: Formation::Loose,
            shape: None,
            layer: Layer::Unit,
            hides: false,
            stats: Vec::new(),
            prose: Vec::new(),
            span: Span::default(),
        }
    }
}
