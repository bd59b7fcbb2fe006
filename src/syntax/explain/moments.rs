//! Moments written as they are spoken: `the start of the attacker's turn`.

use super::{Failure, excerpt};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::layout::Layout;
use crate::syntax::punctuation::straight;
use crate::syntax::token::{Kind, Token};

const ORDINALS: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// A line that went wrong inside its moment.
pub(super) fn recognise(failure: &Failure) -> Option<Diagnostic> {
    let text = failure.layout.text;
    let at = failure.before.iter().rposition(|token| token.is_one_of(&["at", "until"], text))?;
    let mistake = reworded(failure.layout, failure.tokens.get(at + 1)?.start)?;
    (failure.found()?.start < mistake.span()?.end).then_some(mistake)
}

/// How to write the moment that begins at `start` in the text, if it should be written otherwise.
pub(in crate::syntax) fn reworded(layout: &Layout, start: u32) -> Option<Diagnostic> {
    let text = layout.text;
    let (earlier, later) =
        layout.tokens.split_at(layout.tokens.partition_point(|token| token.start < start));
    let is_apostrophe = |token: &Token| text[token.range()].chars().map(straight).eq(['\'']);
    let length = later.iter().position(|token| match token.kind {
        Kind::Word => token.is_one_of(&["when", "if", "rhai"], text),
        Kind::Number | Kind::Mark('-' | '+') => false,
        _ => !is_apostrophe(token),
    });
    let (moment, rest) = later.split_at(length.unwrap_or(later.len()));
    let articles = ["the", "each", "every", "a", "any"];
    let words: Vec<Token> =
        moment.iter().copied().filter(|token| !token.is_one_of(&articles, text)).collect();
    let [edge, of, words @ ..] = &words[..] else { return None };
    if !edge.is_one_of(&["start", "end"], text) || !of.is_one_of(&["of"], text) {
        return None;
    }
    let key = |token: &Token| text[token.range()].to_lowercase();
    let (owner, words) = match words {
        [owner, mark, s, words @ ..] if is_apostrophe(mark) && key(s) == "s" => {
            (Some(key(owner)), words)
        }
        [owner, mark, words @ ..] if is_apostrophe(mark) => (Some(key(owner)), words),
        _ => (None, words),
    };
    let is_name =
        |token: &&Token| token.kind == Kind::Word && !token.is_one_of(&["of", "from"], text);
    let mut name: Vec<String> = words.iter().take_while(is_name).map(key).collect();
    let turns = match &words[name.len()..] {
        [] => String::new(),
        turns => format!(" {}", excerpt(text, turns)),
    };
    if name.len() > 1 {
        name.pop_if(|last| *last == "phase");
    }
    let name: Vec<&str> = name.iter().map(String::as_str).collect();
    let (owner, period) = period(owner.as_deref(), &name)?;
    let mended = format!("{} of {period}{turns}", key(edge));
    if owner.is_none() && mended.eq_ignore_ascii_case(&excerpt(text, moment)) {
        return None;
    }
    let (opening, line) = earlier.split_last()?;
    let mended = format!("{} {mended}", key(opening));
    let (message, help) = match owner {
        Some(_) if key(opening) == "until" => {
            ("a moment cannot name a player", format!("write `{mended}`, which is any player's"))
        }
        Some(owner) => {
            // In a score or a victory line, `player` is each player in turn.
            let is_hook = line.last().is_none_or(|token| {
                matches!(token.kind, Kind::Newline | Kind::Open('{') | Kind::Mark(';'))
            });
            let whose = if is_hook { "player" } else { "active" };
            let has_when = rest.first().is_some_and(|next| next.is_one_of(&["when", "if"], text));
            let more = if has_when { " and (…)" } else { "" };
            let help = format!("write `{mended} when {whose} == {owner}{more}`");
            ("a moment cannot name a player", help)
        }
        None if period.contains('_') && !name.contains(&&*period) => (
            "a phase's name is one word",
            format!(
                "write `{mended}`; for one player's phase, name just the phase and add `when active == …`"
            ),
        ),
        None if period.starts_with("turn ") => {
            ("a turn goes by its number", format!("write `{mended}`"))
        }
        None => ("this has a word too many", format!("write `{mended}`")),
    };
    let span = moment.first()?.span(layout.file).to(moment.last()?.span(layout.file));
    Some(Diagnostic::new(Code::Syntax, span, message).help(help))
}

/// The player that these words single out, if any, and the period as the language has it.
fn period<'a>(owner: Option<&'a str>, name: &[&'a str]) -> Option<(Option<&'a str>, String)> {
    let owner_if_named = owner.filter(|&owner| owner != "player");
    Some(match (owner, name) {
        (_, [] | ["turn", _, ..]) => return None,
        (Some(_), ["turn"]) => (owner_if_named, "player turn".to_owned()),
        (None, ["player", "turn"] | ["own", _]) => (None, name.join(" ")),
        (None, ["own", phase @ ..]) => (None, format!("own {}", phase.join("_"))),
        (None, ["your" | "their" | "my", period]) => (None, format!("own {period}")),
        (None, ["game", "turn"]) => (None, "turn".to_owned()),
        (None, ["last" | "final" | "next" | "this", "turn"]) => (None, "turn …".to_owned()),
        (None, [word, "turn"]) => match ORDINALS.iter().position(|ordinal| ordinal == word) {
            Some(index) => (None, format!("turn {}", index + 1)),
            None => (Some(*word), "player turn".to_owned()),
        },
        _ => (owner_if_named, name.join("_")),
    })
}
