//! The public Rust API. Everything here is a promise, so it is only what a test or a tool needs.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::battle;
use crate::battle::Detail;
use crate::bots::{Bot, Terms};
use crate::command::CommandLine;
use crate::compile::{self, Loader, Origin, Settings};
use crate::diagnostic::{Diagnostic, Sources};
use crate::engine::{Agenda, Engine};
use crate::english::Gist;
use crate::program::Program;
use crate::text::terminal::Ink;

/// A scenario that has been checked, and can be played any number of times on any thread.
#[derive(Clone)]
pub struct Scenario {
    program: Arc<Program>,
    path: String,
    settings: Settings,
}

/// A scenario's files and settings, from [`Scenario::builder`].
///
/// ```
/// let scenario = scenario::Scenario::builder("camp_followers.scn")
///     .set("gap", "10in")
///     .file("mob.scn", r#"army "Mob"; unit "Rabble" { models 30; formation ranked 6 }"#)
///     .army("blue", "mob.scn")
///     .build()?;
/// assert!(scenario.play(7)?.report().contains("Rabble"));
/// # Ok::<(), scenario::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    path: String,
    files: BTreeMap<String, Vec<u8>>,
    settings: Settings,
}

/// One game, played to its end by bots.
#[derive(Clone, Debug)]
pub struct Battle {
    report: String,
    json: Value,
}

/// The mistakes in a scenario, or the fault that stopped a game. It displays as the command line
/// would show it, with the lines of source.
#[derive(Clone)]
pub struct Error(String);

impl Scenario {
    /// Checks a scenario that is one file. Messages call it by `path`, which is not read.
    pub fn new(path: &str, text: impl Into<Vec<u8>>) -> Result<Scenario, Error> {
        Self::builder(path).file(path, text).build()
    }

    /// Starts from the file at `path`: one given to [`Builder::file`], or else a bundled scenario.
    pub fn builder(path: &str) -> Builder {
        Builder { path: path.to_owned(), files: BTreeMap::new(), settings: Settings::default() }
    }

    /// Plays the game that `scenario run` plays with this seed.
    pub fn play(&self, seed: u64) -> Result<Battle, Error> {
        let engine = Engine::new(Arc::clone(&self.program));
        let bots = vec![Bot::Standard; self.program.sides.len()];
        let played = Terms { seed, bots, dice: Vec::new(), agenda: Agenda::Whole }.record(&engine);
        if let Some(fault) = &played.fault {
            return Err(Error::of([fault], &self.program.sources));
        }
        let mut command = CommandLine::new("run", &self.path);
        command.flag("--seed", &seed.to_string());
        command.pairs("--set", &self.settings.options);
        command.pairs("--army", &self.settings.armies);
        let battle = battle::Battle {
            gist: &Gist::of(&engine),
            events: &played.events,
            seed,
            command: &command.0,
            fault: None,
        };
        Ok(Battle { report: battle.text(Detail::Notable, Ink::Plain), json: battle.json() })
    }
}

impl Builder {
    /// Supplies a `.scn` or `.rhai` file, or an army list. The library reads no file by itself.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(compile::normal_path(path), contents.into());
        self
    }

    /// Changes an option, as `--set` does.
    pub fn set(mut self, option: &str, value: &str) -> Self {
        self.settings.options.push((option.to_owned(), value.to_owned()));
        self
    }

    /// Gives a player the army at `path`, as `--army` does.
    pub fn army(mut self, player: &str, path: &str) -> Self {
        self.settings.armies.push((player.to_owned(), path.to_owned()));
        self
    }

    /// Checks the scenario. Warnings do not stop it.
    pub fn build(self) -> Result<Scenario, Error> {
        let supplied = self.files.contains_key(&compile::normal_path(&self.path));
        let origin = if supplied { Origin::File } else { Origin::Bundled }(self.path.clone());
        let compiled = compile::compile(&origin, &Supplied(&self.files), &self.settings);
        if compiled.has_errors() {
            let errors = compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            return Err(Error::of(errors, &compiled.program.sources));
        }
        Ok(Scenario {
            program: Arc::new(compiled.program),
            path: self.path,
            settings: self.settings,
        })
    }
}

struct Supplied<'a>(&'a BTreeMap<String, Vec<u8>>);

impl Loader for Supplied<'_> {
    fn load(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.get(&compile::normal_path(path)).cloned())
    }
}

impl Battle {
    /// The battle report, as `scenario run` prints it.
    pub fn report(&self) -> &str {
        &self.report
    }

    /// Every piece and event, as the document of `scenario run --format json`.
    pub fn json(&self) -> String {
        self.json.to_string()
    }

    /// The winner's name in lower case, or `None` if nobody won.
    pub fn winner(&self) -> Option<&str> {
        self.json["result"]["winner"].as_str()
    }

    /// A player's score, in inches if scores are lengths. `None` if there is no such player.
    pub fn score(&self, player: &str) -> Option<f64> {
        self.json["result"]["scores"][player.to_lowercase()].as_f64()
    }
}

impl Error {
    fn of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>, sources: &Sources) -> Error {
        let rendered =
            diagnostics.into_iter().map(|diagnostic| diagnostic.render(sources, Ink::Plain));
        Error(rendered.collect::<Vec<String>>().join("\n"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The same as `Display`, so that a failed `unwrap` can be read.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

impl fmt::Debug for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Scenario").field(&self.program.title).finish()
    }
}
