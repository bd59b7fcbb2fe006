//! What a program is lowered to: closures that work on a game.

use super::Game;
use super::fault::Step;
use super::word::Word;

/// A value to be had in play. The two commonest kinds need no call at all.
pub enum Node {
    Known(Word),
    Slot(usize),
    Closure(Closure),
}

pub type Closure = Box<dyn Fn(&mut Game) -> Step<Word>>;

impl Node {
    pub fn new(closure: impl Fn(&mut Game) -> Step<Word> + 'static) -> Node {
        Node::Closure(Box::new(closure))
    }

    #[inline(always)]
    pub fn get(&self, game: &mut Game) -> Step<Word> {
        match self {
            Node::Closure(closure) => closure(game),
            Node::Slot(slot) => Ok(game.slot(*slot)),
            Node::Known(word) => Ok(*word),
        }
    }

    #[inline(always)]
    pub fn amount(&self, game: &mut Game) -> Step<f64> {
        self.get(game).map(Word::amount)
    }

    #[inline(always)]
    pub fn truth(&self, game: &mut Game) -> Step<bool> {
        self.get(game).map(Word::truth)
    }
}

/// A node that stands alone, and how many slots it needs.
pub struct Chunk {
    pub slots: usize,
    pub body: Node,
}
