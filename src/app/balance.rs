//! Many games of each variant of a scenario, and what they show.

use std::ops::Range;
use std::sync::Arc;

use super::battle::bots_for;
use super::{Builder, Error, Ink, Message, Scenario, Severity};
use crate::balance::{self, Variant};
use crate::bots::Bot;
use crate::command::CommandLine;
use crate::compile::sharing;
use crate::engine::Engine;
use crate::english::Gist;
use crate::program::Program;
use crate::simulation::{self, Tally, Trial};

const MOST_VARIANTS: usize = 64;
/// A game that never ends takes a long time to say so. If this many all do, no more are played.
const FIRST_GAMES: u64 = 4;

/// Options and their values, as they were typed.
type Options = Vec<(String, String)>;

/// Which games to play, from [`Study::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// Of the first game. Each game after it has the next.
    pub seed: u64,
    /// How many, of each variant.
    pub games: u64,
    /// An option and its values, as for `--vary`. Every combination is a variant.
    pub vary: Vec<(String, Vec<String>)>,
    /// A player and their plan, as for `--bot`.
    pub bots: Vec<(String, String)>,
    /// Whether some games are played again with swapped turns, edges, armies and bots.
    pub swaps: bool,
    /// Whether to note where units deploy and die, for the heat maps of [`Balance::html`].
    pub maps: bool,
}

/// A study that is ready to play, on as many threads as you care to give it.
pub struct Simulation {
    source: Builder,
    study: Study,
    variants: Vec<Options>,
    trials: Vec<Trial>,
    /// Each once, however many variants have it.
    pub warnings: Vec<Message>,
}

/// What happened in some of a simulation's games.
pub struct Share(Vec<Tally>);

/// The balance report.
pub struct Balance {
    simulation: Simulation,
    tallies: Vec<Tally>,
    interrupted: bool,
}

impl Study {
    /// The most that a study can have.
    pub const MOST_GAMES: u64 = 1_000_000_000;

    /// As `scenario simulate` with only `--seed` and `--games`.
    pub fn new(seed: u64, games: u64) -> Self {
        Self { seed, games, vary: Vec::new(), bots: Vec::new(), swaps: true, maps: false }
    }

    /// The last option's values change fastest.
    fn variants(&self) -> Result<Vec<Options>, String> {
        let mut variants = vec![Options::new()];
        for (name, values) in &self.vary {
            if variants[0].iter().any(|(earlier, _)| earlier == name) {
                return Err(format!("`{name}` is varied twice: give all its values in one --vary"));
            }
            if values.is_empty() {
                return Err(format!("`{name}` is varied, but has no values"));
            }
            if variants.len() * values.len() > MOST_VARIANTS {
                return Err(format!("--vary compares {MOST_VARIANTS} combinations at most"));
            }
            let with_each = |options: &Options| -> Vec<Options> {
                let with =
                    |value: &String| [&options[..], &[(name.clone(), value.clone())]].concat();
                values.iter().map(with).collect()
            };
            variants = variants.iter().flat_map(with_each).collect();
        }
        Ok(variants)
    }
}

impl Builder {
    /// Builds every variant of a study.
    pub fn simulation(self, study: Study) -> Result<Simulation, Error> {
        if !(1..=Study::MOST_GAMES).contains(&study.games) {
            return Err("a study has from 1 to 1,000,000,000 games".to_owned().into());
        }
        let (variants, mut trials, mut warnings) = (study.variants()?, Vec::new(), Vec::new());
        for options in &variants {
            let variant =
                options.iter().fold(self.clone(), |it, (name, value)| it.set(name, value));
            let built = variant.build();
            for message in built.as_ref().map_or_else(Error::messages, Scenario::warnings) {
                if message.severity != Severity::Note && !warnings.contains(message) {
                    warnings.push(message.clone());
                }
            }
            let Ok(Scenario { program, .. }) = built else { return Err(warnings.into()) };
            let bots = bots_for(&program, &study.bots).map_err(|why| why.after(&warnings))?;
            let trial = Trial::new(Arc::unwrap_or_clone(program), bots);
            let trial = if study.maps { trial.with_maps() } else { trial };
            trials.push(if study.swaps { trial.with_studies() } else { trial });
        }
        Ok(Simulation { source: self, study, variants, trials, warnings })
    }
}

impl Simulation {
    /// The path of each file that it was read from, the bundled ones aside.
    pub fn paths(&self) -> Vec<&str> {
        sharing::paths(&self.trials[0].program.sources).collect()
    }

    /// Plays every game on this thread.
    pub fn run(self) -> Balance {
        self.run_with(|simulation, games| vec![simulation.play(games)])
    }

