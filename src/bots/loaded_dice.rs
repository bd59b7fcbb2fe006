//! Dice given in advance, by a test or on the command line.

use std::collections::BTreeSet;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::{Program, ScriptedDice};
use crate::protocol::{Answer, Refusal, Roll};
use crate::text::wording::{closest, counted};

pub struct Script {
    queues: Vec<Queue>,
    /// The name of every roll so far, since rhai can use names that the program does not list.
    rolled: BTreeSet<String>,
}

/// The faces for one name, each with where it was given.
struct Queue {
    name: String,
    faces: Vec<(u32, Option<Span>)>,
    used: usize,
}

impl Script {
    /// Nothing, if no dice are given.
    pub fn new(given: &[ScriptedDice]) -> Option<Self> {
        let mut queues: Vec<Queue> = Vec::new();
        for dice in given {
            let faces = dice.faces.iter().map(|&face| (face, dice.span));
            match queues.iter_mut().find(|queue| queue.name == dice.name) {
                Some(queue) => queue.faces.extend(faces),
                None => {
                    queues.push(Queue { name: dice.name.clone(), faces: faces.collect(), used: 0 })
                }
            }
        }
        (!queues.is_empty()).then(|| Self { queues, rolled: BTreeSet::new() })
    }

    /// Appends the roll's faces if any are left for it, and says whether it did.
    pub fn roll(&mut self, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<bool> {
        if !self.rolled.contains(roll.name) {
            self.rolled.insert(roll.name.to_owned());
        }
        let waiting = |queue: &&mut Queue| queue.name == roll.name && !queue.left().is_empty();
        let Some(queue) = self.queues.iter_mut().find(waiting) else { return Ok(false) };
        let start = faces.len();
        queue.take(roll.dice.face_count(), roll, faces)?;
        queue.take(roll.dice.rerolls(&faces[start..]), roll, faces)?;
        Ok(true)
    }

    /// A name that no roll has. Of a game that was cut short, only a likely slip is certain.
    pub fn unknown_name(&self, program: &Program, cut_short: bool) -> Option<Diagnostic> {
        let known = || program.rolls.iter().chain(&self.rolled).map(String::as_str);
        let mut unknown = self.queues.iter().filter(|queue| known().all(|name| name != queue.name));
        unknown.find_map(|queue| {
            let mistake = queue.mistake(format!("no roll is called `{}`", queue.name));
            let help = match closest(&queue.name, known()) {
                guess @ Some(_) => return Some(mistake.guess(&queue.name, guess)),
                None if cut_short => return None,
                None if self.rolled.is_empty() => "this game rolled no dice".to_owned(),
                None => {
                    let names: Vec<&str> = self.rolled.iter().map(String::as_str).collect();
                    format!("the rolls in this game were: {}", names.join(", "))
                }
            };
            Some(mistake.help(help))
        })
    }

    pub fn unused_faces(&self) -> Option<Diagnostic> {
        let queue = self.queues.iter().find(|queue| !queue.left().is_empty())?;
        let (name, given) = (&queue.name, counted(queue.faces.len(), "face"));
        let message = match queue.used {
            0 => format!("`{name}` was given {given}, but was never rolled"),
            used => format!("`{name}` was given {given}, but its rolls took only {used}"),
        };
        let left: Vec<String> = queue.left().iter().map(|(face, _)| face.to_string()).collect();
        let help = format!("take out what is left over ({}), or play further", left.join(" "));
        Some(queue.mistake(message).help(help))
    }
}

impl Queue {
    fn left(&self) -> &[(u32, Option<Span>)] {
        &self.faces[self.used..]
    }

    fn take(&mut self, count: usize, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<()> {
        let (name, dice, sides) = (&self.name, roll.dice, roll.dice.face_sides());
        let Some(taken) = self.left().get(..count) else {
            let short = counted(count - self.left().len(), "more face");
            return Err(Refusal::WrongDice {
                message: format!("the faces given for `{name}` run out in a roll of {dice}"),
                help: format!("give {short}, or stop at the end of a whole roll"),
                span: self.faces.last().and_then(|&(_, span)| span),
            });
        };
        if let Some(&(face, span)) = taken.iter().find(|(face, _)| !(1..=sides).contains(face)) {
            return Err(Refusal::WrongDice {
                message: format!("`{name}` is a roll of {dice}, and a D{sides} cannot show {face}"),
                help: format!("give each die's own face, from 1 to {sides}, and not the total"),
                span,
            });
        }
        faces.extend(taken.iter().map(|&(face, _)| face));
        self.used += count;
        Ok(())
    }

    /// Points at the first face that is not used.
    fn mistake(&self, message: String) -> Diagnostic {
        match self.left().first().and_then(|&(_, span)| span) {
            Some(span) => Diagnostic::new(Code::ScriptedDice, span, message),
            None => Diagnostic::unlocated(Code::ScriptedDice, message),
        }
    }
}
