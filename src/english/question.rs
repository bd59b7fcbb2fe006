//! What a referee says and asks, with the names of the moment in place of a rule's own.

use super::frame::Frame;
use super::grammar::{Noun, sentence};
use super::{SEE_THE_FILE, Wording};
use crate::engine::Quotation;
use crate::program::{Expr, ExprKind, Fold, Type};

impl<'a> Wording<'a> {
    /// A question, or else part of a sentence.
    pub fn quotation(&self, quotation: &Quotation<'a>) -> String {
        let Quotation { locals, expr, names, asked } = *quotation;
        let named =
            |frame: Frame<'a>, (slot, name): &(_, String)| frame.with(*slot, Noun::one(name));
        let frame = names.iter().fold(self.begin(locals, None), named);
        let words = match expr.ty {
            _ if asked => self.question(expr, &frame),
            Type::Truth => self.clause(expr, true, &frame),
            _ => self.noun(expr, &frame).map(|noun| noun.text),
        };
        words.unwrap_or_else(|| {
            let source = self.program.sources.get(expr.span.file);
            let line =
                format!("line {} of {}", source.line_and_column(expr.span.start).0, source.name);
            match (asked, &expr.ty) {
                (true, Type::Truth) => format!("Does the condition on {line} hold?"),
                (true, _) => format!("What does {line} come to ({SEE_THE_FILE})?"),
                (false, Type::Truth) => format!("the condition on {line} holds"),
                (false, _) => format!("what {line} says"),
            }
        })
    }

    fn question(&self, expr: &Expr, frame: &Frame<'a>) -> Option<String> {
        let words = match (&expr.kind, &expr.ty) {
            (ExprKind::Fold(Fold::Count, over, _), _) => {
                format!("{} are there", self.counted(over, true, frame)?.after("how many"))
            }
            (_, Type::Truth) => turned_round(&self.clause(expr, true, frame)?),
            (_, Type::List(_)) => format!("which are {}", self.noun(expr, frame)?),
            (_, Type::Player) => format!("who is {}", self.noun(expr, frame)?),
            (_, Type::Piece(_)) => format!("which is {}", self.noun(expr, frame)?),
            _ => format!("what is {}", self.noun(expr, frame)?),
        };
        Some(format!("{}?", sentence(&words).trim_end_matches('.')))
    }
}

/// `the relic is in the wood` is `is the relic in the wood`, if its verb is plain to see.
fn turned_round(clause: &str) -> String {
    let words: Vec<&str> = clause.split(' ').collect();
    let verb = words.iter().position(|word| ["is", "are", "can"].contains(word));
    let joins = |word: &&str| {
        ["that", "which", "who", "whose", "and", "or", "if", "has", "have"].contains(word)
    };
    match verb.filter(|&at| at <= 6 && !words[..at].iter().any(joins)) {
        Some(at) => [&words[at..=at], &words[..at], &words[at + 1..]].concat().join(" "),
        None => format!("is it so that {clause}"),
    }
}
