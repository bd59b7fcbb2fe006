//! What players report and declare, in the middle of any question.

use std::mem::{replace, take};
use std::rc::Rc;

use super::Licence;
use super::query::Named;
use crate::analysis::View;
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::{Step, Why};
use crate::game::show::Voice;
use crate::game::word::Word;
use crate::program::{
    Builtin, KindId, Period, PlayerId, RuleId, Slot, State, Trigger, Type, Verdict,
};
use crate::protocol::{Command, Menu, Notice, PieceId};

/// A command is done, or this is why it cannot be.
type Obeyed = Step<Result<(), String>>;

impl Game {
    pub(super) fn obey(&mut self, command: Command, span: Span) -> Step {
        if replace(&mut self.book().unsettled, true) {
            self.notify(Notice::Refused("Answer this first, or type `undo`.".to_owned()));
            return Ok(());
        }
        let book = self.book();
        let outer = (replace(&mut book.licence, Licence::Any), take(&mut book.makes_do));
        let ends_play = matches!(command, Command::Time | Command::Concede | Command::Declare);
        let obeyed = match command {
            _ if ends_play && !book.in_progress => {
                Ok(Err("Play is over, and only the score is left.".to_owned()))
            }
            Command::Destroyed => self.report_loss(State::Destroyed, span),
            Command::Withdrawn => self.report_loss(State::Withdrawn, span),
            Command::Act(name) => self.declare_action(&name, span),
            Command::Correct { player, amount, reason, objective } => {
                self.correct((player, objective), amount, &reason, span)
            }
            Command::Time => self.time(span),
            Command::Concede => self.give_in(span),
            Command::Declare => self.declare(span),
        };
        let book = self.book();
        (book.licence, book.makes_do) = outer;
        book.unsettled = false;
        if let Err(why) = obeyed? {
            self.notify(Notice::Refused(why));
        }
        Ok(())
    }

    fn report_loss(&mut self, fate: State, span: Span) -> Obeyed {
        let code = Rc::clone(&self.code);
        let (routine, question) = match (fate, code.program.builtin(Builtin::Withdraw)) {
            (State::Withdrawn, Some(withdraw)) => (withdraw, "Which unit has left the board?"),
            _ => (code.program.roots.destroy, "Which unit is destroyed?"),
        };
        let named = self.nameable(KindId::UNIT, None, |state| state == State::OnBoard);
        let Some(&chosen) =
            self.pick_from(question.to_owned(), self.menu_of(&named), span)?.first()
        else {
            return Ok(Err("There is no unit on the board.".to_owned()));
        };
        let piece = self.summon(named[chosen], span)?;
        let mut arguments = vec![piece.into()];
        if fate == State::Destroyed && self.culprit_matters(piece) {
            let owner = self.piece(piece).owner;
            let mut foes = self.nameable(KindId::UNIT, None, |state| state == State::OnBoard);
            foes.retain(|&foe| match foe {
                Named::Piece(foe) => self.piece(foe).owner != owner,
                Named::Unlisted(player) => Some(player) != owner,
            });
            let menu = Menu { least: 0, ..self.menu_of(&foes) };
            for chosen in self.pick_from("Which unit destroyed it?".to_owned(), menu, span)? {
                arguments.push(self.summon(foes[chosen], span)?.into());
            }
        }
        self.book().unsettled = false;
        self.call(routine, &arguments, span)?;
        // The model is still where it fell, so now is the time to measure.
        let (kind, gone) = (self.blueprint(piece).kind, self.piece(piece).state == fate);
        for epitaph in self.tabletop().epitaphs.clone() {
            if gone
                && code
                    .program
                    .fits(&Type::Piece(kind), &code.program.routines[epitaph].parameters[0].ty)
            {
                let _ =
                    self.attempt(Licence::Any, |game| game.call(epitaph, &[piece.into()], span))?;
            }
        }
        Ok(Ok(()))
    }

    /// Whether a hook on the destruction of this piece looks at who did it.
    fn culprit_matters(&self, piece: PieceId) -> bool {
        const CULPRIT: Slot = Slot(1);
        let (program, piece) = (self.program(), self.piece(piece));
        program.hooks.iter().any(|hook| {
            let Trigger::Call { routine, kinds, .. } = &hook.trigger else { return false };
            *routine == program.roots.destroy
                && kinds.iter().all(|&(slot, kind)| slot != 0 || piece.is(kind))
                && (kinds.iter().any(|&(slot, _)| slot != 0)
                    || hook.reads(program, View::Referee, CULPRIT))
        })
    }

    fn correct(
        &mut self,
        (player, objective): (PlayerId, Option<RuleId>),
        amount: f64,
        reason: &str,
        span: Span,
    ) -> Obeyed {
        let amount = self.within_caps(player, objective, amount);
        let who = self.side_name(player);
        if amount == 0.0 {
            return Ok(Err(format!("{who} is already at the limit of that objective.")));
        }
        let of = if self.program().scores_lengths { Type::Length } else { Type::Number };
        let size = self.show(amount.abs().into(), &of, Voice::Prose);
        let way = if amount < 0.0 { "down" } else { "up" };
        let why = if reason.is_empty() { ".".to_owned() } else { format!(": {reason}") };
        self.notify(Notice::Ruling(format!("Correction: {who}'s score goes {way} by {size}{why}")));
        self.credit(player, objective, amount, span).map(Ok)
    }

