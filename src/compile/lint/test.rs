//! Tests that name a roll or a plan which the scenario does not have.

use std::collections::BTreeSet;

use super::Linter;
use crate::diagnostic::{Code, Diagnostic};
use crate::program::{Program, limits};
use crate::syntax::ast::{Name, TestLine};
use crate::text::wording;

impl Linter<'_> {
    pub(super) fn tests(&self) -> Vec<Diagnostic> {
        let rolls: BTreeSet<&str> = self.program.rolls.iter().map(String::as_str).collect();
        let lines = self.compiler.root().tests().flat_map(|test| &test.lines);
        let unknown = lines.filter_map(|(line, _)| match line {
            TestLine::Dice(name, _) if !rolls.contains(&name.key[..]) => self.unknown_roll(name),
            TestLine::Bot(_, plan) => self.unknown_plan(plan),
            _ => None,
        });
        unknown.take(limits::MESSAGES).collect()
    }

    fn unknown_roll(&self, name: &Name) -> Option<Diagnostic> {
        // A script can make up a name as it runs, and a broken rule may have held the roll.
        let sure = self.compiler.scripts.is_empty() && self.faulty.is_empty();
        let guess = wording::closest(&name.key, self.program.rolls.iter().map(String::as_str));
        let message = format!("no roll is called `{}`", name.text);
        let help = format!(
            "name the roll where it is made, as in `roll D6 as {}`; `scenario run -v` shows each roll's name",
            name.text
        );
        let mistake = Diagnostic::new(Code::UnknownName, name.span, message).help(help);
        let is_wrong = (sure || guess.is_some()) && !self.may_come_up(&name.key);
        is_wrong.then(|| mistake.guess(&name.text, guess))
    }

    fn unknown_plan(&self, plan: &Name) -> Option<Diagnostic> {
        let plans = || self.program.plans().chain(Program::BOTS);
        let key = wording::key_of(&plan.key);
        if plans().any(|known| known == key) || self.is_spoilt("tactics") {
            return None;
        }
        let message = format!("there is no plan called `{}`", plan.text);
        let mistake = Diagnostic::new(Code::UnknownName, plan.span, message)
            .help("a plan is declared as `tactics \"Title\" { … }`");
        Some(mistake.among(&plan.text, "plans", plans()))
    }
}