    /// `share_out` is given the numbers of some games, to [`play`](Self::play) each once in any
    /// number of shares. To stop early it plays only the first so many.
    pub fn run_with(self, share_out: impl Fn(&Self, Range<u64>) -> Vec<Share>) -> Balance {
        let mut tallies: Vec<Tally> = self.trials.iter().map(Trial::empty_tally).collect();
        let (first, mut interrupted) = (self.study.games.min(FIRST_GAMES), false);
        for games in [0..first, first..self.study.games].into_iter().filter(|it| !it.is_empty()) {
            for Share(share) in share_out(&self, games.clone()) {
                tallies.iter_mut().zip(&share).for_each(|(tally, more)| tally.merge(more));
            }
            interrupted = tallies[0].results.games() < games.end;
            if interrupted || tallies.iter().all(|tally| tally.results.are_endless()) {
                break;
            }
        }
        Balance { simulation: self, tallies, interrupted }
    }

    /// Plays the games with these numbers, from 0, in every variant.
    pub fn play(&self, games: impl Iterator<Item = u64>) -> Share {
        let mut simulation = simulation::Simulation::new(&self.trials, self.study.seed);
        games.for_each(|game| simulation.play(game));
        Share(simulation.into_tallies())
    }

    fn command(&self, games: u64) -> String {
        let Study { seed, bots, vary, swaps, .. } = &self.study;
        let mut command = self.source.command("simulate", &[("--seed", *seed), ("--games", games)]);
        command.pairs("--bot", bots);
        for (name, values) in vary {
            command.flag("--vary", &format!("{name}={}", values.join(",")));
        }
        command.0 + if *swaps { "" } else { " --no-studies" }
    }

    /// What to type to watch one game of a variant, played by the chosen bots or by a rival.
    fn replay(&self, variant: usize, seed: u64, rival: Option<&str>) -> String {
        let Trial { program, bots, .. } = &self.trials[variant];
        let mut command = self.source.command("run", &[("--seed", seed)]);
        command.pairs("--set", &self.variants[variant]);
        for (side, bot) in program.sides.iter().zip(bots) {
            let plan = rival.filter(|_| !side.neutral);
            if let Some(plan) = plan.or((*bot != Bot::Standard).then(|| bot.name())) {
                command.flag("--bot", &format!("{}={plan}", side.name));
            }
        }
        command.0
    }
}

impl Balance {
    /// As `scenario simulate` prints it.
    pub fn text(&self, ink: Ink) -> String {
        self.told(false, |balance| balance.text(ink))
    }

    /// The figures, which serialise as `scenario simulate --format json`.
    pub fn record(&self) -> balance::record::Report {
        self.told(false, |balance| balance.record())
    }

    /// A row for each variant.
    pub fn csv(&self) -> String {
        self.told(false, |balance| balance.csv())
    }

    /// A page with charts. It may be passed on: it tells of no folder above the scenario's.
    pub fn html(&self) -> String {
        self.told(true, |balance| balance.html())
    }

    /// An error if any game met a fault, which the report shows.
    pub fn fault(&self) -> Option<Error> {
        self.told(false, |balance| balance.first_fault()).map(Error::from)
    }

    /// If it is to be `shared`, each file in its commands and faults has its short name.
    fn told<T>(&self, shared: bool, tell: impl FnOnce(&balance::Balance) -> T) -> T {
        let Self { ref simulation, ref tallies, interrupted } = *self;
        let Simulation { study, variants, trials, .. } = simulation;
        let named = move |command: String| match shared {
            true => CommandLine::shared(&command, &trials[0].program.sources),
            false => command,
        };
        let mut programs: Vec<Program> = trials.iter().map(|it| (*it.program).clone()).collect();
        for source in programs.iter_mut().flat_map(|it| it.sources.iter_mut()).filter(|_| shared) {
            source.path = source.name.clone();
        }
        let variants = trials.iter().enumerate().map(|(at, trial)| Variant {
            program: &programs[at],
            gist: Gist::of(&Engine::new(Arc::clone(&trial.program))),
            options: &variants[at],
            bots: trial.bots.iter().map(Bot::name).collect(),
            studies: trial.studies.as_ref(),
            tally: &tallies[at],
            replay: Box::new(move |seed, rival| named(simulation.replay(at, seed, rival))),
        });
        let (seed, asked) = (study.seed, study.games);
        let games = if interrupted { tallies[0].results.games() } else { asked };
        let (variants, command) = (variants.collect(), &named(simulation.command(games)));
        tell(&balance::Balance { variants, seed, asked, interrupted, command })
    }
}
