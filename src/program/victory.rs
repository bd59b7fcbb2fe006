//! How long a game lasts, and who wins it.

use super::{Band, Expr, Formula, Local, Moment, PlayerId, RollId};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Turns {
    /// How many are certain. Absent for `turns unlimited`.
    pub count: Option<u32>,
    /// The D6 roll needed for each further turn.
    pub then_on: Vec<u32>,
    pub roll: RollId,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Victory {
    pub prose: Vec<Formula>,
    pub conditions: Vec<Condition>,
    /// What decides at the end, then its tie-breaks, each with whether the highest wins.
    /// The player is in the first slot.
    pub ranking: Vec<(Formula, bool)>,
    /// What each lead in the first of those is called.
    pub margins: Vec<Margin>,
}

/// A `wins`, `loses` or `game ends` line. The player is in the first slot.
#[derive(Clone, Debug)]
pub struct Condition {
    pub verdict: Verdict,
    /// The one player that it is about.
    pub only: Option<PlayerId>,
    /// Absent: after every phase, player turn and turn.
    pub moment: Option<Moment>,
    pub locals: Vec<Local>,
    pub when: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins,
    Loses,
    Ends,
}

#[derive(Clone, Debug)]
pub struct Margin {
    pub band: Band,
    /// Absent for a draw.
    pub title: Option<String>,
}
