//! The map and the replay page that a command writes beside its report.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{Console, Failed};
use super::disk;
use crate::report::Battle;

#[derive(Args)]
pub struct Pictures {
    /// Also draw the board as the game left it
    #[arg(long, value_name = "OUT.svg", value_parser = ending_in(&["svg"]))]
    map: Option<PathBuf>,

    /// Also write a web page that steps through the battle
    #[arg(long, value_name = "OUT.html", value_parser = ending_in(&["html", "htm"]))]
    html: Option<PathBuf>,
}

impl Pictures {
    pub fn are_wanted(&self) -> bool {
        self.map.is_some() || self.html.is_some()
    }

    /// One that cannot be written does not stop the other.
    pub fn write(&self, battle: &Battle, console: &Console) -> Result<(), Failed> {
        let map = self.map.as_ref().map(|path| write("map", path, &battle.map(), console));
        let html = self.html.as_ref().map(|path| write("replay", path, &battle.html(), console));
        map.into_iter().chain(html).collect()
    }
}

fn write(what: &str, path: &Path, contents: &str, console: &Console) -> Result<(), Failed> {
    disk::replace(path, contents.as_bytes()).map_err(|error| {
        let why = if path.is_dir() { "it is a folder".to_owned() } else { disk::plainly(&error) };
        console.error(&format!("cannot write `{}`: {why}", path.display()))
    })?;
    console.note(&format!("the {what} is in {}", path.display()));
    Ok(())
}

/// Holding to the ending means that a slip cannot overwrite a scenario or a save.
fn ending_in(endings: &'static [&str]) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |typed| {
        let path = PathBuf::from(typed);
        let found = path.extension().unwrap_or_default();
        match endings.iter().any(|ending| found.eq_ignore_ascii_case(ending)) {
            true => Ok(path),
            false => Err(format!("give a name that ends in .{0}, such as battle.{0}", endings[0])),
        }
    }
}
