//! The arguments that mean the same to every command that takes them.

use clap::{Args, ValueEnum};

use crate::bots::Bot;
use crate::command::CommandLine;
use crate::compile::Settings;
use crate::diagnostic::Diagnostic;
use crate::geometry::INCH;
use crate::program::Program;
use crate::syntax::parse_board;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// What changes the scenario itself.
#[derive(Args)]
pub struct Variation {
    /// Change one of the scenario's options, as in gap=10in
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair("gap=10in"))]
    set: Vec<(String, String)>,

    /// Give a player another army: a file, or a bundled army
    #[arg(long, value_name = "PLAYER=FILE", value_parser = pair("red=my_army.scn"))]
    army: Vec<(String, String)>,

    /// Play on another board: 60x44 in inches, or 6ftx4ft, or 120cmx90cm
    #[arg(long, value_name = "WIDTHxDEPTH", value_parser = board)]
    board: Option<BoardSize>,
}

impl Variation {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && self.army.is_empty() && self.board.is_none()
    }

    pub fn settings(&self) -> Settings {
        Settings {
            options: self.set.clone(),
            armies: self.army.clone(),
            board: self.board.as_ref().map(|board| board.micrometres),
            ..Settings::default()
        }
    }

    pub fn repeat(&self, command: &mut CommandLine) {
        command.pairs("--set", &self.set);
        command.pairs("--army", &self.army);
        if let Some(board) = &self.board {
            command.flag("--board", &board.typed);
        }
    }
}

#[derive(Args)]
pub struct Seed {
    /// The same seed gives the same game [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or else one that is short enough to read out.
    #[expect(clippy::disallowed_types, reason = "this is where chance enters the program")]
    pub fn or_random(&self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 99_999 + 1)
    }
}

#[derive(Args)]
pub struct Bots {
    /// Who plays a side: standard, blind (to objectives), random, or one of the scenario's plans
    #[arg(long, value_name = "PLAYER=PLAN", value_parser = pair("red=random"))]
    bot: Vec<(String, String)>,
}

impl Bots {
    /// By side.
    pub fn for_sides(&self, program: &Program) -> Result<Vec<Bot>, Diagnostic> {
        Bot::for_sides(program, self.bot.iter().map(|(player, plan)| (&player[..], &plan[..])))
    }

    pub fn repeat(&self, command: &mut CommandLine) {
        command.pairs("--bot", &self.bot);
    }
}

pub fn pair(example: &'static str) -> impl Fn(&str) -> Result<(String, String), String> + Clone {
    move |typed| match typed.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => {
            Ok((name.to_owned(), value.to_owned()))
        }
        _ => Err(format!("write a name, `=` and a value, as in {example}")),
    }
}

fn seed(typed: &str) -> Result<u64, String> {
    typed.parse().map_err(|_| "a seed is a whole number of up to 19 digits, such as 7".to_owned())
}

#[derive(Clone)]
struct BoardSize {
    typed: String,
    micrometres: (i64, i64),
}

fn board(typed: &str) -> Result<BoardSize, String> {
    let micrometres @ (width, depth) = parse_board(typed)
        .ok_or("write a width and a depth, as in 60x44 (inches), 6ftx4ft or 120cmx90cm")?;
    let has_unit = typed.contains(|c: char| !c.is_ascii_digit() && !".xX× ".contains(c));
    let [width, depth] = [width, depth].map(|side| side as f64 / INCH);
    if !has_unit && width.max(depth) < 12.0 {
        return Err(format!("that would be in inches: for feet, write {width}ftx{depth}ft"));
    }
    Ok(BoardSize { typed: typed.to_owned(), micrometres })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_read_in_any_unit() {
        for typed in ["72x48", "6ftx4ft", "6' × 4'", "72\"X48\"", "182.88cmx1219.2mm"] {
            assert_eq!(board(typed).unwrap().micrometres, (1_828_800, 1_219_200), "{typed}");
        }
        for typed in ["72", "6x4", "0x48", "-72x48", "72x48x2", "72yardsx48", "x", "infxnan"] {
            assert!(board(typed).is_err(), "{typed}");
        }
    }
}
