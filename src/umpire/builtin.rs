//! What the engine's own definitions cannot know at a table.

use super::adapt::wrap;
use super::{Gap, Licence, Topic};
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::fault::Step;
use crate::game::heap::run;
use crate::game::node::Node;
use crate::game::show::Voice;
use crate::game::word::Word;
use crate::program::{Body, Builtin, PlayerId, Routine, RoutineSort, State, Type};
use crate::protocol::PieceId;
use crate::text::wording::spoken;

pub fn adapt(node: &mut Node, routine: &Routine) {
    let (span, returns, name) = (routine.span, routine.returns.clone(), spoken(&routine.name));
    let types: Vec<Type> =
        routine.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
    let builtin = match (&routine.body, routine.sort) {
        (Body::Builtin(Builtin::Points | Builtin::StartingModels), _)
        | (_, RoutineSort::Stat(_)) => {
            return wrap(node, move |game, usual| {
                let piece = game.slot(0);
                if !game.is_stand_in(piece) {
                    return usual.get(game);
                }
                let topic = Topic { lasting: true, ..Topic::of(span, vec![piece]) };
                game.fill((Gap::Sight, span), Licence::Any, topic, &returns, |game| {
                    Ok(format!(
                        "What does the army list give as the {name} of {}?",
                        game.place_name(piece)
                    ))
                })
            });
        }
        (Body::Builtin(builtin), _) => *builtin,
        _ => return,
    };
    use Builtin as B;
    match builtin {
        B::Units | B::Pieces | B::InPlay | B::Enemies => wrap(node, move |game, usual| {
            let own = game.slot(0).index();
            let mut meant = (0..game.program().sides.len())
                .filter(|&side| (side == own) != (builtin == B::Enemies));
            let unlisted = meant.any(|side| game.is_unlisted(PlayerId::new(side)));
            let mut pieces = (0..game.piece_count() as u32).map(PieceId);
            let is_unsure = pieces.any(|it| {
                (builtin == B::Pieces || game.piece(it).is_unit) && game.may_have_turned(Some(it))
            });
            if is_unsure {
                return Err(game.cannot_know(Gap::Sight, span));
            }
            if unlisted && !game.book().makes_do {
                return Err(game.cannot_know(Gap::List, span));
            }
            usual.get(game)
        }),
        B::Models | B::Damage | B::Frontage | B::Ranks | B::Foes => {
            wrap(node, move |game, usual| {
                let piece = game.slot(0);
                match builtin {
                    _ if !game.may_have_fought(piece) => usual.get(game),
                    B::Models => {
                        let question =
                            format!("How many models does {} have left?", game.place_name(piece));
                        game.fill_plainly(Gap::Sight, question, &Type::Number, span)
                    }
                    _ => Err(game.cannot_know(Gap::Sight, span)),
                }
            })
        }
        B::Owner => wrap(node, move |game, usual| {
            let piece = game.slot(0);
            if !game.piece_at(piece).is_some_and(|_| game.may_have_turned(piece.piece())) {
                return usual.get(game);
            }
            let question = format!("Whose is {} now?", game.place_name(piece));
            game.fill_plainly(Gap::Sight, question, &Type::Player, span)
        }),
        B::Holder => wrap(node, move |game, usual| {
            let place = game.slot(0);
            let carried = game.piece_at(place).is_some_and(|piece| piece.host.is_some());
            match carried || !game.is_present(place) {
                true => usual.get(game),
                false => Err(game.cannot_know(Gap::Sight, span)),
            }
        }),
        B::Distance => wrap(node, move |game, usual| {
            let [from, to] = [game.slot(0), game.slot(1)];
            if game.is_located(from) && game.is_located(to) {
                return usual.get(game);
            }
            let question =
                format!("How far is {} from {}?", game.place_name(from), game.place_name(to));
            game.fill_plainly(Gap::Sight, question, &Type::Length, span)
        }),
        B::Front
        | B::Flanks
        | B::Rear
        | B::Middle
        | B::X
        | B::Y
        | B::Line
        | B::Along
        | B::Bearing => wrap(node, move |game, usual| {
            for (slot, of) in types.iter().enumerate() {
                game.must_be_located(game.slot(slot), of, true, span)?;
            }
            usual.get(game)
        }),
        B::Attach | B::Reserve | B::Restore => wrap(node, |game, usual| {
            let piece = game.slot(0).piece();
            game.book().located.retain(|&other| Some(other) != piece);
            usual.get(game)
        }),
        B::PlayPhase | B::PlayPlayerTurn => {
            wrap(node, |game, usual| game.with_stake(None, |game| usual.get(game)))
        }
        B::Face => wrap(node, |game, _| {
            let [piece, place] = [0, 1].map(|slot| game.place_name(game.slot(slot)));
            game.instruct(format!("Turn {piece} to face {place}."));
            Ok(Word::ZERO)
        }),
        // These go by the game's own record.
        B::Turn
        | B::CurrentPhase
        | B::Shared
        | B::Winner
        | B::Concede
        | B::CallTime
        | B::Players
        | B::TurnOrder
        | B::Enemy
        | B::Opponents
        | B::Name
        | B::StartingModels
        | B::Points
        | B::Host
        | B::Attached
        | B::Wound
        | B::Destroy
        | B::Withdraw
        | B::Give
        | B::Engage
        | B::Disengage
        | B::Detach
        | B::Reveal
        | B::Board
        | B::Nowhere
        | B::North
        | B::South
        | B::East
        | B::West
        | B::Corners
        | B::Sections
        | B::OppositeEdge
        | B::OppositePoint
        | B::Width
        | B::Depth
        | B::Rectangle
        | B::Polygon
        | B::Sides => {}
    }
}

impl Game {
    fn may_have_turned(&self, piece: Option<PieceId>) -> bool {
        let book = self.book.as_ref().and_then(|book| book.downcast_ref::<super::Book>());
        let mut kinds = book.iter().flat_map(|book| &book.turncoats);
        piece.is_some_and(|piece| {
            kinds.any(|&kind| self.program().is_a(self.blueprint(piece).kind, kind))
        })
    }

    /// Nobody reports wounds, so a unit's strength is known only before play and after its end.
    fn may_have_fought(&self, word: Word) -> bool {
        self.piece_at(word).is_some_and(|piece| {
            let in_action =
                self.turn() > 0 && matches!(piece.state, State::OnBoard | State::Withdrawn);
            piece.is_unit
                && piece.state != State::Destroyed
                && (in_action || self.is_stand_in(word))
        })
    }

    pub(super) fn is_located(&mut self, place: Word) -> bool {
        place.piece().is_none_or(|piece| self.book().located.contains(&piece))
    }

    /// Checks a place, or each of a list. A piece off the board matters only if it is `measured` to.
    pub(super) fn must_be_located(
        &mut self,
        value: Word,
        of: &Type,
        measured: bool,
        span: Span,
    ) -> Step {
        if let Some(item) = of.item() {
            return run(value).try_for_each(|at| {
                self.must_be_located(self.heap.items[at], item, measured, span)
            });
        }
        let matters = of.is_place() && (measured || self.is_present(value));
        if matters && !self.is_located(value) {
            Err(self.cannot_know(Gap::Sight, span))
        } else {
            Ok(())
        }
    }

    pub(super) fn place_name(&self, place: Word) -> String {
        self.spot_name(place).unwrap_or_else(|| self.show(place, &Type::Place, Voice::Prose))
    }
}
