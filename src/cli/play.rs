//! `scenario play`.

use std::path::Path;

use clap::Args;
use serde_json::{Value, json};

use super::arguments::{Format, Seed, Variation};
use super::console::{Console, Failed};
use super::keyboard::Keyboard;
use super::saved::{self, Journal};
use super::{disk, find};
use crate::command::CommandLine;
use crate::compile::{Settings, sharing};
use crate::program::Program;
use crate::referee::{Echo, Referee, Response, Typist};
use crate::save::{Entry, Flaw, Header, Outdated, Players};
use crate::text::WIDTH;
use crate::text::terminal::{Tint, harmless, wrapped};

/// A terminal's second screen, which leaves nothing behind, not even in the scrollback.
const ASIDE: [&str; 2] = ["\x1b[?1049h\x1b[H\x1b[2J", "\x1b[2J\x1b[?1049l"];

const NOT_UTF_8: &str = "That line is not UTF-8, and was not taken. If it comes from a file, save \
    that as UTF-8: in Notepad, choose Save As, and UTF-8 under Encoding.";

/// Referee a game on a real table
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario play camp_followers.scn
  scenario play battle_anarchy.scn --army attacker=mine.scn --army defender=yours.scn
  scenario play --resume camp_followers.save

Every answer is saved as it is given. Type `help` at any question for the commands.")]
pub struct Play {
    /// A .scn file, or the name of a bundled scenario
    #[arg(required_unless_present = "resume")]
    file: Option<String>,

    /// Go on with a saved game
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["file", "seed", "set", "army", "board", "sample_armies"])]
    resume: Option<String>,

    /// Where to save the game; never over another file [default: the scenario's name, with .save]
    #[arg(long, value_name = "OUT")]
    save: Option<String>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    variation: Variation,

    /// Follow the bundled sample armies of any player who has no --army
    #[arg(long)]
    sample_armies: bool,

    /// Talk to people, or to a program in a line of JSON at a time
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A game in progress, and both ends of the talk about it.
struct Session<'a> {
    referee: Referee,
    journal: Journal,
    keyboard: Keyboard,
    format: Format,
    console: &'a Console,
}

