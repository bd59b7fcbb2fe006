//! Writing down a game between bots, and playing it again without them.

use super::{Ending, Entry, Misfit, Said, fits_dice, fits_menu};
use crate::bots::{Recording, Terms};
use crate::engine::Engine;
use crate::geometry::{NoRoom, Point};
use crate::program::limits;
use crate::protocol::{Answer, Answerer, Ask, Choice, Move, Placement, Refusal, Roll};

fn roll_key(roll: &Roll<'_>) -> String {
    format!("roll {} {}", roll.name, roll.dice)
}

fn choice_key(choice: &Choice<'_>) -> String {
    format!("side {} chooses from {}", choice.player.0, choice.options)
}

fn place_key(placement: &Placement<'_>) -> String {
    format!("place {:?}", placement.placing.bodies)
}

fn move_key(question: &Move<'_>) -> String {
    format!("move {}", question.piece.0)
}

fn ask_key(question: &Ask<'_>) -> String {
    format!("ask side {}", question.player.0)
}

const END_KEY: &str = "result";

/// Plays a game, and gives every answer in it.
pub fn journalled(terms: &Terms, engine: &Engine) -> Vec<Entry> {
    let scribe = Scribe { bots: terms.autoplay(engine.program()), entries: Vec::new() };
    let (Scribe { mut entries, .. }, recording) = terms.record_with(engine, scribe);
    entries.push(Entry::new(END_KEY.to_owned(), Said::Ended(Ending::written(&recording.events))));
    entries
}

/// Plays a game from its answers, as far as they fit. Also says whether they were all there.
pub fn replayed(
    terms: &Terms,
    engine: &Engine,
    entries: Vec<Entry>,
) -> (Recording, Result<bool, Misfit>) {
    let (mut reader, recording) =
        terms.record_with(engine, Reader { entries, used: 0, misfit: None });
    let now = Ending::written(&recording.events);
    let whole = match (reader.misfit.take(), &reader.entries[reader.used..]) {
        // Looking for room takes steps, and a replay does not look, so it can outlast its game.
        (Some(_), [Entry { answer: Said::Ended(then), .. }]) if *then == now => Ok(true),
        (Some(misfit), _) => Err(misfit),
        (None, []) => Ok(false),
        (None, [Entry { answer: Said::Ended(then), .. }]) if Ending::agree(then, &now) => Ok(true),
        (None, [Entry { answer: Said::Ended(then), .. }]) => Err(Misfit {
            index: reader.used,
            why: format!("it has `{then}`, but the replay has `{now}`"),
        }),
        (None, _) => Err(Misfit::surplus(reader.used)),
    };
    (recording, whole)
}

struct Scribe<A> {
    bots: A,
    entries: Vec<Entry>,
}

impl<A: Answerer> Answerer for Scribe<A> {
    fn roll(&mut self, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<()> {
        let start = faces.len();
        self.bots.roll(roll, faces)?;
        self.entries.push(Entry::new(roll_key(roll), Said::Rolled(faces[start..].to_vec())));
        Ok(())
    }

    fn choose(&mut self, choice: &Choice<'_>, chosen: &mut Vec<usize>) -> Answer<()> {
        self.bots.choose(choice, chosen)?;
        self.entries.push(Entry::new(choice_key(choice), Said::Chosen(chosen.clone())));
        Ok(())
    }

    fn place(&mut self, placement: &Placement<'_>) -> Answer<Result<Vec<Point>, NoRoom>> {
        let answer = self.bots.place(placement)?;
        let said = match answer {
            Ok(ref centres) => Said::Centres(centres.iter().map(|at| [at.x, at.y]).collect()),
            Err(NoRoom::TooBig(piece)) => Said::TooBig(piece),
            Err(NoRoom::Blocked(piece)) => Said::Blocked(piece),
            Err(NoRoom::Apart) => Said::TooClose,
        };
        self.entries.push(Entry::new(place_key(placement), said));
        Ok(answer)
    }

    fn steer(&mut self, question: &Move<'_>) -> Answer<Point> {
        let end = self.bots.steer(question)?;
        self.entries.push(Entry::new(move_key(question), Said::Toward([end.x, end.y])));
        Ok(end)
    }

    fn ask(&mut self, question: &Ask<'_>) -> Answer<f64> {
        let amount = self.bots.ask(question)?;
        self.entries.push(Entry::new(ask_key(question), Said::Amount(amount)));
        Ok(amount)
    }
}

/// The engine trusts its answers, so each is checked here first.
struct Reader {
    entries: Vec<Entry>,
    used: usize,
    misfit: Option<Misfit>,
}

impl Reader {
    fn next<T>(&mut self, asked: String, answer: impl FnOnce(&Said) -> Option<T>) -> Answer<T> {
        let entry = self.entries.get(self.used).ok_or(Refusal::Unanswered)?;
        let checked = Misfit::check((self.used, entry), &asked, answer);
        self.used += usize::from(checked.is_ok());
        checked.map_err(|misfit| {
            self.misfit = Some(misfit);
            Refusal::Unanswered
        })
    }
}

impl Answerer for Reader {
    fn roll(&mut self, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<()> {
        self.next(roll_key(roll), |said| match said {
            Said::Rolled(shown) => fits_dice(roll.dice, shown).then(|| faces.extend(shown)),
            _ => None,
        })
    }

    fn choose(&mut self, choice: &Choice<'_>, chosen: &mut Vec<usize>) -> Answer<()> {
        self.next(choice_key(choice), |said| {
            let Said::Chosen(taken) = said else { return None };
            fits_menu(taken, choice.options, (choice.least, choice.most), choice.budget)
                .then(|| chosen.extend(taken))
        })
    }

    fn place(&mut self, placement: &Placement<'_>) -> Answer<Result<Vec<Point>, NoRoom>> {
        let (bodies, board) = (placement.placing.bodies, placement.field.board);
        // A footprint's centre may lie outside it, but never as far as a board away.
        let is_near = |[x, y]: &[f64; 2]| {
            (-board.width..=2.0 * board.width).contains(x)
                && (-board.depth..=2.0 * board.depth).contains(y)
        };
        self.next(place_key(placement), |said| match *said {
            Said::Centres(ref centres)
                if centres.len() == bodies.len() && centres.iter().all(is_near) =>
            {
                Some(Ok(centres.iter().map(|&[x, y]| Point::new(x, y)).collect()))
            }
            Said::TooBig(piece) if bodies.contains(&piece) => Some(Err(NoRoom::TooBig(piece))),
            Said::Blocked(piece) if bodies.contains(&piece) => Some(Err(NoRoom::Blocked(piece))),
            Said::TooClose => Some(Err(NoRoom::Apart)),
            _ => None,
        })
    }

    fn steer(&mut self, question: &Move<'_>) -> Answer<Point> {
        self.next(move_key(question), |said| match *said {
            Said::Toward([x, y]) if x.abs().max(y.abs()) <= limits::AMOUNT => {
                Some(Point::new(x, y))
            }
            _ => None,
        })
    }

    fn ask(&mut self, question: &Ask<'_>) -> Answer<f64> {
        self.next(ask_key(question), |said| match *said {
            Said::Amount(amount) if amount.abs() <= limits::AMOUNT => Some(amount),
            _ => None,
        })
    }
}
