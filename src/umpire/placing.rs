//! Placing and moving at a table: a note in the referee's book, and an instruction.

use std::collections::BTreeSet;

use super::query::Named;
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::Step;
use crate::game::placing::Batch;
use crate::game::show::Voice;
use crate::game::word::{Place, Word};
use crate::geometry::{Edge, INCH, Point, inches};
use crate::program::{KindId, Manner, PlayerId, State, Type};
use crate::protocol::{Notice, PieceId};
use crate::text::wording::{counted, joined, number};

/// Where something goes.
pub struct Spot {
    /// Absent when it depends on where the miniatures are.
    pub place: Option<Word>,
    pub words: String,
}

impl Game {
    pub(super) fn instruct(&mut self, words: String) {
        self.give_work();
        self.notify(Notice::Instruction(words));
    }

    /// What players would call a place. An area has a name only if it is a zone, or a usual one.
    pub(super) fn spot_name(&self, place: Word) -> Option<String> {
        let board = self.program().board;
        let corner = |at: Point| board.corner_name(at).map(|name| name.replace('_', "-"));
        let tape = |length: f64| number((length / INCH * 10.0).round() / 10.0);
        Some(match place.place() {
            Place::Edge(edge) => format!("the {} edge", edge.name()),
            Place::Point(at) if at == board.centre() => "the centre of the board".to_owned(),
            Place::Point(at) => match corner(at) {
                Some(corner) => format!("the {corner} corner"),
                None => {
                    let origin = self.corner().unwrap_or_default();
                    let ([x, y], from) = (
                        [at.x - origin.x, at.y - origin.y].map(|it| tape(it.abs())),
                        corner(origin)?,
                    );
                    format!("{x}\" along and {y}\" up from the {from} corner")
                }
            },
            Place::Area(thing) if self.heap.region(thing).zone.is_none() => {
                let shape = self.heap.region(thing).area.as_shape(board)?;
                let is_quarter =
                    |&at: &Point| crate::geometry::Shape::rectangle(at, board.centre()) == shape;
                match board.corners().into_iter().find(is_quarter).and_then(corner) {
                    Some(corner) => format!("the {corner} quarter"),
                    None => (shape == board.shape()).then(|| "the board".to_owned())?,
                }
            }
            _ => match self.show(place, &Type::Place, Voice::Prose) {
                zone if zone.contains("'s ")
                    && place.piece().is_none()
                    && !zone.ends_with("zone") =>
                {
                    zone + " zone"
                }
                name => name,
            },
        })
    }

    pub(super) fn spot(&self, place: Word) -> Spot {
        Spot { place: Some(place), words: self.place_name(place) }
    }

    fn note_arrival(&mut self, piece: PieceId) {
        self.book().located.remove(&piece);
        self.take_as_placed(piece);
    }

    /// Where only `simulated` blocks place a side's pieces of some kind, the players have done so.
    pub(super) fn take_deployment_as_done(&mut self) {
        let deployed = std::mem::take(&mut self.book().deployed);
        let sort = |piece: PieceId| (self.blueprint(piece).kind, self.piece(piece).owner);
        let all = || (0..self.piece_count() as u32).map(PieceId);
        let is_waiting = |piece: &PieceId| self.piece(*piece).state == State::Waiting;
        let seen: BTreeSet<_> =
            all().filter(|&piece| self.piece(piece).state == State::OnBoard).map(sort).collect();
        let unseen = all().filter(is_waiting).filter(|&piece| {
            !seen.contains(&sort(piece))
                && deployed.iter().any(|&kind| self.program().is_a(sort(piece).0, kind))
        });
        unseen.collect::<Vec<PieceId>>().into_iter().for_each(|piece| self.note_arrival(piece));
    }

