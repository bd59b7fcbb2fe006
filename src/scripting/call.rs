//! One visit of a script to the game, and the calls that it makes there.

use std::rc::Rc;

use rhai::{Dynamic, FnPtr, Map, NativeCallContext};

use super::desk::{Outcome, Stop};
use super::{Hook, explain};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::game::Game;
use crate::game::fault::{Halt, Step};
use crate::game::node::Node;
use crate::game::word::Word;
use crate::program::{Body, Builtin, Meaning, Program, RollId, RoutineId, RoutineSort, Type};
use crate::script;
use crate::script::HostFunction;
use crate::text::wording;

pub struct Call<'a> {
    pub game: &'a mut Game,
    pub program: &'a Program,
    pub hook: &'a Hook,
    pub rhai: Option<&'a NativeCallContext<'a>>,
    /// Where a fault is reported.
    pub span: Span,
}

/// What is given in order, and what is given by name in a map after that.
pub struct Arguments<'a> {
    pub ordered: &'a [&'a Dynamic],
    pub named: Map,
}

impl<'a> Arguments<'a> {
    /// No value of the game's is a map, so one at the end can only hold names.
    pub fn of(all: &'a [&'a Dynamic]) -> Self {
        match all.split_last().and_then(|(last, ordered)| Some((last.as_map_ref().ok()?, ordered)))
        {
            Some((named, ordered)) => Arguments { ordered, named: named.clone() },
            None => Arguments { ordered: all, named: Map::new() },
        }
    }
}

impl Hook {
    pub fn visit(
        &self,
        rhai: &NativeCallContext<'_>,
        work: impl FnOnce(&mut Call<'_>) -> Step<Dynamic>,
    ) -> Outcome {
        let span = self.listing.span(rhai.call_position());
        self.desk.borrow(|game| {
            self.desk.settle(game, span)?;
            // Rhai's calls and the game's are on one stack, so they share one limit.
            let (code, levels) =
                (Rc::clone(&game.code), self.depth * (rhai.call_level() as u32).max(1));
            let (program, rhai) = (&*code.program, Some(rhai));
            game.deeper(levels, |game| work(&mut Call { game, program, hook: self, rhai, span }))
        })
    }
}

impl Call<'_> {
    /// Runs some rhai, and makes a halt of however it fails.
    pub fn in_rhai(&mut self, rhai: impl FnOnce() -> Outcome) -> Step<Dynamic> {
        let (desk, listing) = (&self.hook.desk, &self.hook.listing);
        let halt = match desk.lend(self.game, rhai) {
            (Ok(value), None) => return desk.settle(self.game, self.span).map(|()| value),
            (_, Some(Stop::Halted)) => Halt,
            (result, Some(stop)) => {
                let span = result
                    .err()
                    .map_or(self.span, |error| listing.span(explain::innermost(&error).1));
                self.game.fail(explain::stopped(stop, span))
            }
            (Err(error), None) => self.game.fail(explain::failed(&error, listing)),
        };
        desk.forgive();
        Err(halt)
    }

    pub fn apply(&mut self, closure: &FnPtr, value: Dynamic) -> Step<Dynamic> {
        let rhai = self.rhai.expect("only a running script has closures");
        self.in_rhai(|| closure.call_raw(rhai, None, [value]))
    }

    pub fn or_fail<T>(&mut self, result: Result<T, Diagnostic>) -> Step<T> {
        result.map_err(|mistake| self.game.fail(mistake))
    }

    #[cold]
    pub fn fault(&mut self, message: String, help: &str) -> Halt {
        self.game.fail(Diagnostic::new(Code::Rhai, self.span, message).help(help))
    }

    pub fn may_act(&mut self, name: &str) -> Step {
        if self.hook.script.pure {
            Err(self.game.fail(script::impure(name, self.span)))
        } else {
            Ok(())
        }
    }

    /// A call by a bare name or after a dot: of a field, else of a routine, else of a host function.
    pub fn by_name(
        &mut self,
        name: &str,
        host: Option<&HostFunction>,
        all: &[&Dynamic],
    ) -> Step<Dynamic> {
        let (program, script) = (self.program, &self.hook.script);
        let field = match all.first().and_then(|owner| self.field(owner, name)) {
            Some(Meaning::Routine(routine)) => Some(routine),
            _ => None,
        };
        let fits = |routine: &RoutineId| {
            host.is_none() || program.routines[*routine].arity().contains(&all.len())
        };
        match (field.filter(fits).or_else(|| script.routine(program, name).filter(fits)), host) {
            (Some(routine), _) => self.routine(routine, all),
            (None, Some(host)) => self.host(host, all),
            (None, None) => {
                Err(self.no_field(all.first().copied().unwrap_or(&Dynamic::UNIT), name))
            }
        }
    }

