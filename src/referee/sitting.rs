//! One run of a game through its answers so far, as far as the first question that has none.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Referee;
use super::prompt::{self, Prompt};
use crate::bots::seeded_dice::SeededDice;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::engine::{Ending, Engine, Orders};
use crate::geometry::{NoRoom, Point};
use crate::program::{PlayerId, Program, RollId, Type, limits};
use crate::protocol::{
    Answer, Answerer, Ask, Choice, Command, Event, Form, Listener, Menu, Move, Placement, Purpose,
    Query, Refusal, Reply, Roll,
};
use crate::save::{Entry, Misfit, Outdated, Said, Save};
use crate::text::figures::thousands;
use crate::text::wording::spoken;

/// Something that was said at the table.
pub enum Item {
    Event(Event),
    Exchange(Query, Said),
}

pub struct Sitting {
    program: Arc<Program>,
    /// Rolls that nobody is asked for are added as they come.
    pub entries: Vec<Entry>,
    used: usize,
    seeded: SeededDice,
    pub turn: u32,
    /// For each exchange, the place of its entry, and the turn.
    pub asked: Vec<(usize, u32)>,
    prompts: usize,
    /// The dice and options in all of those.
    bulk: usize,
    /// Whether the latest roll only picked from a list, so that its faces mean nothing to players.
    picked: bool,
    /// The places of the entries that are secret choices.
    secrets: Vec<usize>,
    pub items: Vec<Item>,
    pub prompt: Option<Prompt>,
    pub misfit: Option<Misfit>,
    pub fault: Option<Diagnostic>,
}

/// How much is told after the last answer, of a game that then runs into a limit.
const RUNAWAY_ITEMS: usize = 10;

/// The sitting stands at both of the engine's doors.
struct Door(Rc<RefCell<Sitting>>);

impl Referee {
    /// The save that this game came from, if an earlier version wrote it and it no longer plays through.
    pub(crate) fn outdated<'a>(
        &'a self,
        save: &'a Save,
        misfit: Option<&'a Misfit>,
    ) -> Option<Outdated<'a>> {
        let (mistakes, secrets) = (self.sitting.fault.as_slice(), &self.sitting.secrets);
        (save.header.is_earlier() && (misfit.is_some() || !mistakes.is_empty())).then(|| Outdated {
            save,
            program: self.program(),
            misfit,
            mistakes,
            secrets,
        })
    }
}

impl Sitting {
    pub fn of(engine: &Engine, seed: u64, entries: Vec<Entry>) -> Sitting {
        let program = Arc::clone(engine.program());
        let sitting = Rc::new(RefCell::new(Sitting {
            seeded: SeededDice::new(seed, program.rolls.len()),
            program,
            entries,
            used: 0,
            turn: 0,
            asked: Vec::new(),
            prompts: 0,
            bulk: 0,
            picked: false,
            secrets: Vec::new(),
            items: Vec::new(),
            prompt: None,
            misfit: None,
            fault: None,
        }));
        let door = || Door(Rc::clone(&sitting));
        let ending = engine.play(&Orders::default(), door(), door()).ending;
        let mut sitting = Rc::into_inner(sitting).expect("the game is over").into_inner();
        if let Ending::Fault(fault) = ending {
            if fault.code == Code::Limit {
                let asked =
                    sitting.items.iter().rposition(|item| matches!(item, Item::Exchange(..)));
                sitting.items.truncate(asked.unwrap_or(0) + RUNAWAY_ITEMS);
            }
            sitting.fault = Some(fault);
        }
        if sitting.misfit.is_none() && sitting.used < sitting.entries.len() {
            sitting.misfit = Some(Misfit::surplus(sitting.used));
        }
        sitting
    }

    /// What the seed gives for a roll. It is counted even if the players roll their own dice.
    fn fallen(&mut self, roll: &Roll<'_>) -> Vec<u32> {
        let mut faces = Vec::new();
        self.seeded.roll(roll, &mut faces);
        faces
    }

