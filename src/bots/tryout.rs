//! Trying a scenario, to find before game night what does not fit on the board.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Autoplay, Bot};
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Label, Span};
use crate::engine::{Agenda, Ending, Engine, Nobody, Orders, Played};
use crate::program::{FileKind, Moment, Period, limits};

/// More than a board has corners or edges, so that a spot which depends on one comes up twice.
const SEEDS: u64 = 5;

/// Every mistake in a file. For a scenario that can be played, they end with the first fault in a
/// few set-ups, or else the spots that are not safe.
pub fn try_out(compiled: &Compiled) -> Vec<Diagnostic> {
    let mut found = compiled.diagnostics.clone();
    if !compiled.has_errors() && compiled.program.kind == FileKind::Scenario {
        let engine = &Engine::new(Arc::new(compiled.program.clone()));
        found.extend(setup_fault(engine).map_or_else(|| unsafe_spots(engine), |it| vec![it]));
    }
    found
}

/// Games by the standard bots, which between them take about the steps that one may.
fn games(engine: &Engine, orders: Orders) -> impl Iterator<Item = (u64, Played<Autoplay, Nobody>)> {
    (1..=SEEDS).scan(limits::STEPS, move |steps, seed| {
        let (program, bots) = (engine.program(), vec![Bot::Standard; engine.program().sides.len()]);
        let autoplay = (*steps > 0).then(|| Autoplay::new(program, seed, &bots, &[]))?;
        let played = engine.play(&orders, autoplay, Nobody);
        *steps -= played.steps;
        Some((seed, played))
    })
}

fn setup_fault(engine: &Engine) -> Option<Diagnostic> {
    let program = engine.program();
    let start = Moment { end: false, ..Moment::end_of(Period::Game, Span::default()) };
    let orders = Orders { agenda: Agenda::Until(start), ..Orders::default() };
    let (seed, mut fault) =
        games(engine, orders).find_map(|(seed, played)| match played.ending {
            Ending::Fault(fault) => Some((seed, fault)),
            Ending::Finished(_) | Ending::Stopped | Ending::Unanswered => None,
        })?;
    let is_bundled = |span: Span| program.sources.get(span.file).bundled;
    if fault.code == Code::NoRoom && fault.span().is_some_and(is_bundled) {
        "placed here, in the library".clone_into(&mut fault.labels[0].text);
        fault.labels.insert(0, Label { span: program.board_line, text: String::new() });
    }
    fault.message = format!("in a trial set-up with seed {seed}, {}", fault.message);
    Some(fault)
}

/// A spot is fixed if it is the same in two games.
fn unsafe_spots(engine: &Engine) -> Vec<Diagnostic> {
    let is_own = |span: Span| !engine.program().sources.get(span.file).bundled;
    let (mut first_seen, mut told, mut warnings) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
    for (seed, played) in games(engine, Orders { exposures: true, ..Orders::default() }) {
        for it in played.exposures.into_iter().filter(|it| is_own(it.put)) {
            let spot = (it.put, it.spot.x as i64, it.spot.y as i64);
            if *first_seen.entry(spot).or_insert(seed) != seed && told.insert(it.put) {
                let message = format!(
                    "{} may already stand on this spot, and then there is no room for {}",
                    it.terrain, it.piece
                );
                let warning = Diagnostic::new(Code::UnsafeSpot, it.put, message).help(
                    "add `or nearest`, put it down before the terrain, or keep the terrain clear of the spot",
                );
                warnings.push(match is_own(it.placed) {
                    true => warning.also(it.placed, "this can go there"),
                    false => warning,
                });
            }
        }
    }
    warnings
}
