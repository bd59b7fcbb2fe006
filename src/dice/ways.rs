//! Counting the ways to roll each sum, without listing rolls.
//!
//! A die is a polynomial whose coefficient of x^v is the weight of v pips. Neighbouring values
//! mostly weigh the same, so the die times (1 - x) has few terms however many sides there are,
//! and all the arithmetic is done with that.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

/// The terms of a die times (1 - x): where its weight changes, and by how much.
type Steps = Vec<(usize, i64)>;

/// The steps of a die whose weights are given from 0 pips up.
pub(super) fn steps(weights: &[u64]) -> Steps {
    let weight = |pips: usize| weights.get(pips).map_or(0, |&weight| weight as i64);
    let change = |pips: usize| (pips, weight(pips) - pips.checked_sub(1).map_or(0, weight));
    (0..=weights.len()).map(change).filter(|&(_, change)| change != 0).collect()
}

/// The ways for `count` dice to make each sum from 0 up. The first weight must not be zero.
///
/// With Q the steps and n the count, F = (Q / (1 - x))^n satisfies
/// (1 - x) Q F' = n ((1 - x) Q' + Q) F, which gives each coefficient from a few earlier ones.
pub(super) fn of_sum(weights: &[u64], count: u32) -> Vec<BigUint> {
    let n = i128::from(count);
    // By how far back it reaches: a term of the left side, and one of the right.
    let mut terms: BTreeMap<usize, (i128, i128)> = BTreeMap::new();
    for (at, step) in steps(weights) {
        let (place, step) = (at as i128, i128::from(step));
        for (back, left, right) in [(at, step, step * place), (at + 1, -step, step * (1 - place))] {
            let term = terms.entry(back).or_default();
            *term = (term.0 + left, term.1 + n * right);
        }
    }
    let mut ways = vec![BigInt::from(weights[0]).pow(count)];
    for sum in 1..=(weights.len() - 1) * count as usize {
        let mut next = BigInt::zero();
        for (&back, &(left, right)) in terms.range(1..=sum) {
            next += &ways[sum - back] * (right - left * (sum - back) as i128);
        }
        ways.push(next / (weights[0] * sum as u64));
    }
    unsigned(ways)
}

/// The ways for the highest `kept` of `count` dice to make each sum from 0 up.
///
/// Rolls are grouped by the lowest kept value and by how many dice beat it. Those dice give a
/// power of the die's upper part, and the powers are summed by Horner's rule.
pub(super) fn of_highest(weights: &[u64], count: u32, kept: u32) -> Vec<BigUint> {
    let dropped = count - kept;
    let all_steps = steps(weights);
    let choices = binomials(count, kept);
    let mut ways = vec![BigInt::zero(); (weights.len() - 1) * kept as usize + 1];
    let mut below = 0;
    for (lowest, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight != 0) {
        let higher = all_steps.iter().filter(|&&(at, _)| at > lowest);
        let mut upper: Steps = higher.map(|&(at, step)| (at - lowest, step)).collect();
        upper.push((1, weight as i64));

        // Of the dice that do not beat `lowest`: the ways for no more than the dropped ones to
        // be under it, and the ways that one more die would take past that.
        let mut allowed = BigInt::from(below + weight).pow(dropped);
        let mut one_too_many = BigInt::from(below).pow(dropped + 1);
        let mut sums = Vec::new();
        for beating in (0..kept).rev() {
            let others = count - beating;
            allowed = allowed * (below + weight) - &one_too_many;
            one_too_many = one_too_many * (weight * u64::from(others)) / (others - dropped);
            sums = with_one_more_die(&sums, &upper, weights.len() - 1 - lowest);
            sums[0] += &choices[beating as usize] * &allowed;
        }
        for (total, more) in ways[lowest * kept as usize..].iter_mut().zip(sums) {
            *total += more;
        }
        below += weight;
    }
    unsigned(ways)
}

/// Multiplies by the die that has these steps and shows at most `most`. Never empty.
fn with_one_more_die(sums: &[BigInt], steps: &Steps, most: usize) -> Vec<BigInt> {
    let length = if sums.is_empty() { 1 } else { sums.len() + most };
    let mut running = BigInt::zero();
    let next = |sum: usize| {
        for &(at, step) in steps {
            match (sum.checked_sub(at).and_then(|from| sums.get(from)), step) {
                (None, _) => {}
                (Some(ways), 1) => running += ways,
                (Some(ways), -1) => running -= ways,
                (Some(ways), _) => running += ways * step,
            }
        }
        running.clone()
    };
    (0..length).map(next).collect()
}

/// The ways to choose none of `n` things, one, and so on up to `most`.
fn binomials(n: u32, most: u32) -> Vec<BigInt> {
    let mut row = vec![BigInt::one()];
    for chosen in 0..most {
        row.push(&row[chosen as usize] * (n - chosen) / (chosen + 1));
    }
    row
}

fn unsigned(ways: Vec<BigInt>) -> Vec<BigUint> {
    ways.into_iter().map(|ways| ways.into_parts().1).collect()
}