fn stem_of(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Play {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let (referee, journal) = match &self.resume {
            Some(path) => self.reopen(path, console)?,
            None => self.begin(self.file.as_deref().unwrap_or_default(), console)?,
        };
        let keyboard = Keyboard::new(self.format == Format::Text);
        let mut session = Session { referee, journal, keyboard, format: self.format, console };
        session.save()?;
        session.open(self.resume.is_some())?;
        session.converse()
    }

    fn begin(&self, file: &str, console: &Console) -> Result<(Referee, Journal), Failed> {
        let origin = find::scenario(file, console).map_err(|why| console.refuse(&why))?;
        let (settings, seed) = (self.variation.settings(), self.seed.or_random());
        let program = find::program(&origin, &settings, console)?;
        // Nobody has the sample armies on their table, unless they say so.
        let brought = program.players().filter(|&player| {
            let given =
                settings.armies.iter().any(|(name, _)| program.player_named(name) == Some(player));
            let army = program.sides[player].army.as_ref();
            army.is_some_and(|army| {
                given || self.sample_armies || !program.sources.get(army.span.file).bundled
            })
        });
        let listed: Vec<String> =
            brought.map(|player| program.sides[player].name.clone()).collect();
        let stem = stem_of(find::name_of(&origin));
        self.start(&program, &settings, (&listed, seed, Vec::new()), &stem, console)
    }

    /// Writes a new save and plays from that, so that the game is just the one that will resume.
    fn start(
        &self,
        read: &Program,
        settings: &Settings,
        (listed, seed, mut answers): (&[String], u64, Vec<Entry>),
        stem: &str,
        console: &Console,
    ) -> Result<(Referee, Journal), Failed> {
        let header = Header::new(read, settings, seed, Players::People { listed: listed.to_vec() });
        let (mut program, mistakes) = saved::program(&header);
        if !mistakes.is_empty() {
            return Err(saved::refuse(&program, &mistakes, stem, console));
        }
        for (copy, original) in program.sources.iter_mut().zip(read.sources.iter()) {
            copy.path = original.path.clone();
        }
        let (referee, misfit) = Referee::new(program, listed, seed, answers.clone());
        answers.truncate(misfit.map_or(answers.len(), |misfit| misfit.index));
        let journal = Journal::create(self.save.as_deref(), stem, &header, &answers, console)?;
        saved::note_copies(read, console);
        Ok((referee, journal))
    }

    fn reopen(&self, path: &str, console: &Console) -> Result<(Referee, Journal), Failed> {
        let mut save = saved::read(path, console)?;
        let (seed, replay) = (save.header.seed, CommandLine::new("replay", path).0);
        let Players::People { listed } = save.header.players.clone() else {
            return Err(
                console.error(&format!("`{path}` is a game between bots. To see it: {replay}"))
            );
        };
        let stuck = || {
            console.error(&format!(
                "the game cannot go on, and `{path}` is left as it is. To see its answers: {replay}"
            ))
        };
        let (mut program, mistakes) = saved::program(&save.header);
        if !mistakes.is_empty() {
            let (save, program, mistakes) = (&save, &program, &mistakes[..]);
            if !save.header.is_earlier() {
                return Err(saved::refuse(program, mistakes, path, console));
            }
            let outdated = Outdated { save, program, misfit: None, mistakes, secrets: &[] };
            saved::explain(&outdated, path, console);
            return Err(stuck());
        }
        let (referee, misfit) = Referee::new(program.clone(), &listed, seed, save.answers());
        let mut answers = save.answers();
        answers.truncate(misfit.as_ref().map_or(answers.len(), |misfit| misfit.index));
        let from = if let Some(outdated) = referee.outdated(&save, misfit.as_ref()) {
            saved::explain(&outdated, path, console);
            // The answer that leads to a fault is asked for again.
            if referee.fault().is_some() {
                answers.truncate(answers.iter().rposition(|it| !it.follows).ok_or_else(stuck)?);
            }
            Some("the last answer that still fits")
        } else {
            misfit.iter().for_each(|misfit| save.cut_at(misfit));
            matches!(save.flaw, Some(Flaw::Damaged { .. })).then_some("just before that line")
        };
        save.flaw.iter().for_each(|flaw| console.note(&saved::flaw(flaw, path)));
        if from.is_none() && self.save.is_none() {
            return Ok((referee, Journal::reopen(path, &save, console)?));
        }
        sharing::shorten(&mut program, "");
        answers.iter_mut().for_each(|entry| entry.shorten(&program.sources));
        let stem = Path::new(path).with_file_name(stem_of(path) + "-recovered");
        let (settings, game) = (save.header.settings(), (&listed[..], seed, answers));
        let (referee, journal) =
            self.start(&program, &settings, game, &stem.to_string_lossy(), console)?;
        if let Some(from) = from {
            console.note(&format!(
                "the game goes on from {from}, in `{}`; `{path}` is left as it is",
                journal.path
            ));
        }
        Ok((referee, journal))
    }
}

