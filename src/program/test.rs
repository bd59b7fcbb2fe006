//! `test` blocks.

use super::{Local, Moment, Period, PlayerId, Statement};
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub struct Test {
    pub title: String,
    pub seed: u64,
    /// Whether it sets options, the board or the armies, and so needs a program compiled for it.
    pub has_settings: bool,
    pub bots: Vec<(PlayerId, String)>,
    pub dice: Vec<ScriptedDice>,
    pub skips_setup: bool,
    pub stages: Vec<Stage>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct ScriptedDice {
    pub name: String,
    pub faces: Vec<u32>,
    /// Absent when they come from the command line.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum Stage {
    Do { locals: Vec<Local>, statement: Box<Statement> },
    Play(Moment),
    Snapshot(SnapshotPart),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotPart {
    Whole,
    Setup,
    Result,
}

impl Test {
    /// A test that does nothing yet.
    pub fn new(title: &str, span: Span) -> Self {
        Self {
            title: title.to_owned(),
            seed: 1,
            has_settings: false,
            bots: Vec::new(),
            dice: Vec::new(),
            skips_setup: false,
            stages: Vec::new(),
            span,
        }
    }

    /// Takes a snapshot. A test with no `play` and no statements plays as far as the part needs.
    pub fn snapshot(&mut self, part: SnapshotPart, self_playing: bool, span: Span) {
        let period = if part == SnapshotPart::Setup { Period::Setup } else { Period::Game };
        let reached = self.stages.iter().any(|stage| {
            matches!(stage, Stage::Play(moment) if [period, Period::Game].contains(&moment.period))
        });
        if self_playing && !reached {
            self.stages.push(Stage::Play(Moment::end_of(period, span)));
        }
        self.stages.push(Stage::Snapshot(part));
    }
}
