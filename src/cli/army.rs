//! `scenario army`.

use std::cmp::Reverse;

use clap::{Args, ValueEnum};

use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use crate::compile::{Compiled, Origin, Settings, bundle, compile};
use crate::diagnostic::{Code, Diagnostic};
use crate::muster::Muster;
use crate::program::{Army, Program};
use crate::text::wording::joined;

/// Show an army list, hold it against a force chart, or write it as an army file
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario army my_list.rosz
  scenario army my_list.rosz --check battle_anarchy.scn
  scenario army my_list.csv --format scn > my_army.scn")]
pub struct ShowArmy {
    /// A BattleScribe, New Recruit or Old World Builder list, a CSV file, or a .scn army
    file: String,

    /// Read it by this scenario's rules, and hold it against the force chart
    #[arg(long, value_name = "SCENARIO")]
    check: Option<String>,

    /// Print a table, JSON, or an army file to edit
    #[arg(long, value_enum, default_value_t)]
    format: Shape,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Shape {
    #[default]
    Text,
    Json,
    Scn,
}

impl ShowArmy {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let Some(scenario) = &self.check else { return self.show(&self.best_fit(), None, console) };
        let origin = find::scenario(scenario, console).map_err(|why| console.refuse(&why))?;
        let program = find::program(&origin, &Settings::default(), console)?;
        let trials = program.players().map(|player| &program.sides[player].name);
        let trials: Vec<(&String, Compiled)> =
            trials.map(|player| (player, self.given_to(player, &origin))).collect();
        let legal: Vec<&(&String, Compiled)> =
            trials.iter().filter(|(_, trial)| !trial.has_errors()).collect();
        let (player, trial) = legal.first().copied().unwrap_or(&trials[0]);
        self.show(trial, Some(player), console)?;
        let (title, players) =
            (&program.title, joined(legal.iter().map(|(player, _)| player), "or"));
        console.note(&if program.sides.iter().all(|side| side.force.is_empty()) {
            format!("{title} has no force chart, so any army may play it")
        } else {
            format!("this army fits the force chart of {title}, as {players}")
        });
        Ok(())
    }

    fn given_to(&self, player: &str, scenario: &Origin) -> Compiled {
        let settings = Settings {
            armies: vec![(player.to_owned(), self.file.clone())],
            ..Settings::default()
        };
        compile(scenario, &Disk, &settings)
    }

    /// The army under the bundled ruleset that understands most of it.
    /// An army file for other rules stands by itself.
    fn best_fit(&self) -> Compiled {
        let rulesets = bundle::rulesets()
            .into_iter()
            .map(|(name, _)| Origin::Bundled(format!("rules/{name}")));
        let trials = rulesets.map(|ruleset| self.given_to("red", &ruleset));
        let best =
            trials.min_by_key(|trial| (trial.has_errors(), Reverse(understood(&trial.program))));
        match best {
            Some(best)
                if best.diagnostics.iter().all(|mistake| mistake.code != Code::UnknownName) =>
            {
                best
            }
            _ => compile(&Origin::File(self.file.clone()), &Disk, &Settings::default()),
        }
    }

    fn show(
        &self,
        compiled: &Compiled,
        player: Option<&str>,
        console: &Console,
    ) -> Result<(), Failed> {
        let program = &compiled.program;
        let side = player.and_then(|player| program.player_named(player)).unwrap_or_default();
        let readable =
            |mistake: &Diagnostic| !mistake.is_error() || mistake.code == Code::IllegalArmy;
        let army = program.sides.get(side.index()).and_then(|side| side.army.as_ref());
        if let Some(army) = army.filter(|_| compiled.diagnostics.iter().all(readable)) {
            self.print(program, army, console)?;
        }
        for diagnostic in compiled
            .diagnostics
            .iter()
            .filter(|each| each.is_error() || each.code == Code::Imported)
        {
            console.diagnose(diagnostic, &program.sources);
        }
        if compiled.has_errors() { Err(Failed) } else { Ok(()) }
    }

    fn print(&self, program: &Program, army: &Army, console: &Console) -> Result<(), Failed> {
        let muster = Muster { program, army };
        match self.format {
            Shape::Text => console.print(&muster.text()),
            Shape::Json => console.print_json(&muster.json()),
            Shape::Scn => console.print(&program.sources.get(army.span.file).text),
        }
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
