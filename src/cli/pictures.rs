//! The map and the replay page that a command writes beside its report.

use std::path::PathBuf;

use clap::Args;

use super::console::{Console, Failed};
use super::output::Output;
use super::sort::Sort;
use crate::battle::Battle;
use crate::command::CommandLine;
use crate::diagnostic::Sources;

#[derive(Args)]
pub struct Pictures {
    /// Also draw the board as the game left it
    #[arg(long, value_name = "OUT.svg", value_parser = Sort::Map.named())]
    map: Option<PathBuf>,

    /// Also write a web page that steps through the battle
    #[arg(long, value_name = "OUT.html", value_parser = Sort::Page.named())]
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
        inputs: &Sources,
        save: Option<&Output>,
        console: &Console,
    ) -> Result<Frames, Failed> {
        let mut refused = false;
        let mut frame = |sort, name: &Option<PathBuf>, other: Option<&Output>| {
            let output = Output::of(sort, name.as_ref()?, inputs)
                .and_then(|output| output.apart_from(save)?.apart_from(other));
            refused |= output.is_err();
            output.map_err(|why| console.error(&why)).ok()
        };
        let map = frame(Sort::Map, &self.map, None);
        let html = frame(Sort::Page, &self.html, map.as_ref());
        if refused && map.is_none() && html.is_none() {
            return Err(Failed);
        }
        Ok(Frames { map, html, refused })
    }
}

impl Frames {
    pub fn fill(&self, battle: &Battle, console: &Console) -> Result<(), Failed> {
        let command = &CommandLine::shared(battle.command, &battle.gist.program.sources);
        let battle = Battle { command, ..*battle };
        let write = |what: &str, output: &Output, contents: String| {
            output.write(contents.as_bytes()).map_err(|why| console.error(&why))?;
            console.note(&format!("the {what} is in {}", output.name.display()));
            Ok(())
        };
        let map = self.map.as_ref().map(|output| write("map", output, battle.map()));
        let html = self.html.as_ref().map(|output| write("replay", output, battle.html()));
        map.into_iter().chain(html).chain(self.refused.then_some(Err(Failed))).collect()
    }
}
