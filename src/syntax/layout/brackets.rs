//! Pairs brackets. Where one has no partner, indentation shows which one it is.

use super::lines::ALWAYS_FIRST;
use super::nesting::{MAX_BRACKETS, too_deep};
use crate::diagnostic::{Code, Diagnostic, FileId};
use crate::syntax::mistakes::Mistakes;
use crate::syntax::token::{Kind, Token};

/// Reports each `(`, `[`, `)` and `]` without a partner, and marks it as faulty.
pub(super) fn pair_round(
    file: FileId,
    text: &str,
    tokens: &mut [Token],
    mistakes: &Mistakes,
) -> Result<(), Diagnostic> {
    let mut open: Vec<usize> = Vec::new();
    let mut lonely = Vec::new();
    // An insertion pairs its own brackets: this is how many were open outside each.
    let mut floors: Vec<usize> = Vec::new();
    for index in 0..tokens.len() {
        let token = tokens[index];
        let floor = floors.last().copied().unwrap_or(0);
        match token.kind {
            Kind::Open('(' | '[') if open.len() == MAX_BRACKETS as usize => {
                return Err(too_deep(token.span(file)));
            }
            Kind::Open('(' | '[') => open.push(index),
            Kind::Close(')' | ']') if open.len() == floor => lonely.push(index),
            Kind::Close(closer @ (')' | ']')) => {
                let opener = open.pop().unwrap_or(index);
                if tokens[opener].kind != Kind::Open(partner(closer)) {
                    lonely.push(opener);
                    tokens[index].kind = Kind::Faulty;
                }
            }
            Kind::OpenInsertion => floors.push(open.len()),
            Kind::CloseInsertion => lonely.extend(open.drain(floors.pop().unwrap_or(0)..)),
            Kind::Open(_) | Kind::Close(_) | Kind::Prose => lonely.append(&mut open),
            Kind::Word if token.is_one_of(ALWAYS_FIRST, text) && !open.is_empty() => {
                let is_label =
                    tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Mark(':'));
                if tokens[index - 1].kind == Kind::Newline && !is_label {
                    lonely.append(&mut open);
                }
            }
            // An unclosed text has swallowed the rest of its line, closing brackets and all.
            Kind::Faulty if floors.is_empty() => {
                open.drain(..).for_each(|opener| tokens[opener].kind = Kind::Faulty);
            }
            _ => {}
        }
    }
    for index in lonely.into_iter().chain(open) {
        mistakes.report(unpaired(file, tokens[index]));
        tokens[index].kind = Kind::Faulty;
    }
    Ok(())
}

fn partner(bracket: char) -> char {
    match bracket {
        '(' => ')',
        ')' => '(',
        '[' => ']',
        ']' => '[',
        '{' => '}',
        _ => '{',
    }
}

fn unpaired(file: FileId, token: Token) -> Diagnostic {
    let span = token.span(file);
    match token.kind {
        Kind::Open(opener) => {
            Diagnostic::new(Code::Unclosed, span, format!("this `{opener}` is never closed"))
                .help(format!("add the `{}` that ends it", partner(opener)))
        }
        Kind::Close(closer) => {
            Diagnostic::new(Code::Syntax, span, format!("this `{closer}` closes nothing"))
                .help(format!("delete it, or add the `{}` that it belongs to", partner(closer)))
        }
        _ => unreachable!("only brackets are paired"),
    }
}

struct OpenBrace {
    token: Token,
    /// The indentation of the statement that it belongs to.
    indent: u32,
    /// Whether what it holds is set off from that statement, so that indentation can be trusted.
    is_set_off: bool,
    /// Prose inside it that ends with a `}`.
    swallower: Option<Token>,
}

