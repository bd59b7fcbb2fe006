//! Answers every question with no person: dice from a script or the seed, and the rest from bots.

use super::bot::{Bot, Seat};
use super::loaded_dice::Script;
use super::seeded_dice::SeededDice;
use crate::effort;
use crate::geometry::{NoRoom, Point};
use crate::program::{Program, ScriptedDice};
use crate::protocol::{Answer, Answerer, Ask, Choice, Move, Placement, Refusal, Roll};

pub struct Autoplay {
    seeded: SeededDice,
    script: Option<Script>,
    /// By side.
    seats: Vec<Seat>,
}

impl Autoplay {
    /// There is one bot for each side.
    pub fn new(program: &Program, seed: u64, bots: &[Bot], dice: &[ScriptedDice]) -> Self {
        Self {
            seeded: SeededDice::new(seed, program.rolls.len()),
            script: Script::new(dice),
            seats: bots.iter().enumerate().map(|(side, bot)| Seat::new(bot, seed, side)).collect(),
        }
    }

    pub fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }
}

impl Answerer for Autoplay {
    #[inline]
    fn roll(&mut self, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<()> {
        if let Some(script) = &mut self.script
            && script.roll(roll, faces)?
        {
            self.seeded.skip(roll);
        } else {
            self.seeded.roll(roll, faces);
        }
        Ok(())
    }

    #[inline]
    fn choose(&mut self, choice: &Choice<'_>, chosen: &mut Vec<usize>) -> Answer<()> {
        self.seats[choice.player.index()].choose(choice, chosen);
        Ok(())
    }

    fn place(&mut self, placement: &Placement<'_>) -> Answer<Result<Vec<Point>, NoRoom>> {
        let found = self.seats[placement.player.index()].place(placement);
        if effort::is_spent() { Err(Refusal::Unanswered) } else { Ok(found) }
    }

    #[inline]
    fn steer(&mut self, question: &Move<'_>) -> Answer<Point> {
        Ok(self.seats[question.player.index()].steer(question))
    }

    fn ask(&mut self, question: &Ask<'_>) -> Answer<f64> {
        Ok(question.prefer)
    }
}
