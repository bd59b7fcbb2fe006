//! `scenario test`.

use clap::Args;

use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use crate::compile::{Origin, Settings};
use crate::diagnostic::terminal::{Tint, harmless};
use crate::diagnostic::wording::counted;
use crate::play::TestRunner;

/// Run the `test` blocks of scenarios
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario test                   Every .scn file in this folder and below
  scenario test ambush.scn
  scenario test missing_orders    A bundled scenario")]
pub struct Test {
    /// .scn files, folders of them, or names of bundled scenarios
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<String>,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    broken_files: usize,
}

impl Test {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let mut tally = Tally::default();
        for found in find::scenarios(&self.paths, console) {
            let origin = found.map_err(|why| console.refuse(&why));
            if origin.and_then(|origin| test_file(&origin, &mut tally, console)).is_err() {
                tally.broken_files += 1;
            }
        }
        let Tally { passed, failed, broken_files } = tally;
        let mut summary = format!("{} passed", counted(passed, "test"));
        if failed > 0 {
            summary += &format!(", {failed} failed");
        }
        if broken_files > 0 {
            summary += &format!("; {} could not be tested", counted(broken_files, "file"));
        } else if passed + failed == 0 {
            summary = "There are no `test` blocks to run".to_owned();
        }
        console.print(&format!("{summary}.\n"))?;
        if failed + broken_files == 0 { Ok(()) } else { Err(Failed) }
    }
}

fn test_file(origin: &Origin, tally: &mut Tally, console: &Console) -> Result<(), Failed> {
    let program = find::program(origin, &Settings::default(), console)?;
    if program.tests.is_empty() {
        return Ok(());
    }
    console.print(&(console.ink.paint(Tint::Bold, harmless(find::name_of(origin))) + "\n"))?;
    let runner = TestRunner::new(program, origin, &Disk);
    for (index, test) in runner.tests().iter().enumerate() {
        let outcome = runner.run(index);
        let (count, mark) = match outcome {
            Ok(()) => (&mut tally.passed, console.ink.paint(Tint::Green, "ok    ")),
            Err(_) => (&mut tally.failed, console.ink.paint(Tint::Red, "FAILED")),
        };
        *count += 1;
        console.print(&format!("  {mark} {}\n", harmless(&test.title)))?;
        if let Err(failure) = outcome {
            failure.diagnostics.iter().for_each(|why| console.diagnose(why, &failure.sources));
        }
    }
    console.print("\n")
}
