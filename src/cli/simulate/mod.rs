//! `scenario simulate`.

mod crew;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::arguments::{Bots, Seed, Variation, pair};
use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use super::output::Output;
use super::sort::Sort;
use crate::balance::{Balance, Variant};
use crate::bots::Bot;
use crate::command::CommandLine;
use crate::compile::{Origin, compile};
use crate::diagnostic::Severity;
use crate::engine::Engine;
use crate::english::Gist;
use crate::program::Program;
use crate::simulation::{Tally, Trial};
use crew::Crew;

const MOST_GAMES: u64 = 1_000_000_000;
const MOST_JOBS: usize = 256;
const MOST_VARIANTS: usize = 64;

/// Options and their values, as they were typed.
type Options = Vec<(String, String)>;

/// Play many games with bots and report how fair the scenario is
#[derive(Args)]
#[command(after_help = "\
The first game has the seed, and each after it the next, so `scenario run` can repeat any of them.
Ctrl-C stops early and reports the games so far.

Examples:
  scenario simulate camp_followers.scn
  scenario simulate camp_followers.scn --vary gap=6in,8in,12in --format csv
  scenario simulate battle_anarchy.scn --games 2000 --html balance.html
  scenario simulate missing_orders.scn --bot blue=random --no-studies")]
pub struct Simulate {
    /// A .scn file, or the name of a bundled scenario
    file: String,

    /// How many games to play
    #[arg(long, value_name = "N", default_value = "10000", value_parser = games)]
    games: u64,

    /// Compare values of an option on the same seeds; repeat it to try every combination
    #[arg(long, value_name = "NAME=A,B,C", value_parser = vary)]
    vary: Vec<(String, Vec<String>)>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    variation: Variation,

    #[command(flatten)]
    bots: Bots,

    /// Play only the games asked for: replay none with swapped turns, edges, armies or bots
    #[arg(long)]
    no_studies: bool,

    /// How many cores to use, which never changes the report [default: all]
    #[arg(long, value_name = "N", value_parser = jobs)]
    jobs: Option<usize>,

    /// Print a report to read, its figures for a program, or a row a variant for a spreadsheet
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write the report as a page, with charts and heat maps
    #[arg(long, value_name = "OUT.html", value_parser = Sort::Page.named())]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

impl Simulate {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let origin = find::scenario(&self.file, console).map_err(|why| console.refuse(&why))?;
        let variants = self.variants().map_err(|why| console.error(&why))?;
        let trials = self.trials(&origin, &variants, console)?;
        let inputs = &trials[0].program.sources;
        let page = self.html.as_ref().map(|path| Output::of(Sort::Page, path, inputs));
        let page = page.transpose().map_err(|why| console.error(&why))?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let seed = self.seed.or_random();
        let crew = Crew { trials: &trials, seed, games: self.games };
        let (tallies, interrupted) = crew
            .play(self.jobs.unwrap_or_else(cores))
            .map_err(|error| console.error(&format!("cannot start: {error}")))?;

        let file = find::name_of(&origin);
        let played = tallies[0].results.games();
        let command = self.command_line(file, seed, if interrupted { played } else { self.games });
        let variants = (variants.iter().zip(&trials).zip(&tallies))
            .map(|((options, trial), tally)| self.variant(file, options, trial, tally))
            .collect();
        let balance = Balance { variants, seed, asked: self.games, interrupted, command: &command };
        match self.format {
            Format::Text => console.print(&balance.text(console.ink))?,
            Format::Json => console.print_json(&balance.json())?,
            Format::Csv => console.print(&balance.csv())?,
        }
        let fault = balance.first_fault();
        if let Some(page) = page {
            page.write(shared_page(balance).as_bytes()).map_err(|why| console.error(&why))?;
        }
        fault.map_or(Ok(()), |fault| Err(console.error(&fault)))
    }

