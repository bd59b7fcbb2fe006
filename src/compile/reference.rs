//! What each written name stands for, and what could be written at a cursor, for an editor.

use std::collections::BTreeSet;

use super::Origin;
use super::compiler::Compiler;
use super::context::Context;
use super::declare::Entry;
use crate::diagnostic::Span;
use crate::dice::Dice;
use crate::program::{Expr, ExprKind, Meaning, RoutineId, Slot, TagId, Type, VariableId};
use crate::syntax::ast::{self, DeclarationKind as Declared};

/// Written in place of a half-typed name, it makes the compiler note what could stand there.
pub const CURSOR: &str = "__cursor__";

#[derive(Clone, Debug)]
pub struct Reference {
    pub span: Span,
    pub to: Referent,
    /// Whether the name is declared here.
    pub declares: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Referent {
    Name(Meaning),
    Tag(TagId),
    /// One of this option's words.
    Word(VariableId),
    /// A parameter or a `let`. Those that are never declared, such as `it`, have no span.
    Local(Type, Option<Span>),
    File(Origin),
    /// Dice that are known before play, and the target of their `needing`.
    Dice(Dice, Option<f64>),
}

#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub sought: Sought,
    /// The names that would be right, if the compiler came to the cursor looking for one.
    pub names: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default)]
pub enum Sought {
    /// A phase, an option, a type, or something that a piece is.
    #[default]
    Declared,
    /// Any value, with these locals in sight, the innermost first.
    Value(Vec<(String, Type)>),
    Field(Type),
    Word(VariableId),
}

impl Compiler<'_> {
    pub fn refer(&mut self, name: &ast::Name, to: Option<Referent>) {
        self.shelf.references.extend(to.map(|to| Reference::new(name.span, to)));
    }

    pub fn refer_to_entry(&mut self, name: &ast::Name, entry: &Entry) {
        let to = match *entry {
            Entry::Name(_, meaning) | Entry::Field(_, meaning) => Referent::Name(meaning),
            Entry::Tag(_, tag) => Referent::Tag(tag),
        };
        self.shelf.references.push(Reference { span: name.span, to, declares: true });
    }

    /// Notes a bare name, which was compiled to `value`.
    pub fn refer_to_value(&mut self, cx: &Context, name: &ast::Name, hint: &Type, value: &Expr) {
        self.seek(name, || match hint {
            Type::Word(option) => Sought::Word(*option),
            Type::Phase => Sought::Declared,
            _ => {
                let locals =
                    cx.visible.iter().rev().map(|each| (each.key.clone(), each.ty.clone()));
                let player = cx.active_is_player.then(|| ("player".to_owned(), Type::Player));
                Sought::Value(locals.chain(player).collect())
            }
        });
        let declared = self.scope(cx.file).names.get(&name.key);
        let to = match (&value.kind, &value.ty, cx.find(&name.key), declared) {
            (ExprKind::Member(_), Type::Word(option), ..) => Referent::Word(*option),
            (_, _, Some(local), _) => Referent::Local(local.ty.clone(), local.declared),
            (_, _, _, Some(&meaning)) => Referent::Name(meaning),
            (ExprKind::Truth(_) | ExprKind::Nothing, ..) => return,
            (_, ty, ..) => Referent::Local(ty.clone(), None),
        };
        self.refer(name, Some(to));
    }

    /// Notes dice, in place of anything noted of them before their target was known.
    pub fn refer_to_dice(&mut self, dice: &Expr, needing: Option<&Expr>) {
        let references = &mut self.shelf.references;
        let is_plain =
            |each: &Reference| each.span == dice.span && matches!(each.to, Referent::Dice(..));
        if needing.is_some() {
            references.retain(|each| !is_plain(each));
        }
        let target = needing.map(|needing| self.program.constant(needing));
        if let Some(known) = self.program.constant_dice(dice)
            && target != Some(None)
        {
            let span = needing.map_or(dice.span, |needing| dice.span.to(needing.span));
            references.push(Reference::new(span, Referent::Dice(known, target.flatten())));
        }
    }

    /// Notes that this is where the local of this name, already in sight, is declared.
    pub fn declares(&mut self, cx: &mut Context, name: &ast::Name) {
        let Some(local) = cx.visible.iter_mut().rfind(|each| each.key == name.key) else { return };
        local.declared = Some(name.span);
        self.refer(name, Some(Referent::Local(local.ty.clone(), local.declared)));
    }

    pub fn bind_written(&mut self, cx: &mut Context, name: &ast::Name, ty: Type) -> Slot {
        let slot = cx.bind(&name.key, ty);
        self.declares(cx, name);
        slot
    }

    pub fn find_what_is_left_to_prose(&mut self) {
        let uses = self.shelf.references.iter().filter(|it| !it.declares);
        let named = uses.filter_map(|it| match it.to {
            Referent::Name(Meaning::Routine(routine)) => Some(routine),
            _ => None,
        });
        let named: BTreeSet<RoutineId> = named.chain(self.scripted.routines()).collect();
        // Code that a later file does away with is never compiled, and may have named anything.
        let cuts = |it: &ast::Declaration| {
            it.modifier == Some(ast::Modifier::Replace)
                || matches!(
                    it.kind,
                    Declared::Remove(_) | Declared::Setup(_) | Declared::Victory(_)
                )
        };
        let used = &self.files.used;
        let whole =
            &used[used.iter().rposition(|file| file.declarations().any(cuts)).unwrap_or(0)..];
        let program = &self.program;
        let unnamed = (0..program.routines.len()).map(RoutineId::new).filter(|id| {
            let span = program.routines[*id].span;
            !named.contains(id)
                && !program.in_library(span)
                && whole.iter().any(|it| it.id == span.file)
        });
        self.program.left_to_prose = unnamed.collect();
    }

    pub fn seek(&mut self, name: &ast::Name, sought: impl FnOnce() -> Sought) {
        if name.key == CURSOR {
            self.cursor.sought = sought();
        }
    }
}

impl Reference {
    pub fn new(span: Span, to: Referent) -> Self {
        Self { span, to, declares: false }
    }
}
