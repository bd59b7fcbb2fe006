//! The exact chance of every outcome of a roll.

use std::collections::BTreeMap;
use std::ops::{Neg, RangeBounds};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{Dice, Fraction, Keep, MAX_TOTAL, Refusal, ways};

/// The most outcomes that odds are worked out for.
pub const MAX_OUTCOMES: u64 = 1_000_000;
/// The most digits in the counts of all the outcomes together. 3500D6 is just inside.
pub const MAX_DIGITS: u64 = 50_000_000;
/// The most operations on machine words, which is a few seconds' worth.
const MAX_WORK: u64 = 3_000_000_000;
/// What one operation on a big number costs before its first word, in the same measure.
const OVERHEAD: u64 = 50;

/// Outcomes, each with the number of ways to roll it out of one total.
#[derive(Clone, Debug)]
pub struct Odds {
    /// In rising order, and only those that can happen.
    ways: Vec<(i64, BigUint)>,
    total: BigUint,
    /// The prime factors of the total.
    primes: Vec<u64>,
}

impl Odds {
    /// The odds of each total.
    pub fn of(dice: &Dice) -> Result<Self, Refusal> {
        dice.check()?;
        let (count, kept) = (dice.count, dice.kept());
        if kept == 0 || dice.times == 0 {
            return Ok(Self::certain(dice.plus));
        }
        let mut weights = weights(dice);
        check_size(dice, &weights)?;
        let ways = match dice.keep {
            Some(Keep::Highest(_)) if kept < count => ways::of_highest(&weights, count, kept),
            Some(Keep::Lowest(_)) if kept < count => {
                weights.reverse();
                ways::of_highest(&weights, count, kept).into_iter().rev().collect()
            }
            _ => ways::of_sum(&weights, count),
        };
        let least = i64::from(kept) * i64::from(dice.lowest_value());
        let totals = (least..).map(|pips| dice.scaled(pips));
        Ok(Self::of_pool(totals.zip(ways), weights.iter().sum(), count))
    }

    /// The odds of each number of successes, as [`Dice::successes`] counts them.
    pub fn of_successes(dice: &Dice, needing: f64) -> Result<Self, Refusal> {
        dice.check()?;
        let (mut misses, mut hits) = (0, 0);
        for (value, weight) in (dice.lowest_value()..).zip(weights(dice)) {
            *if dice.succeeds(value, needing) { &mut hits } else { &mut misses } += weight;
        }
        let (count, kept) = (i64::from(dice.count), i64::from(dice.kept()));
        if misses == 0 || hits == 0 {
            return Ok(Self::certain(if hits == 0 { 0 } else { kept }));
        }
        let weights = in_lowest_terms(vec![misses, hits]);
        let each = weights.iter().sum();
        within_limits(u64::from(dice.count) + 1, bits(each, dice.count), 0)
            .map_err(|help| too_large(dice, help))?;
        let keeps_the_best = matches!(dice.keep, Some(Keep::Highest(_))) == (dice.times > 0);
        let among_kept =
            |hits: i64| if keeps_the_best { hits.min(kept) } else { (hits - count + kept).max(0) };
        let ways = ways::of_sum(&weights, dice.count);
        Ok(Self::of_pool((0..).map(among_kept).zip(ways), each, dice.count))
    }

    /// The odds of how many of these targets a die reaches, one after another, before it fails.
    pub fn of_run(sides: u32, targets: &[u32]) -> Self {
        let rolls = targets.len() as u32;
        let (mut ways, mut going) = (Vec::new(), BigUint::from(sides).pow(rolls));
        for &target in targets {
            let on = &going / sides * (sides + 1).saturating_sub(target.max(1));
            ways.push(&going - &on);
            going = on;
        }
        Self::of_pool((0..).zip(ways.into_iter().chain([going])), sides.into(), rolls)
    }

    /// The odds of a number that needs no roll.
    pub fn certain(value: i64) -> Self {
        Self { ways: vec![(value, BigUint::one())], total: BigUint::one(), primes: Vec::new() }
    }

    /// The odds of the sum of two separate rolls, such as `D6+D3`.
    pub fn plus(&self, other: &Odds) -> Result<Self, Refusal> {
        let refusal = |help| ("this sum is too large for exact odds".to_owned(), help);
        let least = self.least().saturating_add(other.least());
        let most = self.most().saturating_add(other.most());
        if least < -MAX_TOTAL || most > MAX_TOTAL {
            return Err(refusal("a total is at most 1,000,000,000,000,000".to_owned()));
        }
        let pairs = self.ways.len() as u64 * other.ways.len() as u64;
        let spacing = self.spacing().gcd(&other.spacing()).max(1);
        let outcomes = pairs.min(most.abs_diff(least) / spacing + 1);
        let (bits, other_bits) = (self.total.bits(), other.total.bits());
        let work = pairs.saturating_mul(2 * OVERHEAD + bits.div_ceil(64) * other_bits.div_ceil(64));
        within_limits(outcomes, bits + other_bits, work).map_err(refusal)?;

        let mut sums: BTreeMap<i64, BigUint> = BTreeMap::new();
        for (value, ways) in &self.ways {
            for (other_value, other_ways) in &other.ways {
                *sums.entry(value + other_value).or_default() += ways * other_ways;
            }
        }
        let mut primes = self.primes.clone();
        primes.extend(other.primes.iter().filter(|prime| !self.primes.contains(prime)));
        Ok(Self { ways: sums.into_iter().collect(), total: &self.total * &other.total, primes })
    }

