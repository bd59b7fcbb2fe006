//! Variables that a referee would have to read, and could not know.

use std::collections::BTreeSet;

use super::Linter;
use crate::diagnostic::{Code, Diagnostic};
use crate::program::{Reach, View};

impl Linter<'_> {
    pub(super) fn untracked(&self) -> Vec<Diagnostic> {
        let program = self.program;
        if self.compiler.shelf.diagnostics.iter().any(Diagnostic::is_error) {
            return Vec::new();
        }
        let [all, seen] = [View::Simulation, View::Table].map(|view| Reach::of_game(program, view));
        let mut reported = BTreeSet::new();
        let mistakes = seen.read.iter().filter_map(|&(read, id)| {
            let variable = &program.variables[id];
            let is_known = variable.asking.is_some() || seen.writer(id).is_some() || program.is_kept_by_the_engine(id);
            let written = all.writer(id).filter(|_| !is_known && self.is_own(read) && reported.insert(id))?;
            let message = format!("at a real table the referee cannot know `{}`: only the simulation changes it", variable.name);
            let help = "end its `var` with `, asking \"…?\"` so that the players are asked, or move this into `simulated { … }`";
            Some(Diagnostic::new(Code::Untracked, read, message).also(written, "the referee never runs this").help(help))
        });
        mistakes.collect()
    }
}
