//! What passes between the engine and players at a real table.

use super::PieceId;
use crate::dice::Dice;
use crate::program::{PlayerId, RuleId};

/// How `alternate` asks for a pick. Any will do, so Enter takes the first.
pub const WHICH_IS_NEXT: &str = "Which is next?";

/// A question for people, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub text: String,
    /// Who answers, if it is for one player.
    pub player: Option<PlayerId>,
    pub form: Form,
    pub secret: bool,
    /// What tells it from others of its form, whatever its wording: a line of a file, and pieces.
    pub subject: String,
}

/// What sort of answer a [`Query`] takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// None: the players only say when they are ready.
    Next,
    Roll {
        name: String,
        dice: Dice,
        needing: Option<f64>,
    },
    /// With each roller's bonus. The answer is the winner's place among them.
    RollOff {
        name: String,
        rollers: Vec<(PlayerId, f64)>,
    },
    Choice(Menu),
    Number,
    Length,
    Truth,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    pub options: Vec<String>,
    pub least: usize,
    pub most: usize,
    /// The budget, and each option's cost.
    pub budget: Option<(f64, Vec<f64>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The places of the options taken.
    Chosen(Vec<usize>),
    /// A number, a length in micrometres, or a truth as 1 or 0.
    Amount(f64),
}

/// What players may say at any question. The engine asks for whatever else it needs to know,
/// carries it out, and puts the question again.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Destroyed,
    Withdrawn,
    /// The action of this name, in lower case.
    Act(String),
    Correct {
        player: PlayerId,
        amount: f64,
        reason: String,
        objective: Option<RuleId>,
    },
    Time,
    Concede,
    /// A victory condition has come true.
    Declare,
}

/// What the referee tells the players.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Prose(String),
    /// Something to do with the miniatures.
    Instruction(String),
    /// A piece is `on_board` from here on, wherever the players have put it.
    Arrived(PieceId),
    /// A rule bears on what is happening. Its prose may be empty.
    Rule {
        rule: RuleId,
        prose: String,
    },
    /// The action of this name may be taken.
    Action(String),
    /// Something that the players must watch for themselves.
    Reminder(String),
    /// What a command has settled.
    Ruling(String),
    /// A question had only this one answer, and so was not asked.
    OnlyOption(String),
    /// Why a command cannot be carried out.
    Refused(String),
}

impl Query {
    /// An open question, for whoever knows.
    pub fn open(text: impl Into<String>, form: Form) -> Self {
        Self { text: text.into(), player: None, form, secret: false, subject: String::new() }
    }
}

impl Menu {
    /// A choice of exactly one.
    pub fn one(options: Vec<String>) -> Self {
        Self { options, least: 1, most: 1, budget: None }
    }
}
