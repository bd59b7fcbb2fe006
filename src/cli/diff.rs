//! Showing how a snapshot has changed.

use similar::ChangeTag;

use crate::text::changes::changes;
use crate::text::terminal::{Ink, Tint, harmless};

/// A long diff is cut down to its first lines and its last, where the result is.
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 15;

/// The lines that differ, each under the headings that it stands beneath.
pub fn diff(stored: &str, now: &str, ink: Ink) -> String {
    let [stored, now] = [stored, now].map(|text| text.lines().collect::<Vec<&str>>());
    let depth = |line: &str| line.len() - line.trim_start().len();
    let (mut shown, mut headings) = (Vec::new(), Vec::<(&str, bool)>::new());
    for change in changes(&stored, &now).iter().flat_map(|run| run.iter_changes(&stored, &now)) {
        let (line, same) = (change.value().trim_end(), change.tag() == ChangeTag::Equal);
        headings.retain(|(heading, _)| depth(heading) < depth(line));
        if !same {
            for (heading, told) in headings.iter_mut().filter(|(_, told)| !told) {
                shown.push(format!("  {}", harmless(heading)));
                *told = true;
            }
            shown.push(match change.tag() {
                ChangeTag::Delete => ink.paint(Tint::Red, format!("- {}", harmless(line))),
                _ => ink.paint(Tint::Green, format!("+ {}", harmless(line))),
            });
        }
        headings.push((line, !same));
    }
    if let Some(cut @ 2..) = shown.len().checked_sub(FIRST_LINES + LAST_LINES) {
        let mark = ink.paint(Tint::Faint, format!("… {cut} more lines …"));
        shown.splice(FIRST_LINES..FIRST_LINES + cut, [mark]);
    }
    shown.iter().map(|line| format!("         {line}\n")).collect()
}
