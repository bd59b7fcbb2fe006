//! `scenario new`.

use std::path::Path;

use clap::Args;

use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use super::output::Output;
use crate::command::CommandLine;
use crate::compile::{Loader, Origin, Settings, compile, sharing};
use crate::syntax;
use crate::text::terminal::harmless;
use crate::text::wording::capitalised;

const STARTER: &str = include_str!("starter.scn");

/// Start a scenario of your own, in a commented file that runs at once
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario new ambush
  scenario new baggage_train --from camp_followers")]
pub struct New {
    /// The file to write; .scn is added. A file that is already there is left alone
    #[arg(value_parser = name)]
    name: String,

    /// Start from a copy of this scenario, bundled or your own
    #[arg(long, value_name = "SCENARIO")]
    from: Option<String>,
}

impl New {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let path = find::with_extension(&self.name);
        let output = Output::fresh(Path::new(&path)).map_err(|why| console.error(&why))?;
        let title = title_of(&path);
        let text = match &self.from {
            None => retitled(STARTER, &title),
            Some(typed) => {
                let origin = find::scenario(typed, console).map_err(|why| console.refuse(&why))?;
                start_from(&origin, &path, &title, console)?
            }
        };
        output.write(text.as_bytes()).map_err(|why| console.error(&why))?;
        let run = CommandLine::new("run", &path).0;
        console.print(&format!("Wrote {}. To play it: {}\n", harmless(&path), harmless(&run)))
    }
}

/// A copy of a scenario or, if a copy would miss the files beside it, a file that builds on it.
fn start_from(
    origin: &Origin,
    path: &str,
    title: &str,
    console: &Console,
) -> Result<String, Failed> {
    let original = find::program(origin, &Settings::default(), console)?;
    let name = find::name_of(origin);
    let copy = format!(
        "// This began as a copy of {}. Change any number, table row or rule, and run it again.\n\
         // `scenario check` finds mistakes, and `scenario test` runs any tests at the end.\n{}",
        harmless(sharing::bare(name)),
        retitled(&original.sources.get(original.root).text, title),
    );
    let used = match origin {
        Origin::Bundled(_) => name.trim_end_matches(".scn").to_owned(),
        Origin::File(_) => {
            let up = "../".repeat(Path::new(path).components().count() - 1);
            as_text(&Path::new(&up).join(name).to_string_lossy())
        }
    };
    let variant = format!(
        "scenario {}\n\n\
         // Everything comes from this scenario. Below it, add rules of your own, `set` its\n\
         // options, `replace` its steps and tables, or `remove \"Title\"` to drop a rule.\n\
         use {used}\n",
        as_text(title),
    );
    let runs = |text: &String| {
        let draft = Draft { path, text };
        !compile(&Origin::File(path.to_owned()), &draft, &Settings::default()).has_errors()
    };
    [copy, variant].into_iter().find(runs).ok_or_else(|| {
        console
            .error(&format!("`{name}` needs the files beside it: make the new one in its folder"))
    })
}

/// The disk as it would be with one more file.
struct Draft<'a> {
    path: &'a str,
    text: &'a str,
}

impl Loader for Draft<'_> {
    fn load(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        let is_draft = Path::new(".").join(path) == Path::new(".").join(self.path);
        if is_draft { Ok(Some(self.text.into())) } else { Disk.load(path) }
    }
}

fn name(typed: &str) -> Result<String, String> {
    let has_name = !typed.ends_with(std::path::is_separator)
        && typed != ".scn"
        && title_of(&find::with_extension(typed)).contains(char::is_alphanumeric);
    if has_name { Ok(typed.to_owned()) } else { Err("give it a name, such as ambush".to_owned()) }
}

/// `river_crossing.scn` is River Crossing.
fn title_of(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(['_', '-', ' ']).filter(|word| !word.is_empty());
    words.map(capitalised).collect::<Vec<String>>().join(" ")
}

fn as_text(text: &str) -> String {
    syntax::as_text(&harmless(text))
}

fn retitled(text: &str, title: &str) -> String {
    let is_heading = |line: &&str| {
        let rest = line.trim().to_lowercase();
        rest.strip_prefix("scenario ").is_some_and(|rest| !rest.contains(';'))
    };
    match text.lines().find(is_heading) {
        Some(heading) => text.replacen(heading, &format!("scenario {}", as_text(title)), 1),
        None => text.to_owned(),
    }
}
