//! Lines written as a rulebook would have them, each put into the words of the language.

use super::{Failure, excerpt, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::grammar::{RESERVED, Rule};
use crate::syntax::token::Kind;
use std::ops::Range;

pub(super) fn recognise(failure: &Failure) -> Option<Diagnostic> {
    let habits = [
        opening,
        bare_condition,
        spare_word,
        relation,
        copies,
        counted_dice,
        score_for_each,
        none_of,
        spaced_name,
        choice,
    ];
    habits.into_iter().find_map(|habit| habit(failure))
}

/// Tokens by their places in the line.
impl Failure<'_> {
    fn stuck(&self) -> usize {
        self.before.len()
    }

    fn word(&self, index: usize) -> String {
        self.key(self.tokens.get(index))
    }

    fn is(&self, index: usize, words: &[&str]) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is_one_of(words, self.layout.text))
    }

    fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    fn last_read(&self, words: &[&str]) -> Option<usize> {
        (0..self.stuck()).rfind(|&index| self.is(index, words))
    }

    /// Where the phrase that begins at `from` ends: at one of `stops`, a block or a closing bracket.
    fn phrase_end(&self, from: usize, stops: &[&str]) -> usize {
        let mut depth = 0;
        let end = (from..self.tokens.len()).find(|&index| {
            match self.tokens[index].kind {
                Kind::Open('{') | Kind::Newline => return true,
                Kind::Open(_) => depth += 1,
                Kind::Close(_) => depth -= 1,
                _ => {}
            }
            depth < 0 || depth == 0 && self.is(index, stops)
        });
        end.unwrap_or(self.tokens.len())
    }

    /// Where `red.units` or `all relic` ends.
    fn name_end(&self, from: usize) -> usize {
        let mut end = from + 1 + usize::from(self.is(from, &["all"]));
        while self.kind(end) == Some(Kind::Mark('.')) {
            end += 2;
        }
        end
    }

    fn text(&self, range: Range<usize>) -> String {
        excerpt(self.layout.text, self.tokens.get(range).unwrap_or_default())
    }

    fn over(&self, range: Range<usize>, message: &str, help: String) -> Option<Diagnostic> {
        let tokens = self.tokens.get(range)?;
        let span = self.span(*tokens.first()?).to(self.span(*tokens.last()?));
        Some(Diagnostic::new(Code::Syntax, span, message).help(help))
    }
}

fn opening(failure: &Failure) -> Option<Diagnostic> {
    let is_statement = matches!(failure.line, Rule::statement | Rule::test_line);
    let subject = 1 + usize::from(failure.is(1, &["the"]));
    let subject = subject..failure.name_end(subject);
    let (after, name) = (subject.end, failure.text(subject));
    let (message, help) = match &*failure.word(0) {
        _ if failure.stuck() > 1 => return None,
        "move" if is_statement => {
            let aim = failure.phrase_end(after, &["toward", "towards", "away"]);
            let far = failure.text(after + usize::from(failure.is(after, &["by"]))..aim);
            let (far, aim) = match failure.text(aim..failure.tokens.len()) {
                aim if aim == "…" => ("6\"".to_owned(), "toward centre".to_owned()),
                aim => (far, aim),
            };
            let help = format!(
                "write `push {name} by {far} {aim}`; to let its player steer it, `{name}.owner moves {name} up to …`"
            );
            ("a piece is moved with `push` or `moves`", help)
        }
        "shuffle" if is_statement => (
            "a list needs no shuffling",
            format!("delete this line: `draw from {name}` takes out an item at random"),
        ),
        "otherwise" | "else" if failure.line == Rule::victory_line => (
            "a line of `victory` needs no word before it",
            format!(
                "delete `{}`: `highest score` decides only if nobody has won or lost outright",
                failure.word(0)
            ),
        ),
        _ => return None,
    };
    failure.over(0..1, message, help)
}

