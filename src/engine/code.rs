//! A whole program, lowered. Each list here runs beside the program's list of the same name.

use std::cell::Cell;
use std::sync::Arc;

use super::call::Callable;
use super::holding::Hold;
use super::lower::{Chunk, Lowerer, Node};
use super::piece::Mould;
use super::script::Scripts;
use super::table::Extras;
use super::variable::Layout;
use crate::program::{Formula, Local, Program, Stage, Timing, Trigger};

/// Many times what a large scenario and its ruleset take.
const INLINING: usize = 200_000;

pub struct Code {
    pub program: Arc<Program>,
    pub layout: Layout,
    /// By routine: the hooks on it.
    pub hooked: Vec<Hooked>,
    /// How many more operations may come of writing definitions in line.
    inlining: Cell<usize>,
    /// The hooks on moments.
    pub timed: Vec<usize>,
    pub routines: Vec<Callable>,
    pub hooks: Vec<Guarded>,
    pub steps: Vec<Guarded>,
    /// Each action's `when`, and its `prefer` as the body.
    pub actions: Vec<Guarded>,
    /// Each body is the amount scored.
    pub scorings: Vec<Guarded>,
    /// Each rule's `when`.
    pub rules: Vec<Option<Chunk>>,
    pub conditions: Vec<Chunk>,
    pub ranking: Vec<Chunk>,
    /// Each variable's first value, if it takes working out.
    pub initials: Vec<Option<Chunk>>,
    /// Each kind's `held` rule.
    pub kinds: Vec<Option<Hold>>,
    /// Whether anything is held `until taken`.
    pub remembers_holders: bool,
    pub moulds: Vec<Mould>,
    /// By test and stage.
    pub tests: Vec<Vec<Option<Chunk>>>,
    pub scripts: Scripts,
    /// Present at a real table.
    pub extras: Option<Extras>,
}

/// A body and its condition, which share their slots.
pub struct Guarded {
    pub slots: usize,
    pub when: Option<Node>,
    pub body: Node,
}

/// Places in the list of hooks, in file order.
#[derive(Clone, Default)]
pub struct Hooked {
    pub any: bool,
    pub forbid: Vec<usize>,
    pub before: Vec<usize>,
    pub instead: Vec<usize>,
    pub after: Vec<usize>,
}

impl Code {
    pub fn new(program: Arc<Program>) -> Code {
        // A referee stands in the way of every call, as a hook does, so none is written in line.
        let unhooked = Hooked { any: program.table.is_some(), ..Hooked::default() };
        let mut hooked = vec![unhooked; program.routines.len()];
        let mut timed = Vec::new();
        for (index, hook) in program.hooks.iter().enumerate() {
            let Trigger::Call { routine, timing, .. } = &hook.trigger else {
                timed.push(index);
                continue;
            };
            let hooks = &mut hooked[routine.index()];
            hooks.any = true;
            match timing {
                Timing::Forbid => hooks.forbid.push(index),
                Timing::Before => hooks.before.push(index),
                Timing::Instead => hooks.instead.push(index),
                Timing::After => hooks.after.push(index),
            }
        }
        let layout = Layout::new(&program);
        let inlining = Cell::new(INLINING);
        let lower = |locals: &[Local]| Lowerer::new(&program, &layout, &hooked, &inlining, locals);
        let formula = |formula: &Formula| lower(&formula.locals).formula(formula);
        let stage = |stage: &Stage| match stage {
            Stage::Do { locals, statement } => Some(lower(locals).line(statement)),
            Stage::Play(_) | Stage::Snapshot(_) => None,
        };
        let (routines, hooks, victory) = (&program.routines, &program.hooks, &program.victory);
        Code {
            routines: (0..routines.len())
                .map(|index| lower(&routines[index].locals).routine(index))
                .collect(),
            hooks: (0..hooks.len()).map(|index| lower(&hooks[index].locals).hook(index)).collect(),
            steps: program.steps.iter().map(|step| lower(&step.locals).step(step)).collect(),
            actions: program
                .actions
                .iter()
                .map(|action| lower(&action.locals).action(action))
                .collect(),
            scorings: program
                .scorings
                .iter()
                .map(|scoring| lower(&scoring.locals).scoring(scoring))
                .collect(),
            rules: program.rules.iter().map(|rule| rule.when.as_ref().map(formula)).collect(),
            conditions: victory
                .conditions
                .iter()
                .map(|line| lower(&line.locals).condition(line))
                .collect(),
            ranking: victory.ranking.iter().map(|(measure, _)| formula(measure)).collect(),
            initials: (program.variables.iter().zip(&layout.known))
                .map(|(variable, known)| {
                    variable.initial.as_ref().filter(|_| known.is_none()).map(formula)
                })
                .collect(),
            kinds: (program.kinds.iter())
                .map(|kind| {
                    kind.holding.as_ref().map(|holding| lower(&holding.locals).hold(holding))
                })
                .collect(),
            remembers_holders: (program.kinds.iter().map(|kind| &kind.holding))
                .chain(routines.iter().map(|zone| &zone.holding))
                .any(|holding| holding.as_ref().is_some_and(|holding| holding.until_taken)),
            moulds: program
                .blueprints
                .iter()
                .map(|blueprint| Mould::new(&program, &layout, blueprint))
                .collect(),
            tests: program
                .tests
                .iter()
                .map(|test| test.stages.iter().map(stage).collect())
                .collect(),
            scripts: Scripts::default(),
            extras: None,
            inlining,
            layout,
            hooked,
            timed,
            program,
        }
    }

    pub fn lowerer(&self, locals: &[Local]) -> Lowerer<'_> {
        Lowerer::new(&self.program, &self.layout, &self.hooked, &self.inlining, locals)
    }
}
