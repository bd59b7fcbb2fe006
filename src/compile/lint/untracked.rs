//! Variables that a referee would have to read, and could not know.

use super::Linter;
use crate::analysis::{Fact, Tracking};
use crate::diagnostic::{Code, Diagnostic};

impl Linter<'_> {
    pub(super) fn untracked(&self) -> Vec<Diagnostic> {
        let program = self.program;
        if self.compiler.shelf.diagnostics.iter().any(Diagnostic::is_error) {
            return Vec::new();
        }
        let game = Tracking::of(program);
        let mistakes = game.untracked(program).filter_map(|id| {
            let variable = Some(&program.variables[id]).filter(|it| it.asking.is_none())?;
            let read = game.seen.reads.places(Fact::Variable(id)).find(|&at| self.is_own(at))?;
            let written = game.all.changes.places(Fact::Variable(id)).next()?;
            let message = format!("at a real table the referee cannot know `{}`: only the simulation changes it", variable.name);
            let help = "end its `var` with `, asking \"…?\"` so that the players are asked, or move this into `simulated { … }`";
            Some(Diagnostic::new(Code::Untracked, read, message).also(written, "the referee never runs this").help(help))
        });
        mistakes.collect()
    }
}
