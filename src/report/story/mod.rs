//! A game's events sorted into passages, and boiled down to what is worth telling.

mod rolls;

use std::collections::BTreeSet;

use super::Detail;
use super::battlefield::Battlefield;
use super::losses::Losses;
use super::names::Names;
use crate::diagnostic::wording::joined;
use crate::geometry::Layer;
use crate::program::{PhaseId, PlayerId, RoutineSort, RuleId};
use crate::protocol::{Event, PieceId};

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    /// Before the first step.
    Opening,
    Step(usize),
    Turn(u32),
    PlayerTurn(PlayerId),
    Phase(PhaseId, Option<PlayerId>),
    /// What was scored in a player turn or a turn.
    Scores,
    TurnOver,
    GameOver,
}

pub struct Passage {
    pub heading: Heading,
    pub lines: Vec<String>,
    /// How many of the game's events have happened by its end.
    pub end: usize,
}

pub fn passages(names: &Names, events: &[Event], detail: Detail) -> Vec<Passage> {
    let mut story = Story {
        names,
        field: Battlefield::after(names.program, &[]),
        told: Vec::new(),
        passage: Passage { heading: Heading::Opening, lines: Vec::new(), end: 0 },
        gathered: Gathered::default(),
        scores: Vec::new(),
    };
    for (index, event) in events.iter().enumerate() {
        match (heading(event), event) {
            (Some(heading), _) => story.begin(heading),
            // Every player is given an edge before anyone has chosen one.
            (_, Event::Edge { .. }) if story.passage.heading == Heading::Opening => {}
            _ if detail == Detail::Everything => story.passage.lines.extend(names.sentence(event)),
            _ => story.sift(event, &events[..index], &events[index + 1..]),
        }
        story.field.apply(event);
        story.passage.end = index + 1;
    }
    story.begin(Heading::GameOver);
    story.told
}

fn heading(event: &Event) -> Option<Heading> {
    Some(match *event {
        Event::Step(step) => Heading::Step(step),
        Event::Turn(turn) => Heading::Turn(turn),
        Event::PlayerTurn(player) => Heading::PlayerTurn(player),
        Event::Phase { phase, player } => Heading::Phase(phase, player),
        Event::TurnOver(_) => Heading::TurnOver,
        Event::GameOver => Heading::GameOver,
        _ => return None,
    })
}

struct Story<'a> {
    names: &'a Names<'a>,
    /// As it was before the event in hand.
    field: Battlefield<'a>,
    told: Vec<Passage>,
    passage: Passage,
    gathered: Gathered,
    /// Kept for the end of the player turn.
    scores: Vec<(PlayerId, Option<RuleId>, f64)>,
}

/// What waits to be told together, within one passage.
#[derive(Default)]
struct Gathered {
    losses: Losses,
    /// Each verb with its player, and the pieces that it was done to.
    lists: Vec<(&'static str, Option<PlayerId>, Vec<PieceId>)>,
    moved: BTreeSet<PieceId>,
    /// Lines about rules, each of which is told once.
    rules: BTreeSet<String>,
    /// The rule that the next line is about.
    cause: Option<String>,
    /// Whether the last line is the scenario's own words.
    said: bool,
}

impl Story<'_> {
    fn begin(&mut self, heading: Heading) {
        self.flush();
        let moved = Vec::from_iter(std::mem::take(&mut self.gathered).moved);
        let end = self.passage.end;
        let next = Passage { heading, lines: Vec::new(), end };
        let mut done = std::mem::replace(&mut self.passage, next);
        if done.lines.is_empty() && !moved.is_empty() {
            done.lines.push(format!("{} moved.", self.names.few(&moved)));
        }
        self.told.push(done);
        if !matches!(heading, Heading::Phase(..)) && !self.scores.is_empty() {
            let scores = self.scores.drain(..).filter(|&(.., amount)| amount != 0.0);
            let events = scores.map(|(player, rule, amount)| Event::Score { player, rule, amount });
            let lines = events.filter_map(|event| self.names.sentence(&event)).collect();
            self.told.push(Passage { heading: Heading::Scores, lines, end });
        }
    }

