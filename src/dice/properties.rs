//! Small dice of every form, held against a list of all their rolls.

use std::collections::BTreeMap;

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed};
use proptest::{option, prop_assert_eq, proptest, sample};

use super::{Dice, Fraction, Keep, Odds};

/// Dice that pass the check and have few enough rolls to list.
fn small_dice() -> impl Strategy<Value = Dice> {
    let sides = sample::select(&[1, 2, 3, 4, 6, 10, 66, 666][..]);
    let keep = option::of((any::<bool>(), 0..6u32));
    let reroll = option::of((0..216usize, 0..3usize));
    let parts = (0..6u32, sides, keep, reroll, -2..4i64, -3..4i64);
    let build = |(count, sides, keep, reroll, times, plus)| {
        let mut dice = Dice { times, plus, ..Dice::new(count, sides) };
        let values: Vec<u32> = (1..=sides).filter(|&value| dice.has_value(value)).collect();
        dice.reroll = Option::map(reroll, |(first, more): (usize, usize)| {
            let first = first % values.len();
            (values[first], values[(first + more).min(values.len() - 1)])
        });
        while u64::from(dice.face_sides()).pow(dice.face_count() as u32) > 1296 {
            dice.count -= 1;
        }
        dice.keep = Option::map(keep, |(highest, kept): (bool, u32)| {
            let kept = kept % (dice.count + 1);
            if highest { Keep::Highest(kept) } else { Keep::Lowest(kept) }
        });
        dice
    };
    parts.prop_map(build).prop_filter("must be rollable", |dice| dice.check().is_ok())
}

fn throws(count: usize, sides: u32) -> impl Iterator<Item = Vec<u32>> {
    let face = move |throw: u32, die: usize| throw / sides.pow(die as u32) % sides + 1;
    (0..sides.pow(count as u32)).map(move |throw| (0..count).map(|die| face(throw, die)).collect())
}

/// The chance of each reading, by throwing every first throw and every reroll.
fn listed(dice: &Dice, read: impl Fn(&[u32]) -> i64) -> Vec<(i64, Fraction)> {
    let (count, sides) = (dice.face_count(), dice.face_sides());
    let mut ways: BTreeMap<i64, u64> = BTreeMap::new();
    for first in throws(count, sides) {
        let rerolls = dice.rerolls(&first);
        for again in throws(rerolls, sides) {
            let weight = u64::from(sides).pow((count - rerolls) as u32);
            *ways.entry(read(&[&first[..], &again].concat())).or_default() += weight;
        }
    }
    let total = u64::from(sides).pow(2 * count as u32);
    ways.into_iter().map(|(value, ways)| (value, Fraction::new(ways, total))).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_odds_of_totals_are_those_of_the_listed_rolls(dice in small_dice()) {
        let odds = Odds::of(&dice).unwrap();
        let expected = listed(&dice, |faces| dice.total(faces));
        let mean = expected.iter().map(|(total, chance)| chance * &Fraction::from(*total)).sum();
        prop_assert_eq!(odds.mean(), mean);
        prop_assert_eq!(odds.outcomes().collect::<Vec<_>>(), expected);
        prop_assert_eq!((odds.least(), odds.most()), (dice.least(), dice.most()));
    }

    #[test]
    fn the_odds_of_successes_are_those_of_the_listed_rolls(dice in small_dice(), step in 0..9u32) {
        let value = f64::from(dice.sides * step / 4) / 2.0;
        let needing = value * dice.times as f64 + dice.plus as f64;
        let odds = Odds::of_successes(&dice, needing).unwrap();
        let expected = listed(&dice, |faces| dice.successes(faces, needing).into());
        prop_assert_eq!(odds.outcomes().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn faces_are_found_for_just_the_totals_that_can_be_rolled(dice in small_dice()) {
        let odds = Odds::of(&dice).unwrap();
        for total in dice.least() - 3..=dice.most() + 3 {
            let possible = odds.ways().binary_search_by_key(&total, |&(value, _)| value).is_ok();
            let faces = dice.faces_for(total);
            prop_assert_eq!((dice.can_total(total), faces.is_some()), (possible, possible));
            let Some(faces) = faces else { continue };
            prop_assert_eq!(dice.total(&faces), total);
            prop_assert_eq!(faces.len(), dice.face_count() + dice.rerolls(&faces));
            prop_assert_eq!(faces.iter().find(|&&face| face < 1 || face > dice.face_sides()), None);
        }
    }
}
