//! Shares of games, how far to trust them, and whether they differ by more than luck.

use crate::text::figures::percent;

/// How many standard errors hold 95% of what luck does.
pub const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub rate: f64,
    /// How many unrelated games would tell as much as those that were played.
    pub evidence: f64,
}

impl Share {
    pub fn of(count: u64, games: u64) -> Self {
        Self { rate: count as f64 / games.max(1) as f64, evidence: games as f64 }
    }

    /// Wilson's 95% interval, which stays sensible for few games and for rates near the ends.
    pub fn interval(self) -> (f64, f64) {
        let Share { rate, evidence } = self;
        let middle = (rate * evidence + Z * Z / 2.0) / (evidence + Z * Z);
        let reach = Z * (evidence * rate * (1.0 - rate) + Z * Z / 4.0).sqrt() / (evidence + Z * Z);
        ((middle - reach).max(0.0), (middle + reach).min(1.0))
    }

    /// `48.2% to 51.9%`.
    pub fn range(self) -> String {
        let (low, high) = self.interval();
        format!("{:.1}% to {:.1}%", low * 100.0, high * 100.0)
    }

    pub fn percent(self) -> String {
        percent(self.rate)
    }

    /// Whether two shares of separate games differ by more than luck.
    pub fn differs_from(self, other: Share) -> bool {
        let (mine, theirs) = (self.evidence, other.evidence);
        let pooled = (self.rate * mine + other.rate * theirs) / (mine + theirs);
        let error = (pooled * (1.0 - pooled) * (1.0 / mine + 1.0 / theirs)).sqrt();
        (self.rate - other.rate).abs() > Z * error
    }
}

/// The contender with the most wins, if clear of the runner-up by more than luck.
pub fn leader(wins: &[u64]) -> Option<usize> {
    let order = uneven(wins)?;
    apart(wins, [order[order.len() - 1], order[order.len() - 2]])
}

/// Of three or more, the contender with the fewest wins, if clearly behind all the others.
pub fn straggler(wins: &[u64]) -> Option<usize> {
    let order = uneven(wins).filter(|order| order.len() > 2)?;
    apart(wins, [order[0], order[1]])
}

/// The contenders from the fewest wins to the most, if those are too uneven to put down to luck.
fn uneven(wins: &[u64]) -> Option<Vec<usize>> {
    let mut order: Vec<usize> = (0..wins.len()).collect();
    order.sort_by_key(|&contender| wins[contender]);
    is_uneven(wins).then_some(order)
}

fn apart(wins: &[u64], [contender, nearest]: [usize; 2]) -> Option<usize> {
    is_uneven(&[wins[contender], wins[nearest]]).then_some(contender)
}

fn is_uneven(wins: &[u64]) -> bool {
    let fair = wins.iter().sum::<u64>() as f64 / wins.len() as f64;
    let unevenness: f64 = wins.iter().map(|&won| won as f64 - fair).map(|by| by * by / fair).sum();
    wins.len() > 1 && unevenness > chi_squared(wins.len() - 1)
}

/// What luck passes one time in twenty. Beyond the listed figures, Wilson and Hilferty's cube.
fn chi_squared(degrees: usize) -> f64 {
    const LISTED: [f64; 7] = [3.841, 5.991, 7.815, 9.488, 11.070, 12.592, 14.067];
    let variance = 2.0 / (9.0 * degrees as f64);
    let root = 1.0 - variance + 1.645 * variance.sqrt();
    LISTED.get(degrees - 1).copied().unwrap_or(degrees as f64 * root * root * root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Share::of(50, 100).range(), "40.4% to 59.6%");
        assert_eq!(Share::of(81, 263).range(), "25.5% to 36.6%");
        assert_eq!(Share::of(0, 20).range(), "0.0% to 16.1%");
        assert_eq!(Share::of(0, 0).interval(), (0.0, 1.0));
    }

    #[test]
    fn a_lead_must_be_more_than_luck() {
        assert_eq!(leader(&[59, 41]), None);
        assert_eq!(leader(&[40, 60]), Some(1));
        assert_eq!(leader(&[0, 0]), None);
        assert_eq!(leader(&[40, 30, 30]), None);
        assert_eq!(leader(&[30, 50, 20]), Some(1));
    }

    #[test]
    fn one_player_far_behind_makes_no_favourite() {
        assert_eq!((leader(&[0, 16, 18]), straggler(&[0, 16, 18])), (None, Some(0)));
        assert_eq!((straggler(&[30, 50, 20]), straggler(&[10, 90])), (None, None));
    }

    #[test]
    fn there_can_be_any_number_of_contenders() {
        for (degrees, exact) in [(8, 15.507), (15, 24.996), (100, 124.342)] {
            assert!((chi_squared(degrees) - exact).abs() < 0.03, "{degrees}");
        }
        assert_eq!(leader(&[vec![10; 15], vec![60]].concat()), Some(15));
        assert_eq!((leader(&[10; 16]), leader(&[10]), leader(&[])), (None, None, None));
    }

    #[test]
    fn a_difference_must_be_more_than_luck() {
        assert!(Share::of(60, 100).differs_from(Share::of(45, 100)));
        assert!(!Share::of(60, 100).differs_from(Share::of(48, 100)));
        assert!(!Share::of(9, 9).differs_from(Share::of(5, 5)));
        assert!(!Share::of(9, 9).differs_from(Share::of(0, 0)));
    }
}