    fn sift(&mut self, event: &Event, before: &[Event], after: &[Event]) {
        let setting_up = self.field.turn == 0;
        match *event {
            Event::Roll { .. } => self.roll(event, before, after),
            Event::RollOff { ref name, winner } => self.roll_off(name, winner, before),
            Event::Row { .. } => self.row(event, before),
            Event::Choice { ref question, ref chosen, secret, revealed, .. } => {
                // What becomes of a chosen piece or edge is told instead, and so is a player
                // unless the question says what they were chosen for.
                let is_player = |option: &String| self.names.program.player_named(option).is_some();
                let told = |option: &String| {
                    self.names.is_known(option) && !(question.is_some() && is_player(option))
                };
                let shown =
                    chosen.iter().all(told) || matches!(after.first(), Some(Event::Edge { .. }));
                let for_a_rule = self.gathered.cause.is_some();
                if secret || revealed || for_a_rule || (!shown && !self.in_phase()) {
                    self.tell(event);
                }
            }
            Event::Place { piece, ref shape } => self.place(piece, shape, before),
            Event::Move { piece, distance, .. } if distance > 0.0 => {
                self.gathered.moved.insert(piece);
            }
            Event::Act { routine, .. } => {
                if matches!(self.names.program.routines[routine].sort, RoutineSort::Action(_)) {
                    self.tell(event);
                }
            }
            Event::Forbidden { rule, .. } if self.names.is_own_rule(rule) => {
                self.tell_once(self.names.sentence(event));
            }
            Event::Fired(rule) if self.names.is_own_rule(rule) => self.fired(rule, before, after),
            Event::Attach { piece, host } => self.attach(event, piece, host),
            Event::Reserve(piece) => self.list("held in reserve", piece),
            Event::Wound { piece, amount, models, culprit } => {
                self.gathered.losses.wound(self.field.piece(piece), amount, models, culprit);
            }
            Event::Destroy { piece, culprit, .. } => self.destroy(piece, culprit),
            Event::Score { player, rule, amount } if self.passage.heading != Heading::GameOver => {
                match self.scores.iter_mut().find(|(who, why, _)| (*who, *why) == (player, rule)) {
                    Some((.., sum)) => *sum += amount,
                    None => self.scores.push((player, rule, amount)),
                }
            }
            Event::Engage(..) if setting_up && !matches!(after.first(), Some(Event::Say(_))) => {
                self.tell(event);
            }
            Event::Say(_) => {
                self.tell(event);
                self.gathered.said = true;
            }
            Event::Edge { .. } | Event::Withdraw(_) | Event::Restore(_) | Event::Out(_) => {
                self.tell(event)
            }
            _ => {}
        }
    }

    fn in_phase(&self) -> bool {
        matches!(self.passage.heading, Heading::Phase(..))
    }

    /// After "The knights ran down the archers", a word is enough.
    fn destroy(&mut self, piece: PieceId, culprit: Option<PieceId>) {
        let (name, losses) = (self.names.piece(piece), &mut self.gathered.losses);
        let said =
            self.passage.lines.last_mut().filter(|_| self.gathered.said && !losses.has(piece));
        match said.filter(|line| line.ends_with(&format!(" {name}."))) {
            Some(line) => line.insert_str(line.len() - 1, " (destroyed)"),
            None => losses.destroy(self.field.piece(piece), culprit),
        }
    }

    fn attach(&mut self, event: &Event, piece: PieceId, host: PieceId) {
        if self.field.piece(piece).blueprint.layer == Layer::Unit {
            self.tell(event);
        } else {
            self.say(format!("{} picked up {}.", self.names.piece(host), self.names.piece(piece)));
        }
    }

    fn fired(&mut self, rule: RuleId, before: &[Event], after: &[Event]) {
        let Some(title) = self.names.rule(rule) else { return };
        match (before.last(), after.first()) {
            (Some(Event::Act { pieces, .. }), _) if !pieces.is_empty() => {
                self.tell_once(Some(format!("{title}: {}.", self.names.pieces(pieces))));
            }
            (_, Some(Event::Roll { .. } | Event::Choice { .. } | Event::Say(_))) => {
                self.flush();
                self.gathered.cause = Some(title);
            }
            // It stood in for something that another rule called for, and then did nothing.
            (Some(Event::Fired(_)), Some(next)) if heading(next).is_some() => {}
            _ => self.tell_once(Some(format!("{title} applied."))),
        }
    }

    fn list(&mut self, verb: &'static str, piece: PieceId) {
        let (owner, lists) = (self.field.piece(piece).owner(), &mut self.gathered.lists);
        match lists.iter_mut().find(|(done, by, _)| (*done, *by) == (verb, owner)) {
            Some((.., pieces)) => pieces.push(piece),
            None => lists.push((verb, owner, vec![piece])),
        }
    }

    fn tell(&mut self, event: &Event) {
        if let Some(sentence) = self.names.sentence(event) {
            self.say(sentence);
        }
    }

    fn tell_once(&mut self, line: Option<String>) {
        if let Some(line) = line.filter(|line| self.gathered.rules.insert(line.clone())) {
            self.say(line);
        }
    }

    fn say(&mut self, line: String) {
        self.flush();
        self.gathered.said = false;
        self.passage.lines.push(match self.gathered.cause.take() {
            Some(rule) => format!("{rule}: {line}"),
            None => line,
        });
    }

    fn flush(&mut self) {
        let names = self.names;
        for (verb, owner, pieces) in self.gathered.lists.drain(..) {
            let pieces = joined(pieces.iter().map(|&piece| names.piece_of(owner, piece)), "and");
            self.passage.lines.push(match owner {
                Some(owner) => format!("{} {verb} {pieces}.", names.player(owner)),
                None => format!("{pieces} {verb}."),
            });
        }
        self.passage.lines.extend(self.gathered.losses.take(names));
    }
}
