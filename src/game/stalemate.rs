//! Telling a game in which nothing more happens from one that is only too long.
//!
//! The question arises only when unlimited turns reach a limit, so a rule that waits for a late
//! turn or a rare roll has had every chance.

use std::collections::BTreeSet;

use super::Game;
use crate::program::{Owner, PlayerId, limits};

/// So many turns in a row without a change are no accident.
const QUIET_TURNS: u32 = 20;

#[derive(Default)]
pub struct Lull {
    /// The last turn in which a piece was made, hurt, removed or given away, or a score changed.
    since: u32,
    fortunes: u64,
    /// The values that the counters have had since then. One that keeps growing leads somewhere.
    counts: BTreeSet<u64>,
    last_repeat: u32,
    steps_left: i64,
}

fn digest(words: impl Iterator<Item = u64>) -> u64 {
    words
        .fold(0, |digest, word| (digest.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

impl Game {
    /// Between turns: if play can go no further and nothing is happening, when something last did.
    pub fn stalemate(&mut self) -> Option<u32> {
        let (fortunes, counts) = (self.fortunes(), self.counts());
        let lull = &mut self.lull;
        let last_turn_took =
            std::mem::replace(&mut lull.steps_left, self.steps_left) - self.steps_left;
        if fortunes != lull.fortunes {
            (lull.since, lull.fortunes) = (self.turn, fortunes);
            lull.counts.clear();
        }
        if !lull.counts.insert(counts) {
            lull.last_repeat = self.turn;
        }
        let is_spent =
            self.turn >= limits::TURNS || self.steps_left < 3 * last_turn_took + limits::STEPS / 50;
        let is_quiet =
            self.turn - lull.since >= QUIET_TURNS && self.turn - lull.last_repeat < QUIET_TURNS;
        (is_spent && is_quiet).then_some(lull.since)
    }

    fn fortunes(&self) -> u64 {
        let pieces = self.pieces.iter().flat_map(|piece| {
            let owner = piece.owner.map_or(0, |owner| u64::from(owner.0) + 1);
            [1 + piece.state as u64, piece.models.into(), piece.damage.to_bits(), owner]
        });
        let score = |side| self.ledger.score(PlayerId::new(side), None).to_bits();
        digest(pieces.chain((0..self.sides.len()).map(score)))
    }

    fn counts(&self) -> u64 {
        let layout = &self.code.layout;
        let variables = self.program().variables.iter().zip(&layout.offsets);
        let cells = variables.filter(|(it, _)| it.ty.is_amount()).flat_map(|(it, &offset)| {
            let (cells, row) = match it.owner {
                Owner::Game => (&self.variables[..layout.game_row], layout.game_row),
                Owner::Player => (&self.variables[layout.game_row..], layout.side_row),
                Owner::Piece(_) => (&self.piece_variables[..], layout.piece_row),
            };
            cells.iter().skip(offset).step_by(row)
        });
        digest(cells.map(|cell| cell.0))
    }
}