/// Gives tokens whose braces balance, reporting each one that had to be added or dropped.
pub(super) fn pair_braces(
    file: FileId,
    text: &str,
    tokens: &[Token],
    mistakes: &Mistakes,
) -> Vec<Token> {
    let (mut missing, mut spare) = imbalance(tokens);
    if (missing, spare) == (0, 0) {
        return tokens.to_vec();
    }
    let mut paired: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut open: Vec<OpenBrace> = Vec::new();
    let mut indent = 0;
    let close = |brace: OpenBrace, paired: &mut Vec<Token>| {
        let at = paired.last().map_or(0, |last| last.end);
        let added = |kind| Token { kind, start: at, end: at, indent: brace.indent };
        let is_reported = paired.last().is_some_and(|last| last.kind == Kind::Faulty);
        let is_script = paired.last().is_some_and(|last| last.kind == Kind::Script);
        paired.push(added(Kind::Close('}')));
        if !is_script {
            paired.push(added(Kind::Newline));
        }
        let mistake = unpaired(file, brace.token);
        match brace.swallower {
            _ if is_reported => {}
            None => mistakes.report(mistake),
            Some(prose) => mistakes.report(
                mistake
                    .also(prose.span(file), "this is part of the prose")
                    .help("prose runs to the end of its line, so put the `}` on the next one"),
            ),
        }
    };
    for (index, &token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| tokens[index].kind);
        let closes = token.kind == Kind::Close('}');
        let starts_line = token.kind != Kind::Newline
            && (matches!(before, None | Some(Kind::Newline))
                || closes && before == Some(Kind::Script));
        if starts_line {
            indent = token.indent;
            let has_ended = |brace: &mut OpenBrace| {
                brace.is_set_off && (indent < brace.indent || indent == brace.indent && !closes)
            };
            while missing > 0
                && let Some(brace) = open.pop_if(has_ended)
            {
                missing -= 1;
                close(brace, &mut paired);
            }
        }
        match token.kind {
            Kind::Open('{') => {
                let is_set_off =
                    tokens.get(index + 1).is_some_and(|next| next.kind != Kind::Newline)
                        || tokens[index + 1..]
                            .iter()
                            .find(|next| next.kind != Kind::Newline)
                            .is_some_and(|next| next.indent > indent || indent > 0);
                open.push(OpenBrace { token, indent, is_set_off, swallower: None });
            }
            Kind::Close('}') => {
                let is_deeper =
                    |brace: &OpenBrace| spare > 0 && starts_line && indent > brace.indent;
                if open.last().is_none_or(is_deeper) {
                    spare = spare.saturating_sub(1);
                    mend_spare(file, token, starts_line, &mut paired, mistakes);
                    continue;
                }
                open.pop();
            }
            Kind::Words if text[token.range()].trim_end().ends_with('}') => {
                let ends_line = tokens.get(index + 1).is_none_or(|next| next.kind == Kind::Newline);
                if let Some(brace) = open.last_mut().filter(|_| ends_line) {
                    let end = token.start + text[token.range()].trim_end().len() as u32;
                    brace.swallower = Some(Token { start: end - 1, end, ..token });
                }
            }
            _ => {}
        }
        paired.push(token);
    }
    while let Some(brace) = open.pop() {
        close(brace, &mut paired);
    }
    paired
}

/// How many braces are never closed, and how many close nothing.
fn imbalance(tokens: &[Token]) -> (usize, usize) {
    tokens.iter().fold((0, 0), |(open, spare), token| match token.kind {
        Kind::Open('{') => (open + 1, spare),
        Kind::Close('}') if open > 0 => (open - 1, spare),
        Kind::Close('}') => (open, spare + 1),
        _ => (open, spare),
    })
}

/// Adds the `{` that a spare `}` shows to be missing, or else drops the `}`.
fn mend_spare(
    file: FileId,
    closer: Token,
    starts_line: bool,
    paired: &mut Vec<Token>,
    mistakes: &Mistakes,
) {
    let searching = starts_line && !mistakes.is_full();
    let Some(end) = searching.then(|| end_of_heading(paired, closer.indent)).flatten() else {
        return mistakes.report(unpaired(file, closer));
    };
    let last = paired[end - 1];
    if last.kind != Kind::Faulty {
        mistakes.report(
            Diagnostic::new(Code::Syntax, last.span(file), "a `{` is missing after this")
                .also(closer.span(file), "this would close it")
                .help("end the line with `{`"),
        );
    }
    paired.insert(end, Token { kind: Kind::Open('{'), start: last.end, ..last });
    paired.push(closer);
}

/// The line break after the last line with this indentation, if only deeper lines follow it.
fn end_of_heading(tokens: &[Token], indent: u32) -> Option<usize> {
    let mut end = tokens.len();
    let mut depth = 0_isize;
    let mut has_body = false;
    for line in tokens.rsplit(|token| token.kind == Kind::Newline) {
        let (open, spare) = imbalance(line);
        if line.first().is_some_and(|first| first.indent <= indent) {
            let is_heading = line[0].indent == indent && line[0].kind == Kind::Word;
            return (is_heading && has_body && depth == 0 && open + spare == 0).then_some(end);
        }
        depth += open as isize - spare as isize;
        has_body |= !line.is_empty();
        end = end.saturating_sub(line.len() + 1);
    }
    None
}
