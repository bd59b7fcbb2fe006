//! `scenario new`.

use std::path::Path;

use clap::Args;

use super::console::Console;
use super::find;
use super::output::Output;
use crate::app::{Error, command_line, starter, title_of, with_extension};
use crate::text::terminal::harmless;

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
    pub fn execute(self, console: &Console) -> Result<(), Error> {
        let path = with_extension(&self.name);
        let output = Output::fresh(Path::new(&path))?;
        let text = match &self.from {
            None => starter(&path),
            Some(typed) => console.build(find::scenario(typed, console)?)?.copy_for(&path)?,
        };
        output.write(text.as_bytes())?;
        let run = command_line("run", &path);
        console.print(&format!("Wrote {}. To play it: {}\n", harmless(&path), harmless(&run)))
    }
}

fn name(typed: &str) -> Result<String, String> {
    let has_name = !typed.ends_with(std::path::is_separator)
        && typed != ".scn"
        && title_of(&with_extension(typed)).contains(char::is_alphanumeric);
    if has_name { Ok(typed.to_owned()) } else { Err("give it a name, such as ambush".to_owned()) }
}
