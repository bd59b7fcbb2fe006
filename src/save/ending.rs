//! How a game between bots came out, as its save has it.

use crate::protocol::Event;

/// Enough of a result to tell if the game is played differently one day.
#[derive(Clone, Debug)]
pub struct Ending {
    /// By its place among the sides.
    pub winner: Option<usize>,
    pub turns: u32,
    pub scores: Vec<f64>,
}

impl Ending {
    pub fn written(events: &[Event]) -> String {
        let result = events.iter().rev().find_map(|event| match event {
            Event::Result(outcome) => {
                let winner =
                    outcome.winner().map_or("nobody".to_owned(), |side| format!("side {}", side.0));
                Some(format!(
                    "{winner} wins in turn {} with scores {:?}",
                    outcome.turns, outcome.scores
                ))
            }
            _ => None,
        });
        result.unwrap_or_else(|| "no result".to_owned())
    }

    /// Nothing, if the game was stopped before its end.
    pub fn read(written: &str) -> Option<Ending> {
        let (winner, rest) = written.split_once(" wins in turn ")?;
        let (turns, scores) = rest.split_once(" with scores ")?;
        Some(Ending {
            winner: winner.strip_prefix("side ").and_then(|side| side.parse().ok()),
            turns: turns.parse().ok()?,
            scores: serde_json::from_str(scores).ok()?,
        })
    }

    /// Scores are the same if they are to twelve digits, since versions round differently past that.
    pub fn agree(then: &str, now: &str) -> bool {
        let Some((then, now)) = Self::read(then).zip(Self::read(now)) else { return then == now };
        let is_same = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-12 * a.abs().max(1.0);
        (then.winner, then.turns, then.scores.len()) == (now.winner, now.turns, now.scores.len())
            && then.scores.iter().zip(&now.scores).all(is_same)
    }
}