    /// Every combination of the values to vary, the last option's changing fastest.
    fn variants(&self) -> Result<Vec<Options>, String> {
        let mut variants = vec![Options::new()];
        for (name, values) in &self.vary {
            if variants[0].iter().any(|(earlier, _)| earlier == name) {
                return Err(format!("`{name}` is varied twice: give all its values in one --vary"));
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

    /// Shows each warning once, however many variants have it.
    fn trials(
        &self,
        origin: &Origin,
        variants: &[Options],
        console: &Console,
    ) -> Result<Vec<Trial>, Failed> {
        let (mut trials, mut shown) = (Vec::new(), Vec::new());
        for options in variants {
            let mut settings = self.variation.settings();
            settings.options.extend_from_slice(options);
            let compiled = compile(origin, &Disk, &settings);
            for diagnostic in &compiled.diagnostics {
                if diagnostic.code.severity() != Severity::Note && !shown.contains(diagnostic) {
                    console.diagnose(diagnostic, &compiled.program.sources);
                    shown.push(diagnostic.clone());
                }
            }
            if compiled.has_errors() {
                return Err(Failed);
            }
            let bots =
                self.bots.for_sides(&compiled.program).map_err(|why| console.refuse(&why))?;
            let trial = Trial::new(find::shortened(compiled.program), bots);
            let trial = if self.html.is_some() { trial.with_maps() } else { trial };
            trials.push(if self.no_studies { trial } else { trial.with_studies() });
        }
        Ok(trials)
    }

    fn variant<'a>(
        &'a self,
        file: &'a str,
        options: &'a Options,
        trial: &'a Trial,
        tally: &'a Tally,
    ) -> Variant<'a> {
        let program = &*trial.program;
        let replay = move |seed: u64, rival: Option<&str>| {
            let mut command = CommandLine::new("run", file);
            command.flag("--seed", &seed.to_string());
            self.variation.repeat(&mut command);
            command.pairs("--set", options);
            for (side, bot) in program.sides.iter().zip(&trial.bots) {
                let plan = rival.filter(|_| !side.neutral);
                if let Some(plan) = plan.or((*bot != Bot::Standard).then(|| bot.name())) {
                    command.flag("--bot", &format!("{}={plan}", side.name));
                }
            }
            command.0
        };
        let (bots, studies) = (trial.bots.iter().map(Bot::name).collect(), trial.studies.as_ref());
        let gist = Gist::of(&Engine::new(std::sync::Arc::clone(&trial.program)));
        Variant { program, gist, options, bots, studies, tally, replay: Box::new(replay) }
    }

    fn command_line(&self, file: &str, seed: u64, games: u64) -> String {
        let mut command = CommandLine::new("simulate", file);
        command.flag("--seed", &seed.to_string());
        command.flag("--games", &games.to_string());
        self.variation.repeat(&mut command);
        self.bots.repeat(&mut command);
        for (name, values) in &self.vary {
            command.flag("--vary", &format!("{name}={}", values.join(",")));
        }
        command.0 + if self.no_studies { " --no-studies" } else { "" }
    }
}

/// The page, in whose commands and faults each file has the name that it is shared by.
fn shared_page(balance: Balance) -> String {
    let mut programs: Vec<Program> = balance.variants.iter().map(|it| it.program.clone()).collect();
    for source in programs.iter_mut().flat_map(|program| program.sources.iter_mut()) {
        source.path = source.name.clone();
    }
    let sources = &balance.variants[0].program.sources;
    let variants = balance.variants.into_iter().zip(&programs).map(|(variant, program)| {
        let typed = variant.replay;
        let replay =
            move |seed, rival: Option<&str>| CommandLine::shared(&typed(seed, rival), sources);
        Variant { program, replay: Box::new(replay), ..variant }
    });
    let command = &CommandLine::shared(balance.command, sources);
    Balance { variants: variants.collect(), command, ..balance }.html()
}

fn games(typed: &str) -> Result<u64, String> {
    let games = typed.replace([',', '_'], "").parse().ok();
    let games = games.filter(|games| (1..=MOST_GAMES).contains(games));
    games.ok_or_else(|| "write a whole number from 1 to 1,000,000,000".to_owned())
}

fn jobs(typed: &str) -> Result<usize, String> {
    let jobs = typed.parse().ok().filter(|jobs| (1..=MOST_JOBS).contains(jobs));
    jobs.ok_or_else(|| format!("write a whole number from 1 to {MOST_JOBS}"))
}

/// A comma inside brackets or a text belongs to its value.
fn vary(typed: &str) -> Result<(String, Vec<String>), String> {
    let (name, values) = pair("gap=6in,8in,12in")(typed)?;
    let (mut depth, mut in_text, mut previous) = (0, false, ' ');
    let values = values.split(|c: char| {
        match c {
            // After a digit it is an inch mark.
            '"' if in_text => in_text = previous == '\\',
            '"' => in_text = !previous.is_ascii_digit(),
            '(' | '[' if !in_text => depth += 1,
            ')' | ']' if !in_text => depth -= 1,
            _ => {}
        }
        previous = c;
        c == ',' && depth == 0 && !in_text
    });
    let values: Vec<String> = values.map(|value| value.trim().to_owned()).collect();
    if values.iter().any(String::is_empty) {
        return Err(format!("write a value on each side of every comma, as in {name}=6in,8in"));
    }
    Ok((name.to_lowercase(), values))
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_are_split_only_at_their_own_commas() {
        let values = |typed| super::vary(typed).unwrap().1;
        assert_eq!(values("gap=6\", 8\",12in"), ["6\"", "8\"", "12in"]);
        assert_eq!(values("at=(1\", 2\"),[1, 2]"), ["(1\", 2\")", "[1, 2]"]);
        assert_eq!(values("cry=\"a, b2\",\"c\""), ["\"a, b2\"", "\"c\""]);
        assert!(super::vary("gap=6in,").is_err());
    }
}
