//! `scenario replay`.

use std::sync::Arc;

use clap::Args;

use super::arguments::Format;
use super::console::{Console, Failed};
use super::run::{Telling, agenda};
use super::saved;
use crate::battle::Battle;
use crate::bots::{Bot, Recording, Terms};
use crate::command::CommandLine;
use crate::compile::sharing;
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::english::Gist;
use crate::program::Program;
use crate::protocol::Event;
use crate::referee::{Echo, Referee};
use crate::save;
use crate::save::{Flaw, Outdated, Players, Save};

/// Print a saved game
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario replay camp_followers.save
  scenario replay camp_followers.save --format json

A save holds its own copy of the scenario, so it opens whatever has changed since.")]
pub struct Replay {
    /// A file that `play` or `run --save` wrote
    save: String,

    #[command(flatten)]
    telling: Telling,
}

impl Replay {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let mut save = saved::read(&self.save, console)?;
        let (program, mistakes) = saved::program(&save.header);
        let sources = program.sources.clone();
        let fault = match save.header.players.clone() {
            _ if !mistakes.is_empty() => self.unplayable(&program, &mistakes, &save, console)?,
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

    fn unplayable(
        &self,
        program: &Program,
        mistakes: &[Diagnostic],
        save: &Save,
        console: &Console,
    ) -> Result<Option<Diagnostic>, Failed> {
        if !save.header.is_earlier() {
            return Err(saved::refuse(program, mistakes, &self.save, console));
        }
        let outdated = Outdated { save, program, misfit: None, mistakes, secrets: &[] };
        self.outdated(&outdated, None, console)?;
        if self.telling.pictures.are_wanted() {
            return Err(console.error("a game that cannot be played again cannot be drawn"));
        }
        Ok(None)
    }

    fn between_bots(
        &self,
        mut program: Program,
        terms: &Terms,
        command: &str,
        save: &mut Save,
        console: &Console,
    ) -> Result<Option<Diagnostic>, Failed> {
        let frames = self.telling.pictures.frames(&Default::default(), None, console)?;
        sharing::shorten(&mut program, "");
        let engine = Engine::new(Arc::new(program));
        let (Recording { mut events, fault, .. }, whole) =
            save::replayed(terms, &engine, save.answers());
        // A game that was to stop early records no result, whether or not it met a fault.
        let may_be_new = matches!(save.header.players, Players::Bots { until: Some(_), .. });
        let is_outdated =
            save.header.is_earlier() && (whole.is_err() || may_be_new && fault.is_some());
        match &whole {
            Err(_) if is_outdated => events.retain(|event| !matches!(event, Event::Result(_))),
            Err(misfit) => save.cut_at(misfit),
            // Such a save is written all at once, so nothing but damage can leave it short.
            Ok(false) if !matches!(save.flaw, Some(Flaw::Damaged { .. })) => {
                let line = save.entries.last().map_or(2, |(line, _)| line + 1);
                save.flaw =
                    Some(Flaw::Damaged { line, why: "the rest of the game is missing".to_owned() });
            }
            Ok(_) => {}
        }
        let (events, seed) = (&events, terms.seed);
        let battle =
            Battle { gist: &Gist::of(&engine), events, seed, command, fault: fault.as_ref() };
        if is_outdated {
            if self.is_in_full() {
                self.telling.tell(&battle, console)?;
            }
            let (program, misfit, mistakes) =
                (engine.program(), whole.as_ref().err(), fault.as_slice());
            let outdated = Outdated { save, program, misfit, mistakes, secrets: &[] };
            self.outdated(&outdated, Some(&battle), console)?;
        } else {
            self.telling.tell(&battle, console)?;
        }
        frames.fill(&battle, console)?;
        Ok(fault.filter(|_| !is_outdated))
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
        let (gist, events, command) =
            (&referee.gist(), &referee.events(), &CommandLine::new("replay", &self.save).0);
        let battle = Battle { gist, events, seed, command, fault: referee.fault() };
        if self.is_in_full() {
            console.print(
                &(referee.opening(console.ink)
                    + referee.text(0, Echo::Answers, console.ink).as_str()),
            )?;
        }
        if let Some(outdated) = referee.outdated(save, misfit.as_ref()) {
            return self.outdated(&outdated, Some(&battle), console).map(|()| None);
        }
        misfit.iter().for_each(|misfit| save.cut_at(misfit));
        if !self.is_in_full() {
            self.telling.tell(&battle, console)?;
        }
        if referee.question().is_some() {
            let resume = CommandLine::new("play --resume", &self.save).0;
            console.note(&format!("this game is not finished. To go on: {resume}"));
        } else if save.header.is_earlier() && !self.telling.quiet {
            console.note(&format!(
                "version {} saved this game's answers and not its result, so the result is \
                 worked out by this version's rules",
                save.header.version
            ));
        }
        Ok(referee.fault().cloned())
    }

    fn is_in_full(&self) -> bool {
        self.telling.format == Format::Text && !self.telling.quiet
    }

    /// `played` is the game as far as today's rules take it.
    fn outdated(
        &self,
        outdated: &Outdated,
        played: Option<&Battle>,
        console: &Console,
    ) -> Result<(), Failed> {
        match self.telling.format {
            Format::Json => {
                console.print_json(&outdated.json(&self.save, played.map(Battle::json)))
            }
            Format::Text if self.telling.quiet => console.print(&outdated.result_text()),
            Format::Text => console.print(&(outdated.answers_text() + &*outdated.result_text())),
        }?;
        saved::explain(outdated, &self.save, console);
        Ok(())
    }
}
