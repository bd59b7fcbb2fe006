//! Rhai bodies: finding their text, and checking it once every name has its type.

mod check;

use std::collections::BTreeMap;

use super::compiler::{Compiler, unknown};
use super::context::{Context, Home};
use super::load;
use crate::analysis::{Effects, View};
use crate::diagnostic::{Code, Span};
use crate::program::{Body, Scope, Script, Type};
use crate::syntax::ast;

impl Compiler<'_> {
    pub fn script(&mut self, cx: &mut Context, body: &ast::Body, owner: Span) -> Body {
        let span = match body {
            ast::Body::Rhai(span) => Some(*span),
            ast::Body::RhaiFile(title) => self.script_file(cx, title),
            _ => None,
        };
        let Some(span) = span else { return Body::Value(unknown(owner)) };
        let returns = cx.returns.clone().unwrap_or(Type::Void);
        if cx.inferring && returns == Type::Unknown {
            let help = "say so before `rhai`, as in `define bonus(unit): number rhai { … }`";
            return Body::Value(self.mistake(
                Code::WrongType,
                owner,
                "it is not clear what this rhai gives",
                help,
            ));
        }
        let roll = self.roll_named(&cx.roll_name);
        let (mut parameters, mut lets) = (BTreeMap::new(), BTreeMap::new());
        for binding in &cx.visible {
            let name = binding.key.clone();
            match binding.home {
                Home::Slot(slot) => parameters.extend([(name, (slot, binding.ty.clone()))]),
                Home::Lasting(variable) => lets.extend([(name, variable)]),
            }
        }
        let (pure, active_is_player) = (cx.pure.is_some(), cx.active_is_player);
        let script = Script {
            span,
            scope: cx.file,
            parameters,
            lets,
            active_is_player,
            returns,
            replaces: cx.replaces,
            pure,
            roll,
        };
        self.scripts.push(script.clone());
        Body::Rhai(script)
    }

    fn script_file(&mut self, cx: &Context, title: &ast::Title) -> Option<Span> {
        let from = self.files.used.iter().find(|file| file.id == cx.file)?;
        let (origin, text) = self.shelf.script(&from.origin, title)?;
        let length = text.len();
        let file = *self.script_files.entry(origin).or_insert_with_key(|origin| {
            self.program.scopes.push(Scope::default());
            self.shelf.sources.add(load::source(origin, text))
        });
        Some(Span::new(file, 0, length))
    }

    pub fn scripts(&mut self) {
        self.program.sources = self.shelf.sources.clone();
        self.program.scores_lengths = self.score_type == Some(Type::Length);
        for script in &self.scripts {
            self.shelf.diagnostics.extend(check::check(&mut self.program, script));
            let body = Body::Rhai(script.clone());
            self.scripted.add(&Effects::own(&self.program, View::Written, &body));
        }
    }
}
