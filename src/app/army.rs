//! One army list, by itself or held against a scenario's force chart.

use std::cmp::Reverse;

use serde::Serialize;

use super::error::told;
use super::{Builder, Loader, Message, Scenario};
use crate::compile::{Compiled, Origin, Settings, bundle, compile};
use crate::diagnostic::{Code, Diagnostic};
use crate::muster;
use crate::program::{Army, Program};
use crate::text::wording::joined;

/// An army, as `scenario army` shows it.
pub struct Muster {
    program: Program,
    army: Option<Army>,
    /// What is wrong with it, what had to be assumed, and whether it fits a force chart.
    pub messages: Vec<Message>,
}

impl Muster {
    /// The army under the bundled ruleset that understands most of it.
    /// An army file for other rules stands by itself.
    pub fn of(path: &str, files: &dyn Loader) -> Self {
        let settings =
            Settings { armies: vec![("red".into(), path.into())], ..Settings::default() };
        let rulesets = bundle::rulesets().into_iter().map(|(name, _)| format!("rules/{name}"));
        let trials = rulesets.map(|ruleset| compile(&Origin::Bundled(ruleset), files, &settings));
        let best = trials
            .min_by_key(|trial| (trial.has_errors(), Reverse(understood(&trial.program))))
            .filter(|best| best.diagnostics.iter().all(|it| it.code != Code::UnknownName));
        let alone = || compile(&Origin::File(path.to_owned()), files, &Settings::default());
        Self::new(best.unwrap_or_else(alone), None)
    }

    fn new(compiled: Compiled, player: Option<&str>) -> Self {
        let Compiled { program, diagnostics, .. } = compiled;
        let side = player.and_then(|player| program.player_named(player)).unwrap_or_default();
        let readable = |it: &Diagnostic| !it.is_error() || it.code == Code::IllegalArmy;
        let army = program.sides.get(side.index()).and_then(|side| side.army.clone());
        let army = army.filter(|_| diagnostics.iter().all(readable));
        let said = diagnostics.iter().filter(|it| it.is_error() || it.code == Code::Imported);
        Self { messages: told(said, &program.sources), program, army }
    }

    /// A table of its units. Here and below, there is nothing if the list cannot be read.
    pub fn text(&self) -> Option<String> {
        Some(self.told()?.text())
    }

    /// What serialises as `scenario army --format json`.
    pub fn record(&self) -> Option<impl Serialize> {
        Some(self.told()?.json())
    }

    /// An army file, to edit.
    pub fn file(&self) -> Option<&str> {
        Some(&self.program.sources.get(self.army.as_ref()?.span.file).text)
    }

    fn told(&self) -> Option<muster::Muster<'_>> {
        Some(muster::Muster { program: &self.program, army: self.army.as_ref()? })
    }
}

impl Scenario {
    /// Reads an army by this scenario's rules, as the first player whose force chart it fits.
    pub fn muster(&self, path: &str) -> Muster {
        let program = &self.program;
        let given_to = |player| Builder::army(self.source.clone(), player, path).compile();
        let players = program.players().map(|player| &program.sides[player].name[..]);
        let mut trials: Vec<(&str, Compiled)> = players.map(|it| (it, given_to(it))).collect();
        trials.sort_by_key(|(_, trial)| trial.has_errors());
        let legal = trials.iter().filter(|(_, trial)| !trial.has_errors());
        let (title, players) = (&program.title, joined(legal.map(|(player, _)| player), "or"));
        let verdict = match program.sides.iter().all(|side| side.force.is_empty()) {
            true => format!("{title} has no force chart, so any army may play it"),
            false => format!("this army fits the force chart of {title}, as {players}"),
        };
        let (player, trial) = trials.swap_remove(0);
        let mut muster = Muster::new(trial, Some(player));
        muster.messages.extend((!players.is_empty()).then(|| Message::note(verdict)));
        muster
    }
}

/// How many of the first army's units have a role of the ruleset's, and then how many stats they have.
fn understood(program: &Program) -> (usize, usize) {
    let units = program
        .sides
        .first()
        .and_then(|side| side.army.as_ref())
        .into_iter()
        .flat_map(|army| &army.units);
    units.map(|&unit| &program.blueprints[unit]).fold((0, 0), |(roles, stats), unit| {
        let known = unit.role.is_some_and(|role| program.in_library(program.tags[role].span));
        (roles + usize::from(known), stats + unit.stats.len())
    })
}
