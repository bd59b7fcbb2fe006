//! Sharing a simulation's games among the cores, with a progress bar and an ear for Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};
use signal_hook::consts::SIGINT;

use crate::cli::STACK;
use crate::cli::keyboard::signals;
use crate::simulation::{Simulation, Tally, Trial};

/// A game that never ends takes a long time to say so. If this many all do, no more are played.
const FIRST_GAMES: u64 = 4;

pub struct Crew<'a> {
    pub trials: &'a [Trial],
    pub seed: u64,
    pub games: u64,
}

impl Crew<'_> {
    /// Gives a tally for each trial, and whether Ctrl-C cut them short. Games are handed out in
    /// order and always finished, so even then the tallies are of the first so many.
    pub fn play(&self, jobs: usize) -> Result<(Vec<Tally>, bool), ThreadPoolBuildError> {
        let threads = jobs.min(usize::try_from(self.games).unwrap_or(jobs));
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build()?;
        let progress = self.progress_bar();
        let interrupted = listen_for_ctrl_c(progress.clone());
        let shown = !progress.is_hidden();
        let mut tallies: Vec<Tally> = self.trials.iter().map(Trial::empty_tally).collect();
        let first = self.games.min(FIRST_GAMES);
        for games in [0..first, first..self.games].into_iter().filter(|games| !games.is_empty()) {
            let next = AtomicU64::new(games.start);
            let shares = pool.broadcast(|_| {
                let mut simulation = Simulation::new(self.trials, self.seed);
                while !interrupted.load(Ordering::Relaxed) {
                    let game = next.fetch_add(1, Ordering::Relaxed);
                    if !games.contains(&game) {
                        break;
                    }
                    simulation.play(game);
                    if shown {
                        progress.inc(1);
                    }
                }
                simulation.into_tallies()
            });
            for share in &shares {
                tallies.iter_mut().zip(share).for_each(|(tally, more)| tally.merge(more));
            }
            if tallies.iter().all(|tally| tally.results.are_endless()) {
                break;
            }
        }
        progress.finish_and_clear();
        let cut_short = tallies[0].results.games() < self.games;
        Ok((tallies, cut_short && interrupted.load(Ordering::Relaxed)))
    }

    /// It draws itself on stderr, and only if that is a terminal.
    fn progress_bar(&self) -> ProgressBar {
        let template = "{wide_bar} {human_pos} of {human_len} games, {eta} left (Ctrl-C stops)";
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        ProgressBar::new(self.games).with_style(style)
    }
}

/// The first Ctrl-C sets the flag. A second, or any other signal, ends the program at once.
fn listen_for_ctrl_c(progress: ProgressBar) -> Arc<AtomicBool> {
    let pressed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&pressed);
    signals::listen(move |signal| {
        if signal != SIGINT || flag.swap(true, Ordering::Relaxed) {
            progress.finish_and_clear();
            signals::obey(signal);
        }
    });
    pressed
}
