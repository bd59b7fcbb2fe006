//! Where the game hands over to the umpire.

use super::{Extras, Gap, Licence};
use crate::diagnostic::Span;
use crate::game::Game;
use crate::game::act::{Relation, Umpire};
use crate::game::fault::Step;
use crate::game::movement::Course;
use crate::game::node::Chunk;
use crate::game::placing::{Batch, Terms};
use crate::game::word::Word;
use crate::geometry::inches;
use crate::program::{Manner, Period, PlayerId, RollId, Type, VariableId};
use crate::protocol::{Command, PieceId};

impl Umpire for Extras {
    fn moment(&self, game: &mut Game, end: bool, period: Period) -> Step {
        game.refereed_moment(end, period)
    }

    fn obey(&self, game: &mut Game, command: Command, span: Span) -> Step {
        game.with_stake(None, |game| game.obey(command, span))
    }

    fn roll_off(
        &self,
        game: &mut Game,
        rollers: Vec<(PlayerId, f64)>,
        id: RollId,
        span: Span,
    ) -> Step<PlayerId> {
        game.refereed_roll_off(rollers, id, span)
    }

    fn unasked(&self, game: &mut Game, measure: &Chunk, player: PlayerId) -> Step<Option<Word>> {
        game.attempt(Licence::None, |game| game.run(measure, &[player.into()])).map(Result::ok)
    }

    fn read(&self, game: &mut Game, variable: VariableId, owner: Word, span: Span) -> Step<Word> {
        game.refereed_read(variable, owner, span)
    }

    fn written(&self, game: &mut Game, variable: VariableId, owner: Word) {
        game.set_lost(variable, owner, None);
    }

    fn locate(&self, game: &mut Game, place: Word, span: Span) -> Step {
        game.must_be_located(place, &Type::Place, false, span)
    }

    fn tape(
        &self,
        game: &mut Game,
        places: [Word; 2],
        relation: Relation,
        span: Span,
    ) -> Step<Option<bool>> {
        // What stands between two places is not known, even if they are.
        if places.iter().any(|&it| !game.is_present(it))
            || (!matches!(relation, Relation::Sees) && places.iter().all(|&it| game.is_located(it)))
        {
            return Ok(None);
        }
        let relation = match relation {
            Relation::In => "in".to_owned(),
            Relation::WhollyIn => "wholly in".to_owned(),
            Relation::Within(reach) => format!("within {} of", inches(reach)),
            Relation::Sees => "able to see".to_owned(),
        };
        let [place, other] = places.map(|place| game.place_name(place));
        let question = format!("Is {place} {relation} {other}?");
        game.fill_plainly(Gap::Sight, question, &Type::Truth, span).map(|said| Some(said.truth()))
    }

    fn place(&self, game: &mut Game, batch: Batch, terms: &Terms, span: Span) -> Step {
        let area = (game.spot(terms.area), terms.entering);
        game.refereed_place(terms.player, batch, area, (terms.apart, false), span)
    }

    fn put(
        &self,
        game: &mut Game,
        piece: PieceId,
        manner: Manner,
        place: Word,
        span: Span,
    ) -> Step {
        game.refereed_put(piece, manner, game.spot(place), span)
    }

    fn shift(
        &self,
        game: &mut Game,
        player: Option<PlayerId>,
        piece: PieceId,
        by: f64,
        course: Course,
    ) {
        let way = match course {
            Course::Toward(place) => format!("toward {}", game.place_name(place)),
            Course::Away(place) => format!("away from {}", game.place_name(place)),
            Course::Ahead => "straight ahead".to_owned(),
        };
        game.refereed_move(player, piece, &inches(by), &way);
    }
}
