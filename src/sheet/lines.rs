//! Breaking text into lines that fit.

use crate::text::terminal::harmless;

/// Runs of words, each with whether it is bold.
pub(super) type Line = Vec<(String, bool)>;

/// A word that is wider than a whole line is cut.
pub(super) fn broken(
    runs: &[(&str, bool)],
    width: f64,
    measure: &dyn Fn(&str, bool) -> f64,
) -> Vec<Line> {
    let (mut lines, mut used): (Vec<Line>, f64) = (Vec::new(), f64::INFINITY);
    let mut add = |word: &str, bold: bool, space: &str| {
        let spaced = format!("{space}{word}");
        let fits = used + measure(&spaced, bold) <= width + 0.01;
        match lines.last_mut().filter(|_| fits) {
            Some(line) => {
                used += measure(&spaced, bold);
                match line.last_mut().filter(|(_, was_bold)| *was_bold == bold) {
                    Some((words, _)) => *words += &spaced,
                    None => line.push((spaced, bold)),
                }
            }
            None => {
                used = measure(word, bold);
                lines.push(vec![(word.to_owned(), bold)]);
            }
        }
    };
    for &(text, bold) in runs {
        for word in harmless(text).split(' ').filter(|word| !word.is_empty()) {
            if measure(word, bold) <= width + 0.01 {
                add(word, bold, " ");
                continue;
            }
            for (at, letter) in word.char_indices() {
                add(&letter.to_string(), bold, if at == 0 { " " } else { "" });
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_is_too_wide_and_no_letter_is_lost() {
        let lines = broken(&[("Hold.", true), ("it is unconquerable", false)], 8.0, &|it, _| {
            it.len() as f64
        });
        let lines: Vec<String> =
            lines.into_iter().map(|it| it.into_iter().map(|run| run.0).collect()).collect();
        assert_eq!(lines, ["Hold. it", "is uncon", "querable"]);
    }
}
