//! Wraps lowered code in what a referee does before and after it.

use std::mem::replace;
use std::sync::Arc;

use super::{Extras, Gap, Licence, Phrasebook, Stake, Topic, builtin, lowerer};
use crate::diagnostic::Span;
use crate::game::code::Code;
use crate::game::fault::Step;
use crate::game::node::{Chunk, Node};
use crate::game::word::{Place, Word};
use crate::game::{Game, heap};
use crate::program::{
    Expr, Formula, Local, Program, RoutineId, RuleId, Slot, Timing, Trigger, Type,
};

/// Puts `around` in a node's place. It is given the node, to run if it will.
pub(super) fn wrap(node: &mut Node, around: impl Fn(&mut Game, &Node) -> Step<Word> + 'static) {
    let inner = replace(node, Node::Known(Word::ZERO));
    *node = Node::new(move |game| around(game, &inner));
}

/// Where a node meets a gap that nothing inside it can fill, `otherwise` gives its value.
pub(super) fn or_else(node: &mut Node, otherwise: impl Fn(&mut Game, Gap) -> Step<Word> + 'static) {
    wrap(node, move |game, inner| {
        game.attempt(Licence::Any, |game| inner.get(game))?.or_else(|gap| otherwise(game, gap))
    });
}

fn chunk(code: &Code, locals: &[Local], value: &Expr) -> Chunk {
    lowerer(code, locals).formula(&Formula { locals: locals.to_vec(), value: value.clone() })
}

pub fn program(program: Arc<Program>, phrasebook: Phrasebook) -> Code {
    let mut code = crate::lower::program(program, Some(super::lower::DIALECT));
    adapt(&mut code, phrasebook);
    code
}

fn adapt(code: &mut Code, phrasebook: Phrasebook) {
    let program = Arc::clone(&code.program);
    let formula = |formula: &Formula| chunk(code, &formula.locals, &formula.value);
    let clauses = |locals: &[Local], when: &Option<Expr>, wanted: fn(&Expr) -> bool| {
        let clauses = when.iter().flat_map(Expr::clauses).filter(|clause| wanted(clause));
        clauses.map(|clause| chunk(code, locals, clause)).collect()
    };
    let extras = Extras {
        phrasebook,
        prose: program.rules.iter().map(|rule| rule.prose.iter().map(formula).collect()).collect(),
        hook_clauses: (program.hooks.iter())
            .map(|hook| {
                clauses(&hook.locals, &hook.when, |clause| clause.outer_locals().is_empty())
            })
            .collect(),
        action_clauses: (program.actions.iter())
            .map(|action| clauses(&action.locals, &action.when, |_| true))
            .collect(),
        asking: program
            .variables
            .iter()
            .map(|variable| variable.asking.as_ref().map(formula))
            .collect(),
        conditions: (program.victory.conditions.iter())
            .map(|line| lowerer(code, &line.locals).condition(line))
            .collect(),
    };
    code.umpire = Some(std::rc::Rc::new(extras));
    // The players say who holds a thing when the score needs to know.
    code.remembers_holders = false;
    (0..program.routines.len()).for_each(|index| routine(code, RoutineId::new(index)));
    (0..program.hooks.len()).for_each(|index| hook(code, index));
    steps(code);
    scores(code);
    for (variable, first) in program.variables.iter().zip(&mut code.initials) {
        let blank = Word::blank(&variable.ty);
        first.iter_mut().for_each(|first| or_else(&mut first.body, move |_, _| Ok(blank)));
    }
    for (index, in_force) in code.rules.iter_mut().enumerate() {
        let rule = RuleId::new(index);
        in_force.iter_mut().for_each(|in_force| ask_if_it_applies(&mut in_force.body, rule));
    }
}

/// A body with no result can be left to the players, in whole or in part.
fn body(node: &mut Node, returns: &Type) {
    let owes_result = *returns != Type::Void;
    wrap(node, move |game, inner| {
        let outer = replace(&mut game.book().owes_result, owes_result);
        let result = inner.get(game);
        game.book().owes_result = outer;
        result
    });
    if !owes_result {
        or_else(node, |game, gap| {
            game.hand_over(gap);
            Ok(Word::ZERO)
        });
    }
}

fn routine(code: &mut Code, id: RoutineId) {
    let program = Arc::clone(&code.program);
    let routine = &program.routines[id];
    let asking = routine.asking.as_ref().map(|asking| chunk(code, &routine.locals, asking));
    let node = &mut code.routines[id.index()].body;
    builtin::adapt(node, routine);
    body(node, &routine.returns);
    let Some(asking) = asking.filter(|_| super::is_answerable(&routine.returns)) else { return };
    wrap(node, move |game, inner| {
        let routine = &program.routines[id];
        let arguments: Vec<Word> =
            (0..routine.parameters.len()).map(|slot| game.slot(slot)).collect();
        let gap = match game.attempt(Licence::None, |game| inner.get(game))? {
            Ok(value) => return Ok(value),
            Err(gap) => gap,
        };
        let question = game.run(&asking, &arguments).map(|text| game.heap.text(text).to_owned())?;
        // The same area or list is a different word each time that it is made.
        let is_passing = |(word, of): (&Word, &Type)| match of {
            Type::Area | Type::Place => matches!(word.place(), Place::Area(_)),
            _ => heap::holds(of),
        };
        let types = routine.parameters.iter().map(|parameter| &parameter.ty);
        let topic = match arguments.iter().zip(types).any(is_passing) {
            true => Topic::worded(&question),
            false => Topic::of(routine.span, arguments),
        };
        game.fill((gap, routine.span), Licence::Worded, topic, &routine.returns, |_| Ok(question))
    });
}

