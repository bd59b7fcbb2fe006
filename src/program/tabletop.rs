//! A program as it is played at a real table: what the referee can and cannot keep track of.

use std::collections::BTreeSet;

use super::{
    Blueprint, BlueprintId, Body, Builtin, Condition, KindId, Period, PlayerId, Program, Reach,
    RoutineId, RuleSort, Type, VariableId, View,
};
use crate::diagnostic::Span;
use crate::geometry::{Base, Formation, Layer};

#[derive(Clone, Debug)]
pub struct Tabletop {
    /// By side: if it has no army list, what stands for any unit that its player speaks of.
    pub stand_ins: Vec<Option<BlueprintId>>,
    /// The variables whose values only the players know.
    pub untracked: BTreeSet<VariableId>,
    /// The variables that the result depends on.
    pub decisive: BTreeSet<VariableId>,
    /// The kinds of which the miniatures add more, unseen by the referee.
    pub uncounted: Vec<KindId>,
    /// The kinds that the miniatures move.
    pub restless: Vec<KindId>,
    /// The definitions that the score asks about single pieces.
    pub epitaphs: Vec<RoutineId>,
}

impl Program {
    /// The same game for a real table. `listed` says whether a player has brought the army that
    /// the program has for them.
    pub fn for_table(mut self, listed: impl Fn(&Program, PlayerId) -> bool) -> Program {
        let (all, seen) =
            (Reach::of_game(&self, View::Simulation), Reach::of_game(&self, View::Table));
        let untracked = (0..self.variables.len()).map(VariableId::new).filter(|&id| {
            seen.writer(id).is_none()
                && !self.is_kept_by_the_engine(id)
                && (self.variables[id].asking.is_some() || all.writer(id).is_some())
        });
        let score = Reach::of_score(&self);
        let epitaphs = score.routines.into_iter().filter(|&id| {
            let routine = &self.routines[id];
            routine.asking.is_some()
                && matches!(&routine.parameters[..], [only] if matches!(only.ty, Type::Piece(_)))
        });
        let mut table = Tabletop {
            stand_ins: vec![None; self.sides.len()],
            untracked: untracked.collect(),
            decisive: score.read.iter().map(|&(_, variable)| variable).collect(),
            uncounted: all.made.difference(&seen.made).map(|&(kind, _)| kind).collect(),
            restless: all.moved.difference(&seen.moved).map(|&(kind, _)| kind).collect(),
            epitaphs: epitaphs.collect(),
        };
        // A scenario that makes its own units, and names no armies, needs no lists.
        let self_made = all.made.iter().any(|&(kind, _)| self.is_a(kind, KindId::UNIT));
        for player in self.players().collect::<Vec<PlayerId>>() {
            let has_army = self.sides[player].army.is_some();
            if if has_army { !listed(&self, player) } else { !self_made } {
                self.sides[player].army = None;
                table.stand_ins[player.index()] = Some(BlueprintId::new(self.blueprints.len()));
                self.blueprints.push(stand_in(&self.sides[player].name));
            }
        }
        let rules = &self.rules;
        self.hooks.retain(|hook| !matches!(rules[hook.rule].sort, RuleSort::Tactics(_)));
        self.tests.clear();
        Program { table: Some(table), ..self }
    }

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
    /// Whether it settles the game at one known time, so that a referee can simply ask.
    pub fn is_tested_once(&self) -> bool {
        self.moment.is_some_and(|at| at.period == Period::Game || at.first_turn == at.last_turn)
    }
}

fn stand_in(player: &str) -> Blueprint {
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
