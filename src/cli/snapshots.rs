//! The file of snapshots beside a scenario, and showing how a snapshot has changed.

use std::path::{Path, PathBuf};

use similar::ChangeTag;

use super::disk::Disk;
use super::output::Output;
use super::sort::Sort;
use crate::compile::Loader;
use crate::diagnostic::{Diagnostic, Sources};
use crate::encoding::NotText;
use crate::syntax::{MAX_FILE_BYTES, decode};
use crate::testing::Album;
use crate::text::changes::changes;
use crate::text::terminal::{Ink, Tint, harmless};

/// A long diff is cut down to its first lines and its last, where the result is.
const FIRST_LINES: usize = 30;
const LAST_LINES: usize = 15;

pub struct SnapshotFile(PathBuf);

impl SnapshotFile {
    pub fn beside(scenario: &str) -> Self {
        Self(Path::new(scenario).with_extension("snapshot"))
    }

    pub fn name(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    /// With no file, there are no snapshots.
    pub fn read(&self) -> Result<Album, Diagnostic> {
        let bytes = Disk.load(&self.name()).map_err(NotText::from);
        let text = bytes.and_then(|bytes| decode(&bytes.unwrap_or_default()));
        text.and_then(|text| Ok(Album::read(&text)?)).map_err(|why| why.unlocated(&self.name()))
    }

    /// With no snapshots, there is no file.
    pub fn write(&self, album: &Album) -> Result<(), String> {
        let (name, text) = (self.name(), album.to_string());
        if text.len() > MAX_FILE_BYTES {
            return Err(format!(
                "`{name}` would be larger than the limit of {} MB; keep less, with `snapshot setup` or `snapshot result`",
                MAX_FILE_BYTES >> 20
            ));
        }
        let output = Output::of(Sort::Snapshots, &self.0, &Sources::default())?;
        if album.0.is_empty() { output.remove() } else { output.write(text.as_bytes()) }
    }
}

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
