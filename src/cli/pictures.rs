//! The map and the replay page that a command writes beside its report.

use std::path::PathBuf;

use clap::Args;

use super::arguments::named;
use super::console::{Console, fail_if};
use super::output::Output;
use crate::app::{Battle, Error, Sort};

#[derive(Args)]
pub struct Pictures {
    /// Also draw the board as the game left it
    #[arg(long, value_name = "OUT.svg", value_parser = named(Sort::Map))]
    map: Option<PathBuf>,

    /// Also write a web page that steps through the battle
    #[arg(long, value_name = "OUT.html", value_parser = named(Sort::Page))]
    html: Option<PathBuf>,
}

/// Where the pictures go. One that cannot be written does not stop the other.
pub struct Frames {
    map: Option<Output>,
    html: Option<Output>,
    refused: bool,
}

impl Pictures {
    pub fn are_wanted(&self) -> bool {
        self.map.is_some() || self.html.is_some()
    }

    pub fn frames(
        &self,
        inputs: &[&str],
        save: Option<&Output>,
        console: &Console,
    ) -> Result<Frames, Error> {
        let mut refused = false;
        let mut frame = |sort, name: &Option<PathBuf>, other: Option<&Output>| {
            let output = Output::of(sort, name.as_ref()?, inputs)
                .and_then(|output| output.apart_from(save)?.apart_from(other));
            refused |= output.is_err();
            console.heed(output.map_err(Error::from))
        };
        let map = frame(Sort::Map, &self.map, None);
        let html = frame(Sort::Page, &self.html, map.as_ref());
        fail_if(refused && map.is_none() && html.is_none())?;
        Ok(Frames { map, html, refused })
    }
}

impl Frames {
    pub fn fill(&self, battle: &Battle, console: &Console) -> Result<(), Error> {
        let write = |what: &str, output: &Output, contents: String| {
            console.heed(output.write(contents.as_bytes()).map_err(Error::from))?;
            console.note(&format!("the {what} is in {}", output.name.display()));
            Some(())
        };
        let map = self.map.as_ref().map(|output| write("map", output, battle.map()));
        let html = self.html.as_ref().map(|output| write("replay", output, battle.html()));
        fail_if(self.refused || [map, html].contains(&Some(None)))
    }
}