    /// The odds of each outcome multiplied by a number.
    pub fn times(self, factor: i64) -> Result<Self, Refusal> {
        let is_countable =
            |value: i64| value.saturating_mul(factor).unsigned_abs() <= MAX_TOTAL as u64;
        if !is_countable(self.least()) || !is_countable(self.most()) {
            let help = "multiply by less: a total is at most 1,000,000,000,000,000";
            return Err(("these totals are too large to count".to_owned(), help.to_owned()));
        }
        Ok(self.map(|value| value * factor))
    }

    /// The odds of what each outcome leads to.
    pub fn map(self, result: impl Fn(i64) -> i64) -> Self {
        let mut results: BTreeMap<i64, BigUint> = BTreeMap::new();
        for (value, ways) in self.ways {
            *results.entry(result(value)).or_default() += ways;
        }
        Self { ways: results.into_iter().collect(), ..self }
    }

    /// The odds of a second roll that depends on this one, such as D3 shots that each need 4+.
    pub fn then(&self, next: impl Fn(i64) -> Result<Odds, Refusal>) -> Result<Self, Refusal> {
        let seconds = self.ways.iter().map(|&(value, _)| next(value));
        let seconds = seconds.collect::<Result<Vec<Odds>, Refusal>>()?;
        let common = seconds.iter().fold(BigUint::one(), |common, odds| common.lcm(&odds.total));
        let (mut sums, mut primes) = (BTreeMap::<i64, BigUint>::new(), self.primes.clone());
        for ((_, first_ways), second) in self.ways.iter().zip(seconds) {
            let weight = first_ways * (&common / second.total);
            for (value, ways) in second.ways {
                *sums.entry(value).or_default() += ways * &weight;
            }
            primes.extend(second.primes);
        }
        primes.sort_unstable();
        primes.dedup();
        Ok(Self { ways: sums.into_iter().collect(), total: &self.total * common, primes })
    }

    /// Each outcome that can happen, lowest first, with its chance.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (i64, Fraction)> {
        self.ways.iter().map(|(value, ways)| (*value, self.share(ways.clone().into())))
    }

    /// Each outcome that can happen, lowest first, with the number of ways to roll it.
    pub fn ways(&self) -> &[(i64, BigUint)] {
        &self.ways
    }

    /// The chance of an outcome in the range.
    pub fn chance(&self, range: impl RangeBounds<i64>) -> Fraction {
        let inside = self.ways.iter().filter(|(value, _)| range.contains(value));
        self.share(inside.map(|(_, ways)| ways).sum::<BigUint>().into())
    }

    pub fn mean(&self) -> Fraction {
        self.share(self.ways.iter().map(|(value, ways)| BigInt::from(ways.clone()) * value).sum())
    }

    pub fn least(&self) -> i64 {
        self.ways[0].0
    }

    pub fn most(&self) -> i64 {
        self.ways[self.ways.len() - 1].0
    }

    /// The largest number that divides every gap between outcomes.
    pub fn spacing(&self) -> u64 {
        self.ways.iter().fold(0, |spacing, (value, _)| value.abs_diff(self.least()).gcd(&spacing))
    }

    fn share(&self, ways: BigInt) -> Fraction {
        Fraction::over_primes(ways, self.total.clone(), &self.primes)
    }

    /// Gathers the outcomes of `count` dice that can each fall in `each` ways.
    fn of_pool(outcomes: impl Iterator<Item = (i64, BigUint)>, each: u64, count: u32) -> Self {
        let mut ways: Vec<(i64, BigUint)> = Vec::new();
        for (value, more) in outcomes.filter(|(_, ways)| !ways.is_zero()) {
            match ways.last_mut() {
                Some((last, ways)) if *last == value => *ways += more,
                _ => ways.push((value, more)),
            }
        }
        ways.sort_by_key(|&(value, _)| value);
        Self { ways, total: BigUint::from(each).pow(count), primes: prime_factors(each) }
    }
}

impl Neg for Odds {
    type Output = Odds;

    fn neg(mut self) -> Odds {
        self.ways.reverse();
        self.ways.iter_mut().for_each(|(value, _)| *value = value.saturating_neg());
        self
    }
}

