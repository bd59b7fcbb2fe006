//! What something that passes between the players is worth: the first turn, an edge, an army.
//!
//! Games are counted in sets that share a seed. Within a set each player takes each position
//! once, so that the players' other differences cancel.

use super::share::{Share, Z};
use crate::program::{PlayerId, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    pub sets: u64,
    pub games: u64,
    /// Sets whose games did not all have the same winner.
    pub changed: u64,
    /// Sets that were dropped because one of their games stopped at a fault.
    pub faulty: u64,
    positions: [Position; limits::PLAYERS],
}

/// Sums over the sets, of a set's own figures and of their products.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Position {
    held: i64,
    won: i64,
    held_squared: i64,
    won_squared: i64,
    held_by_won: i64,
    /// Wins above a fair share of the decided games, times the number of players.
    lead: i64,
    lead_squared: i64,
}

impl Comparison {
    /// Counts a set, from each game's winner and the position of each player in each game.
    pub fn add(
        &mut self,
        players: usize,
        winners: &[Option<PlayerId>],
        position_of: impl Fn(usize, usize) -> usize,
    ) {
        let mut set = [(0, 0, 0); limits::PLAYERS];
        for (game, winner) in winners.iter().enumerate() {
            for player in 0..players {
                let (held, won, lead) = &mut set[position_of(game, player)];
                let wins = i64::from(*winner == Some(PlayerId::new(player)));
                *held += 1;
                *won += wins;
                *lead += wins * players as i64 - i64::from(winner.is_some());
            }
        }
        for (position, (held, won, lead)) in self.positions.iter_mut().zip(set) {
            position.merge(Position {
                held,
                won,
                held_squared: held * held,
                won_squared: won * won,
                held_by_won: held * won,
                lead,
                lead_squared: lead * lead,
            });
        }
        self.sets += 1;
        self.games += winners.len() as u64;
        self.changed += u64::from(winners.iter().any(|winner| *winner != winners[0]));
    }

    pub fn merge(&mut self, other: &Comparison) {
        self.sets += other.sets;
        self.games += other.games;
        self.changed += other.changed;
        self.faulty += other.faulty;
        self.positions.iter_mut().zip(other.positions).for_each(|(mine, more)| mine.merge(more));
    }

    /// Each position that was held, with the share of games that its holder won.
    pub(super) fn shares(&self) -> impl Iterator<Item = (usize, Share)> {
        let held = self.positions.iter().enumerate().filter(|(_, position)| position.held > 0);
        held.map(|(index, position)| (index, position.share()))
    }

    /// The position that does best, if it does so by more than luck.
    pub(super) fn favoured(&self) -> Option<usize> {
        let (best, _) = self.shares().max_by(|a, b| a.1.rate.total_cmp(&b.1.rate))?;
        let Position { lead, lead_squared, .. } = self.positions[best];
        // The best of several is likelier to look good by luck, so it must pass a 99% test.
        let bar = if self.shares().count() > 2 { 2.576 } else { Z };
        (lead as f64 > bar * (lead_squared as f64).sqrt()).then_some(best)
    }
}

impl Position {
    fn merge(&mut self, other: Position) {
        self.held += other.held;
        self.won += other.won;
        self.held_squared += other.held_squared;
        self.won_squared += other.won_squared;
        self.held_by_won += other.held_by_won;
        self.lead += other.lead;
        self.lead_squared += other.lead_squared;
    }

    /// Games that share a seed may tell less than separate ones, and are never taken to tell more.
    fn share(&self) -> Share {
        let (held, rate) = (self.held as f64, self.won as f64 / self.held as f64);
        let scatter = self.won_squared as f64 - 2.0 * rate * self.held_by_won as f64
            + rate * rate * self.held_squared as f64;
        let evidence = match self.won == 0 || self.won == self.held {
            true => held * held / self.held_squared as f64,
            false => rate * (1.0 - rate) * held * held / scatter.max(0.0),
        };
        Share { rate, evidence: evidence.min(held) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Option<PlayerId> = Some(PlayerId(0));
    const BLUE: Option<PlayerId> = Some(PlayerId(1));

    fn of_pairs(pairs: &[([Option<PlayerId>; 2], usize)]) -> Comparison {
        let mut comparison = Comparison::default();
        for (winners, times) in pairs {
            (0..*times).for_each(|_| comparison.add(2, winners, |game, player| game ^ player));
        }
        comparison
    }

    #[test]
    fn a_stronger_player_gives_no_position_an_advantage() {
        let comparison = of_pairs(&[([RED, RED], 90), ([BLUE, BLUE], 10)]);
        let (_, share) = comparison.shares().next().unwrap();
        assert_eq!((share.rate, share.evidence), (0.5, 200.0));
        assert_eq!((comparison.favoured(), comparison.changed), (None, 0));
    }

    #[test]
    fn a_few_results_that_all_turn_one_way_are_an_advantage() {
        assert_eq!(of_pairs(&[([RED, RED], 90), ([BLUE, RED], 10)]).favoured(), Some(1));
    }

    #[test]
    fn a_pair_that_the_seed_decides_counts_as_one_game() {
        let comparison = of_pairs(&[([RED, BLUE], 50), ([BLUE, RED], 50)]);
        assert_eq!(comparison.shares().next().unwrap().1.evidence, 100.0);
    }
}
