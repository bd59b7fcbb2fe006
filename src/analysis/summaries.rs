//! Following one part to the next. Each is looked through once, from a list, so that no chain of
//! calls is too long.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::tracer::Tracer;
use super::{Effects, Part, View};
use crate::program::{Program, RoutineId, RoutineSort, Timing, Trigger, VariableId};

/// Each part that is reached, nearest first, with the effects that are its own.
pub struct Summaries(Vec<(Part, Effects)>);

impl Summaries {
    pub fn of_game(program: &Program, view: View) -> Self {
        Self::new(program, view, Part::roots(program, view))
    }

    pub(super) fn new(program: &Program, view: View, from: impl IntoIterator<Item = Part>) -> Self {
        let mut hooks: BTreeMap<Part, Vec<Part>> = BTreeMap::new();
        for (index, hook) in program.hooks.iter().enumerate() {
            if let Trigger::Call { routine, timing, .. } = hook.trigger {
                let bans = (timing == Timing::Forbid).then_some(Part::Bans(routine));
                for part in bans.into_iter().chain([routine.into()]) {
                    hooks.entry(part).or_default().push(Part::Hook(index));
                }
            }
        }
        let counts = |part: &Part| view == View::Written || !part.is_tactics(program);
        let mut waiting: VecDeque<Part> = from.into_iter().filter(counts).collect();
        let (mut met, mut summaries) = (BTreeSet::new(), Vec::new());
        while let Some(part) = waiting.pop_front() {
            if met.insert(part) {
                let mut own = Tracer::run(program, view, |tracer| tracer.part(part));
                own.parts.extend(
                    hooks.get(&part.routine().map_or(part, Part::from)).into_iter().flatten(),
                );
                own.parts.retain(counts);
                waiting.extend(&own.parts);
                summaries.push((part, own));
            }
        }
        Self(summaries)
    }

    pub fn whole(&self) -> Effects {
        let mut whole = Effects::default();
        for (part, own) in &self.0 {
            whole.parts.insert(*part);
            whole.add(own);
        }
        whole
    }

    /// The parts that may themselves give a variable a value.
    pub fn writers(&self, variable: VariableId) -> impl Iterator<Item = Part> {
        self.0.iter().filter(move |(_, own)| own.may_write(variable)).map(|&(part, _)| part)
    }

    /// The parts that may score, or call what may. A hook that they set off scores for its own rule.
    pub fn scorers(&self) -> BTreeSet<Part> {
        self.leading_to(|_, own| own.may_score(), |part| part.routine().is_some())
    }

    /// The routines of which a call can come to any prose. Tables and phases keep theirs.
    pub fn with_prose(&self, program: &Program) -> BTreeSet<RoutineId> {
        let tells = |id: &RoutineId| {
            !matches!(program.routines[*id].sort, RoutineSort::DiceTable | RoutineSort::Phase)
        };
        let teller = |part: Part| part.routine().filter(tells);
        let parts = self.leading_to(|_, own| own.has_prose, |part| teller(part).is_some());
        parts.into_iter().filter_map(teller).collect()
    }

    /// The parts that pass a test, and those that lead to one by way of parts that it gets `through`.
    pub(super) fn leading_to(
        &self,
        test: impl Fn(Part, &Effects) -> bool,
        through: impl Fn(Part) -> bool,
    ) -> BTreeSet<Part> {
        let mut callers: BTreeMap<Part, Vec<Part>> = BTreeMap::new();
        let (mut waiting, mut found) = (Vec::new(), BTreeSet::new());
        for (part, own) in &self.0 {
            own.parts.iter().for_each(|&next| callers.entry(next).or_default().push(*part));
            waiting.extend(test(*part, own).then_some(*part));
        }
        while let Some(part) = waiting.pop() {
            if found.insert(part) && through(part) {
                waiting.extend(callers.remove(&part).unwrap_or_default());
            }
        }
        found
    }
}
