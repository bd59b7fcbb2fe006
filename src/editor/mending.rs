//! Finishes the line that is being typed, so that the compiler can read as far as the cursor.

use crate::compile::CURSOR;
use crate::diagnostic::{Diagnostic, FileId};
use crate::syntax::{self, ast};

/// What a line may still lack, after its brackets are closed.
const ENDINGS: [&str; 14] = [
    "",
    " {}",
    " {",
    " }",
    " {} }",
    "}\"",
    " then 0 else 0",
    " of board",
    " of board {}",
    " in board",
    " at centre",
    " by 0 ahead",
    " up to 0",
    " = 0",
];

pub struct Mended {
    /// With [`CURSOR`] in place of the word that is being typed.
    pub text: String,
    pub tree: ast::File,
    /// Whether the cursor's line can now be read.
    pub reads: bool,
}

pub fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// `before` and `after` are the whole file, on either side of the word that is being typed.
pub fn mend(before: &str, after: &str) -> Mended {
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let (rest, below) = after.split_at(after.find('\n').unwrap_or(after.len()));
    let closers = closers(&before[line_start..]);
    let attempt = |ending: &str| {
        let text = format!("{before}{CURSOR}{ending}{below}");
        let (tree, mistakes) = syntax::parse(FileId::default(), &text);
        let line = line_start..=text.len() - below.len();
        let mut spans = mistakes.iter().filter_map(Diagnostic::span);
        let reads = !spans.any(|span| line.contains(&(span.start as usize)));
        (mistakes.len(), Mended { text, tree, reads })
    };
    let (mut fewest, mut best) = attempt(rest);
    for ending in [rest, &closers].iter().flat_map(|kept| ENDINGS.map(|end| format!("{kept}{end}")))
    {
        if best.reads {
            break;
        }
        let (mistakes, mended) = attempt(&ending);
        if mistakes < fewest {
            (fewest, best) = (mistakes, mended);
        }
    }
    best
}

fn closers(line: &str) -> String {
    let mut open = Vec::new();
    for mark in line.chars() {
        match mark {
            '(' => open.push(')'),
            '[' => open.push(']'),
            ')' | ']' => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().rev().collect()
}
