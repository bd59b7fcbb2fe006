//! `scenario test`.

use std::path::Path;

use clap::Args;

use super::console::{Console, fail_if};
use super::diff::diff;
use super::find;
use super::output::Output;
use crate::app::{Builder, Change, Error, Sort, Tested};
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
    pub fn execute(self, console: &Console) -> Result<(), Error> {
        let accept = self.accept;
        let mut sitting =
            Sitting { console, accept, passed: 0, failed: 0, broken_files: 0, differing: 0 };
        for found in find::scenarios(&self.paths, console) {
            let tested = console.heed(found.and_then(|file| sitting.file(file)));
            sitting.broken_files += usize::from(tested.is_none());
        }
        console.print(&sitting.summary())?;
        fail_if(sitting.failed + sitting.broken_files > 0)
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

    fn file(&mut self, file: Builder) -> Result<(), Error> {
        let (console, path) = (self.console, file.path().to_owned());
        let report = console.build(file)?.test()?;
        if report.tests.is_empty() && report.stale.is_empty() {
            return Ok(());
        }
        console.print(&(console.ink.paint(Tint::Bold, harmless(&path)) + "\n"))?;
        report.tests.iter().try_for_each(|test| self.test(test))?;
        let fate = if self.accept { "so it is dropped" } else { "so --accept would drop it" };
        for name in &report.stale {
            self.line(Tint::Yellow, "stale", &format!("{name} is no longer taken, {fate}"))?;
        }
        if self.accept
            && let Some((path, text)) = report.accepted()?
        {
            let output = Output::of(Sort::Snapshots, Path::new(path), &[])?;
            text.map_or_else(|| output.remove(), |text| output.write(text.as_bytes()))?;
        }
        self.differing += report.tests.iter().map(|test| test.changes.len()).sum::<usize>();
        console.tell(&report.note);
        console.print("\n")
    }

    fn test(&mut self, Tested { title, failures, changes }: &Tested) -> Result<(), Error> {
        if failures.is_empty() && (changes.is_empty() || self.accept) {
            self.passed += 1;
            return self.line(Tint::Green, if changes.is_empty() { "ok" } else { "stored" }, title);
        }
        self.failed += 1;
        self.line(Tint::Red, "FAILED", title)?;
        self.console.tell(failures);
        changes.iter().try_for_each(|Change { part, stored, now }| {
            let heading = match stored {
                Some(_) => format!("The {part} differs from its snapshot (- stored, + now):"),
                None => format!("No snapshot of the {part} is stored yet:"),
            };
            let lines = diff(stored.as_deref().unwrap_or_default(), now, self.console.ink);
            self.console.print(&format!("         {heading}\n{lines}"))
        })
    }

    fn line(&self, tint: Tint, word: &str, rest: &str) -> Result<(), Error> {
        let word = self.console.ink.paint(tint, format!("{word:6}"));
        self.console.print(&format!("  {word} {}\n", harmless(rest)))
    }
}
