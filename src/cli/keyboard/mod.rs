//! Lines from the players: edited and completed on a terminal, and plain from anything else.

pub mod signals;
mod terminal;

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::completion::Completer;
use rustyline::{Context, Helper};

use terminal::Terminal;

/// Far longer than any answer.
const LONGEST_LINE: u64 = 10_000;

pub struct Keyboard(Option<Terminal>);

/// Whole lines that could be typed.
struct Lines(Vec<String>);

impl Keyboard {
    pub fn new(wants_editing: bool) -> Self {
        let is_terminal = wants_editing && io::stdin().is_terminal() && io::stdout().is_terminal();
        Self(is_terminal.then(Terminal::new).flatten())
    }

    /// Whether a person sees the prompt, and what they type after it.
    pub fn is_terminal(&self) -> bool {
        self.0.is_some()
    }

    /// Nothing at the end of input, at Ctrl-C or at a signal. A secret stays out of the history.
    pub fn line(
        &mut self,
        completions: impl FnOnce() -> Vec<String>,
        secret: bool,
    ) -> Option<String> {
        let Some(terminal) = &mut self.0 else {
            let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
            let read = (&mut stdin).take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
            if read as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                stdin.skip_until(b'\n').ok()?;
            }
            return (read > 0).then(|| {
                String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()
            });
        };
        terminal.line(Lines(completions()), secret)
    }
}

impl Completer for Lines {
    type Candidate = String;

    /// A command is completed before what follows it is offered.
    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].to_lowercase();
        let begun: Vec<&String> =
            self.0.iter().filter(|line| line.to_lowercase().starts_with(&typed)).collect();
        let extends = |line: &str, other: &str| {
            line.strip_prefix(other).is_some_and(|rest| rest.starts_with(' '))
        };
        let shortest = begun.iter().filter(|line| {
            !begun.iter().any(|other| other.len() > typed.len() && extends(line, other))
        });
        Ok((0, shortest.map(|line| crate::text::terminal::harmless(line).into_owned()).collect()))
    }
}

impl rustyline::hint::Hinter for Lines {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Lines {}
impl rustyline::validate::Validator for Lines {}
impl Helper for Lines {}
