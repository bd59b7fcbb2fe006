//! The cases that each `switch` has, which rhai's tree keeps only as hashes.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Array, Dynamic, Map, Token};

use super::{Listing, parser};
use crate::diagnostic::Span;

/// A `switch` whose end has not yet been read.
struct Open {
    keyword: Span,
    /// How many brackets stand round the keyword.
    depth: usize,
    in_block: bool,
    /// Whether this is before the `=>` or the `if` of a case.
    in_case: bool,
    cases: Vec<Dynamic>,
}

/// Each `switch` keyword, with its cases. A range gives its ends, and an array or a map an empty one.
pub fn switches(listing: &Listing) -> Vec<(Span, Vec<Dynamic>)> {
    let tokens = Rc::new(RefCell::new(Vec::new()));
    let heard = Rc::clone(&tokens);
    let engine =
        parser::listening_engine(move |token, at| heard.borrow_mut().push((token.clone(), at)));
    let _ = engine.compile(&listing.text);
    let (mut found, mut open, mut depth) = (Vec::new(), Vec::<Open>::new(), 0_usize);
    for (token, position) in tokens.take() {
        if matches!(token, Token::RightBrace | Token::RightBracket | Token::RightParen) {
            depth = depth.saturating_sub(1);
            let ended = open.pop_if(|switch| switch.in_block && switch.depth == depth);
            found.extend(ended.map(|switch| (switch.keyword, switch.cases)));
        }
        match open.last_mut() {
            Some(switch) if !switch.in_block => {
                switch.in_block = token == Token::LeftBrace && depth == switch.depth;
            }
            Some(switch) if depth == switch.depth + 1 => switch.hear(&token),
            _ => {}
        }
        match token {
            Token::LeftBrace | Token::LeftBracket | Token::LeftParen | Token::MapStart => {
                depth += 1
            }
            Token::Switch => {
                let keyword = listing.span(position);
                open.push(Open {
                    keyword,
                    depth,
                    in_block: false,
                    in_case: true,
                    cases: Vec::new(),
                });
            }
            _ => {}
        }
    }
    found
}

impl Open {
    fn hear(&mut self, token: &Token) {
        let case: Option<Dynamic> = match token {
            Token::IntegerConstant(whole) => Some((*whole).into()),
            Token::FloatConstant(float) => Some((*float.0).into()),
            Token::StringConstant(text) => Some(text.as_str().into()),
            Token::CharConstant(letter) => Some((*letter).into()),
            Token::True | Token::False => Some((*token == Token::True).into()),
            Token::LeftBracket => Some(Array::new().into()),
            Token::MapStart => Some(Map::new().into()),
            _ => None,
        };
        self.cases.extend(case.filter(|_| self.in_case));
        match token {
            Token::DoubleArrow | Token::If | Token::Else => self.in_case = false,
            Token::Comma | Token::RightBrace => self.in_case = true,
            _ => {}
        }
    }
}
