//! Breaking text into lines that fit.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

use crate::text::terminal::harmless;

/// Runs of words, each with whether it is bold.
pub(super) type Line = Vec<(String, bool)>;

/// What is never broken.
#[derive(Debug)]
struct Word {
    text: String,
    bold: bool,
    width: f64,
    /// The width of the space before it, and of the one before the next.
    before: f64,
    after: f64,
}

impl Fragment for Word {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.after
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// A word that is wider than a whole line is cut.
pub(super) fn broken(
    runs: &[(&str, bool)],
    width: f64,
    measure: &dyn Fn(&str, bool) -> f64,
) -> Vec<Line> {
    let (room, mut words) = (width + 0.01, Vec::<Word>::new());
    for &(text, bold) in runs {
        for word in harmless(text).split(' ') {
            let is_cut = measure(word, bold) > room;
            for (index, part) in word.split_inclusive(|_| is_cut).enumerate() {
                let before = if index == 0 { measure(" ", bold) } else { 0.0 };
                words.last_mut().into_iter().for_each(|last| last.after = before);
                let (text, width) = (part.to_owned(), measure(part, bold));
                words.push(Word { text, bold, width, before, after: 0.0 });
            }
        }
    }
    let lines = wrap_first_fit(&words, &[room]).into_iter().filter(|line| !line.is_empty());
    lines.map(joined).collect()
}

fn joined(words: &[Word]) -> Line {
    let mut line = Line::new();
    for Word { text, bold, before, .. } in words {
        let space = if line.is_empty() || *before == 0.0 { "" } else { " " };
        match line.last_mut().filter(|(_, was_bold)| was_bold == bold) {
            Some((run, _)) => run.extend([space, text]),
            None => line.push((format!("{space}{text}"), *bold)),
        }
    }
    line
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
