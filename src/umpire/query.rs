//! Putting a question to the players, and making a value of their answer.

use super::Topic;
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::Step;
use crate::game::show::Voice;
use crate::game::word::Word;
use crate::geometry::Edge;
use crate::program::{KindId, PlayerId, RollId, State, Type, VariableSort};
use crate::protocol::{Event, Form, Menu, Notice, PieceId, Query, Reply};

/// Whether a player can give a value of this type in a word or two.
pub fn is_answerable(of: &Type) -> bool {
    use Type::{Edge, Length, Number, Phase, Piece, Player, Truth, Word};
    matches!(of, Number | Length | Truth | Player | Piece(_) | Edge | Phase | Word(_))
}

/// A piece that players can name.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Piece(PieceId),
    /// Some unit of a player who has no army list.
    Unlisted(PlayerId),
}

impl Game {
    pub(super) fn query(&mut self, query: &Query, span: Span) -> Step<Reply> {
        loop {
            if let Some(reply) = self.put_query(query, span)? {
                return Ok(reply);
            }
        }
    }

    /// Nobody is asked when there is only one thing that they could answer.
    pub(super) fn pick_from(
        &mut self,
        question: String,
        menu: Menu,
        span: Span,
    ) -> Step<Vec<usize>> {
        if menu.least >= menu.options.len() {
            if let [only] = &menu.options[..] {
                self.notify(Notice::OnlyOption(only.clone()));
            }
            return Ok((0..menu.options.len()).collect());
        }
        match self.query(&Query::open(question, Form::Choice(menu)), span)? {
            Reply::Chosen(chosen) => Ok(chosen),
            Reply::Amount(_) => Ok(Vec::new()),
        }
    }

    pub(super) fn pick_player(
        &mut self,
        question: &str,
        among: &[PlayerId],
        span: Span,
    ) -> Step<Option<PlayerId>> {
        let names = among.iter().map(|&player| self.side_name(player)).collect();
        let chosen = self.pick_from(question.to_owned(), Menu::one(names), span)?;
        Ok(chosen.first().map(|&at| among[at]))
    }

