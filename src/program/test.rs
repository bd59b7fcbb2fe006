//! `test` blocks.

use super::{Local, Moment, PlayerId, Statement};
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
    Do { locals: Vec<Local>, statement: Statement },
    Play(Moment),
    Snapshot(SnapshotPart),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotPart {
    Whole,
    Setup,
    Result,
}