    /// `answer` makes what the engine needs of what was said, if that is possible.
    fn consult<T>(
        &mut self,
        prompt: Prompt,
        unasked: bool,
        answer: impl FnOnce(&Said) -> Option<T>,
    ) -> Answer<T> {
        if self.used == self.entries.len() {
            if self.prompts + self.bulk / 100 >= limits::QUESTIONS {
                let asked = thousands(self.prompts as u64);
                return Err(Refusal::TooMuch(format!(
                    "the referee has asked {asked} questions, and can ask no more"
                )));
            }
            if !unasked {
                self.prompt = Some(prompt);
                return Err(Refusal::Unanswered);
            }
            self.entries
                .push(Entry { follows: true, ..prompt.entry(Said::Rolled(prompt.fallen.clone())) });
        }
        let entry = &self.entries[self.used];
        let given =
            Misfit::check((self.used, entry), &prompt.key, |said| match self.command(said) {
                Some(command) => (!unasked).then(|| Err(Refusal::Command(Box::new(command)))),
                None => answer(said).map(Ok),
            });
        let given = given.map_err(|misfit| {
            self.misfit = Some(misfit);
            Refusal::Unanswered
        })?;
        if !unasked {
            self.secrets.extend((prompt.query.secret && given.is_ok()).then_some(self.used));
            self.prompts += usize::from(given.is_ok());
            let options =
                if let Form::Choice(menu) = &prompt.query.form { menu.options.len() } else { 0 };
            self.bulk += prompt.fallen.len() + options;
            self.asked.push((self.used, self.turn));
            self.items.push(Item::Exchange(prompt.query, entry.answer.clone()));
        }
        self.used += 1;
        given
    }

    fn command(&self, said: &Said) -> Option<Command> {
        Some(match said {
            Said::Destroyed => Command::Destroyed,
            Said::Withdrawn => Command::Withdrawn,
            Said::Action(name) => Command::Act(name.clone()),
            Said::Correction { player, amount, reason, objective }
                if amount.abs() <= limits::AMOUNT =>
            {
                Command::Correct {
                    player: self.program.player_named(player)?,
                    amount: *amount,
                    reason: reason.clone(),
                    objective: match objective {
                        Some(title) => Some(self.program.rule_titled(title, Span::default()).ok()?),
                        None => None,
                    },
                }
            }
            Said::Time => Command::Time,
            Said::Concede => Command::Concede,
            Said::Declare => Command::Declare,
            _ => return None,
        })
    }

    fn prompt(&self, query: Query, fallen: Vec<u32>) -> Prompt {
        Prompt::new(&self.program, self.turn, query, fallen)
    }

    /// Such a question starts with the player's name, unless it has that already.
    fn addressed(&self, player: Option<PlayerId>, text: String, form: Form) -> Query {
        let name = player
            .map(|player| &self.program.sides[player].name)
            .filter(|name| !text.contains(*name));
        let text = name.map_or(text.clone(), |name| format!("{name}: {text}"));
        Query { player, ..Query::open(text, form) }
    }

    fn roll_off(
        &mut self,
        query: &Query,
        name: &str,
        rollers: &[(PlayerId, f64)],
    ) -> Answer<Reply> {
        let id = RollId::new(
            self.program.rolls.iter().position(|known| known == name).unwrap_or_default(),
        );
        let dice = prompt::ROLL_OFF_POOL;
        let mut fallen =
            self.fallen(&Roll { name, id, player: None, dice, purpose: Purpose::RollOff });
        fallen.truncate(prompt::roll_off(rollers, &fallen).map_or(0, |(_, throws)| throws.len()));
        let bonuses = rollers.iter().filter(|(_, bonus)| *bonus != 0.0);
        let bonuses = bonuses
            .map(|&(player, bonus)| format!(", {} {bonus:+}", self.program.sides[player].name));
        let text = format!("Roll off{}{}", prompt::purpose(name), bonuses.collect::<String>());
        let prompt = self.prompt(Query { text, ..query.clone() }, fallen);
        let (winner, throws) = self.consult(prompt, false, |said| match said {
            Said::Rolled(faces) | Said::Faces(faces) => {
                prompt::roll_off(rollers, faces).filter(|(_, throws)| throws.len() == faces.len())
            }
            Said::Chosen(chosen) if chosen.len() == 1 && chosen[0] < rollers.len() => {
                Some((chosen[0], Vec::new()))
            }
            _ => None,
        })?;
        for (player, face) in throws {
            let (name, player, dice) =
                (name.to_owned(), Some(player), crate::dice::Dice::new(1, 6));
            let roll = Event::Roll {
                name,
                player,
                dice,
                faces: vec![face],
                needing: None,
                total: face.into(),
            };
            self.items.push(Item::Event(roll));
        }
        Ok(Reply::Chosen(vec![winner]))
    }

