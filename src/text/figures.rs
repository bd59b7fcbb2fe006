//! Counts, percentages, bars and columns, for the reports that are mostly figures.

use super::terminal::{harmless, padded, width_of};

/// `10,000`.
pub fn thousands(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `1 game`, `10,000 games`.
pub fn games(count: u64) -> String {
    format!("{} game{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// To one decimal place. Only what never or always happens is 0% or 100%.
pub fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".to_owned(),
        1.0 => "100%".to_owned(),
        ..0.0005 => "<0.1%".to_owned(),
        0.9995.. => ">99.9%".to_owned(),
        _ => format!("{:.1}%", share * 100.0),
    }
}

/// A bar that fills this share of so many columns.
pub fn bar(share: f64, columns: usize) -> String {
    let eighths = (share * columns as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Indented lines of cells. The columns for which `to_the_right` holds are set to the right.
pub fn columns(rows: &[Vec<String>], to_the_right: impl Fn(usize) -> bool) -> Vec<String> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = width_of(&harmless(cell)).max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let cell = harmless(cell);
            match to_the_right(column) {
                true => format!("  {}{cell}", " ".repeat(width - width_of(&cell))),
                false => format!("  {}", padded(&cell, width)),
            }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_thing_impossible_or_certain() {
        let shown = [0.0, 0.0001, 0.0005, 0.5, 0.9999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "0.1%", "50.0%", ">99.9%", "100%"]);
    }

    #[test]
    fn large_counts_have_commas() {
        assert_eq!([1, 999, 1_002_030].map(games), ["1 game", "999 games", "1,002,030 games"]);
    }
}
