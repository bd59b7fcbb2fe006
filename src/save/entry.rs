//! One answer in a save.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Sources;
use crate::dice::Dice;
use crate::program::number;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The question in a form that never changes, to be compared with what the game asks.
    pub asked: String,
    /// The question as people saw it. It is only for whoever reads the file.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub question: String,
    pub answer: Said,
    /// Whether it came of the same typed line as the entry before, and is undone with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows: bool,
}

/// Lengths are in micrometres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Said {
    Next,
    /// Faces that the program rolled.
    Rolled(Vec<u32>),
    /// Faces that a player typed.
    Faces(Vec<u32>),
    /// A roll's total, or its successes.
    Total(i64),
    /// The places of the options taken, from 0.
    Chosen(Vec<usize>),
    /// A number, a length, or a truth as 1 or 0.
    Amount(f64),

    Centres(Vec<[f64; 2]>),
    /// The piece that would not fit even an empty area.
    TooBig(usize),
    /// The piece that others leave no room for.
    Blocked(usize),
    TooClose,
    Toward([f64; 2]),
    /// How a game between bots came out.
    Ended(String),

    Destroyed,
    Withdrawn,
    Action(String),
    Correction {
        player: String,
        amount: f64,
        reason: String,
        /// The title of the objective that it is booked to.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        objective: Option<String>,
    },
    Time,
    Concede,
    Declare,
    Undo,
}

impl Entry {
    pub fn new(asked: String, answer: Said) -> Self {
        Self { asked, question: String::new(), answer, follows: false }
    }

    /// A question may be known by its file and line. This gives the file its shortened name.
    pub fn shorten(&mut self, sources: &Sources) {
        for (text, before, after) in [(&mut self.asked, " ", ":"), (&mut self.question, " of ", "")]
        {
            let framed = |name: &str| format!("{before}{name}{after}");
            let named = sources.iter().filter(|file| text.contains(&framed(&file.path)));
            if let Some(file) = named.max_by_key(|file| file.path.len()) {
                *text = text.replace(&framed(&file.path), &framed(&file.name));
            }
        }
    }
}

/// Whether these dice can show these faces: a first throw, then its rerolls.
pub fn fits_dice(dice: Dice, faces: &[u32]) -> bool {
    let first = dice.face_count();
    faces.len() >= first
        && faces.iter().all(|face| (1..=dice.face_sides()).contains(face))
        && faces.len() == first + dice.rerolls(&faces[..first])
}

/// Whether these options can be taken together: so many of so many, within any budget.
pub fn fits_menu(
    chosen: &[usize],
    options: usize,
    (least, most): (usize, usize),
    budget: Option<(f64, &[f64])>,
) -> bool {
    let is_new =
        |(at, option): (usize, &usize)| *option < options && !chosen[..at].contains(option);
    let cost = |costs: &[f64]| number::sum(chosen.iter().map(|&option| costs[option]));
    (least..=most).contains(&chosen.len())
        && chosen.iter().enumerate().all(is_new)
        && budget
            .is_none_or(|(budget, costs)| chosen.is_empty() || !number::less(budget, cost(costs)))
}

impl Said {
    /// Whether it breaks into a question, and does not answer it.
    pub fn is_command(&self) -> bool {
        use Said::{Action, Concede, Correction, Declare, Destroyed, Time, Withdrawn};
        matches!(
            self,
            Destroyed | Withdrawn | Action(_) | Correction { .. } | Time | Concede | Declare
        )
    }
}
