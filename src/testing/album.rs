//! The snapshots of one scenario, as they are stored in the file beside it.
//!
//! After the first line, a line at the margin names a snapshot and the indented lines under it
//! are its text. Blank lines mean nothing.

use std::collections::BTreeMap;
use std::fmt;

use crate::program::SnapshotPart;
use crate::text::terminal::harmless;

const FIRST_LINE: &str = "scenario snapshots, format ";
const FORMAT: u32 = 1;
const INDENT: &str = "  ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub name: String,
    pub text: String,
}

impl Snapshot {
    /// The name of a test's `nth` snapshot of this part, counting from 1.
    pub fn name(test: &str, part: SnapshotPart, nth: usize) -> String {
        let part = match part {
            SnapshotPart::Whole => "game",
            SnapshotPart::Setup => "setup",
            SnapshotPart::Result => "result",
        };
        let nth = if nth == 1 { String::new() } else { format!(" {nth}") };
        format!("test \"{}\": {part}{nth}", harmless(test))
    }

    /// The title of the test that took it, as its name has it.
    pub fn test(&self) -> Option<&str> {
        Some(self.name.strip_prefix("test \"")?.rsplit_once("\": ")?.0)
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Album(pub Vec<Snapshot>);

impl Album {
    /// The error finishes the sentence "cannot read the file: …".
    pub fn read(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let Some(first) = lines.next() else { return Ok(Self::default()) };
        match first.strip_prefix(FIRST_LINE).and_then(|format| format.parse::<u32>().ok()) {
            Some(FORMAT) => {}
            Some(later @ FORMAT..) => {
                return Err(format!("it is in format {later}, which needs a newer `scenario`"));
            }
            _ => return Err("it is not a file of snapshots; move it or delete it".to_owned()),
        }
        let mut snapshots: Vec<Snapshot> = Vec::new();
        for line in lines {
            match (line.strip_prefix(INDENT), snapshots.last_mut()) {
                (Some(line), Some(snapshot)) => snapshot.text.extend([line, "\n"]),
                _ => snapshots.push(Snapshot { name: line.to_owned(), text: String::new() }),
            }
        }
        Ok(Self(snapshots))
    }

    pub fn by_name(&self) -> BTreeMap<&str, &str> {
        self.0.iter().map(|snapshot| (&snapshot.name[..], &snapshot.text[..])).collect()
    }
}

impl fmt::Display for Album {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{FIRST_LINE}{FORMAT}")?;
        for Snapshot { name, text } in &self.0 {
            writeln!(out, "\n{name}")?;
            text.lines().try_for_each(|line| writeln!(out, "{INDENT}{line}"))?;
        }
        Ok(())
    }
}
