//! `scenario run`.

use std::path::Path;
use std::sync::Arc;

use clap::Args;

use super::arguments::{Bots, Format, Seed, Variation, pair};
use super::console::{Console, Failed};
use super::output::Output;
use super::pictures::Pictures;
use super::{find, saved};
use crate::battle::{Battle, Detail};
use crate::bots::{Recording, Terms};
use crate::command::CommandLine;
use crate::diagnostic::{Code, Span};
use crate::engine::{Agenda, Engine};
use crate::english::Gist;
use crate::program::{Moment, Period, ScriptedDice};
use crate::save;
use crate::save::{Header, Players};
use crate::text::wording::key_of;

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
    until: Option<u32>,

    /// Also save the game, for `scenario replay`; never over another file
    #[arg(long, value_name = "OUT")]
    save: Option<String>,

    #[command(flatten)]
    telling: Telling,
}

/// How a game is reported, whether it is played now or was saved.
#[derive(Args)]
pub struct Telling {
    /// Show every die, choice and move
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,

    /// Show only the result
    #[arg(short, long)]
    pub quiet: bool,

    /// Print a report to read, or every event for a program
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    #[command(flatten)]
    pub pictures: Pictures,
}

impl Telling {
    pub fn tell(&self, battle: &Battle<'_>, console: &Console) -> Result<(), Failed> {
        let detail = match (self.quiet, self.verbose) {
            (true, _) => Detail::Result,
            (_, true) => Detail::Everything,
            _ => Detail::Notable,
        };
        match self.format {
            Format::Text => console.print(&battle.text(detail, console.ink)),
            Format::Json => console.print_json(&battle.json()),
        }
    }
}

/// As far as the end of a turn, where turn 0 is the set-up.
pub fn agenda(until: Option<u32>) -> Agenda {
    let end_of = |period| Moment::end_of(period, Span::default());
    match until {
        None => Agenda::Whole,
        Some(0) => Agenda::Until(end_of(Period::Setup)),
        Some(turn) => Agenda::Until(end_of(Period::Turn).in_turn(turn)),
    }
}

impl Run {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let origin = find::scenario(&self.file, console).map_err(|why| console.refuse(&why))?;
        let program = find::program(&origin, &self.variation.settings(), console)?;
        let terms = Terms {
            seed: self.seed.or_random(),
            bots: self.bots.for_sides(&program).map_err(|why| console.refuse(&why))?,
            dice: self.dice.clone(),
            agenda: agenda(self.until),
        };
        let save = self.save.as_ref().map(|path| Output::fresh(Path::new(path)));
        let save = save.transpose().map_err(|why| console.error(&why))?;
        let frames = self.telling.pictures.frames(&program.sources, save.as_ref(), console)?;
        let engine = Engine::new(Arc::new(program));
        let Recording { events, fault, misfit } = terms.record(&engine);
        // A game that did not use the dice given is not the one that was asked for.
        if let Some(misfit) = misfit {
            return Err(console.refuse(&misfit));
        }

        let command = self.command_line(find::name_of(&origin), terms.seed);
        let dice_misfit = fault.as_ref().is_some_and(|fault| fault.code == Code::ScriptedDice);
        if let Some(output) = save.filter(|_| !dice_misfit) {
            let text = self.saved(&engine, &terms, &command);
            output.write(text.as_bytes()).map_err(|why| console.error(&why))?;
            saved::note_copies(engine.program(), console);
        }
        let battle = Battle {
            gist: &Gist::of(&engine),
            events: &events,
            seed: terms.seed,
            command: &command,
            fault: fault.as_ref(),
        };
        let told = self.telling.tell(&battle, console).and_then(|()| frames.fill(&battle, console));
        let Some(fault) = fault else { return told };
        console.diagnose(&fault, &engine.program().sources);
        console.note(&format!("this happened with seed {}. To repeat it: {command}", terms.seed));
        Err(Failed)
    }

    fn saved(&self, engine: &Engine, terms: &Terms, command: &str) -> String {
        let command = CommandLine::shared(command, &engine.program().sources);
        let plans = terms.bots.iter().map(|bot| bot.name().to_owned()).collect();
        let players = Players::Bots { plans, until: self.until, command };
        let header = Header::new(engine.program(), &self.variation.settings(), terms.seed, players);
        save::written(&header, &save::journalled(terms, engine)).0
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
            Some(0) => command.flag("--until", "setup"),
            Some(turn) => command.flag("--until", &turn.to_string()),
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

fn until(typed: &str) -> Result<u32, String> {
    match typed.parse() {
        Ok(turn @ 1..) => Ok(turn),
        _ if matches!(&typed.to_lowercase()[..], "setup" | "set-up") => Ok(0),
        _ => Err("write `setup`, or the number of a turn, from 1".to_owned()),
    }
}