/// `when gate is destroyed { … }`. A line that starts with `when` is read as part of the one above.
fn bare_condition(failure: &Failure) -> Option<Diagnostic> {
    let when = failure.stuck();
    let is_first = failure.previous().is_none_or(|previous| {
        matches!(previous.kind, Kind::Close('}') | Kind::Words | Kind::CloseInsertion | Kind::Prose)
    });
    if failure.line != Rule::clause || !is_first || !failure.is(when, &["when", "whenever", "if"]) {
        return None;
    }
    let condition = failure.text(when + 1..failure.phrase_end(when, &[]));
    let tested = format!("`at end of phase when {condition} {{ … }}`");
    let is = failure.name_end(when + 1);
    let help = match failure.is(is, &["is"]) && failure.is(is + 1, &["destroyed"]) {
        true => format!(
            "write `after destroy({}) {{ … }}` to do it once, or {tested} to do it in every phase from then on",
            failure.text(when + 1..is)
        ),
        false => format!("write {tested}, which runs each time that it is true"),
    };
    failure.over(when..when + 1, "a rule must say at what moment this is tested", help)
}

fn spare_word(failure: &Failure) -> Option<Diagnostic> {
    let is_spare = match &*failure.word(0) {
        "for" => failure.stuck() == 2 && failure.is(1, &["each", "every"]),
        "remove" => failure.stuck() == 1 && failure.kind(2) == Some(Kind::OpenQuote),
        _ => false,
    };
    let rest = failure.text(2..failure.phrase_end(2, &[]));
    let help = format!("write `{} {rest}`", failure.word(0));
    failure.over(1..2, "this is a word too many", help).filter(|_| is_spare)
}

fn relation(failure: &Failure) -> Option<Diagnostic> {
    let stuck = failure.stuck();
    let previous = stuck.checked_sub(1)?;
    let (words, mended) = match [previous, stuck, stuck + 1].map(|at| failure.word(at)) {
        [_, word, _] if word == "touches" || word == "touching" => {
            (stuck..stuck + 1, "within 0\" of")
        }
        [word, ..] if word == "touching" && failure.is(previous.checked_sub(1)?, &["is"]) => {
            (previous - 1..stuck, "within 0\" of")
        }
        [_, can, see] if can == "can" && see == "see" => (stuck..stuck + 2, "sees"),
        [_, cannot, see] if cannot == "cannot" && see == "see" => {
            (stuck..stuck + 2, "not (… sees …)")
        }
        _ => return None,
    };
    let message = format!("{} is said another way", quoted(&failure.text(words.clone())));
    failure.over(words, &message, format!("write `{mended}`"))
}

/// `3 x "Fair wind"`, or `2 x unit "Sloop"`.
fn copies(failure: &Failure) -> Option<Diagnostic> {
    let stuck = failure.stuck();
    let is_times = |index| ["x", "×", "*"].contains(&&*failure.word(index));
    if failure.line == Rule::declaration && failure.kind(0) == Some(Kind::Number) {
        let class = 1 + usize::from(is_times(1));
        let help =
            "write it out once for each unit; for one unit of several models, give it `models`";
        let mistake = failure.over(0..class, "a unit has no number before it", help.to_owned());
        return mistake.filter(|_| failure.is(class, &["unit"]));
    }
    if !is_times(stuck) || failure.kind(stuck + 1) != Some(Kind::OpenQuote) {
        return None;
    }
    let count = stuck.checked_sub(1)?;
    let end =
        (stuck..failure.tokens.len()).find(|&at| failure.kind(at) == Some(Kind::CloseQuote))?;
    let item = failure.text(stuck + 1..end + 1);
    let written_out = match failure.word(count).parse::<usize>().ok()? {
        times @ 1..=4 => vec![item; times].join(", "),
        _ => format!("{item}, {item}, …"),
    };
    let help = format!("write it once for each copy: `{written_out}`");
    failure.over(count..stuck + 1, "a text cannot be multiplied", help)
}

/// `roll ship.guns D6`.
fn counted_dice(failure: &Failure) -> Option<Diagnostic> {
    let (stuck, from) = (failure.stuck(), failure.last_read(&["roll"])? + 1);
    let is_die = failure.word(stuck).strip_prefix('d')?.starts_with(|c: char| c.is_ascii_digit());
    let (count, die) = (failure.text(from..stuck), failure.text(stuck..stuck + 1));
    let count = if count.parse::<u32>().is_ok() { count } else { format!("({count})") };
    let help = format!("write `{count}{die}`");
    let mistake = failure.over(from..stuck + 1, "the number of dice must touch the `D`", help);
    mistake.filter(|_| is_die && from < stuck)
}

