//! What a referee at a real table can and cannot keep track of.

use super::effects::Facts;
use super::{Aspect, Effects, Fact, Part, Summaries, View};
use crate::program::{
    Blueprint, BlueprintId, KindId, PlayerId, Program, Refereeing, RuleSort, Type, VariableId,
};

/// A whole game, and as much of it as a referee sees.
pub struct Tracking {
    pub all: Effects,
    pub seen: Effects,
}

impl Tracking {
    pub fn of(program: &Program) -> Self {
        let game = |view| Summaries::of_game(program, view).whole();
        Self { all: game(View::Simulation), seen: game(View::Referee) }
    }

    /// The variables whose values only the players know.
    pub fn untracked(&self, program: &Program) -> impl Iterator<Item = VariableId> {
        (0..program.variables.len()).map(VariableId::new).filter(|&id| {
            !self.seen.changes.has(Fact::Variable(id))
                && !program.is_kept_by_the_engine(id)
                && (program.variables[id].asking.is_some()
                    || self.all.changes.has(Fact::Variable(id)))
        })
    }
}

impl Program {
    /// The same game for a real table. `listed` says whether a player has brought the army that
    /// the program has for them.
    pub fn for_referee(mut self, listed: impl Fn(&Program, PlayerId) -> bool) -> Program {
        let game = Tracking::of(&self);
        let unseen = Facts(&game.all.changes.0 - &game.seen.changes.0);
        let result = Part::all(&self)
            .filter(|part| matches!(part, Part::Scoring(_) | Part::Condition(_) | Part::Ranking));
        let result = Summaries::new(&self, View::Referee, result).whole();
        let epitaphs = result.routines().filter(|&id| {
            let routine = &self.routines[id];
            routine.asking.is_some()
                && matches!(&routine.parameters[..], [only] if matches!(only.ty, Type::Piece(_)))
        });
        let mut refereeing = Refereeing {
            stand_ins: vec![None; self.sides.len()],
            untracked: game.untracked(&self).collect(),
            unseen: unseen.0.iter().map(|&(_, span)| span).collect(),
            decisive: result.reads.variables(),
            uncounted: unseen.kinds(Aspect::Existence),
            restless: unseen.kinds(Aspect::Place),
            epitaphs: epitaphs.collect(),
        };
        // A scenario that makes its own units, and names no armies, needs no lists.
        let made = game.all.changes.kinds(Aspect::Existence);
        let self_made = made.into_iter().any(|kind| self.is_a(kind, KindId::UNIT));
        for player in self.players().collect::<Vec<PlayerId>>() {
            let has_army = self.sides[player].army.is_some();
            if if has_army { !listed(&self, player) } else { !self_made } {
                self.sides[player].army = None;
                refereeing.stand_ins[player.index()] =
                    Some(BlueprintId::new(self.blueprints.len()));
                self.blueprints.push(Blueprint::stand_in(&self.sides[player].name));
            }
        }
        let rules = &self.rules;
        self.hooks.retain(|hook| !matches!(rules[hook.rule].sort, RuleSort::Tactics(_)));
        self.tests.clear();
        Program { refereeing: Some(refereeing), ..self }
    }
}