    /// `apart` has the gap, and whether it must be exceeded.
    pub(super) fn refereed_place(
        &mut self,
        player: PlayerId,
        batch: Batch,
        (area, entering): (Spot, bool),
        apart: (f64, bool),
        span: Span,
    ) -> Step {
        let (mut pieces, title) = match batch {
            Batch::Existing(pieces) => (pieces, None),
            Batch::New { blueprint, count, owner } => {
                self.room_for_pieces(count, span)?;
                let made = (0..count).map(|_| self.make(blueprint, owner, span));
                (
                    made.collect::<Step<_>>()?,
                    Some(self.program().blueprints[blueprint].title.clone()),
                )
            }
        };
        pieces.retain(|&piece| self.piece(piece).state != State::Destroyed);
        let Some(&first) = pieces.first() else { return Ok(()) };
        let title = title.unwrap_or_else(|| self.blueprint(first).title.clone());
        let alike = pieces.iter().all(|&piece| self.blueprint(piece).title == title);
        let what = match pieces.len() {
            count @ 2.. if alike => format!("{count} x {title}"),
            count @ 5.. => counted(count, if self.piece(first).is_unit { "unit" } else { "piece" }),
            _ => joined(pieces.iter().map(|&piece| self.label(piece)), "and"),
        };
        let apart = match apart {
            (gap, _) if gap <= 0.0 => String::new(),
            (gap, true) => format!(", over {} apart", inches(gap)),
            (gap, false) => format!(", at least {} apart", inches(gap)),
        };
        let (who, there) = (self.side_name(player), area.words);
        self.instruct(match &there[..] {
            _ if entering => format!("{who}: bring {what} on from {there}{apart}."),
            "the board" => format!("{who}: place {what} anywhere on the board{apart}."),
            _ => format!("{who}: place {what} {}{apart}.", inside(&there)),
        });
        let carried = |game: &Game, piece: PieceId| {
            game.piece(piece).host.is_some_and(|host| pieces.contains(&host))
        };
        for &piece in &pieces {
            if !carried(self, piece) {
                self.note_arrival(piece);
            }
        }
        Ok(())
    }

    pub(super) fn refereed_put(
        &mut self,
        piece: PieceId,
        manner: Manner,
        spot: Spot,
        span: Span,
    ) -> Step {
        if self.piece(piece).state == State::Destroyed {
            return Ok(());
        }
        let (name, there) = (self.menu_of(&[Named::Piece(piece)]).options.remove(0), &spot.words);
        self.instruct(match manner {
            Manner::At | Manner::AtOrNearest => format!("Put {name} at {there}."),
            Manner::Against => format!("Put {name} in contact with {there}."),
            Manner::Over => {
                let there = spot.place.map_or(there.clone(), |place| self.place_name(place));
                format!("Put {name} over {there}.")
            }
            Manner::In => format!("Put {name} {}.", inside(there)),
        });
        self.note_arrival(piece);
        let (program, kind) = (self.program(), self.blueprint(piece).kind);
        let moves = |&other: &KindId| other != KindId::PIECE && program.is_a(kind, other);
        let stays = !self.piece(piece).is_unit && !self.tabletop().restless.iter().any(moves);
        let Some(place) = spot.place.filter(|&place| stays && self.is_located(place)) else {
            return Ok(());
        };
        let shape = match manner {
            Manner::At => Some(self.middle(place, span)?)
                .map(|at| self.own_shape(piece).at(at, Edge::South.inward())),
            Manner::Over => self.region(place, span)?.area.as_shape(self.program().board),
            Manner::AtOrNearest | Manner::Against | Manner::In => None,
        };
        if let Some(shape) = shape {
            self.take_as_standing(piece, shape);
            self.book().located.insert(piece);
        }
        Ok(())
    }

    /// With a player, the move is theirs to choose. `way` is such as "toward the south edge".
    pub(super) fn refereed_move(
        &mut self,
        player: Option<PlayerId>,
        piece: PieceId,
        length: &str,
        way: &str,
    ) {
        self.book().located.remove(&piece);
        let name = self.label(piece);
        self.instruct(match player {
            Some(player) => format!("{}: move {name} up to {length}.", self.side_name(player)),
            None => format!("Move {name} {length} {way}."),
        });
    }
}

fn inside(area: &str) -> String {
    area.strip_prefix("the ground ").map_or_else(|| format!("in {area}"), str::to_owned)
}
