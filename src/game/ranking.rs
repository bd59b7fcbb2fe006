//! The order in which the players finish.

use std::rc::Rc;

use super::Game;
use super::fault::{Step, Why};
use super::node::Chunk;
use super::word::Word;
use crate::program::{PlayerId, Victory, number};
use crate::protocol::{Ranking, Reason};

/// Players who share a place, with their measure. Higher is better.
type Tied = (f64, Vec<PlayerId>);

/// The row of the margin table for a lead. One between two rows, such as 299.5, is in the lower.
fn margin_of(victory: &Victory, lead: f64) -> Option<usize> {
    let reached =
        victory.margins.iter().enumerate().filter(|(_, row)| !number::less(lead, row.band.least));
    reached.max_by(|a, b| a.1.band.least.total_cmp(&b.1.band.least)).map(|(row, _)| row)
}

fn parted(mut measured: Vec<(f64, PlayerId)>) -> Vec<Tied> {
    number::sort_by(&mut measured, |&(measure, _)| -measure);
    let ties = measured.chunk_by(|a, b| number::same(a.0, b.0));
    ties.map(|tied| (tied[0].0, tied.iter().map(|&(_, player)| player).collect())).collect()
}

impl Game {
    /// These places, then whoever else is still playing, then those who dropped out, latest first.
    pub(super) fn ranking(&self, mut places: Vec<Vec<PlayerId>>, is_won: bool) -> Ranking {
        let rest =
            self.contenders().filter(|player| !places.iter().flatten().any(|it| it == player));
        places.push(rest.collect());
        places.extend(self.dropped.iter().rev().cloned());
        places.retain(|place| !place.is_empty());
        Ranking { places, is_won }
    }

    /// By the scenario's measure and its tie-breaks, with the row of the margin table. A solo
    /// player's lead is over nothing at all.
    pub(super) fn rank(&mut self) -> Step<(Ranking, Reason, Option<usize>)> {
        let code = Rc::clone(&self.code);
        let victory = &code.program.victory;
        let (mut leaders, mut behind) = (self.contenders().collect::<Vec<PlayerId>>(), Vec::new());
        let mut margin = None;
        let mut verdict =
            (false, if victory.ranking.is_empty() { Reason::Undecided } else { Reason::Level });
        for (index, ((_, highest), measure)) in
            victory.ranking.iter().zip(&code.ranking).enumerate()
        {
            let sign = if *highest { 1.0 } else { -1.0 };
            behind = self.parted_again(behind, measure, sign)?;
            if verdict.1 != Reason::Level {
                continue;
            }
            let measured = leaders
                .iter()
                .map(|&it| Ok((sign * self.run(measure, &[it.into()])?.amount(), it)));
            let mut ties = parted(measured.collect::<Step<_>>()?);
            let (best, is_shared) = (ties[0].0, ties[0].1.len() > 1);
            let lead = if is_shared {
                0.0
            } else {
                number::subtract(best, ties.get(1).map_or(0.0, |next| next.0))
            };
            let is_draw = |lead: f64| {
                index == 0
                    && margin_of(victory, lead)
                        .is_some_and(|row| victory.margins[row].title.is_none())
            };
            margin = if index == 0 { margin_of(victory, lead) } else { margin };
            let close = ties
                .iter()
                .skip(1)
                .take_while(|next| is_draw(lead) && is_draw(number::subtract(best, next.0)));
            let others = ties.split_off(1 + close.count()).into_iter().map(|(_, players)| players);
            behind.splice(..0, others);
            leaders = ties.into_iter().flat_map(|(_, players)| players).collect();
            if is_draw(lead) {
                let reason = if lead > 0.0 { Reason::Ranking(0) } else { Reason::Level };
                behind.insert(0, leaders);
                return Ok((self.ranking(behind, false), reason, margin));
            } else if lead > 0.0 {
                verdict = (true, Reason::Ranking(index));
            }
        }
        behind.insert(0, leaders);
        Ok((self.ranking(behind, verdict.0), verdict.1, margin.filter(|_| verdict.0)))
    }

    /// A tie for a lower place is not worth a question or a fault: it stands unless the measure
    /// can simply be had.
    fn parted_again(
        &mut self,
        places: Vec<Vec<PlayerId>>,
        measure: &Chunk,
        sign: f64,
    ) -> Step<Vec<Vec<PlayerId>>> {
        let mut parts = Vec::new();
        for tied in places {
            let mut measured = Vec::new();
            for &player in tied.iter().filter(|_| tied.len() > 1) {
                let value = match self.umpire() {
                    Some(umpire) => umpire.unasked(self, measure, player),
                    None => self.run(measure, &[Word::from(player)]).map(Some),
                };
                match value {
                    Ok(value) => {
                        measured.extend(value.map(|value| (sign * value.amount(), player)))
                    }
                    Err(_) if self.halted.take_if(|why| matches!(why, Why::Fault(_))).is_some() => {
                    }
                    Err(halt) => return Err(halt),
                }
            }
            match measured.len() == tied.len() {
                true => parts.extend(parted(measured).into_iter().map(|(_, players)| players)),
                false => parts.push(tied),
            }
        }
        Ok(parts)
    }
}