fn ask_if_it_applies(when: &mut Node, rule: RuleId) {
    or_else(when, move |game, gap| {
        let rule = &game.program().rules[rule];
        let (question, span) = (format!("Does {} apply now?", rule.title), rule.span);
        game.fill_plainly(gap, question, &Type::Truth, span)
    });
}

fn hook(code: &mut Code, index: usize) {
    let (hook, guarded) = (&code.program.hooks[index], &mut code.hooks[index]);
    let (returns, happens) = match hook.trigger {
        Trigger::At(_) => (&Type::Void, true),
        Trigger::Call { routine, timing, .. } => {
            let routine = &code.program.routines[routine];
            let returns = if timing == Timing::Instead { &routine.returns } else { &Type::Void };
            (returns, timing != Timing::Forbid && !routine.sort.is_pure())
        }
    };
    let rule = hook.rule;
    body(&mut guarded.body, returns);
    if !happens {
        return;
    }
    wrap(&mut guarded.body, move |game, inner| game.recall(rule).and_then(|()| inner.get(game)));
    match &mut guarded.when {
        // All that it does here is to remind the players, which is not worth a question.
        Some(when) if hook.body.is_all_simulated() => wrap(when, |game, inner| {
            Ok(game.attempt(Licence::None, |game| inner.get(game))?.unwrap_or(true.into()))
        }),
        Some(when) => {
            let stake = Stake::new(hook.body.clone());
            ask_if_it_applies(when, rule);
            wrap(when, move |game, inner| {
                let known = game.attempt(Licence::Any, |game| {
                    game.with_stake(Some(&stake), |game| inner.get(game))
                })?;
                known.or_else(|_| {
                    game.recall(rule).and_then(|()| game.give_up(&stake)).map(|()| false.into())
                })
            });
        }
        None => {}
    }
}

fn steps(code: &mut Code) {
    for (step, guarded) in code.program.steps.iter().zip(&mut code.steps) {
        let (question, span) = (format!("Is the step {} needed?", step.title), step.span);
        if let Some(when) = &mut guarded.when {
            or_else(when, move |game, gap| {
                game.fill_plainly(gap, question.clone(), &Type::Truth, span)
            });
        }
        body(&mut guarded.body, &Type::Void);
        wrap(&mut guarded.body, move |game, inner| game.walk_through(inner, span));
    }
}

fn scores(code: &mut Code) {
    let program = Arc::clone(&code.program);
    for (scoring, guarded) in program.scorings.iter().zip(&mut code.scorings) {
        let (rule, span) = (scoring.rule, scoring.span);
        if let Some(when) = guarded.when.take() {
            wrap(&mut guarded.body, move |game, amount| {
                if when.truth(game)? { amount.get(game) } else { Ok(0.0.into()) }
            });
        }
        or_else(&mut guarded.body, move |game, _| {
            game.ask_for_score(game.slot(0), Some(rule), span)
        });
    }
    for ((measure, _), chunk) in program.victory.ranking.iter().zip(&mut code.ranking) {
        let measure = measure.clone();
        or_else(&mut chunk.body, move |game, gap| {
            game.ask_of_player(gap, &measure.value, &measure.locals)
        });
    }
    for (index, (line, chunk)) in
        program.victory.conditions.iter().zip(&mut code.conditions).enumerate()
    {
        if let Some(when) = line.when.clone().filter(|_| line.is_asked()) {
            let locals = line.locals.clone();
            or_else(&mut chunk.body, move |game, gap| game.ask_of_player(gap, &when, &locals));
            continue;
        }
        wrap(&mut chunk.body, move |game, inner| {
            let player = game.slot(0).player().unwrap_or_default();
            if game.book().declared.contains(&(index, player)) {
                return Ok(true.into());
            }
            Ok(game.attempt(Licence::None, |game| inner.get(game))?.unwrap_or(false.into()))
        });
    }
}

impl Game {
    /// The last resort for a score: the players count it themselves.
    pub(super) fn ask_for_score(
        &mut self,
        player: Word,
        rule: Option<RuleId>,
        span: Span,
    ) -> Step<Word> {
        let player = self.a_player(player, span).map(|player| self.side_name(player))?;
        let program = self.program();
        let rule = rule.or_else(|| self.running_rule());
        let what = rule.map_or("this".to_owned(), |rule| program.rules[rule].title.clone());
        let of = if program.scores_lengths { Type::Length } else { Type::Number };
        rule.map_or(Ok(()), |rule| self.recall(rule))?;
        let topic = Topic::of(span, Vec::new());
        let answer = self.ask_about(
            topic.clone(),
            format!("How much does {player} score for {what}?"),
            &of,
            span,
        );
        // Each time that a score is counted, it is a new one.
        self.book().answers.retain(|(known, _)| *known != topic);
        answer
    }

    /// Asks for the whole of an expression that has a player in its first slot.
    fn ask_of_player(&mut self, gap: Gap, expr: &Expr, locals: &[Local]) -> Step<Word> {
        let name = self.side_name(self.slot(0).player().unwrap_or_default());
        let question = self.english(expr, locals, &[(Slot(0), name)], true);
        self.fill_plainly(gap, question, &expr.ty, expr.span)
    }
}
