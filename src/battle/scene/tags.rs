//! Labels for the pieces, set where they hide nothing and cross no other label.
//!
//! Every piece is first given room for its letter. Then each takes its name too, if that fits.

use super::{Painter, Part, Sprite};
use crate::battle::legend::is_terrain;
use crate::drawing::{Colour, Drawing, Label, Livery, Path, Pen};
use crate::geometry::{Layer, Point, Shape};
use crate::protocol::battlefield::Piece;

/// More than this would not be read, and would take long to lay out.
const MOST_TAGS: usize = 120;
/// How far from its piece a label may be, in heights of a label.
const NEAR: [f64; 3] = [0.4, 0.9, 1.6];
const FAR: [f64; 6] = [0.9, 1.6, 2.6, 3.8, 5.5, 8.0];
/// Where round its piece a label may be, the best first.
const BEARINGS: [f64; 16] = [
    180.0, 0.0, 90.0, 270.0, 135.0, 225.0, 45.0, 315.0, 157.5, 202.5, 22.5, 337.5, 112.5, 247.5,
    67.5, 292.5,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lettering {
    /// Small, for a sheet of paper or a large screen.
    Names,
    /// Large, for a phone.
    Letters,
}

impl Lettering {
    pub(super) fn size(self) -> f64 {
        match self {
            Lettering::Names => 12.0,
            Lettering::Letters => 25.0,
        }
    }

    fn height(self) -> f64 {
        self.size() * 1.3
    }
}

/// A piece's letter on its side's colours.
pub fn badge(letter: char, livery: Livery, at: Point, lettering: Lettering) -> Drawing {
    let (mut drawing, pen) = (Drawing::default(), Pen::new(livery.ink, lettering.size() / 12.0));
    let half = Point::new(0.5, 0.5) * lettering.height();
    drawing.paint(Path::rectangle(at - half, at + half), Some(livery.fill), Some(pen));
    let letter = Label::centred(letter, at, lettering.size());
    drawing.write(Label { bold: true, colour: livery.detail, ..letter });
    drawing
}

/// Where a label is, on the board.
#[derive(Clone)]
struct Spot {
    frame: Shape,
    /// From the label to its piece, unless it lies on the piece.
    leader: Option<(Point, Point)>,
}

struct Layout<'a> {
    painter: &'a Painter<'a>,
    /// What labels must not cover. The first are the pieces to be labelled.
    bodies: Vec<&'a Shape>,
    /// By body.
    spots: Vec<Option<Spot>>,
    /// Of a label, on the board.
    height: f64,
}

impl Painter<'_> {
    pub(super) fn tags(
        &self,
        shown: &[(&Piece, Shape)],
        clashes: &[Shape],
        lettering: Lettering,
    ) -> Vec<Sprite> {
        let (terrain, pieces): (Vec<_>, Vec<_>) =
            shown.iter().partition(|(piece, _)| is_terrain(piece));
        let bodies = pieces.iter().map(|(_, shape)| shape).chain(clashes).collect();
        let (scale, tagged) = (self.view.scale, &pieces[..pieces.len().min(MOST_TAGS)]);
        let height = lettering.height() / scale;
        let mut layout = Layout { painter: self, bodies, spots: vec![None; tagged.len()], height };
        for (index, (piece, _)) in tagged.iter().enumerate() {
            let is_unit = piece.blueprint.layer == Layer::Unit && piece.standing().is_some();
            let on_top = || layout.on_top(index).filter(|_| is_unit && piece.host.is_none());
            layout.spots[index] = (layout.beside(index, height, &NEAR, false))
                .or_else(on_top)
                .or_else(|| layout.beside(index, height, &FAR, true));
        }

        let (mut sprites, mut names) = (Vec::new(), vec![None; tagged.len()]);
        if lettering == Lettering::Names {
            for (index, (piece, _)) in tagged.iter().enumerate() {
                let name = self.names.piece_of(piece.owner(), piece.id);
                let name = Label::centred(name, Point::new(lettering.height() / 2.0, 0.0), 11.5);
                let width = height + (name.width() + 4.0) / scale;
                let near = layout.beside(index, width, &NEAR, false);
                if let Some(spot) = near.or_else(|| layout.beside(index, width, &FAR[..3], true)) {
                    (layout.spots[index], names[index]) = (Some(spot), Some(name));
                }
            }
            for (piece, shape) in terrain.into_iter().take(MOST_TAGS) {
                sprites.extend(layout.caption(piece, shape));
            }
        }
        for (((piece, _), spot), name) in tagged.iter().zip(&layout.spots).zip(names) {
            if let Some(spot) = spot {
                sprites.extend(self.tag(piece, spot, name, lettering));
            }
        }
        sprites
    }

    fn tag(
        &self,
        piece: &Piece,
        spot: &Spot,
        name: Option<Label>,
        style: Lettering,
    ) -> [Sprite; 2] {
        let (livery, (low, high)) = (Livery::of(piece.owner()), spot.frame.bounds());
        let half = (high - low) * (self.view.scale / 2.0);
        let (mut tag, mut leader) = (Drawing::default(), Drawing::default());
        if let Some(name) = name {
            let pen = Pen::new(livery.ink, 0.6);
            tag.paint(Path::rectangle(-half, half), Some(Colour::PAPER), Some(pen));
            tag.write(name);
        }
        let letter = self.legend.letter(piece);
        tag.marks.extend(badge(letter, livery, Point::new(half.y - half.x, 0.0), style).marks);
        if let Some((from, to)) = spot.leader {
            let line = Path::line(self.view.at(from), self.view.at(to));
            leader.stroke(line, Pen::new(Colour::INK, style.size() / 12.0));
        }
        let (id, at) = (Some(piece.id), self.view.at(spot.frame.centre()));
        [
            Sprite::fixed(Part::Leader(style), id, &leader),
            Sprite::upright(Part::Tag(style), id, &tag, at),
        ]
    }
}

