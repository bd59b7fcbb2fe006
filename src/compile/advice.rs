//! What to write instead, where the likeliest meaning depends on what stands round a mistake.

use super::compiler::Compiler;
use super::context::Context;
use crate::diagnostic::{Code, FileId};
use crate::program::{Expr, ExprKind, Fold, KindId, Type};
use crate::syntax::ast;

/// Bounds the length of a help, and the time spent on a long list.
const MAX_LOOSE_WORDS: usize = 36;

impl Compiler<'_> {
    /// A kind's name where a value belongs.
    pub fn bare_kind(&mut self, cx: &Context, name: &ast::Name, kind: KindId) -> Expr {
        let (key, is_declared) = (&name.key, kind > KindId::TERRAIN);
        let is_it = cx.find("it").is_some_and(|it| match it.ty {
            Type::Piece(own) if is_declared => own == kind,
            Type::Piece(_) => self.program.fits(&it.ty, &Type::Piece(kind)),
            _ => false,
        });
        let help = match (is_it, is_declared) {
            (true, _) => format!("write `it` for the {key} that is being looked at"),
            (false, true) => self.once(format!(
                "if there is just one, name it at the top level: `define {key} = first(all {key})`; `all {key}` lists them, and `new {key}` makes one"
            )),
            (false, false) => format!("say which, as in `for {key} in all {key} {{ … }}`"),
        };
        let message = format!("`{}` is a kind of piece, not one piece", name.text);
        self.mistake(Code::UnknownName, name.span, message, help)
    }

    /// What may stand before the dot of this field: the nearest name that has it, or else a type.
    pub fn likely_owner(&self, cx: &Context, key: &str) -> Option<String> {
        let scope = self.scope(cx.file);
        let field = *scope.fields.get(key)?.first()?;
        let nearest = cx.visible.iter().rev().find(|binding| {
            binding.ty != Type::Unknown && self.program.field(scope, &binding.ty, key).is_some()
        });
        Some(nearest.map_or_else(
            || self.program.type_name(&self.program.field_owner(field)),
            |binding| binding.key.clone(),
        ))
    }

    /// The undeclared words among the items of a list or a table, if the rest are all texts.
    pub fn loose_words<'e>(
        &self,
        cx: &Context,
        items: impl Iterator<Item = &'e ast::Expr>,
    ) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for item in items {
            match &item.kind {
                ast::ExprKind::Text(_) => {}
                ast::ExprKind::Name(name)
                    if !self.is_in_sight(cx, &name.key)
                        && !["true", "false", "nothing"].contains(&&*name.key)
                        && !self.scope(cx.file).tags.contains_key(&name.key)
                        && self.only_word(cx.file, name).is_none() =>
                {
                    let is_new = words.len() < MAX_LOOSE_WORDS && !words.contains(&name.key);
                    words.extend(is_new.then(|| name.key.clone()));
                }
                _ => return Vec::new(),
            }
        }
        words
    }

    /// A word that is undeclared, and so are others beside it.
    pub fn loose_word(&mut self, cx: &Context, name: &ast::Name) -> Expr {
        let help = self.once(format!(
            "put each word in quotes, as in `\"{}\"`, or declare them all: `option outcome: {}`",
            cx.loose_words[0],
            cx.loose_words.join(" | ")
        ));
        let message = format!("nothing is called `{}`", name.text);
        self.mistake(Code::UnknownName, name.span, message, help)
    }

    /// For a `replace` that names the right thing, but not whose it is.
    pub fn replacement_help(&self, file: FileId, key: &str, has_owner: bool) -> Option<String> {
        let scope = self.scope(file);
        let mut fields = scope.fields.get(key).into_iter().flatten();
        match fields.find(|&&field| self.routine_of(field).is_some()) {
            Some(&field) => {
                let owner = self.program.type_name(&self.program.field_owner(field));
                Some(format!("write `{key} for {owner}`, and call it `{owner}` in what follows"))
            }
            None => {
                let routine = self.routine_of(*scope.names.get(key)?);
                (has_owner && routine.is_some()).then(|| "leave out the `for`".to_owned())
            }
        }
    }

    /// For a value that is no list, where one is needed, perhaps by a function.
    pub fn list_help(&self, value: &Expr, fold: Option<Fold>) -> String {
        let written = self.written(value.span);
        match (&value.ty, &value.kind, fold) {
            (Type::Truth, _, Some(Fold::Any)) => {
                format!("it needs no `any`: write just `{written}`")
            }
            (_, ExprKind::Within { place, reach, other }, _)
                if matches!(place.kind, ExprKind::Union(_)) =>
            {
                let [list, reach, other] = [place, reach, other].map(|part| self.operand(part));
                match fold {
                    Some(Fold::All) => {
                        format!("write `all(x within {reach} of {other} for x in {list})`")
                    }
                    _ => format!("write `{list} where it within {reach} of {other}`"),
                }
            }
            (Type::Truth, ..) => {
                "for the items of which something is true, write `LIST where …`".to_owned()
            }
            (Type::Area, ..) => {
                format!("for the units in it, write `all unit where it in {}`", self.operand(value))
            }
            (Type::Player, ..) => {
                format!("their units on the board are `{}.in_play`", self.operand(value))
            }
            _ => format!("a list of one is written `[{written}]`"),
        }
    }

    /// The same for what a player chooses from.
    pub fn choice_help(&self, player: &Expr, from: &Expr) -> String {
        if from.ty != Type::Area {
            return self.list_help(from, None);
        }
        format!(
            "for any spot, declare `marker spot` and write `{} places new spot in {}`; or list the points, as in `chooses from [centre, (12\", 6\")]`",
            self.operand(player),
            self.operand(from)
        )
    }

    /// For a piece of a kind that can never be the one that is wanted.
    pub fn kind_help(&self, given: &Type, wanted: &Type) -> String {
        let [given, wanted] = [given, wanted].map(|kind| self.program.a_type(kind));
        format!(
            "{given} is never {wanted}: give {wanted} here, or use something that takes any piece, as `wound` and `destroy` do"
        )
    }

    /// A value as it was written, in brackets if a word beside it could split it.
    pub fn operand(&self, value: &Expr) -> String {
        let written = self.written(value.span);
        let is_loose = matches!(
            value.kind,
            ExprKind::Combine(..) | ExprKind::Where(_) | ExprKind::Sorted(_) | ExprKind::If(..)
        );
        if is_loose { format!("({written})") } else { written.to_owned() }
    }
}
