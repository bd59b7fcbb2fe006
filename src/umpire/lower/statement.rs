//! Statements at a table. One that the referee cannot follow is left to the players.

use std::cell::OnceCell;

use super::Mention;
use crate::analysis::{Effects, View};
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::Step;
use crate::game::heap::run;
use crate::game::node::Node;
use crate::game::word::Word;
use crate::lower::Lowerer;
use crate::lower::statement::{NEXT, STOP};
use crate::program::{
    Body, Expr, Heading, Places, PlayerId, Slot, Statement, StatementKind, Target,
};
use crate::umpire::{LOST, Licence, Stake};

impl Lowerer<'_> {
    pub(in crate::umpire) fn refereed_statement(&mut self, statement: &Statement) -> Node {
        let body = Body::Block(vec![statement.clone()]);
        let scores = Effects::own(self.program, View::Referee, &body).changes.score();
        let (node, span) = (self.followed(statement, scores.is_some()), statement.span);
        let lets = body.statements().into_iter().filter_map(|inner| match inner.kind {
            StatementKind::Assign(Target::Local(slot), _) => Some(self.slot(slot)),
            _ => None,
        });
        let (lets, stake) = (lets.collect::<Vec<usize>>(), Stake::new(body));
        Node::new(move |game| {
            if game.book().owes_result {
                return node.get(game);
            }
            let gap = match game.attempt(Licence::Any, |game| {
                game.with_stake(Some(&stake), |game| node.get(game))
            })? {
                Ok(flow) => return Ok(flow),
                Err(gap) => gap,
            };
            lets.iter().for_each(|&slot| game.set_slot(slot, LOST));
            game.give_up(&stake)?;
            let Some(rule) = scores else {
                game.hand_over(gap);
                return Ok(NEXT);
            };
            for player in game.contenders().collect::<Vec<PlayerId>>() {
                let amount = game.ask_for_score(player.into(), rule, span)?;
                game.award(player, rule, amount.amount(), span)?;
            }
            Ok(NEXT)
        })
    }

    fn followed(&mut self, statement: &Statement, scores: bool) -> Node {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Prose(text) | StatementKind::Say(text) => {
                let (text, is_prose) =
                    (self.mention(text), matches!(statement.kind, StatementKind::Prose(_)));
                Node::new(move |game| {
                    let words = text.words(game)?;
                    if is_prose {
                        game.read_out(words)
                    } else {
                        game.emit(crate::protocol::Event::Say(words))
                    }
                    Ok(NEXT)
                })
            }
            StatementKind::Simulated(block) => {
                let (body, effects) = (Body::Block(block.clone()), OnceCell::new());
                Node::new(move |game| {
                    let skipped = || Effects::of(game.program(), View::Simulation, &body);
                    let skipped = effects.get_or_init(skipped);
                    game.leave_to_miniatures(skipped).map(|()| NEXT)
                })
            }
            // A loop that scores must see every piece. Any other does what it can.
            StatementKind::For(item, list, body) if !scores => {
                self.loop_making_do(*item, list, body, span)
            }
            StatementKind::Scores { player, amount, rule } => {
                let ((player, whose), amount, rule) =
                    (self.located(player), self.expr(amount), *rule);
                Node::new(move |game| {
                    let player =
                        player.get(game).and_then(|player| game.a_player(player, whose))?;
                    let counted = game.attempt(Licence::Any, |game| amount.get(game))?;
                    let amount =
                        counted.or_else(|_| game.ask_for_score(player.into(), rule, span))?;
                    game.award(player, rule, amount.amount(), span).map(|()| NEXT)
                })
            }
            StatementKind::Places(places) => self.refereed_places(places, span),
            StatementKind::Put(put) => {
                let ((piece, at), place, manner) =
                    (self.located(&put.piece), self.mention(&put.place), put.manner);
                Node::new(move |game| {
                    let piece = piece.get(game).and_then(|piece| game.a_piece(piece, at))?;
                    let spot = place.spot(game)?;
                    game.refereed_put(piece, manner, spot, span).map(|()| NEXT)
                })
            }
            StatementKind::Moves { player, piece, up_to, .. } => {
                self.shift(Some(player), piece, up_to, &Heading::Ahead)
            }
            StatementKind::Push { piece, by, heading } => self.shift(None, piece, by, heading),
            // These can be followed if their parts can.
            StatementKind::Assign(..)
            | StatementKind::Do(_)
            | StatementKind::If(..)
            | StatementKind::For(..)
            | StatementKind::Repeat(..)
            | StatementKind::While(..)
            | StatementKind::Stop
            | StatementKind::Pass
            | StatementKind::Return(_)
            | StatementKind::Expect(_)
            | StatementKind::Alternate(_)
            | StatementKind::Chooses { .. } => self.statement(statement),
        }
    }

    fn loop_making_do(&mut self, item: Slot, list: &Expr, body: &[Statement], span: Span) -> Node {
        let (slot, list, body) = (self.slot(item), self.expr(list), self.block(body));
        Node::new(move |game| {
            let owes_result = game.book().owes_result;
            let items =
                if owes_result { list.get(game)? } else { game.making_do(|game| list.get(game))? };
            for at in run(items) {
                game.spend(1, span)?;
                game.set_slot(slot, game.heap.items[at]);
                match body.get(game)? {
                    NEXT => {}
                    STOP => break,
                    outward => return Ok(outward),
                }
            }
            Ok(NEXT)
        })
    }

    fn refereed_places(&mut self, places: &Places, span: Span) -> Node {
        let (player, whose) = self.located(&places.player);
        let batch = self.batch(&places.placed, span);
        let (area, entering) = (self.mention(&places.area), places.entering);
        let apart = self.or_else(places.apart.as_ref().map(|(gap, _)| gap), 0.0);
        let over = places.apart.as_ref().is_some_and(|&(_, over)| over);
        Node::new(move |game| {
            let player = player.get(game).and_then(|player| game.a_player(player, whose))?;
            let batch = batch(game, player)?;
            let (area, apart) = (area.spot(game)?, apart.amount(game)?);
            game.refereed_place(player, batch, (area, entering), (apart, over), span).map(|()| NEXT)
        })
    }

    fn shift(
        &mut self,
        player: Option<&Expr>,
        piece: &Expr,
        length: &Expr,
        heading: &Heading,
    ) -> Node {
        let (player, (piece, at)) = (self.or_else(player, Word::NOTHING), self.located(piece));
        let (length, place) =
            (self.mention(length), heading.place().map(|place| self.mention(place)));
        let word = if matches!(heading, Heading::Away(_)) { "away from" } else { "toward" };
        let way = move |game: &mut Game, place: &Option<Mention>| -> Step<String> {
            let Some(place) = place else { return Ok("straight ahead".to_owned()) };
            Ok(format!("{word} {}", place.spot(game)?.words))
        };
        Node::new(move |game| {
            let player = player.get(game)?.player();
            let piece = piece.get(game).and_then(|piece| game.a_piece(piece, at))?;
            let (length, way) = (length.words(game)?, way(game, &place)?);
            game.refereed_move(player, piece, &length, &way);
            Ok(NEXT)
        })
    }
}