impl Session<'_> {
    fn resume_command(&self) -> String {
        CommandLine::new("play --resume", &self.journal.path).0
    }

    fn save(&mut self) -> Result<(), Failed> {
        self.journal.append(&self.referee.take_unsaved()).map_err(|error| {
            let (path, why) = (&self.journal.path, disk::plainly(&error));
            self.console
                .error(&format!("cannot write `{path}`: {why}. That last answer was not taken"));
            self.console.note(&format!(
                "every answer before it is saved. To go on: {}",
                self.resume_command()
            ));
            Failed
        })
    }

    fn record(&self, record: &Value) -> Result<(), Failed> {
        self.console.print_json_line(record)
    }

    /// Words that are no part of the game. For a program, they are an event of this name.
    fn remark(&self, event: &str, words: &str) -> Result<(), Failed> {
        let line = harmless(words);
        match (self.format, event) {
            (Format::Json, _) => self.record(&json!({ "event": event, "text": words })),
            (Format::Text, "message") => self.console.print(words),
            (Format::Text, "error") => self.console.print(&wrapped(
                &self.console.ink.paint(Tint::Red, line),
                WIDTH,
                "  ",
                "  ",
            )),
            (Format::Text, _) => self.console.print(&wrapped(&line, WIDTH, "", "")),
        }
    }

    fn show(&self, from: usize, echo: Echo) -> Result<(), Failed> {
        match self.format {
            Format::Text => self.console.print(&self.referee.text(from, echo, self.console.ink)),
            Format::Json => {
                self.referee.json(from).iter().try_for_each(|record| self.record(record))
            }
        }
    }

    fn open(&self, resumed: bool) -> Result<(), Failed> {
        if self.format == Format::Json {
            return self
                .record(&self.referee.opening_json(&self.journal.path))
                .and_then(|()| self.show(0, Echo::Nothing));
        }
        self.console.print(&(self.referee.opening(self.console.ink) + "\n"))?;
        let program = self.referee.program();
        if program.table.iter().flat_map(|table| &table.stand_ins).any(Option::is_some) && !resumed
        {
            self.remark("note", "With no army lists, your units are left to you. To have them followed, start again with --army PLAYER=FILE or --sample-armies.")?;
        }
        self.remark(
            "note",
            &format!(
                "Every answer is saved in {}. Type `help` at any question.",
                self.journal.path
            ),
        )?;
        self.show(if resumed { self.referee.screen_start() } else { 0 }, Echo::Answers)
    }

    /// Asks the waiting question. Nothing, if there is no more to be said.
    fn ask(&mut self) -> Result<Option<String>, Failed> {
        let is_terminal = self.keyboard.is_terminal();
        let secret = self.referee.question().is_some_and(|query| query.secret);
        let question = self.referee.question_text(self.console.ink);
        match self.referee.question_json() {
            Some(record) if self.format == Format::Json => self.record(&record)?,
            Some(_) if secret && is_terminal => {
                self.console.print(
                    "Next is a secret choice. Press Enter when the others have looked away.\n",
                )?;
                let line = self.keyboard.line(|| self.referee.completions(), secret);
                // A command needs no hiding.
                if line.as_ref().is_none_or(|line| !line.trim().is_empty()) {
                    return Ok(line);
                }
                self.console.steer_terminal(ASIDE[0]);
                self.console.print(&question)?;
            }
            Some(_) => self.console.print(&question)?,
            // A slip in the very last answer must not be the end of it.
            None if is_terminal => self.console.print(
                &self.console.ink.paint(Tint::Faint, "\nPress Enter to leave, or type `undo`.\n"),
            )?,
            None => return Ok(None),
        }
        let line = self.keyboard.line(|| self.referee.completions(), secret);
        if secret && is_terminal {
            self.console.steer_terminal(ASIDE[1]);
        } else if let (Some(line), Format::Text, false) = (&line, self.format, is_terminal) {
            self.console.print(&format!(
                "{}\n",
                format!("> {}", if secret { "(secret)".into() } else { harmless(line) }).trim_end()
            ))?;
        }
        Ok(line.filter(|line| self.referee.question().is_some() || !line.trim().is_empty()))
    }

    fn converse(&mut self) -> Result<(), Failed> {
        loop {
            if let Some(fault) = self.referee.fault() {
                let sources = &self.referee.program().sources;
                self.console.diagnose(fault, sources);
                if self.format == Format::Json {
                    self.record(&json!({ "fault": fault.json(sources) }))?;
                }
            }
            let Some(line) = self.ask()? else { break };
            let (shown, screen) = (self.referee.position(), self.referee.screen_start());
            let typist = if self.format == Format::Json { Typist::Program } else { Typist::Person };
            let response = match line.contains([char::REPLACEMENT_CHARACTER, '\0']) {
                true => Response::Refused(NOT_UTF_8.to_owned()),
                false => self.referee.respond(&line, typist),
            };
            self.save()?;
            match response {
                Response::Accepted(note) => {
                    self.show(shown, Echo::Nothing)?;
                    note.iter().try_for_each(|note| self.remark("error", note))?;
                }
                Response::Undone(what) => {
                    self.remark("undo", &what)?;
                    if self.format == Format::Text && self.referee.screen_start() != screen {
                        self.show(self.referee.screen_start(), Echo::Answers)?;
                    }
                }
                Response::Told(text) => self.remark("message", &text)?,
                Response::Refused(why) => self.remark("error", &why)?,
                Response::Quit => break,
            }
        }
        match (self.referee.question(), self.referee.fault()) {
            (Some(_), _) => {
                self.remark("saved", &format!("Saved. To go on: {}", self.resume_command()))
            }
            (None, Some(_)) => Err(Failed),
            (None, None) if self.format == Format::Json => Ok(()),
            (None, None) => self.remark(
                "saved",
                &format!("To see it again: {}", CommandLine::new("replay", &self.journal.path).0),
            ),
        }
    }
}