fn score_for_each(failure: &Failure) -> Option<Diagnostic> {
    let (stuck, from) = (failure.stuck(), failure.last_read(&["score", "scores"])? + 1);
    if !failure.is(stuck, &["for", "per"]) || failure.last_read(&["at", "when"]) > Some(from) {
        return None;
    }
    let item = stuck + 1 + usize::from(failure.is(stuck + 1, &["each", "every"]));
    let (amount, name) = (failure.text(from..stuck), failure.text(item..item + 1));
    let end = failure.phrase_end(item, &["at", "when"]);
    let mended = match &*failure.word(item + 1) {
        "in" => format!("sum({amount} for {})", failure.text(item..end)),
        "where" => format!("sum({amount} for {name} in all {})", failure.text(item..end)),
        _ => format!("{amount} * count(all {name} where …)"),
    };
    let help = format!("write `{} {mended}`", failure.word(from - 1));
    failure.over(stuck..item, "a score is one amount, so add it up first", help)
}

/// `no unit in LIST within 1" of x`.
fn none_of(failure: &Failure) -> Option<Diagnostic> {
    let item = failure.stuck();
    let no = item.checked_sub(1).filter(|&no| failure.is(no, &["no"]))?;
    if failure.kind(item) != Some(Kind::Word) {
        return None;
    }
    let name = failure.text(item..item + 1);
    let end = failure.phrase_end(item, &["and", "or", "then"]);
    let list_end = failure.name_end(item + 2);
    let mended = if failure.is(item + 1, &["in"]) && list_end < end {
        let (list, test) = (failure.text(item + 2..list_end), failure.text(list_end..end));
        match failure.is(list_end, &["where"]) {
            true => format!("not any(true for {name} in {list} {test})"),
            false => format!("not any({name} {test} for {name} in {list})"),
        }
    } else {
        format!("not any(all {name} where it {})", failure.text(item + 1..end))
    };
    failure.over(no..item, "`no` is said another way", format!("write `{mended}`"))
}

/// `role ship of the line`.
fn spaced_name(failure: &Failure) -> Option<Diagnostic> {
    let stuck = failure.stuck();
    let first = stuck.checked_sub(1)?;
    let lead = first.checked_sub(1)?;
    let is_listed = failure.is(0, &["roles", "keywords", "phases"]);
    if !is_listed && !failure.is(lead, &["role", "during"]) {
        return None;
    }
    let next = ["once", "prefer", "models", "points", "base", "formation", "keywords", "stats"];
    let is_part = |&index: &usize| {
        failure.kind(index) == Some(Kind::Word)
            && !failure.is(index, &next)
            && !failure.is(index, &RESERVED)
    };
    let mut words: Vec<String> = (first..).take_while(is_part).map(|at| failure.word(at)).collect();
    let end = first + words.len();
    if words.len() < 2 {
        return None;
    }
    if failure.is(lead, &["during"]) {
        words.retain(|word| !["the", "each", "phase"].contains(&&**word));
    }
    let or_commas = if is_listed { ", or put a comma between two names" } else { "" };
    let help = format!("write {}{or_commas}", quoted(&words.join("_")));
    failure.over(first..end, "a name is one word", help).filter(|_| !words.is_empty())
}

/// `chooses from "A", "B"`, or `chooses a point in AREA`.
fn choice(failure: &Failure) -> Option<Diagnostic> {
    let (stuck, verb) = (failure.stuck(), failure.last_read(&["chooses", "choose", "random"])?);
    if failure.is(stuck, &["point", "spot"]) && failure.is(stuck + 1, &["in"]) {
        let area = failure.text(stuck + 2..failure.phrase_end(stuck, &[]));
        let help = format!(
            "for any spot, declare `marker spot` and write `… places new spot in {area}`; or list the points, as in `chooses from [centre, (12\", 6\")]`"
        );
        return failure.over(verb..stuck + 1, "a choice is made from a list", help);
    }
    let from = failure.last_read(&["from"]).filter(|&from| from > verb)? + 1;
    let is_comma = |index| failure.kind(index) == Some(Kind::Mark(','));
    let mut end = failure.phrase_end(from, &["prefer", "asking", "totalling", "as"]);
    end -= usize::from(is_comma(end - 1));
    let is_bare_list = (is_comma(stuck) || is_comma(stuck - 1))
        && stuck < end
        && failure.kind(from) != Some(Kind::Open('['))
        && (from..end).any(is_comma);
    let help = format!("write `[{}]`", failure.text(from..end));
    failure.over(from..end, "a list goes in square brackets", help).filter(|_| is_bare_list)
}