impl Layout<'_> {
    fn frame(&self, centre: Point, width: f64) -> Shape {
        let half = Point::new(width, self.height) * 0.5;
        Shape::rectangle(centre - half, centre + half)
    }

    /// The best free spot at one of these distances. Its leader may be let cross other pieces.
    fn beside(&self, index: usize, width: f64, gaps: &[f64], crossing: bool) -> Option<Spot> {
        let body = self.bodies[index];
        let (low, high) = body.bounds();
        let spot = |gap: f64, bearing: f64| {
            let way = Point::bearing(bearing);
            let rim = body.nearest_point(body.centre() + way * low.distance(high));
            let square = way * (0.5 / way.x.abs().max(way.y.abs()));
            let out = Point::new(square.x * width, square.y * self.height);
            let frame = self.frame(rim + way * (gap * self.height) + out, width);
            let from = frame.nearest_point(body.centre());
            Spot { leader: Some((from, body.nearest_point(from))), frame }
        };
        let spots = gaps.iter().flat_map(|&gap| BEARINGS.map(|bearing| (gap, bearing)));
        spots.map(|(gap, bearing)| spot(gap, bearing)).find(|spot| {
            let is_clear = |leader: Shape| {
                let mut others = self.bodies.iter().filter(|other| !touch(other, body, 0.0));
                crossing || others.all(|other| !touch(&leader, other, 0.0))
            };
            self.is_free(spot, Some(index), None) && spot.line().is_none_or(is_clear)
        })
    }

    fn on_top(&self, index: usize) -> Option<Spot> {
        let body = self.bodies[index];
        let spot = Spot { frame: self.frame(body.centre(), self.height), leader: None };
        self.is_free(&spot, Some(index), Some(index)).then_some(spot)
    }

    /// Whether the label of a body could take this spot, if it may lie `over` one.
    fn is_free(&self, spot: &Spot, own: Option<usize>, over: Option<usize>) -> bool {
        let (line, margin) = (spot.line(), self.height / 8.0);
        let mut bodies = self.bodies.iter().enumerate().filter(|&(index, _)| Some(index) != over);
        let others = self.spots.iter().enumerate().filter(|&(index, _)| Some(index) != own);
        self.painter.view.board.holds(&spot.frame)
            && bodies.all(|(_, body)| !touch(&spot.frame, body, margin))
            && others.filter_map(|(_, other)| other.as_ref()).all(|other| {
                !touch(&spot.frame, &other.frame, margin)
                    && other.line().is_none_or(|line| !touch(&line, &spot.frame, margin))
                    && line.as_ref().is_none_or(|line| !touch(line, &other.frame, margin))
            })
    }

    /// The name of a piece of terrain, on any part of it that is still bare.
    fn caption(&mut self, piece: &Piece, shape: &Shape) -> Option<Sprite> {
        let view = self.painter.view;
        let name = Label::centred(self.painter.names.piece(piece.id), Point::default(), 10.5);
        let half = Point::new(name.width() / 2.0 + 2.0, 6.5);
        let places = [0.0, 1.0, -1.0, 2.0, -2.0].into_iter();
        let places = places.map(|rows| shape.centre() + Point::new(0.0, rows * self.height));
        let spot = (places.filter(|&place| shape.contains(place)))
            .map(|place| Spot { frame: self.frame(place, 2.0 * half.x / view.scale), leader: None })
            .find(|spot| self.is_free(spot, None, None))?;
        let (mut caption, at) = (Drawing::default(), view.at(spot.frame.centre()));
        caption.fill(Path::rectangle(-half, half), Colour::PAPER);
        caption.write(Label { colour: Colour(0x4d4d4d), ..name });
        self.spots.push(Some(spot));
        Some(Sprite::upright(Part::Tag(Lettering::Names), Some(piece.id), &caption, at))
    }
}

impl Spot {
    fn line(&self) -> Option<Shape> {
        self.leader.map(|(from, to)| Shape::segment(from, to))
    }
}

fn touch(one: &Shape, other: &Shape, margin: f64) -> bool {
    let ((low, high), (start, end)) = (one.bounds(), other.bounds());
    let apart = (start.x - high.x).max(low.x - end.x).max(start.y - high.y).max(low.y - end.y);
    apart <= margin && one.gap(other) <= margin
}
