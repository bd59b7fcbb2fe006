//! The chance of each outcome as a table with bars. Many outcomes share rows.

use super::{SHORT, percentage};
use crate::dice::{Fraction, Odds};
use crate::text::WIDTH;
use crate::text::figures::{bar, columns};
use crate::text::terminal::{width_of, wrapped};

/// With more outcomes than this, they are grouped into about `GROUPS` rows.
const MOST_ROWS: usize = 100;
const GROUPS: u64 = 30;
/// Outcomes at each end that together have less chance than this share one row.
const TAIL: f64 = 0.0005;

pub fn draw(odds: &Odds, shown: &dyn Fn(i64) -> String) -> String {
    let values: Vec<i64> = odds.ways().iter().map(|&(value, _)| value).collect();
    let groups = groups(odds, &values);
    let chances: Vec<Fraction> =
        groups.iter().map(|&(low, high)| odds.chance(low..=high)).collect();
    let exact = chances.iter().all(|chance| chance.to_string().len() <= SHORT);
    let heading = ["", "chance", "at least"].into_iter().chain(exact.then_some("exactly"));
    let mut rows = vec![heading.map(str::to_owned).collect::<Vec<String>>()];
    for (&(low, high), chance) in groups.iter().zip(&chances) {
        let label =
            if low == high { shown(low) } else { format!("{} to {}", shown(low), shown(high)) };
        let cells = [label, percentage(chance), percentage(&odds.chance(low..))];
        rows.push(cells.into_iter().chain(exact.then(|| chance.to_string())).collect());
    }
    let lines = columns(&rows, |_| true);
    let room = WIDTH.saturating_sub(width_of(&lines[0]) + 2).min(40);
    let likeliest = chances.iter().map(Fraction::to_f64).fold(0.0, f64::max);
    let mut text = lines[0].clone() + "\n";
    for (line, chance) in lines[1..].iter().zip(&chances) {
        text += format!("{line}  {}", bar(chance.to_f64() / likeliest, room)).trim_end();
        text += "\n";
    }
    if !exact || groups.len() < values.len() {
        let more =
            "For an exact fraction, add --at-least or --at-most; --format json has them all.";
        text += &format!("\n{}", wrapped(more, WIDTH, "", ""));
    }
    text
}

/// The lowest and highest outcome of each row.
fn groups(odds: &Odds, values: &[i64]) -> Vec<(i64, i64)> {
    if values.len() <= MOST_ROWS {
        return values.iter().map(|&value| (value, value)).collect();
    }
    let from = values.partition_point(|&value| odds.chance(..=value).to_f64() < TAIL);
    let to = values.partition_point(|&value| odds.chance(value..).to_f64() >= TAIL);
    let (start, end) = (values[from], values[to - 1]);
    let width = end.abs_diff(start) / GROUPS + 1;
    // A whole number of steps between outcomes, so that no row holds one more by accident.
    let width = width.next_multiple_of(odds.spacing());
    let same_row = |a: &i64, b: &i64| a.abs_diff(start) / width == b.abs_diff(start) / width;
    let rows = [&values[..from]].into_iter().chain(values[from..to].chunk_by(same_row));
    rows.chain([&values[to..]]).filter_map(|row| Some((*row.first()?, *row.last()?))).collect()
}
