//! Rhai hooks.
//!
//! A script keeps no copy of the game's names. Before it runs, each one that it uses is rewritten
//! as a property or a function that goes to the game, so it is always in step, in a `fn` or a
//! closure too. While rhai runs, the game lies on the [`Desk`], where those functions find it.

mod arithmetic;
mod arrays;
mod board;
mod call;
mod chance;
mod choice;
mod compare;
mod desk;
mod explain;
mod host;
mod names;
mod standard;
mod value;
mod weight;
mod wiring;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, ImmutableString, Module};

use crate::diagnostic::Span;
use crate::dice::Dice;
use crate::game::Game;
use crate::game::fault::Step;
use crate::game::node::Node;
use crate::game::word::Word;
use crate::program::{RoutineId, RuleId, Script, Slot, Type};
use crate::script::{Change, Listing};
use call::Call;
use desk::Desk;

/// What all the scripts of a program share.
#[derive(Clone, Default)]
pub struct Scripts {
    desk: Rc<Desk>,
    common: Rc<OnceCell<Rc<Module>>>,
}

/// One script, as the functions that it calls see it.
struct Hook {
    desk: Rc<Desk>,
    script: Script,
    listing: Listing,
    /// The names that it changes. Rhai also offers to store back many that it has only read.
    changes: BTreeMap<Span, Change>,
    /// Those of its strings that are dice.
    dice: BTreeMap<String, Dice>,
    /// Inside an `instead of`: its routine, and how many such hooks come before it.
    replaces: Option<(RoutineId, usize)>,
    /// What it counts toward the limit on depth, as does each call of one of its functions.
    depth: u32,
    /// The rule that an action belongs to.
    rule: Option<RuleId>,
    /// The parameter that its rolls are made for: `player`, or else the first player or piece.
    subject: Option<(Slot, Type)>,
}

/// A script made ready to run, which happens the first time that it is needed.
struct Ready {
    hook: Rc<Hook>,
    engine: Engine,
    ast: AST,
    /// The parameters that it uses, each with its slot.
    parameters: Vec<(usize, ImmutableString, Type)>,
}

pub fn lower(scripts: &Scripts, script: &Script, replaces: Option<(RoutineId, usize)>) -> Node {
    let (scripts, script, ready) = (scripts.clone(), script.clone(), OnceCell::new());
    Node::new(move |game| {
        match ready.get_or_init(|| wiring::prepare(game.program(), &scripts, &script, replaces)) {
            Ok(ready) => ready.run(game),
            Err(mistake) => Err(game.fail(mistake.clone())),
        }
    })
}

impl Ready {
    fn run(&self, game: &mut Game) -> Step<Word> {
        let (hook, code) = (&*self.hook, Rc::clone(&game.code));
        if game.depth() + hook.depth > crate::program::limits::DEPTH {
            return Err(game.too_deep(Span { end: hook.script.span.start, ..hook.script.span }));
        }
        let mut call =
            Call { game, program: &code.program, hook, rhai: None, span: hook.script.span };
        let mut scope = rhai::Scope::new();
        for (slot, name, of) in &self.parameters {
            scope.push_dynamic(name.clone(), call.value(call.game.slot(*slot), of)?);
        }
        let result = hook.desk.afresh(|| {
            call.in_rhai(|| self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, &self.ast))
        })?;
        match &hook.script.returns {
            Type::Void => Ok(Word::ZERO),
            returns => call.word(&result, returns, &"the result of this script"),
        }
    }
}