/// How likely one die is to end on each value from its lowest up, after any reroll.
fn weights(dice: &Dice) -> Vec<u64> {
    let values = dice.lowest_value()..=dice.sides;
    let shown = || values.clone().filter(|&value| dice.has_value(value));
    let all = shown().count() as u64;
    let rerolled = shown().filter(|&value| dice.is_rerolled(value)).count() as u64;
    let weight = |value| match (dice.has_value(value), dice.is_rerolled(value)) {
        (false, _) => 0,
        (true, true) => rerolled,
        (true, false) => all + rerolled,
    };
    in_lowest_terms(values.clone().map(weight).collect())
}

fn in_lowest_terms(mut weights: Vec<u64>) -> Vec<u64> {
    let common = weights.iter().fold(0, |common, weight| weight.gcd(&common));
    weights.iter_mut().for_each(|weight| *weight /= common);
    weights
}

fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut trial = 2;
    while n > 1 {
        let factor = if trial * trial > n { n } else { trial };
        if n.is_multiple_of(factor) {
            primes.push(factor);
            while n.is_multiple_of(factor) {
                n /= factor;
            }
        }
        trial += 1;
    }
    primes
}

/// The bits in `each` to the power of `count`.
fn bits(each: u64, count: u32) -> u64 {
    (libm::log2(each as f64) * f64::from(count)) as u64 + 1
}

/// Refuses, before any counting, dice whose totals would take too much room or time.
fn check_size(dice: &Dice, weights: &[u64]) -> Result<(), Refusal> {
    let kept = u64::from(dice.kept());
    let outcomes = (weights.len() as u64 - 1) * kept + 1;
    let bits = bits(weights.iter().sum(), dice.count);
    let (steps, words) = (ways::steps(weights).len() as u64, bits.div_ceil(64));
    let work = if kept < dice.count.into() {
        let values = weights.iter().filter(|&&weight| weight != 0).count() as u64;
        let sums = (outcomes * (kept - 1) / 4 + kept).saturating_mul(steps * (OVERHEAD + words));
        sums.saturating_add((kept + 1) * words * words / 4).saturating_mul(values)
    } else {
        outcomes.saturating_mul(2 * steps * (OVERHEAD + words))
    };
    within_limits(outcomes, bits, work).map_err(|help| too_large(dice, help))
}

/// Gives help that names the limit, if one is passed.
fn within_limits(outcomes: u64, bits: u64, work: u64) -> Result<(), String> {
    let reason = if outcomes > MAX_OUTCOMES {
        "exact odds list at most 1,000,000 outcomes"
    } else if outcomes * (bits * 301 / 1000 + 1) > MAX_DIGITS {
        "exact odds hold at most 50 million digits, which is about 3500D6"
    } else if work > MAX_WORK {
        "exact odds take at most 3,000 million steps of arithmetic"
    } else {
        return Ok(());
    };
    Err(format!("use fewer dice or fewer sides: {reason}"))
}

fn too_large(dice: &Dice, help: String) -> Refusal {
    (format!("`{dice}` is too large for exact odds"), help)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(count: u32, sides: u32) -> Odds {
        Odds::of(&Dice::new(count, sides)).unwrap()
    }

    #[test]
    fn known_chances_and_means() {
        assert_eq!(odds(12, 6).chance(..=36).to_string(), "129383237/725594112");
        assert_eq!(odds(2, 6).chance(13..).to_string(), "0");
        assert_eq!(odds(1, 66).outcomes().len(), 36);
        assert_eq!(odds(1000, 6).mean(), Fraction::from(3500));
        let hero = Dice { keep: Some(Keep::Highest(3)), ..Dice::new(4, 6) };
        assert_eq!(Odds::of(&hero).unwrap().mean().to_string(), "15869/1296");
    }

    #[test]
    fn dice_add_and_subtract() {
        let difference = odds(1, 6).plus(&-odds(1, 10)).unwrap();
        assert_eq!((difference.least(), difference.most()), (-9, 5));
        assert_eq!(difference.chance(1..).to_string(), "1/4");
        assert_eq!(difference.plus(&Odds::certain(1)).unwrap().mean().to_string(), "-1");
        assert_eq!(odds(40, 6).plus(&odds(60, 6)).unwrap().ways(), odds(100, 6).ways());
    }

    #[test]
    fn what_is_too_large_is_refused_with_the_limit() {
        for (dice, limit) in [
            (Dice::new(10_000, 1_000_000), "outcomes"),
            (Dice::new(10_000, 6), "digits"),
            (Dice { keep: Some(Keep::Highest(200)), ..Dice::new(300, 100) }, "steps"),
            (Dice::new(1, 0), "side"),
        ] {
            let (_, help) = Odds::of(&dice).unwrap_err();
            assert!(help.contains(limit), "{dice}: {help}");
        }
        assert!(odds(1, 10_000).plus(&odds(1, 10_000)).unwrap_err().1.contains("steps"));
        assert!(odds(1, 6).plus(&Odds::certain(i64::MAX)).unwrap_err().1.contains("total"));
    }
}
