//! Trying a scenario's set-up, to find before game night what does not fit on the board.

use super::{Bot, Terms};
use crate::diagnostic::{Code, Diagnostic, Label, Span};
use crate::engine::{Agenda, Engine};
use crate::program::{FileKind, Moment, Period};

const SEEDS: u64 = 5;

/// The first fault in a few set-ups by the standard bots. Rulesets and armies are not tried.
pub fn try_setup(engine: &Engine) -> Option<Diagnostic> {
    let program = engine.program();
    if program.kind != FileKind::Scenario {
        return None;
    }
    let start = Moment { end: false, ..Moment::end_of(Period::Game, Span::default()) };
    let (seed, mut fault) = (1..=SEEDS).find_map(|seed| {
        let bots = vec![Bot::Standard; program.sides.len()];
        let terms = Terms { seed, bots, dice: Vec::new(), agenda: Agenda::Until(start) };
        Some((seed, terms.record(engine).fault?))
    })?;
    let is_bundled = |span: Span| program.sources.get(span.file).bundled;
    if fault.code == Code::NoRoom && fault.span().is_some_and(is_bundled) {
        "placed here, in the library".clone_into(&mut fault.labels[0].text);
        fault.labels.insert(0, Label { span: program.board_line, text: String::new() });
    }
    fault.message = format!("in a trial set-up with seed {seed}, {}", fault.message);
    Some(fault)
}