    /// The turn is played out, so that everyone has had as many, unless time is called again.
    fn time(&mut self, span: Span) -> Obeyed {
        let was_called = self.is_time_called();
        if !was_called {
            self.hooked(Builtin::CallTime, &[], span, Game::call_time)?;
        }
        if !self.is_time_called() {
            return Ok(Err("A rule forbids calling time just now.".to_owned()));
        }
        if was_called || self.turn() == 0 {
            self.notify(Notice::Ruling("Time: play stops here.".to_owned()));
            return Err(self.halt(Why::Over));
        }
        self.notify(Notice::Ruling(format!("Time is called: turn {} is the last.", self.turn())));
        self.notify(Notice::Reminder("To stop at once, type `time` again.".to_owned()));
        Ok(Ok(()))
    }

    fn give_in(&mut self, span: Span) -> Obeyed {
        let players: Vec<PlayerId> = self.contenders().collect();
        let loser = self.pick_player("Who concedes?", &players, span)?.unwrap_or_default();
        self.notify(Notice::Ruling(format!("{} concedes.", self.side_name(loser))));
        self.hooked(Builtin::Concede, &[loser.into()], span, |game| game.concede(loser))?;
        self.stop_if_decided()
    }

    /// Calls a builtin, so that rules see it. A saved game has its own core, which may not have it.
    fn hooked(
        &mut self,
        builtin: Builtin,
        arguments: &[Word],
        span: Span,
        bare: impl FnOnce(&mut Game),
    ) -> Step {
        self.book().unsettled = false;
        match self.program().builtin(builtin) {
            Some(routine) => _ = self.call(routine, arguments, span)?,
            None => bare(self),
        }
        Ok(())
    }

    fn stop_if_decided(&mut self) -> Obeyed {
        if self.is_decided() { Err(self.halt(Why::Over)) } else { Ok(Ok(())) }
    }

    /// The victory conditions that only the players can follow, each with a player it could be of.
    fn unfollowed(&mut self) -> Step<Vec<(usize, PlayerId)>> {
        let (code, mut found) = (Rc::clone(&self.code), Vec::new());
        for (index, line) in code.program.victory.conditions.iter().enumerate() {
            let is_due =
                line.moment.is_none_or(|at| (at.first_turn..=at.last_turn).contains(&self.turn()));
            let concerned = |player: &PlayerId| {
                is_due && !line.is_asked() && line.only.is_none_or(|only| only == *player)
            };
            for player in self.contenders().filter(concerned).collect::<Vec<PlayerId>>() {
                let test = &code.extras().conditions[index];
                if self.attempt(Licence::None, |game| game.run(test, &[player.into()]))?.is_err() {
                    found.push((index, player));
                }
            }
        }
        Ok(found)
    }

    /// What must be so, and what follows.
    fn condition_in_words(&self, index: usize, who: &str) -> (String, &'static str) {
        let line = &self.program().victory.conditions[index];
        let names = [(Slot(0), who.to_owned())];
        let when = line.when.iter().map(|when| self.english(when, &line.locals, &names, false));
        let verdict = match line.verdict {
            Verdict::Wins => "wins",
            Verdict::Loses => "loses",
            Verdict::Ends => "the game ends",
        };
        (when.collect(), verdict)
    }

    pub(super) fn remind_of_victory(&mut self) -> Step {
        let mut lines = self.unfollowed()?;
        lines.dedup_by_key(|&mut (index, _)| index);
        for (index, _) in lines {
            let line = &self.program().victory.conditions[index];
            let who = line.only.map_or("a player".to_owned(), |only| self.side_name(only));
            let whom = match (line.verdict, line.only) {
                (Verdict::Ends, _) => String::new(),
                (_, None) => "that player ".to_owned(),
                (_, Some(_)) => format!("{who} "),
            };
            let (when, verdict) = self.condition_in_words(index, &who);
            self.notify(Notice::Reminder(format!("If {when}, {whom}{verdict}: type `declare`.")));
        }
        Ok(())
    }

    fn declare(&mut self, span: Span) -> Obeyed {
        let code = Rc::clone(&self.code);
        let conditions = &code.program.victory.conditions;
        let (mut lines, mut options) = (Vec::new(), Vec::<String>::new());
        for (index, player) in self.unfollowed()? {
            let who = self.side_name(player);
            let option = match (self.condition_in_words(index, &who), conditions[index].verdict) {
                ((when, verdict), Verdict::Ends) => format!("{when}, so {verdict}"),
                ((when, verdict), _) => format!("{when}, so {who} {verdict}"),
            };
            if !options.contains(&option) {
                lines.push((index, player));
                options.push(option);
            }
        }
        if lines.is_empty() || self.turn() == 0 {
            return Ok(Err(
                "There is nothing to declare just now. `time` or `concede` ends a game early."
                    .to_owned(),
            ));
        }
        let menu = Menu { most: lines.len(), ..Menu::one(options.clone()) };
        let mut due = Vec::new();
        for chosen in self.pick_from("What has happened?".to_owned(), menu, span)? {
            self.book().declared.push(lines[chosen]);
            // What is tested as a turn ends waits for that, and so for the turn's score.
            let moment = conditions[lines[chosen].0]
                .moment
                .map_or((true, Period::AnyPhase), |at| (at.end, at.period));
            let waits = matches!(moment, (true, Period::Turn | Period::PlayerTurn));
            let when = if waits { " at the end of the turn" } else { "" };
            self.notify(Notice::Ruling(format!("Declared: {}{when}.", options[chosen])));
            due.extend((!waits).then_some(moment));
        }
        due.into_iter().try_for_each(|(end, period)| self.test_victory(end, period))?;
        self.stop_if_decided()
    }
}
