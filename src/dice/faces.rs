//! Reading the faces that were thrown, and finding faces for a total.
//!
//! A roll's faces are the first throw, then the faces of the rerolled dice in the same order.

use super::{Dice, Keep};

/// Pools up to this size are sorted on the stack.
const HANDFUL: usize = 16;

impl Dice {
    /// How many faces must be thrown again after this first throw.
    #[inline]
    pub fn rerolls(&self, faces: &[u32]) -> usize {
        if self.reroll.is_none() {
            return 0;
        }
        let dice = faces.chunks_exact(self.digits()).take(self.count as usize);
        dice.filter(|die| self.is_rerolled(value_of(die))).count() * self.digits()
    }

    /// The total of a first throw followed by its rerolls.
    #[inline]
    pub fn total(&self, faces: &[u32]) -> i64 {
        let sum = |values: &[u32]| values.iter().map(|&value| i64::from(value)).sum();
        self.scaled(if self.is_plain() { sum(faces) } else { self.with_kept(faces, sum) })
    }

    /// How many kept dice, each multiplied and added to by itself, come to `needing` or more.
    #[inline]
    pub fn successes(&self, faces: &[u32], needing: f64) -> u32 {
        let count = |values: &[u32]| {
            values.iter().map(|&value| u32::from(self.succeeds(value, needing))).sum()
        };
        if self.is_plain() { count(faces) } else { self.with_kept(faces, count) }
    }

    /// The most that one of these dice counts for against a target, if that is still too little.
    pub fn short_of(&self, needing: f64) -> Option<i64> {
        let one = Dice { count: 1, keep: None, ..*self };
        Some(one.most()).filter(|&most| (most as f64) < needing)
    }

    /// Whether any roll gives this total.
    pub fn can_total(&self, total: i64) -> bool {
        self.columns_for(total).is_some()
    }

    /// Some faces, with their rerolls, that give this total. The dice are as even as they can be.
    pub fn faces_for(&self, total: i64) -> Option<Vec<u32>> {
        let columns = self.columns_for(total)?;
        let kept = i64::from(self.kept());
        let mut faces = Vec::with_capacity(self.face_count());
        // A dropped die repeats a kept one, on the side from which it displaces none.
        let dropped = if matches!(self.keep, Some(Keep::Lowest(_))) { kept - 1 } else { 0 };
        for die in 0..i64::from(self.count) {
            let die = if die < kept { die } else { dropped };
            let share = |column: &i64| (column + die).checked_div(kept).unwrap_or(1) as u32;
            faces.extend(columns.iter().map(share));
        }
        let dice = faces.chunks_exact(self.digits());
        let again: Vec<u32> =
            dice.filter(|die| self.is_rerolled(value_of(die))).flatten().copied().collect();
        faces.extend(again);
        Some(faces)
    }

    #[inline]
    pub(super) fn succeeds(&self, value: u32, needing: f64) -> bool {
        // Going through i32 lets the loops over a pool use vector instructions.
        f64::from(value as i32) * self.times as f64 + self.plus as f64 >= needing
    }

    /// Whether each face is a die that counts.
    #[inline]
    fn is_plain(&self) -> bool {
        self.keep.is_none() & self.reroll.is_none() & (self.digits() == 1)
    }

    /// Reads the values of the dice that count.
    #[inline(never)]
    fn with_kept<T>(&self, faces: &[u32], read: impl Fn(&[u32]) -> T) -> T {
        let (first, again) = faces.split_at(self.face_count().min(faces.len()));
        let mut again = again.chunks_exact(self.digits()).map(value_of);
        let count = first.len() / self.digits();
        let (mut handful, mut bucket) = ([0; HANDFUL], Vec::new());
        let values = if count <= HANDFUL {
            &mut handful[..count]
        } else {
            bucket.resize(count, 0);
            &mut bucket[..]
        };
        for (value, die) in values.iter_mut().zip(first.chunks_exact(self.digits())) {
            let shown = value_of(die);
            *value = if self.is_rerolled(shown) { again.next().unwrap_or(shown) } else { shown };
        }
        match self.keep {
            Some(Keep::Highest(_)) => values.sort_unstable_by(|a, b| b.cmp(a)),
            Some(Keep::Lowest(_)) => values.sort_unstable(),
            None => {}
        }
        read(&values[..count.min(self.kept() as usize)])
    }

    /// What the kept faces must add up to, digit by digit, to give this total.
    fn columns_for(&self, total: i64) -> Option<Vec<i64>> {
        let kept = i64::from(self.kept());
        let scaled = total.checked_sub(self.plus)?;
        let pips = match self.times {
            0 => (scaled == 0).then_some(kept * i64::from(self.sides))?,
            times => (scaled.checked_rem(times)? == 0).then(|| scaled / times)?,
        };
        columns(pips, self.digits(), kept, kept * i64::from(self.face_sides()))
    }
}

/// Splits `pips` into a sum for each decimal place, highest first, each from `low` to `high`.
fn columns(pips: i64, places: usize, low: i64, high: i64) -> Option<Vec<i64>> {
    let ones = (10i64.pow(places as u32) - 1) / 9;
    if !(low * ones..=high * ones).contains(&pips) {
        return None;
    }
    if places == 1 {
        return Some(vec![pips]);
    }
    (low + (pips - low) % 10..=high).step_by(10).find_map(|last| {
        let mut sums = columns((pips - last) / 10, places - 1, low, high)?;
        sums.push(last);
        Some(sums)
    })
}

#[inline]
fn value_of(die: &[u32]) -> u32 {
    die.iter().fold(0, |value, face| value * 10 + face)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_roll_stands_and_dice_are_kept_after_it() {
        let dice = Dice { reroll: Some((1, 2)), keep: Some(Keep::Highest(3)), ..Dice::new(4, 6) };
        assert_eq!(dice.rerolls(&[2, 3, 1, 4]), 2);
        assert_eq!(dice.total(&[2, 3, 1, 4, 1, 6]), 13);
        assert_eq!(dice.successes(&[2, 3, 1, 4, 1, 6], 4.0), 2);
    }

    #[test]
    fn a_d66_is_rerolled_whole() {
        let dice = Dice { reroll: Some((11, 16)), ..Dice::new(2, 66) };
        assert_eq!(dice.rerolls(&[4, 1, 1, 5]), 2);
        assert_eq!(dice.total(&[4, 1, 1, 5, 2, 3]), 41 + 23);
    }

    #[test]
    fn a_modifier_goes_once_on_a_total_but_on_each_die_of_a_pool() {
        let dice = Dice { times: 10, plus: 1, ..Dice::new(3, 6) };
        assert_eq!(dice.total(&[1, 3, 6]), 101);
        assert_eq!(dice.successes(&[1, 3, 6], 31.0), 2);
        assert_eq!(dice.successes(&[1, 3, 6], 31.5), 1);
        assert_eq!(Dice { count: 0, ..dice }.total(&[]), 1);
    }

    #[test]
    fn faces_are_found_for_a_bucket_of_dice() {
        let dice = Dice { keep: Some(Keep::Lowest(9_000)), ..Dice::new(10_000, 666) };
        for total in [dice.least(), 3_000_007, dice.most() - 1] {
            assert_eq!(dice.total(&dice.faces_for(total).unwrap()), total);
        }
        assert!(!dice.can_total(i64::MIN) && !dice.can_total(i64::MAX));
    }
}
