//! The board in play, as figures that a map prints once and a replay moves about.

mod board;
mod figures;
mod tags;

use super::datum::Datum;
use super::legend::Legend;
use super::names::Names;
use crate::drawing::markup::Elements;
use crate::drawing::{Colour, Drawing, Livery, Path, Pen, View};
use crate::geometry::{Layer, Point, Shape};
use crate::program::State;
use crate::protocol::PieceId;
use crate::protocol::battlefield::{Battlefield, Piece};
use crate::text::wording::number;
pub use figures::{CLASH, clash, cross};
pub use tags::{Lettering, badge};

/// The room round the board for its rulers and the names of its edges.
pub const MARGIN: f64 = 44.0;
/// The most that a board fills.
pub const ROOM: Point = Point::new(960.0, 720.0);

/// What a sprite shows, in the order of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Board,
    Terrain,
    Obstacle,
    Edges(Lettering),
    Trail,
    Fallen,
    Marker,
    Unit,
    Carried,
    Combat,
    Leader(Lettering),
    Tag(Lettering),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sprite {
    pub part: Part,
    pub piece: Option<PieceId>,
    pub figure: Elements,
    /// Where the figure goes, in a form that both SVG and CSS read.
    pub transform: String,
}

impl Sprite {
    /// Of a drawing that is already in its place.
    fn fixed(part: Part, piece: Option<PieceId>, drawing: &Drawing) -> Self {
        Self::upright(part, piece, drawing, Point::default())
    }

    fn upright(part: Part, piece: Option<PieceId>, drawing: &Drawing, at: Point) -> Self {
        Self::facing(part, piece, drawing, at, Point::bearing(0.0))
    }

    fn facing(
        part: Part,
        piece: Option<PieceId>,
        drawing: &Drawing,
        at: Point,
        way: Point,
    ) -> Self {
        // Adding nought turns -0 into 0.
        let turn = [way.y, way.x, -way.x, way.y].map(|ratio| (ratio * 1e4).round() / 1e4 + 0.0);
        let turn = turn.map(|ratio| ratio.to_string()).join(",");
        let transform = format!("matrix({turn},{},{})", number(at.x), number(at.y));
        Self { part, piece, figure: drawing.elements(), transform }
    }
}

/// Draws the board of one game, at any point of it.
pub struct Painter<'a> {
    names: &'a Names<'a>,
    legend: &'a Legend<'a>,
    /// Where the rulers start.
    datum: Datum,
    view: View,
}

impl<'a> Painter<'a> {
    pub fn new(names: &'a Names<'a>, legend: &'a Legend<'a>, datum: Option<Datum>) -> Self {
        let board = names.program.board;
        let view = View::fitting(board, Point::new(MARGIN, MARGIN), ROOM.x, ROOM.y);
        Self { names, legend, datum: datum.unwrap_or(Datum::south_west(board)), view }
    }

    pub fn size(&self) -> Point {
        self.view.size() + Point::new(MARGIN, MARGIN) * 2.0
    }

    /// In the order of painting. With the board as it was `before`, it shows what has changed.
    pub fn scene(
        &self,
        field: &Battlefield,
        before: Option<&Battlefield>,
        letterings: &[Lettering],
    ) -> Vec<Sprite> {
        let earlier = |piece: &Piece| before?.pieces().get(piece.id.index()).cloned();
        let mut sprites = vec![self.board()];
        let mut shown: Vec<(&Piece, Shape)> = Vec::new();
        for piece in field.pieces() {
            let stood = earlier(piece).and_then(|was| was.standing().map(Shape::centre));
            let just_fell = piece.state == State::Destroyed && stood.is_some();
            if let Some(shape) = piece.standing() {
                sprites.push(self.figure(piece, shape));
                sprites.extend(stood.and_then(|from| self.trail(piece, from, shape.centre())));
                shown.push((piece, self.extent(piece, shape)));
            } else if let Some(shape) = piece.grave().or(piece.shape.as_ref().filter(|_| just_fell))
                && piece.blueprint.layer == Layer::Unit
            {
                let at = self.view.at(shape.centre());
                let cross = cross(Point::default(), Livery::of(piece.owner()).ink);
                sprites.push(Sprite::upright(Part::Fallen, Some(piece.id), &cross, at));
                shown.push((piece, self.disc(shape.centre(), figures::CROSS)));
            }
        }
        let (combats, clashes) = self.combats(field);
        sprites.push(Sprite::fixed(Part::Combat, None, &combats));
        for &lettering in letterings {
            sprites.push(self.edges(field, lettering));
            sprites.extend(self.tags(&shown, &clashes, lettering));
        }
        sprites.retain(|sprite| sprite.figure != Elements::default());
        sprites.sort_by_key(|sprite| sprite.part);
        sprites
    }

    /// A disc on the board, with its radius as drawn.
    fn disc(&self, centre: Point, radius: f64) -> Shape {
        Shape::disc(centre, radius / self.view.scale)
    }

    fn trail(&self, piece: &Piece, from: Point, to: Point) -> Option<Sprite> {
        let (from, to) = (self.view.at(from), self.view.at(to));
        (piece.host.is_none() && from.distance(to) > 8.0).then(|| {
            let (mut trail, ink) = (Drawing::default(), Livery::of(piece.owner()).ink);
            trail.stroke(Path::line(from, to), Pen::new(ink, 1.4).dashed(1.0, 4.0));
            trail.paint(Path::circle(from, 2.5), Some(Colour::PAPER), Some(Pen::new(ink, 1.2)));
            Sprite::fixed(Part::Trail, Some(piece.id), &trail)
        })
    }

    /// A sign where each pair of foes meets, and what those signs cover.
    fn combats(&self, field: &Battlefield) -> (Drawing, Vec<Shape>) {
        let pairs = field.pieces().iter().flat_map(|piece| {
            let later = piece.foes.iter().filter(|&&foe| foe > piece.id);
            later.filter_map(|&foe| Some((piece.standing()?, field.piece(foe).standing()?)))
        });
        let (mut drawing, mut covered) = (Drawing::default(), Vec::new());
        for (one, other) in pairs {
            let mut ends = [(one.centre() + other.centre()) * 0.5; 2];
            for _ in 0..3 {
                ends[0] = one.nearest_point(ends[1]);
                ends[1] = other.nearest_point(ends[0]);
            }
            // Casualties or a crowd can keep foes apart, and the sign must still show whose it is.
            let link = Path::line(self.view.at(ends[0]), self.view.at(ends[1]));
            drawing.stroke(link.clone(), Pen::new(Colour::PAPER, 4.5));
            drawing.stroke(link, Pen::new(Colour::INK, 2.2));
            let is_small = [one, other].iter().any(|foe| self.is_under(foe, 1.6 * CLASH));
            let (at, radius) =
                ((ends[0] + ends[1]) * 0.5, if is_small { 0.7 * CLASH } else { CLASH });
            drawing.marks.extend(clash(self.view.at(at), radius).marks);
            covered.push(self.disc(at, radius - 1.0));
        }
        (drawing, covered)
    }
}
