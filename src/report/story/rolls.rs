//! Dice told together with what they decided: a roll-off, a table's row, or where a piece stands.

use std::collections::BTreeSet;

use super::{Heading, Story};
use crate::diagnostic::terminal::{padded, width_of};
use crate::diagnostic::wording::spoken;
use crate::geometry::Shape;
use crate::program::{PlayerId, RoutineSort, State};
use crate::protocol::{Event, PieceId};
use crate::report::log::total;
use crate::report::names::position;

/// The most events between a roll and what it is taken to have decided.
const REACH: usize = 32;

impl Story<'_> {
    /// A phase's dice are too many to tell, but for those that a scenario's own rule begins with.
    pub(super) fn roll(&mut self, event: &Event, before: &[Event], after: &[Event]) {
        let Event::Roll { name, total, .. } = event else { return };
        if let Some(target) = self.needed_to_play_on() {
            return self.say(format!("Rolled {total} for another turn, needing {target}+."));
        }
        let own =
            matches!(before.last(), Some(&Event::Fired(rule)) if self.names.is_own_rule(rule));
        if self.in_phase() && !own {
            return;
        }
        let told_later = match after.iter().take(REACH).find(|event| !is_preparation(event)) {
            Some(Event::RollOff { name: contest, .. }) => contest == name,
            Some(Event::Row { .. }) => matches!(after.first(), Some(Event::Row { .. })),
            Some(Event::Place { .. }) => self.field.turn == 0,
            _ => false,
        };
        if !told_later {
            self.tell(event);
        }
    }

    /// Between two turns, nothing is rolled but this.
    fn needed_to_play_on(&self) -> Option<u32> {
        let turns = &self.names.program.turns;
        let extra = self.field.turn.checked_sub(turns.count?)?;
        turns
            .then_on
            .get(extra as usize)
            .copied()
            .filter(|_| self.passage.heading == Heading::TurnOver)
    }

    pub(super) fn roll_off(&mut self, name: &str, winner: PlayerId, before: &[Event]) {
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

    pub(super) fn row(&mut self, event: &Event, before: &[Event]) {
        let Event::Row { table, value, .. } = event else { return };
        let Some(Event::Roll { dice, total: rolled, .. }) = before.last() else { return };
        if self.names.program.routines[*table].sort == RoutineSort::DiceTable {
            let result = value.as_ref().map(|value| format!(": {value}")).unwrap_or_default();
            let (rolled, table) = (total(dice, *rolled), self.names.routine(*table));
            self.say(format!("Rolled {rolled} on {table}{result}."));
        }
    }

    pub(super) fn place(&mut self, id: PieceId, shape: &Shape, before: &[Event]) {
        let piece = self.field.piece(id);
        let preparation = before.iter().rev().take(REACH).take_while(|event| is_preparation(event));
        let rolls = preparation.filter_map(|event| match event {
            Event::Roll { name, dice, total: rolled, .. } => {
                Some(format!("{} {}", spoken(name), total(dice, *rolled)))
            }
            _ => None,
        });
        let mut rolls: Vec<String> = rolls.collect();
        rolls.reverse();
        if self.field.turn == 0 && !rolls.is_empty() {
            let titles = self.names.program.sides.iter().flat_map(|side| {
                let units = side.army.iter().flat_map(|army| &army.units);
                units.map(|&unit| {
                    width_of(&self.names.program.blueprints[unit].title) + width_of(&side.name)
                })
            });
            let whose = piece.owner().map(|owner| format!("{}'s ", self.names.player(owner)));
            let name = whose.unwrap_or_default() + self.names.piece_of(piece.owner(), id);
            let name = padded(&name, titles.max().map_or(0, |widest| widest + "'s ".len()));
            self.say(format!("{name}  rolled {} → {}", rolls.join(", "), position(shape.centre())));
        } else if self.field.turn == 0 {
            self.list("placed", id);
        } else if piece.state != State::OnBoard {
            self.list("brought on", id);
        }
    }
}

/// Whether it may come between the dice for a piece and its being placed.
fn is_preparation(event: &Event) -> bool {
    matches!(event, Event::Roll { .. } | Event::Act { .. } | Event::Fired(_) | Event::Piece { .. })
}
