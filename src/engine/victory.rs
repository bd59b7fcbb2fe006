//! Who has won.

use std::rc::Rc;

use super::fault::Step;
use super::game::Game;
use super::word::Word;
use crate::program::{Period, PlayerId, State, Verdict, number};
use crate::protocol::{Event, Outcome, Reason};

/// How play was cut short.
#[derive(Clone, Copy)]
pub enum Decision {
    Settled(Option<PlayerId>, Reason),
    /// By the victory condition at this place. The ranking is still to decide.
    Ended(usize),
    /// Nothing has happened since this turn. The ranking is still to decide.
    Stalemate(u32),
    Conceded {
        winner: Option<PlayerId>,
        loser: PlayerId,
    },
}

/// The reason for a draw, if more than one player is among those who met these lines.
fn at_once(met: &[(PlayerId, usize)]) -> Option<Reason> {
    let mut met = met.to_vec();
    met.sort_unstable();
    met.dedup_by_key(|(player, _)| *player);
    Some(Reason::AtOnce { players: met.len(), met: *met.first_chunk()? })
}

impl Game {
    pub fn test_victory(&mut self, end: bool, period: Period) -> Step {
        let code = Rc::clone(&self.code);
        let (mut winners, mut losers, mut ended) = (Vec::new(), Vec::new(), None);
        let mark = self.heap.mark();
        for (index, condition) in code.program.victory.conditions.iter().enumerate() {
            if !condition.moment.map_or(end, |moment| moment.is(end, period, self.turn)) {
                continue;
            }
            let own = condition.moment.is_some_and(|moment| moment.own);
            for player in code.program.players() {
                let concerned = !self.sides[player.index()].out
                    && condition.only.is_none_or(|only| only == player)
                    && (!own || self.active() == Some(player));
                if concerned && self.run(&code.conditions[index], &[player.into()])?.truth() {
                    match condition.verdict {
                        Verdict::Wins => winners.push((player, index)),
                        Verdict::Loses => losers.push((player, index)),
                        Verdict::Ends => ended = ended.or(Some(index)),
                    }
                }
            }
        }
        self.heap.release(mark);
        let lost = |player: PlayerId| losers.iter().any(|&(loser, _)| loser == player);
        if let Some(&(first, index)) = winners.first() {
            let loss = losers.iter().find(|&&(loser, _)| loser == first);
            let both = loss.map(|&loss| Reason::AtOnce { players: 1, met: [(first, index), loss] });
            self.decision = Some(match at_once(&winners).or(both) {
                Some(reason) => Decision::Settled(None, reason),
                None => Decision::Settled(Some(first), Reason::Condition(index)),
            });
            return Ok(());
        }
        if let Some(&(_, index)) = losers.first() {
            let left: Vec<PlayerId> = self.contenders().filter(|&player| !lost(player)).collect();
            if left.len() < 2 {
                let together = at_once(&losers).filter(|_| left.is_empty());
                let reason = together.unwrap_or(Reason::Condition(index));
                self.decision = Some(Decision::Settled(left.first().copied(), reason));
                return Ok(());
            }
            losers.iter().for_each(|&(loser, _)| self.drop_out(loser));
        }
        self.decision = self.decision.or(ended.map(Decision::Ended));
        Ok(())
    }

    /// A player who loses while others play on takes their units off the board.
    pub fn drop_out(&mut self, player: PlayerId) {
        if std::mem::replace(&mut self.sides[player.index()].out, true) {
            return;
        }
        self.emit(Event::Out(player));
        while let Some(unit) =
            self.sides[player.index()].in_play.first().and_then(|unit| unit.piece())
        {
            self.unlink(unit);
            self.set_state(unit, State::Withdrawn);
            self.emit(Event::Withdraw(unit));
            self.drop_attached(unit);
        }
    }

    /// Settles the result, once the end of the game has been scored.
    pub fn conclude(&mut self) -> Step {
        let stalemate =
            if let Some(Decision::Stalemate(since)) = self.decision { Some(since) } else { None };
        if matches!(self.decision, None | Some(Decision::Ended(_) | Decision::Stalemate(_))) {
            let earlier = self.decision.take();
            self.test_victory(true, Period::Game)?;
            if !matches!(self.decision, Some(Decision::Settled(..))) {
                self.decision = earlier;
            }
        }
        let ((winner, reason, margin), ended_by) = match self.decision {
            Some(Decision::Settled(winner, reason)) => ((winner, reason, None), None),
            Some(Decision::Conceded { winner, loser }) => {
                ((winner, Reason::Conceded(loser), None), None)
            }
            Some(Decision::Ended(index)) => (self.rank()?, Some(index)),
            None | Some(Decision::Stalemate(_)) => (self.rank()?, None),
        };
        self.settle(self.program().turns.span)?;
        let outcome = Outcome {
            winner,
            reason,
            margin,
            ended_by,
            stalemate,
            turns: self.turn,
            scores: self
                .program()
                .players()
                .map(|player| self.ledger.score(player, None))
                .collect(),
            first_player: self.opener,
            landmarks: std::mem::take(&mut self.landmarks),
        };
        self.emit(Event::Result(outcome.clone()));
        self.outcome = Some(outcome);
        Ok(())
    }

    /// The winner by the ranking and its tie-breaks, and the row of the margin table.
    /// A solo player's lead is over nothing at all.
    fn rank(&mut self) -> Step<(Option<PlayerId>, Reason, Option<usize>)> {
        let code = Rc::clone(&self.code);
        let victory = &code.program.victory;
        let mut level: Vec<PlayerId> = self.contenders().collect();
        let mut margin = None;
        for (index, (_, highest)) in victory.ranking.iter().enumerate() {
            let mut standings = Vec::new();
            for &player in &level {
                let measure = self.run(&code.ranking[index], &[Word::from(player)])?.amount();
                standings.push((if *highest { measure } else { -measure }, player));
            }
            number::sort_by(&mut standings, |standing| -standing.0);
            let (best, leader) = standings[0];
            let next = standings.get(1).map_or(0.0, |second| second.0);
            let lead = if number::same(best, next) { 0.0 } else { number::subtract(best, next) };
            if index == 0 {
                // A lead between two rows, such as 299.5, belongs to the lower.
                let reached = victory
                    .margins
                    .iter()
                    .enumerate()
                    .filter(|(_, row)| !number::less(lead, row.band.least));
                margin = reached
                    .max_by(|a, b| a.1.band.least.total_cmp(&b.1.band.least))
                    .map(|(row, _)| row);
                if margin.is_some_and(|row| victory.margins[row].title.is_none()) {
                    return Ok((
                        None,
                        if lead > 0.0 { Reason::Ranking(0) } else { Reason::Level },
                        margin,
                    ));
                }
            }
            if lead > 0.0 {
                return Ok((Some(leader), Reason::Ranking(index), margin));
            }
            level = standings
                .iter()
                .filter(|standing| number::same(standing.0, best))
                .map(|standing| standing.1)
                .collect();
        }
        Ok((None, if victory.ranking.is_empty() { Reason::Undecided } else { Reason::Level }, None))
    }
}
