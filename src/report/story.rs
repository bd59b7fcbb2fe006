//! A game's events sorted into passages, and boiled down to what is worth telling.

use std::collections::BTreeSet;

use super::Detail;
use super::battlefield::Battlefield;
use super::log::total;
use super::losses::Losses;
use super::names::{Names, position};
use crate::diagnostic::wording::{counted, joined, spoken};
use crate::geometry::{Layer, Shape};
use crate::program::{PhaseId, PlayerId, RoutineSort, RuleId, State};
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
}

pub fn passages(names: &Names, events: &[Event], detail: Detail) -> Vec<Passage> {
    let mut story = Story {
        names,
        field: Battlefield::after(names.program, &[]),
        told: Vec::new(),
        passage: Passage { heading: Heading::Opening, lines: Vec::new() },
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
}

impl Story<'_> {
    fn begin(&mut self, heading: Heading) {
        self.flush();
        let moved = std::mem::take(&mut self.gathered).moved.len();
        let mut done = std::mem::replace(&mut self.passage, Passage { heading, lines: Vec::new() });
        if done.lines.is_empty() && moved > 0 {
            done.lines.push(format!("{} moved.", counted(moved, "unit")));
        }
        self.told.push(done);
        if !matches!(heading, Heading::Phase(..)) && !self.scores.is_empty() {
            let scores = self.scores.drain(..).filter(|&(.., amount)| amount != 0.0);
            let events = scores.map(|(player, rule, amount)| Event::Score { player, rule, amount });
            let lines = events.filter_map(|event| self.names.sentence(&event)).collect();
            self.told.push(Passage { heading: Heading::Scores, lines });
        }
    }

    fn sift(&mut self, event: &Event, before: &[Event], after: &[Event]) {
        let setting_up = self.field.turn == 0;
        match *event {
            Event::Roll { .. } => self.roll(event, before, after),
            Event::RollOff { ref name, winner } => self.roll_off(name, winner, before),
            Event::Row { .. } => self.row(event, before),
            Event::Choice { ref chosen, secret, revealed, .. } => {
                // What becomes of a chosen piece or edge is told instead.
                let shown = chosen.iter().all(|option| self.is_piece(option))
                    || matches!(after.first(), Some(Event::Edge { .. }));
                if secret || revealed || (!shown && !self.in_phase()) {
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
            // "The knights ran down the archers" has said it already.
            Event::Destroy { piece, .. } | Event::Withdraw(piece)
                if self.just_said(piece, before) => {}
            Event::Destroy { piece, culprit, .. } => {
                self.gathered.losses.destroy(self.field.piece(piece), culprit);
            }
            Event::Score { player, rule, amount } if self.passage.heading != Heading::GameOver => {
                match self.scores.iter_mut().find(|(who, why, _)| (*who, *why) == (player, rule)) {
                    Some((.., sum)) => *sum += amount,
                    None => self.scores.push((player, rule, amount)),
                }
            }
            Event::Engage(..) if setting_up && !matches!(after.first(), Some(Event::Say(_))) => {
                self.tell(event);
            }
            Event::Edge { .. }
            | Event::Withdraw(_)
            | Event::Restore(_)
            | Event::Say(_)
            | Event::Out(_) => self.tell(event),
            _ => {}
        }
    }

    fn in_phase(&self) -> bool {
        matches!(self.passage.heading, Heading::Phase(..))
    }

    fn is_piece(&self, option: &str) -> bool {
        self.field.pieces().iter().any(|piece| self.names.piece(piece.id) == option)
    }

    fn just_said(&self, piece: PieceId, before: &[Event]) -> bool {
        let is_effect = |event: &&Event| !matches!(event, Event::Act { .. } | Event::Fired(_));
        let last = before.iter().rev().find(is_effect);
        matches!(last, Some(Event::Say(text)) if text.contains(self.names.piece(piece)))
    }

    /// A phase's dice are too many to tell, but for those that a scenario's own rule begins with.
    fn roll(&mut self, event: &Event, before: &[Event], after: &[Event]) {
        let Event::Roll { name, .. } = event else { return };
        let own =
            matches!(before.last(), Some(&Event::Fired(rule)) if self.names.is_own_rule(rule));
        if self.in_phase() && !own {
            return;
        }
        let told_later = match after.iter().find(|event| !is_preparation(event)) {
            Some(Event::RollOff { name: contest, .. }) => contest == name,
            Some(Event::Row { .. }) => matches!(after.first(), Some(Event::Row { .. })),
            Some(Event::Place { .. }) => self.field.turn == 0,
            _ => false,
        };
        if !told_later {
            self.tell(event);
        }
    }

    fn roll_off(&mut self, name: &str, winner: PlayerId, before: &[Event]) {
        let rolls = before.iter().rev().map_while(|event| match event {
            Event::Roll { name: rolled, player: Some(player), total, .. } if rolled == name => {
                Some((*player, *total))
            }
            _ => None,
        });
        // Only the last round of dice is told, the others having been ties.
        let mut rollers = BTreeSet::new();
        let round = rolls.take_while(|&(player, _)| rollers.insert(player));
        let (own, others): (Vec<_>, Vec<_>) = round.partition(|&(player, _)| player == winner);
        let own = own.first().map_or(0, |&(_, rolled)| rolled);
        let best = others.iter().map(|&(_, rolled)| rolled).max().unwrap_or(0);
        let (winner, bonus) =
            (self.names.player(winner), if own > best { "" } else { " and a bonus" });
        self.say(format!("{winner} won the roll-off with a {own}{bonus} against a {best}."));
    }

    fn row(&mut self, event: &Event, before: &[Event]) {
        let Event::Row { table, value, .. } = event else { return };
        let Some(Event::Roll { dice, total: rolled, .. }) = before.last() else { return };
        if self.names.program.routines[*table].sort == RoutineSort::DiceTable {
            let result = value.as_ref().map(|value| format!(": {value}")).unwrap_or_default();
            let (rolled, table) = (total(dice, *rolled), self.names.routine(*table));
            self.say(format!("Rolled {rolled} on the {table} table{result}."));
        }
    }

    fn place(&mut self, id: PieceId, shape: &Shape, before: &[Event]) {
        let piece = self.field.piece(id);
        let preparation = before.iter().rev().take_while(|event| is_preparation(event));
        let rolls = preparation.filter_map(|event| match event {
            Event::Roll { name, dice, total: rolled, .. } => {
                Some(format!("{} {}", spoken(name), total(dice, *rolled)))
            }
            _ => None,
        });
        let mut rolls: Vec<String> = rolls.collect();
        rolls.reverse();
        if self.field.turn == 0 && !rolls.is_empty() {
            let whose = piece.owner().map(|owner| format!("{}'s ", self.names.player(owner)));
            let (name, at) = (self.names.piece_of(piece.owner(), id), position(shape.centre()));
            let (whose, rolls) = (whose.unwrap_or_default(), rolls.join(", "));
            self.say(format!("{whose}{name}: rolled {rolls}; stands at {at}."));
        } else if self.field.turn == 0 {
            self.list("placed", id);
        } else if piece.state != State::OnBoard {
            self.list("brought on", id);
        }
    }

    fn attach(&mut self, event: &Event, piece: PieceId, host: PieceId) {
        if self.field.piece(piece).blueprint.layer == Layer::Unit {
            self.tell(event);
        } else {
            self.say(format!("{} picked up {}.", self.names.piece(host), self.names.piece(piece)));
        }
    }

    /// A rule that only takes the place of a call, and then does nothing, is passed over.
    fn fired(&mut self, rule: RuleId, before: &[Event], after: &[Event]) {
        let Some(title) = self.names.rule(rule) else { return };
        let idle = after.first().is_some_and(|next| heading(next).is_some());
        self.tell_once(match before.last() {
            Some(Event::Act { pieces, .. }) => {
                Some(format!("{title}: {}.", self.names.pieces(pieces)))
            }
            Some(Event::Fired(_)) if idle => None,
            _ => Some(format!("{title}.")),
        });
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
        self.passage.lines.push(line);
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

/// Whether it may come between the dice for a piece and its being placed.
fn is_preparation(event: &Event) -> bool {
    matches!(event, Event::Roll { .. } | Event::Act { .. } | Event::Fired(_) | Event::Piece { .. })
}
