//! Texts that are compared with one that differs from them only in its capitals.

use std::collections::{BTreeMap, BTreeSet};

use super::Linter;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::{Body, Expr, ExprKind, StatementKind, TextPart};

impl Linter<'_> {
    pub(super) fn capitals(&self) -> Vec<Diagnostic> {
        let exprs = &self.inventory.exprs;
        let compared: BTreeMap<Span, &str> =
            exprs.iter().flat_map(|expr| compared_in(expr)).filter_map(plain_text).collect();
        let tables = self.program.routines.iter().map(|routine| &routine.body);
        let rows = tables.flat_map(|body| match body {
            Body::Table { rows, .. } => &rows[..],
            _ => &[],
        });
        let listed: BTreeSet<Span> = (exprs.iter().flat_map(|expr| items(expr)))
            .chain(rows.flat_map(|row| row.body.expressions()))
            .map(|item| item.span)
            .collect();
        let printed = self.inventory.statements.iter().filter_map(|each| match &each.kind {
            StatementKind::Say(text) | StatementKind::Prose(text) => Some(text.span),
            _ => None,
        });
        let printed: BTreeSet<Span> = printed.collect();

        // By its small letters, each spelling that a value may have, and a place that has it.
        let mut kept: BTreeMap<String, BTreeMap<&str, Span>> = BTreeMap::new();
        let titles = self.program.blueprints.iter().map(|piece| (piece.span, &*piece.title));
        for (span, text) in exprs.iter().copied().filter_map(plain_text).chain(titles) {
            if !compared.contains_key(&span) && !printed.contains(&span) {
                let place =
                    kept.entry(text.to_lowercase()).or_default().entry(text).or_insert(span);
                if listed.contains(&span) && !listed.contains(place) {
                    *place = span;
                }
            }
        }
        let lints = compared.iter().filter_map(|(&span, &text)| {
            let spellings = kept.get(&text.to_lowercase())?;
            let may_match = spellings.contains_key(text) || self.may_come_up(&text.to_lowercase());
            let (other, &place) = spellings.iter().find(|&(&other, place)| {
                other != text && self.is_own(*place) && (!may_match || listed.contains(place))
            })?;
            let message = format!("\"{text}\" is not the same text as \"{other}\"");
            let lint = Diagnostic::new(Code::Capitals, span, message).also(place, "written here");
            Some(lint.help(format!("capitals count in a text: write \"{other}\" in both places")))
        });
        lints.collect()
    }
}

fn compared_in(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Same(a, b) => vec![&**a, &**b],
        ExprKind::Contains { list, item } => items(list).iter().chain([&**item]).collect(),
        _ => Vec::new(),
    }
}

fn items(expr: &Expr) -> &[Expr] {
    if let ExprKind::List(items) = &expr.kind { items } else { &[] }
}

fn plain_text(expr: &Expr) -> Option<(Span, &str)> {
    match &expr.kind {
        ExprKind::Text(parts) if let [TextPart::Words(words)] = &parts[..] => {
            Some((expr.span, words.as_str()))
        }
        _ => None,
    }
}
