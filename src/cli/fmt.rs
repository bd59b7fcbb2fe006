//! `scenario fmt`.

use std::path::Path;

use clap::Args;

use super::console::{Console, fail_if};
use super::disk::Disk;
use super::find;
use super::output::Output;
use crate::app::{Builder, Error, Loader, Sort, laid_out};
use crate::text::terminal::harmless;
use crate::text::wording::counted;

/// Lay files out tidily, without changing their meaning
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario fmt ambush.scn
  scenario fmt club_pack --check")]
pub struct Fmt {
    /// .scn files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,

    /// Change nothing, but name the files that are not laid out, and fail if there are any
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn execute(self, console: &Console) -> Result<(), Error> {
        let (mut tidy, mut untidy, mut refused) = (0, 0, 0);
        for found in find::scenarios(&self.paths, console) {
            match console.heed(found.and_then(|file| self.lay_out(&file, console))) {
                Some(true) => untidy += 1,
                Some(false) => tidy += 1,
                None => refused += 1,
            }
        }
        let changed = if self.check { "to lay out" } else { "laid out" };
        let counts = [(untidy, changed), (tidy, "already tidy"), (refused, "left untouched")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, what)| format!("{} {what}", counted(*count, "file")));
        console.print(&format!("{}.\n", counts.collect::<Vec<String>>().join(", ")))?;
        fail_if(refused > 0 || self.check && untidy > 0)
    }

    /// Whether the file's layout was wrong.
    fn lay_out(&self, file: &Builder, console: &Console) -> Result<bool, Error> {
        let path = file.path();
        if file.is_bundled() {
            let how = format!("`scenario new NAME --from {path}` copies it");
            return Err(format!("a bundled file cannot be changed; {how}").into());
        }
        let bytes = Disk.load(path).and_then(|bytes| bytes.ok_or("it is not there".to_owned()));
        let bytes = bytes.map_err(|why| format!("`{path}` cannot be read: {why}"))?;
        let Some(tidy) = laid_out(path, &bytes)? else { return Ok(false) };
        if !self.check {
            Output::of(Sort::Scenario, Path::new(path), &[])?.write(tidy.as_bytes())?;
        }
        console.print(&format!("{}\n", harmless(path)))?;
        Ok(true)
    }
}
