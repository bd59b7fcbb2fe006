//! `scenario test`.

use std::collections::{BTreeMap, BTreeSet};

use clap::Args;

use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use super::snapshots::{SnapshotFile, diff};
use crate::compile::{Origin, Settings};
use crate::testing::{Album, Snapshot, TestRunner};
use crate::text::terminal::{Tint, harmless};
use crate::text::wording::counted;

/// Run the `test` blocks of scenarios, and compare their snapshots
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario test                       Every .scn file in this folder and below
  scenario test ambush.scn
  scenario test ambush.scn --accept   Store its games as they are now, in ambush.snapshot
  scenario test missing_orders        A bundled scenario")]
pub struct Test {
    /// .scn files, folders of them, or names of bundled scenarios
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<String>,

    /// Store new and changed snapshots, and drop those that no test takes
    #[arg(long)]
    accept: bool,
}

/// One run of the command, and its tally so far.
struct Sitting<'a> {
    console: &'a Console,
    accept: bool,
    passed: usize,
    failed: usize,
    broken_files: usize,
    /// Snapshots that are new or changed.
    differing: usize,
}

impl Test {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let accept = self.accept;
        let mut sitting =
            Sitting { console, accept, passed: 0, failed: 0, broken_files: 0, differing: 0 };
        for found in find::scenarios(&self.paths, console) {
            let origin = found.map_err(|why| console.refuse(&why));
            if origin.and_then(|origin| sitting.file(&origin)).is_err() {
                sitting.broken_files += 1;
            }
        }
        console.print(&sitting.summary())?;
        if sitting.failed + sitting.broken_files == 0 { Ok(()) } else { Err(Failed) }
    }
}

impl Sitting<'_> {
    fn summary(&self) -> String {
        let mut summary = format!("{} passed", counted(self.passed, "test"));
        if self.failed > 0 {
            summary += &format!(", {} failed", self.failed);
        }
        if self.broken_files > 0 {
            summary += &format!("; {} could not be tested", counted(self.broken_files, "file"));
        } else if self.passed + self.failed == 0 {
            summary = "There is nothing to test: no scenario, and no `test` block".to_owned();
        }
        match (self.differing, self.accept) {
            (0, _) => format!("{summary}.\n"),
            (stored, true) => format!("{summary}. Stored {}.\n", counted(stored, "snapshot")),
            (_, false) => format!(
                "{summary}.\nIf the lines marked + are right, run this again with --accept to store them.\n"
            ),
        }
    }

    fn file(&mut self, origin: &Origin) -> Result<(), Failed> {
        let console = self.console;
        let program = find::program(origin, &Settings::default(), console)?;
        let runner = TestRunner::new(program, origin, &Disk);
        let file = match origin {
            Origin::File(path) => Some(SnapshotFile::beside(path)),
            Origin::Bundled(_) => None,
        };
        let stored = file.as_ref().map(SnapshotFile::read).transpose();
        let stored = stored.map_err(|why| console.refuse(&why))?;
        if runner.tests().is_empty() && stored.as_ref().is_none_or(|stored| stored.0.is_empty()) {
            return Ok(());
        }
        console.print(&(console.ink.paint(Tint::Bold, harmless(find::name_of(origin))) + "\n"))?;
        let differing = self.differing;
        let taken = self.tests(&runner, stored.as_ref())?;
        if let Some((file, stored)) = file.zip(stored) {
            self.stale(&stored, &taken)?;
            if self.accept && taken != stored {
                file.write(&taken).map_err(|why| {
                    self.differing = differing;
                    console.error(&why)
                })?;
            }
        } else if !taken.0.is_empty() {
            console.note("a bundled scenario has no stored snapshots, so none were compared");
        }
        console.print("\n")
    }

    /// Gives the snapshots as they would now be stored. A test that fails keeps its old ones.
    fn tests(&mut self, runner: &TestRunner<'_>, stored: Option<&Album>) -> Result<Album, Failed> {
        let (console, by_name) = (self.console, stored.map(Album::by_name));
        let mut album = Album::default();
        for (index, test) in runner.tests().iter().enumerate() {
            let title = harmless(&test.title);
            match runner.run(index) {
                Ok(taken) => {
                    self.compare(&title, &taken, by_name.as_ref())?;
                    album.0.extend(taken);
                }
                Err(failure) => {
                    self.verdict(false, "FAILED", &title)?;
                    for why in &failure.diagnostics {
                        console.diagnose(why, &failure.sources);
                    }
                    let old = stored.iter().flat_map(|stored| &stored.0);
                    album.0.extend(old.filter(|old| old.test() == Some(&title)).cloned());
                }
            }
        }
        Ok(album)
    }

    fn compare(
        &mut self,
        title: &str,
        taken: &[Snapshot],
        stored: Option<&BTreeMap<&str, &str>>,
    ) -> Result<(), Failed> {
        let differences = taken.iter().filter_map(|now| {
            let old = stored?.get(&now.name[..]).copied();
            (old != Some(&now.text)).then_some((old, now))
        });
        let differences: Vec<(Option<&str>, &Snapshot)> = differences.collect();
        self.differing += differences.len();
        match (differences.is_empty(), self.accept) {
            (true, _) => return self.verdict(true, "ok", title),
            (false, true) => return self.verdict(true, "stored", title),
            (false, false) => self.verdict(false, "FAILED", title)?,
        }
        for (old, now) in differences {
            let part = now.name.rsplit(": ").next().unwrap_or_default();
            let heading = match old {
                Some(_) => format!("The {part} differs from its snapshot (- stored, + now):"),
                None => format!("No snapshot of the {part} is stored yet:"),
            };
            let lines = diff(old.unwrap_or_default(), &now.text, self.console.ink);
            self.console.print(&format!("         {heading}\n{lines}"))?;
        }
        Ok(())
    }

    fn verdict(&mut self, passed: bool, word: &str, title: &str) -> Result<(), Failed> {
        *(if passed { &mut self.passed } else { &mut self.failed }) += 1;
        self.line(if passed { Tint::Green } else { Tint::Red }, word, title)
    }

    fn stale(&self, stored: &Album, taken: &Album) -> Result<(), Failed> {
        let names: BTreeSet<&str> = taken.0.iter().map(|snapshot| &snapshot.name[..]).collect();
        let fate = if self.accept { "so it is dropped" } else { "so --accept would drop it" };
        stored.0.iter().filter(|old| !names.contains(&old.name[..])).try_for_each(|old| {
            let remark = format!("{} is no longer taken, {fate}", harmless(&old.name));
            self.line(Tint::Yellow, "stale", &remark)
        })
    }

    fn line(&self, tint: Tint, word: &str, rest: &str) -> Result<(), Failed> {
        self.console
            .print(&format!("  {} {rest}\n", self.console.ink.paint(tint, format!("{word:6}"))))
    }
}
