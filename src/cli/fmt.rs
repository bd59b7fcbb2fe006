//! `scenario fmt`.

use std::path::Path;

use clap::Args;

use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use super::output::Output;
use super::sort::Sort;
use crate::compile::{Loader, Origin};
use crate::diagnostic::{Source, Sources};
use crate::syntax;
use crate::text::terminal::harmless;
use crate::text::wording::counted;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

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
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let (mut tidy, mut untidy, mut refused) = (0, 0, 0);
        for found in find::scenarios(&self.paths, console) {
            let changes = match found {
                Ok(Origin::File(path)) => self.lay_out(&path, console),
                Ok(Origin::Bundled(name)) => Err(console.error(&format!(
                    "a bundled file cannot be changed; `scenario new NAME --from {name}` copies it"
                ))),
                Err(missing) => Err(console.refuse(&missing)),
            };
            match changes {
                Ok(true) => untidy += 1,
                Ok(false) => tidy += 1,
                Err(Failed) => refused += 1,
            }
        }
        let changed = if self.check { "to lay out" } else { "laid out" };
        let counts = [(untidy, changed), (tidy, "already tidy"), (refused, "left untouched")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, what)| format!("{} {what}", counted(*count, "file")));
        console.print(&format!("{}.\n", counts.collect::<Vec<String>>().join(", ")))?;
        if refused > 0 || self.check && untidy > 0 { Err(Failed) } else { Ok(()) }
    }

    /// Whether the file's layout was wrong.
    fn lay_out(&self, path: &str, console: &Console) -> Result<bool, Failed> {
        let unreadable = |why: String| console.error(&format!("`{path}` cannot be read: {why}"));
        let bytes = Disk.load(path).and_then(|bytes| bytes.ok_or("it is not there".to_owned()));
        let bytes = bytes.map_err(unreadable)?;
        let mut sources = Sources::default();
        let text = syntax::decode(&bytes).map_err(|why| {
            console.diagnose(&why.located(path, &mut sources), &sources);
            Failed
        })?;
        let file = sources.add(Source::new(path, text.as_str(), false));
        let laid_out = syntax::format(file, &text).map_err(|mistakes| {
            mistakes.iter().for_each(|mistake| console.diagnose(mistake, &sources));
            Failed
        })?;
        if laid_out == text {
            return Ok(false);
        }
        if !self.check {
            Output::of(Sort::Scenario, Path::new(path), &Sources::default())
                .and_then(|output| output.write(saved_like(&bytes, laid_out).as_bytes()))
                .map_err(|why| console.error(&why))?;
        }
        console.print(&format!("{}\n", harmless(path)))?;
        Ok(true)
    }
}

/// With the line ends and the byte order mark that the file's own editor gave it.
fn saved_like(original: &[u8], text: String) -> String {
    let mark = if original.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
    let text = if original.contains(&b'\r') { text.replace('\n', "\r\n") } else { text };
    format!("{mark}{text}")
}
