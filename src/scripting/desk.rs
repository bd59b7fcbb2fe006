//! Where the game lies while rhai runs, and the count of rhai's work.

use std::cell::Cell;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::{Step, cost};
use crate::program::limits;

pub type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

#[derive(Default)]
pub struct Desk {
    game: Cell<Option<Game>>,
    /// Rhai lets `try` and some of its own functions swallow any error. Once this is set, every
    /// operation fails, so the script still ends without doing anything more.
    stop: Cell<Option<Stop>>,
    /// Those of the running script.
    operations: Cell<usize>,
    /// Those that the game has not yet been charged for.
    owed: Cell<usize>,
    /// How deep the game is that lies here.
    depth: Cell<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The game says why.
    Halted,
    TooLong,
    TooLarge,
    TooDeep,
    TooNested,
}

impl Desk {
    /// Leaves the game here while some rhai runs. Also gives the reason, if that was stopped.
    pub fn lend<T>(&self, game: &mut Game, rhai: impl FnOnce() -> T) -> (T, Option<Stop>) {
        let vacant = Game::vacant(&game.code);
        let outer = self.depth.replace(game.depth());
        self.game.set(Some(std::mem::replace(game, vacant)));
        let result = rhai();
        self.depth.set(outer);
        *game = self.game.take().expect("whoever borrows the game puts it back");
        (result, self.stop.take())
    }

    /// Does some work on the game for a running script.
    pub fn borrow<T>(&self, work: impl FnOnce(&mut Game) -> Step<T>) -> Outcome<T> {
        self.count(1)?;
        let mut game = self.game.take().expect("a script runs only while the game is lent");
        let mark = game.heap.mark();
        let result = work(&mut game);
        game.heap.release(mark);
        self.game.set(Some(game));
        result.map_err(|_| self.stop(Stop::Halted))
    }

    /// Gives a script an allowance of its own, and afterwards goes back to its caller's.
    pub fn afresh<T>(&self, script: impl FnOnce() -> T) -> T {
        let outer = self.operations.replace(0);
        let result = script();
        self.operations.set(outer);
        result
    }

    #[inline]
    pub fn count(&self, operations: usize) -> Outcome<()> {
        self.operations.set(self.operations.get() + operations);
        self.owed.set(self.owed.get() + operations);
        match self.stop.get() {
            Some(stop) => Err(self.stop(stop)),
            None if self.operations.get() > limits::RHAI_OPERATIONS
                || crate::effort::is_spent() =>
            {
                Err(self.stop(Stop::TooLong))
            }
            None => Ok(()),
        }
    }

    /// Rhai's functions and the game's calls are on one stack, so they share one limit.
    pub fn allow_depth(&self, depth: u32) -> Outcome<()> {
        if self.depth.get() + depth <= limits::DEPTH {
            Ok(())
        } else {
            Err(self.stop(Stop::TooNested))
        }
    }

    pub fn settle(&self, game: &mut Game, span: Span) -> Step {
        game.spend(self.owed.take() * cost::RHAI, span)
    }

    /// A stopped script's debt must not pass to the next game.
    pub fn forgive(&self) {
        self.owed.set(0);
    }

    #[cold]
    pub fn stop(&self, stop: Stop) -> Box<EvalAltResult> {
        self.stop.set(self.stop.get().or(Some(stop)));
        EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
    }
}