    fn reply(&mut self, query: Query) -> Answer<Reply> {
        let form = query.form.clone();
        self.consult(self.prompt(query, Vec::new()), false, |said| prompt::reply(&form, said))
    }
}

impl Answerer for Door {
    fn roll(&mut self, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<()> {
        let sitting = &mut *self.0.borrow_mut();
        let Roll { name, dice, player, purpose, .. } = *roll;
        let needing = if let Purpose::Needing(needing) = purpose { Some(needing) } else { None };
        // No real dice pick from a list, and a neutral side has nobody to roll for it.
        sitting.picked = matches!(purpose, Purpose::Pick | Purpose::Spot);
        let unasked =
            sitting.picked || player.is_some_and(|side| sitting.program.sides[side].neutral);
        let target = needing.map(|needing| format!(", needing {needing}+")).unwrap_or_default();
        let text = format!("Roll {dice}{}{target}", prompt::purpose(name));
        let query =
            sitting.addressed(player, text, Form::Roll { name: name.to_owned(), dice, needing });
        let fallen = sitting.fallen(roll);
        let prompt = sitting.prompt(query, fallen);
        faces.extend(sitting.consult(prompt, unasked, |said| prompt::faces(dice, needing, said))?);
        Ok(())
    }

    fn choose(&mut self, choice: &Choice<'_>, chosen: &mut Vec<usize>) -> Answer<()> {
        let sitting = &mut *self.0.borrow_mut();
        if choice.options > limits::OPTIONS {
            let most = thousands(limits::OPTIONS as u64);
            return Err(Refusal::TooMuch(format!(
                "a player cannot be offered over {most} options"
            )));
        }
        let menu = Menu {
            options: (0..choice.options)
                .map(|option| spoken(&choice.wording.option(option)))
                .collect(),
            least: choice.least,
            most: choice.most,
            budget: choice.budget.map(|(budget, costs)| (budget, costs.to_vec())),
        };
        let text = choice.wording.question().unwrap_or_else(|| "Which do you choose?".to_owned());
        let query = sitting.addressed(Some(choice.player), text, Form::Choice(menu));
        if let Reply::Chosen(taken) = sitting.reply(Query { secret: choice.secret, ..query })? {
            chosen.extend(taken);
        }
        Ok(())
    }

    fn place(&mut self, _: &Placement<'_>) -> Answer<Result<Vec<Point>, NoRoom>> {
        unreachable!("at a table, placing is an instruction")
    }

    fn steer(&mut self, _: &Move<'_>) -> Answer<Point> {
        unreachable!("at a table, moving is an instruction")
    }

    fn ask(&mut self, question: &Ask<'_>) -> Answer<f64> {
        let sitting = &mut *self.0.borrow_mut();
        let form = match question.answer {
            Type::Truth => Form::Truth,
            Type::Length => Form::Length,
            _ => Form::Number,
        };
        let query = sitting.addressed(Some(question.player), question.question.to_owned(), form);
        sitting
            .reply(query)
            .map(|reply| if let Reply::Amount(amount) = reply { amount } else { 0.0 })
    }

    fn query(&mut self, query: &Query) -> Answer<Reply> {
        let sitting = &mut *self.0.borrow_mut();
        match &query.form {
            Form::RollOff { name, rollers } => sitting.roll_off(query, name, rollers),
            _ => sitting.reply(query.clone()),
        }
    }

    fn prompts(&self) -> usize {
        self.0.borrow().prompts
    }
}

impl Listener for Door {
    fn wants_detail(&self) -> bool {
        true
    }

    fn hear(&mut self, event: Event) {
        let sitting = &mut *self.0.borrow_mut();
        let event = match event {
            // The engine's idea of where a carried piece stands means nothing here.
            Event::Place { piece, .. } => Event::Notice(crate::protocol::Notice::Arrived(piece)),
            Event::Destroy { piece, culprit, .. } => Event::Destroy { piece, culprit, shape: None },
            Event::Roll { .. } if sitting.picked => return,
            Event::Adjust { .. } | Event::Move { .. } => return,
            Event::Finished(_) | Event::EndOfPlayerTurn(_) | Event::EndOfTurn => return,
            Event::Turn(turn) => {
                sitting.turn = turn;
                event
            }
            _ => event,
        };
        sitting.items.push(Item::Event(event));
    }
}
