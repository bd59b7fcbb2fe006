//! Changing an earlier answer, and keeping those given since.

use serde::Serialize;

use super::asking::as_typed;
use super::prompt::Prompt;
use super::sitting::{Item, Sitting};
use super::{Referee, Response};
use crate::protocol::{Form, Query};
use crate::save::{Entry, Said};
use crate::text::wording::counted;

/// An answer that can be changed, by `amend` and its number.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs)]
pub struct Given {
    pub number: usize,
    pub turn: u32,
    pub question: String,
    pub answer: String,
}

/// An answer that was given after one that has been changed, and waits for its question.
pub(super) struct Later {
    turn: u32,
    query: Query,
    entry: Entry,
}

impl Later {
    fn answers(&self, turn: u32, Prompt { query, .. }: &Prompt) -> bool {
        (self.turn, &self.query.text, &self.query.subject) == (turn, &query.text, &query.subject)
    }

    /// An option goes by its name, since it may now have another place in the menu.
    fn said_to(&self, query: &Query) -> Option<Said> {
        let (Said::Chosen(chosen), Form::Choice(then), Form::Choice(now)) =
            (&self.entry.answer, &self.query.form, &query.form)
        else {
            return Some(self.entry.answer.clone());
        };
        let place = |&at: &usize| match then.options == now.options {
            true => Some(at),
            false => now.options.iter().position(|option| *option == then.options[at]),
        };
        chosen.iter().map(place).collect::<Option<_>>().map(Said::Chosen)
    }
}

impl Referee {
    /// Each thing that was typed, with the place of its entry.
    fn exchanges(&self) -> impl Iterator<Item = (usize, Later)> {
        let Sitting { items, asked, entries, .. } = &self.sitting;
        let query =
            |item: &Item| if let Item::Exchange(it, _) = item { Some(it.clone()) } else { None };
        let later = |(query, &(at, turn)): (Query, &(usize, u32))| {
            (at, Later { turn, query, entry: entries[at].clone() })
        };
        items.iter().filter_map(query).zip(asked).map(later)
    }

    fn amendable(&self) -> impl Iterator<Item = (usize, Later)> {
        self.exchanges().filter(|(_, Later { query, entry, .. })| {
            !(query.secret
                || entry.follows
                || entry.answer.is_command()
                || entry.answer == Said::Next)
        })
    }

    /// All that `amend` by itself tells.
    pub fn given(&self) -> Vec<Given> {
        let given = |((_, Later { turn, query, entry }), number)| {
            let answer = as_typed(self.program(), &query, &entry.answer);
            Given { number, turn, question: query.text, answer }
        };
        self.amendable().zip(1..).map(given).collect()
    }

    pub(super) fn amend(&mut self, rest: &str) -> Response {
        let (number, typed) = rest.split_once(' ').unwrap_or((rest, ""));
        let number = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let found = number.and_then(|number| self.amendable().nth(number));
        let Some((at, old)) = found.filter(|_| !typed.is_empty()) else {
            return match (rest, self.given()) {
                (_, given) if given.is_empty() => {
                    Response::Refused("There is no answer to change.".into())
                }
                ("", given) => Response::Answers(given),
                _ => Response::Refused(
                    "Give its number and the new answer, as in `amend 1 14`.".into(),
                ),
            };
        };
        let mut later: Vec<Later> =
            self.exchanges().filter(|it| it.0 > at).map(|it| it.1).collect();
        let lines = self.sitting.entries[at..].iter().filter(|entry| !entry.follows).count();
        let before = Sitting::of(&self.engine, self.seed, self.sitting.entries[..at].to_vec());
        let (position, unsaved) = (before.items.len(), self.unsaved.len());
        let now = std::mem::replace(&mut self.sitting, before);
        self.unsaved.extend((0..lines).map(|_| Entry::new(String::new(), Said::Undo)));
        if let Err(why) = self.take_answer(typed.trim()) {
            self.sitting = now;
            self.unsaved.truncate(unsaved);
            return Response::Refused(why);
        }
        later.append(&mut self.later);
        self.later = later;
        let new = as_typed(self.program(), &old.query, &self.sitting.entries[at].answer);
        let remark = self.catch_up().map(|remark| format!(" {remark}")).unwrap_or_default();
        Response::Amended { text: format!("Changed: {} {new}.{remark}", old.query.text), position }
    }

    /// Gives each waiting answer whose question has come round again, and says what is left over.
    pub(super) fn catch_up(&mut self) -> Option<String> {
        let mut lost = Vec::new();
        while let Some(prompt) = self.sitting.prompt.clone() {
            let turn = self.sitting.turn;
            let Some(next) = self.later.iter().position(|it| it.answers(turn, &prompt)) else {
                break;
            };
            // A report stands, even if the question that it broke into is no longer asked.
            let next = self.later[..next]
                .iter()
                .position(|it| it.entry.answer.is_command())
                .unwrap_or(next);
            let given = self.later.drain(..=next).next_back()?;
            let said = given.said_to(&prompt.query);
            if said.is_none_or(|said| self.accept(said, given.entry.follows).is_err()) {
                lost.push(given);
            }
        }
        let turn = self.sitting.prompt.as_ref().map_or(u32::MAX, |_| self.sitting.turn);
        lost.extend(self.later.extract_if(.., |it| it.turn < turn));
        let reports = lost.iter().filter(|it| it.entry.answer.is_command()).count();
        let lost = (reports > 0)
            .then(|| format!("That leaves no place for {}.", counted(reports, "later report")));
        let waiting = (!self.later.is_empty())
            .then(|| "This question is new. Answer it before you stop, and the later answers will follow.".to_owned());
        lost.into_iter().chain(waiting).reduce(|one, other| format!("{one} {other}"))
    }
}