    /// Asks for a value of an answerable type, and remembers it.
    pub(super) fn ask_about(
        &mut self,
        topic: Topic,
        question: String,
        of: &Type,
        span: Span,
    ) -> Step<Word> {
        if let Type::Piece(kind) = *of {
            let named = self.nameable(kind, None, |state| state != State::Waiting);
            let menu = Menu { least: 0, ..self.menu_of(&named) };
            let chosen = self.pick_from(question, menu, span)?;
            let piece = chosen.first().map(|&at| self.summon(named[at], span)).transpose()?;
            self.note(topic, piece.into());
            return Ok(piece.into());
        }
        let members = |count: usize| (0..count).map(Word::member).collect::<Vec<Word>>();
        let mut options = match of {
            Type::Player => members(self.program().sides.len()),
            Type::Phase => members(self.program().phases.len()),
            Type::Edge => Edge::ALL.map(Word::from).to_vec(),
            Type::Word(option) => match &self.program().variables[*option].sort {
                VariableSort::Option(words) => members(words.len()),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        };
        options.extend((*of == Type::Player).then_some(Word::NOTHING));
        let labels = options.iter().map(|&option| self.show(option, of, Voice::Prose));
        let form = match of {
            Type::Number => Form::Number,
            Type::Length => Form::Length,
            Type::Truth => Form::Truth,
            _ => Form::Choice(Menu::one(labels.collect())),
        };
        let source = self.program().sources.get(span.file);
        let about = topic
            .about
            .iter()
            .filter(|word| word.piece().is_some())
            .map(|word| format!(" #{}", word.0));
        let subject = format!(
            "{}:{}{}",
            source.name,
            source.line_and_column(span.start).0,
            about.collect::<String>()
        );
        let query = Query { subject, ..Query::open(question, form) };
        loop {
            let answer = match self.put_query(&query, span)? {
                Some(Reply::Chosen(chosen)) => chosen.first().map(|&at| options[at]).into(),
                Some(Reply::Amount(amount)) if *of == Type::Truth => (amount != 0.0).into(),
                Some(Reply::Amount(amount)) => amount.into(),
                // Reporting a casualty may have settled this very question.
                None => match self.recollect(&topic) {
                    Some(answer) => return Ok(answer),
                    None => continue,
                },
            };
            self.note(topic, answer);
            return Ok(answer);
        }
    }

    /// The pieces of a kind that players could mean.
    pub(super) fn nameable(
        &self,
        kind: KindId,
        owner: Option<PlayerId>,
        state: impl Fn(State) -> bool,
    ) -> Vec<Named> {
        let (program, is_theirs) = (self.program(), |side| owner.is_none() || side == owner);
        let known = (0..self.piece_count() as u32).map(PieceId).filter(|&id| {
            let piece = self.piece(id);
            piece.is(program.kinds[kind].tag)
                && is_theirs(piece.owner)
                && state(piece.state)
                && (!self.is_stand_in(id.into()) || self.stands_out(id))
        });
        let unlisted = self.contenders().filter(|&player| {
            self.is_unlisted(player) && is_theirs(Some(player)) && program.is_a(KindId::UNIT, kind)
        });
        known.map(Named::Piece).chain(unlisted.map(Named::Unlisted)).collect()
    }

    /// Whether the game has noted anything of a stand-in that is not so of every other unit.
    fn stands_out(&self, piece: PieceId) -> bool {
        let layout = &self.code.layout;
        let row = (piece.index() * layout.piece_row..).map_while(|at| self.piece_variable_at(at));
        let program = self.program();
        let is_named = (0..program.variables.len()).any(|index| {
            matches!(program.variables[index].ty, Type::Piece(_))
                && program.variables[index].owner == crate::program::Owner::Game
                && self.variable_at(layout.offsets[index]) == piece.into()
        });
        is_named
            || !self.attached(piece).is_empty()
            || row.zip(&layout.first_piece_values).any(|(now, &first)| now != first)
    }

    pub(super) fn menu_of(&self, named: &[Named]) -> Menu {
        let label = |&each: &Named| match each {
            Named::Piece(piece) => {
                let (label, load) = (self.label(piece), self.attached(piece));
                match (load.first(), self.piece(piece).owner.map(|owner| self.side_name(owner))) {
                    (Some(&load), _) if self.is_stand_in(piece.into()) => {
                        format!("{label}, with {}", self.label(load))
                    }
                    (_, Some(owner)) if !label.starts_with(&format!("{owner}'s ")) => {
                        format!("{owner}'s {label}")
                    }
                    _ => label,
                }
            }
            Named::Unlisted(player) => format!("another of {}'s units", self.side_name(player)),
        };
        Menu::one(named.iter().map(label).collect())
    }

    /// The piece itself, which for an unlisted unit is made now.
    pub(super) fn summon(&mut self, named: Named, span: Span) -> Step<PieceId> {
        let player = match named {
            Named::Piece(piece) => return Ok(piece),
            Named::Unlisted(player) => player,
        };
        let blueprint = self.tabletop().stand_ins[player.index()].unwrap_or_default();
        let piece = self.discover(blueprint, player, span)?;
        self.notify(Notice::Arrived(piece));
        Ok(piece)
    }

    /// A whole roll-off, ties and all, is one question.
    pub(super) fn refereed_roll_off(
        &mut self,
        rollers: Vec<(PlayerId, f64)>,
        id: RollId,
        span: Span,
    ) -> Step<PlayerId> {
        let name = self.program().rolls[id.index()].clone();
        let form = Form::RollOff { name: name.clone(), rollers: rollers.clone() };
        let winner = match self.query(&Query::open("Roll off", form), span)? {
            Reply::Chosen(chosen) => rollers[chosen[0]].0,
            Reply::Amount(_) => rollers[0].0,
        };
        self.emit(Event::RollOff { name, winner });
        Ok(winner)
    }
}
