//! `scenario replay`.

use std::sync::Arc;

use clap::Args;

use super::arguments::Format;
use super::console::{Console, Failed};
use super::run::{Telling, agenda};
use super::saved;
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::play::referee::{Echo, Referee};
use crate::play::save::{self, Flaw, Players, Save};
use crate::play::{Bot, Terms};
use crate::program::Program;
use crate::report::{Battle, CommandLine};

/// Print a saved game
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario replay camp_followers.save
  scenario replay camp_followers.save --format json

A save holds its own copy of the scenario, so it is the same game whatever has changed since.")]
pub struct Replay {
    /// A file that `play` or `run --save` wrote
    save: String,

    #[command(flatten)]
    telling: Telling,
}

impl Replay {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let mut save = saved::read(&self.save, console)?;
        let program = saved::program(&save.header, &self.save, console)?;
        let sources = program.sources.clone();
        let fault = match save.header.players.clone() {
            Players::People { listed } => self.at_a_table(program, &listed, &mut save, console)?,
            Players::Bots { plans, until, command } => {
                let sides = program.sides.iter().map(|side| &side.name[..]);
                let bots = Bot::for_sides(&program, sides.zip(plans.iter().map(String::as_str)));
                let bots = bots.map_err(|why| console.refuse(&why))?;
                let terms =
                    Terms { seed: save.header.seed, bots, dice: Vec::new(), agenda: agenda(until) };
                self.between_bots(program, &terms, &command, &mut save, console)?
            }
        };
        fault.iter().for_each(|fault| console.diagnose(fault, &sources));
        match &save.flaw {
            Some(flaw @ Flaw::Damaged { .. }) => {
                return Err(console.error(&format!(
                    "{}. The game is shown as far as that",
                    saved::flaw(flaw, &self.save)
                )));
            }
            Some(flaw) => console.note(&saved::flaw(flaw, &self.save)),
            None => {}
        }
        fault.map_or(Ok(()), |_| Err(Failed))
    }

    fn between_bots(
        &self,
        program: Program,
        terms: &Terms,
        command: &str,
        save: &mut Save,
        console: &Console,
    ) -> Result<Option<Diagnostic>, Failed> {
        let engine = Engine::new(Arc::new(program));
        let (recording, whole) = save::replayed(terms, &engine, save.answers());
        match whole {
            Err(misfit) => save.cut_at(&misfit),
            // Such a save is written all at once, so nothing but damage can leave it short.
            Ok(false) if !matches!(save.flaw, Some(Flaw::Damaged { .. })) => {
                let line = save.entries.last().map_or(2, |(line, _)| line + 1);
                save.flaw =
                    Some(Flaw::Damaged { line, why: "the rest of the game is missing".to_owned() });
            }
            Ok(_) => {}
        }
        let (events, fault) = (&recording.events, recording.fault.as_ref());
        self.telling
            .tell(&Battle { engine: &engine, events, seed: terms.seed, command, fault }, console)?;
        Ok(recording.fault)
    }

    fn at_a_table(
        &self,
        program: Program,
        listed: &[String],
        save: &mut Save,
        console: &Console,
    ) -> Result<Option<Diagnostic>, Failed> {
        if self.telling.pictures.are_wanted() {
            let why =
                "a referee never learns where the miniatures stand, so such a game cannot be drawn";
            return Err(
                console.error(&format!("`{}` was played on a real table: {why}", self.save))
            );
        }
        let seed = save.header.seed;
        let (referee, misfit) = Referee::new(program, listed, seed, save.answers());
        misfit.iter().for_each(|misfit| save.cut_at(misfit));
        if self.telling.format == Format::Text && !self.telling.quiet {
            console.print(
                &(referee.opening(console.ink)
                    + referee.text(0, Echo::Answers, console.ink).as_str()),
            )?;
        } else {
            let (engine, events, command) =
                (referee.engine(), &referee.events(), &CommandLine::new("replay", &self.save).0);
            self.telling
                .tell(&Battle { engine, events, seed, command, fault: referee.fault() }, console)?;
        }
        if referee.question().is_some() {
            let mut resume = CommandLine("scenario play".to_owned());
            resume.flag("--resume", &self.save);
            console.note(&format!("this game is not finished. To go on: {}", resume.0));
        }
        Ok(referee.fault().cloned())
    }
}
