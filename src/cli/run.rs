//! `scenario run`.

use std::sync::Arc;

use clap::Args;

use super::arguments::{Bots, CommandLine, Format, Seed, Variation, pair};
use super::console::{Console, Failed};
use super::find;
use super::pictures::Pictures;
use crate::diagnostic::Span;
use crate::diagnostic::wording::key_of;
use crate::engine::{Agenda, Engine};
use crate::play::{Recording, Terms};
use crate::program::{Moment, Period, ScriptedDice};
use crate::report::{Battle, Detail};

/// Play one whole game with bots and print the battle report
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario run camp_followers.scn
  scenario run camp_followers.scn --seed 7 --set gap=10in --bot blue=random
  scenario run missing_orders.scn --dice orders=6,3,1 --army red=my_army.scn
  scenario run battle_anarchy.scn --until setup --board 60x44 --map deployment.svg
  scenario run camp_followers.scn --html battle.html")]
pub struct Run {
    /// A .scn file, or the name of a bundled scenario
    file: String,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    variation: Variation,

    #[command(flatten)]
    bots: Bots,

    /// Give the faces for the rolls of one name, in order; other rolls come from the seed
    #[arg(long, value_name = "NAME=2,5,3", value_parser = dice)]
    dice: Vec<ScriptedDice>,

    /// Stop after the set-up, or at the end of a turn
    #[arg(long, value_name = "setup|TURN", value_parser = until)]
    until: Option<Until>,

    /// Show every die, choice and move
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,

    /// Show only the result
    #[arg(short, long)]
    quiet: bool,

    /// Print a report to read, or every event for a program
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    pictures: Pictures,
}

#[derive(Clone, Copy)]
enum Until {
    Setup,
    Turn(u32),
}

impl Run {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let origin = find::scenario(&self.file, console).map_err(|why| console.refuse(&why))?;
        let program = find::program(&origin, &self.variation.settings(), console)?;
        let terms = Terms {
            seed: self.seed.or_random(),
            bots: self.bots.for_sides(&program).map_err(|why| console.refuse(&why))?,
            dice: self.dice.clone(),
            agenda: self.agenda(),
        };
        let engine = Engine::new(Arc::new(program));
        let Recording { events, fault, misfit } = terms.record(&engine);
        // A game that did not use the dice given is not the one that was asked for.
        if let Some(misfit) = misfit {
            return Err(console.refuse(&misfit));
        }

        let command = self.command_line(find::name_of(&origin), terms.seed);
        let battle = Battle {
            engine: &engine,
            events: &events,
            seed: terms.seed,
            command: &command,
            fault: fault.as_ref(),
        };
        match self.format {
            Format::Text => console.print(&battle.text(self.detail(), console.ink))?,
            Format::Json => console.print_json(&battle.json())?,
        }
        let written = self.pictures.write(&battle, console);
        let Some(fault) = fault else { return written };
        console.diagnose(&fault, &engine.program().sources);
        console.note(&format!("this happened with seed {}. To repeat it: {command}", terms.seed));
        Err(Failed)
    }

    fn agenda(&self) -> Agenda {
        let end_of = |period| Moment::end_of(period, Span::default());
        match self.until {
            None => Agenda::Whole,
            Some(Until::Setup) => Agenda::Until(end_of(Period::Setup)),
            Some(Until::Turn(turn)) => Agenda::Until(end_of(Period::Turn).in_turn(turn)),
        }
    }

    fn detail(&self) -> Detail {
        match (self.quiet, self.verbose) {
            (true, _) => Detail::Result,
            (_, true) => Detail::Everything,
            _ => Detail::Notable,
        }
    }

    fn command_line(&self, file: &str, seed: u64) -> String {
        let mut command = CommandLine::new("run", file);
        command.flag("--seed", &seed.to_string());
        self.variation.repeat(&mut command);
        self.bots.repeat(&mut command);
        for dice in &self.dice {
            let faces: Vec<String> = dice.faces.iter().map(u32::to_string).collect();
            command.flag("--dice", &format!("{}={}", dice.name, faces.join(",")));
        }
        match self.until {
            None => {}
            Some(Until::Setup) => command.flag("--until", "setup"),
            Some(Until::Turn(turn)) => command.flag("--until", &turn.to_string()),
        }
        command.0
    }
}

fn dice(typed: &str) -> Result<ScriptedDice, String> {
    let (name, faces) = pair("orders=6,3,1")(typed)?;
    let faces = faces.split([',', ' ']).filter(|face| !face.is_empty()).map(str::parse);
    match faces.collect::<Result<Vec<u32>, _>>() {
        Ok(faces) if !faces.is_empty() => {
            Ok(ScriptedDice { name: key_of(&name), faces, span: None })
        }
        _ => Err(format!("write the faces as whole numbers with commas, as in {name}=6,3,1")),
    }
}

fn until(typed: &str) -> Result<Until, String> {
    match typed.parse() {
        Ok(turn @ 1..) => Ok(Until::Turn(turn)),
        _ if matches!(&typed.to_lowercase()[..], "setup" | "set-up") => Ok(Until::Setup),
        _ => Err("write `setup`, or the number of a turn, from 1".to_owned()),
    }
}
