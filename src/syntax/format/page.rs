//! Puts atoms on lines, with the comments and line breaks that the author put between them.

use super::atoms::{Atom, Role};
use unicode_width::UnicodeWidthStr;

const INDENT: usize = 2;

pub(super) fn print(text: &str, atoms: &[Atom]) -> String {
    let mut page =
        Page { lines: Vec::new(), blocks: vec![Block::default()], brackets: Vec::new(), indent: 0 };
    let headings = headings(atoms);
    let mut last: Option<&Atom> = None;
    for (atom, is_heading) in atoms.iter().zip(headings) {
        let gap = &text[last.map_or(0, |last| last.range.end)..atom.range.start];
        page.space(last, gap, atom, is_heading);
        page.write(atom);
        last = Some(atom);
    }
    page.comments(&text[last.map_or(0, |last| last.range.end)..], 0);
    page.lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// For each atom, whether a block of several lines is still to come in its statement.
fn headings(atoms: &[Atom]) -> Vec<bool> {
    let mut is_heading = false;
    let backwards = atoms.iter().rev().map(|atom| {
        is_heading |= atom.role == Role::OpenBrace { tall: true };
        let answer = is_heading;
        is_heading &= !atom.leads && atom.role != Role::CloseBrace;
        answer
    });
    let mut headings: Vec<bool> = backwards.collect();
    headings.reverse();
    headings
}

struct Page {
    lines: Vec<String>,
    /// The file, then each open block.
    blocks: Vec<Block>,
    /// The indentation of the line of each open bracket.
    brackets: Vec<usize>,
    /// The indentation of the last line.
    indent: usize,
}

#[derive(Default)]
struct Block {
    /// The indentation of its statements.
    indent: usize,
    tall: bool,
    first_line: usize,
    /// The line on which its latest statement starts, if that is first on the line.
    leader: Option<usize>,
    /// For each row to align, its line and where its key ends.
    rows: Vec<(usize, usize)>,
}

impl Page {
    fn block(&mut self) -> &mut Block {
        let last = self.blocks.len() - 1;
        &mut self.blocks[last]
    }

    fn append(&mut self, text: &str) {
        if let Some(line) = self.lines.last_mut() {
            line.push_str(text);
        }
    }

    /// Whatever goes between the last atom and the next.
    fn space(&mut self, last: Option<&Atom>, gap: &str, next: &Atom, is_heading: bool) {
        let last = last.map(|last| last.role);
        let closes = next.role == Role::CloseBrace;
        let breaks = gap.contains('\n')
            || matches!(last, None | Some(Role::OpenBrace { tall: true }))
            || closes && self.block().tall;
        if !breaks {
            if last == Some(Role::RowColon) {
                self.note_row();
            }
            if next.leads {
                self.block().leader = None;
            }
            let is_joined =
                next.leads && gap.contains(';') && !matches!(last, Some(Role::OpenBrace { .. }));
            return self.append(if is_joined {
                "; "
            } else if next.touches {
                ""
            } else {
                " "
            });
        }
        let base = self.block().indent;
        // A heading's further lines go deeper than the block that follows them.
        let hang = base + if is_heading { 2 * INDENT } else { INDENT };
        let bracket = self.brackets.last().copied();
        let inner = match (next.role, last) {
            (Role::CloseBrace | Role::OpenBrace { .. }, _)
            | (Role::Else, Some(Role::CloseBrace)) => base,
            _ if next.leads => base,
            _ => bracket.map_or(hang, |bracket| hang.max(bracket + INDENT)),
        };
        // With nothing between them, two runs of prose would become one.
        let is_parted = next.role == Role::Prose && gap.starts_with('\n') && gap.trim() == ";";
        if (self.comments(gap, inner) || is_parted) && !closes {
            self.blank_line();
        }
        self.indent = match next.role {
            Role::CloseBrace => base - INDENT,
            Role::CloseBracket => bracket.unwrap_or(base),
            _ => inner,
        };
        if next.leads {
            self.block().leader = Some(self.lines.len());
        }
        self.lines.push(" ".repeat(self.indent));
    }

    /// Prints the comments in a gap, and says whether a blank line follows them.
    fn comments(&mut self, gap: &str, indent: usize) -> bool {
        let mut breaks = 0;
        for (index, line) in gap.split('\n').enumerate() {
            breaks += usize::from(index > 0);
            let Some(comment) = line.find("//").map(|at| line[at..].trim_end()) else { continue };
            if index == 0 && !self.lines.is_empty() {
                self.append(" ");
            } else {
                if breaks > 1 {
                    self.blank_line();
                }
                self.lines.push(" ".repeat(indent));
            }
            self.append(comment);
            breaks = 0;
        }
        breaks > 1
    }

    /// There is none at the top of a file or of a block.
    fn blank_line(&mut self) {
        if self.lines.len() > self.block().first_line {
            self.lines.push(String::new());
        }
    }

    fn write(&mut self, atom: &Atom) {
        match atom.role {
            Role::OpenBrace { tall } => {
                let (indent, first_line) = (self.block().indent + INDENT, self.lines.len());
                self.blocks.push(Block { indent, tall, first_line, ..Block::default() });
            }
            Role::CloseBrace => {
                let rows = self.blocks.pop().map(|block| block.rows);
                self.align(&rows.unwrap_or_default());
            }
            Role::OpenBracket => self.brackets.push(self.indent),
            Role::CloseBracket => drop(self.brackets.pop()),
            Role::Script => {
                // The script is kept as it is, but the brace after it belongs to the layout.
                if let Some((script, _)) =
                    atom.text.rsplit_once('\n').filter(|(_, last)| last.trim().is_empty())
                {
                    let indent = " ".repeat(self.block().indent - INDENT);
                    return self.append(&format!("{script}\n{indent}"));
                }
            }
            _ => {}
        }
        self.append(&atom.text);
    }

    fn note_row(&mut self) {
        let line = self.lines.len() - 1;
        let key_end = self.lines[line].len();
        let block = self.block();
        if block.leader == Some(line) {
            block.rows.push((line, key_end));
        }
    }

    fn align(&mut self, rows: &[(usize, usize)]) {
        let widths: Vec<usize> =
            rows.iter().map(|&(line, end)| self.lines[line][..end].width()).collect();
        let widest = widths.iter().copied().max().unwrap_or(0);
        for (&(line, end), width) in rows.iter().zip(widths) {
            self.lines[line].insert_str(end, &" ".repeat(widest - width));
        }
    }
}