    /// Calls a routine, hooks and all.
    pub fn routine(&mut self, id: RoutineId, all: &[&Dynamic]) -> Step<Dynamic> {
        let (routine, span) = (&self.program.routines[id], self.span);
        if !routine.sort.is_pure() {
            self.may_act(&routine.name)?;
        }
        let given = self.arguments(id, all, true)?;
        let result = self.framed(id, &given, |game, code| game.invoke(code, id, span))?;
        self.value(result, &routine.returns)
    }

    pub fn may(&mut self, id: RoutineId, all: &[&Dynamic]) -> Step<Dynamic> {
        let (given, span) = (self.arguments(id, all, true)?, self.span);
        self.framed(id, &given, |game, code| game.may(code, id, span).map(Dynamic::from))
    }

    pub fn usual(&mut self, all: &[&Dynamic]) -> Step<Dynamic> {
        let span = self.span;
        let (id, earlier) =
            self.or_fail(self.hook.replaces.ok_or_else(|| script::no_usual(span)))?;
        let given = self.arguments(id, all, false)?.into_iter().enumerate();
        let given: Vec<_> =
            given.map(|(slot, given)| given.or(Some(self.game.slot(slot)))).collect();
        let result =
            self.framed(id, &given, |game, code| game.replaced(code, (id, earlier), span))?;
        self.value(result, &self.program.routines[id].returns)
    }

    /// Does something in fresh slots that hold a routine's arguments, or else their defaults.
    fn framed<T>(
        &mut self,
        id: RoutineId,
        given: &[Option<Word>],
        work: impl FnOnce(&mut Game, &crate::game::code::Code) -> Step<T>,
    ) -> Step<T> {
        let missing: Vec<usize> = (0..given.len()).filter(|&slot| given[slot].is_none()).collect();
        let given =
            given.iter().enumerate().filter_map(|(slot, word)| Some((slot, Node::Known((*word)?))));
        self.game.framed(id, &given.collect::<Vec<_>>(), &missing, work)
    }

    /// By parameter. With `complete`, only what has a default may be missing.
    fn arguments(
        &mut self,
        id: RoutineId,
        all: &[&Dynamic],
        complete: bool,
    ) -> Step<Vec<Option<Word>>> {
        let (routine, span) = (&self.program.routines[id], self.span);
        let (written, Arguments { ordered, named }) =
            (routine.written_parameters(), Arguments::of(all));
        let miscounted =
            || script::wrong_arguments(&routine.name, all.len(), &routine.signature(), span);
        let mut values: Vec<Option<&Dynamic>> = vec![None; routine.parameters.len()];
        let mut next = 0;
        for &value in ordered {
            // An argument skips the optional parameters whose type it cannot be.
            let skipped =
                |slot: &usize| written[*slot].optional && !self.could_be(value, &written[*slot].ty);
            let slot = (next..written.len()).find(|slot| !skipped(slot)).unwrap_or(next);
            if slot >= written.len() {
                return Err(self.game.fail(miscounted()));
            }
            (values[slot], next) = (Some(value), slot + 1);
        }
        for (name, value) in &named {
            let names = routine.argument_names();
            let slot = names.iter().position(|known| known == name.as_str());
            let what = format!("a parameter of `{}`", routine.name);
            let slot = self.or_fail(slot.ok_or_else(|| {
                script::unknown(name, &what, names.iter().map(String::as_str), span)
            }))?;
            values[slot] = Some(value);
        }
        let needs_all = matches!(routine.body, Body::Builtin(builtin) if builtin != Builtin::Give);
        let mut given = Vec::with_capacity(values.len());
        for (slot, (value, parameter)) in values.into_iter().zip(&routine.parameters).enumerate() {
            let what = std::fmt::from_fn(|out| {
                write!(out, "the `{}` of `{}`", parameter.name, routine.name)
            });
            given.push(match value {
                Some(value) if needs_all && !parameter.optional => {
                    Some(self.something(value, &parameter.ty, &what)?)
                }
                Some(value) => Some(self.word(value, &parameter.ty, &what)?),
                None if complete && slot < written.len() && !parameter.optional => {
                    return Err(self.game.fail(miscounted()));
                }
                None => None,
            });
        }
        if complete && routine.sort == RoutineSort::DiceTable {
            given[written.len()].get_or_insert(Word::from(0.0));
            given[written.len() + 1] = Some(Word::member(self.roll_named(&routine.name).index()));
        }
        Ok(given)
    }

    /// A name that is worked out in play, and that no other roll has, gives way to the script's own.
    pub fn roll_named(&self, name: &str) -> RollId {
        let place = |name: &str| self.program.rolls.iter().position(|known| known == name);
        place(name)
            .or_else(|| place(&wording::key_of(name)))
            .map_or(self.hook.script.roll, RollId::new)
    }

    fn could_be(&self, value: &Dynamic, wanted: &Type) -> bool {
        match wanted {
            Type::List(_) => value.is_array(),
            Type::Area | Type::Place if value.is_array() => true,
            Type::Dice | Type::DistanceDice | Type::Word(_) if value.is_string() => true,
            _ => self.type_of(value).is_some_and(|given| self.program.fits(&given, wanted)),
        }
    }
}
