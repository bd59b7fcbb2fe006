//! Whether the first turn, an edge or an army is worth more than luck explains.

use super::share::{Share, Z};
use crate::simulation::{Comparison, Position};

impl Comparison {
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
    use crate::program::PlayerId;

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
