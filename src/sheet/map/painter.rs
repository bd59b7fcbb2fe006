//! Drawing the map's features, and a key for each.

use super::features::{Features, Piece, Purpose, Region};
use super::{Key, Map, SWATCH};
use crate::drawing::{Colour, Drawing, Hatch, Label, Livery, Path, Pen, Shading, View};
use crate::english::sentence;
use crate::geometry::{Area, Edge, INCH, Point, Shape};
use crate::program::PlayerId;
use crate::sheet::compose::Author;

/// The most room that the board itself takes, in points.
const ROOM: Point = Point::new(312.0, 226.0);

/// Room outside the board: for measurements to the west and south, and names all round.
const NEAR_MARGIN: f64 = 40.0;
const FAR_MARGIN: f64 = 15.0;

pub(super) const SIZE: f64 = 7.5;

const NAMED: [Shading; 3] = [
    (Hatch::Plain, 0x6b5d45, 0xe4dccb),
    (Hatch::Dots, 0x6a4c85, 0xf1ebf6),
    (Hatch::Ripples, 0x2f7470, 0xe5f2f1),
];

pub(super) struct Painter<'a> {
    pub author: &'a Author<'a>,
    pub features: &'a Features,
    pub view: View,
    pub drawing: Drawing,
    /// The boxes that labels must keep out of, each by its middle and its size.
    pub taken: Vec<(Point, Point)>,
    pub keys: Vec<Key>,
}

impl<'a> Painter<'a> {
    pub fn new(author: &'a Author<'a>, features: &'a Features) -> Self {
        let view = View::fitting(
            author.program.board,
            Point::new(NEAR_MARGIN, FAR_MARGIN),
            ROOM.x,
            ROOM.y,
        );
        let size = view.size() + Point::new(1.0, 1.0) * (NEAR_MARGIN + FAR_MARGIN);
        Painter {
            author,
            features,
            view,
            drawing: Drawing::new(size.x, size.y),
            taken: Vec::new(),
            keys: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Map {
        let features = self.features;
        self.regions();
        self.divisions();
        self.guides();
        let mut pieces: Vec<&Piece> = features.pieces.iter().collect();
        pieces.sort_by_key(|piece| (is_small(&piece.shape), piece.typical));
        pieces.iter().for_each(|piece| self.piece(piece));
        self.drawing.stroke(self.view.shape(&self.view.board.shape()), Pen::new(Colour::INK, 1.3));
        self.spots();
        self.dimensions();
        for piece in pieces.iter().filter(|it| !is_small(&it.shape) && !it.typical) {
            let title = &self.author.program.blueprints[piece.member.blueprint].title;
            self.name(title, &piece.shape.clone().into());
        }
        for (low, high) in pieces.iter().map(|piece| piece.shape.bounds()) {
            self.taken
                .push((self.view.at((low + high) * 0.5), (high - low) * self.view.scale * 0.9));
        }
        features.regions.iter().for_each(|region| self.name(&region.name, &region.area));
        self.edges();
        let typical = features.edges_vary
            || features.regions.iter().any(|it| it.typical)
            || features.pieces.iter().any(|it| it.typical)
            || features.spots.iter().any(|&(.., typical)| typical);
        let caption = "The map shows a typical case: the set-up steps settle the real one.";
        Map { board: self.drawing, keys: self.keys, caption: typical.then(|| caption.to_owned()) }
    }

    pub fn key(
        &mut self,
        name: String,
        note: String,
        position: String,
        paint: impl FnOnce(&mut Drawing, &[Vec<Point>]),
    ) {
        let mut swatch = Drawing::new(SWATCH.x, SWATCH.y);
        let inset = Point::new(1.0, 1.0);
        paint(&mut swatch, &[Path::corners(inset, SWATCH - inset)]);
        self.keys.push(Key { swatch, name, note: self.author.units.convert(&note), position });
    }

    /// `12" east and 6" north`, from the south-west corner.
    pub fn coordinates(&self, point: Point) -> String {
        let [x, y] = [point.x, point.y].map(|it| self.author.units.length(it));
        format!("{x} east and {y} north")
    }

    pub fn extent(&self, (low, high): (Point, Point)) -> String {
        format!("from {} to {}", self.coordinates(low), self.coordinates(high))
    }

    fn regions(&mut self) {
        let mut named = NAMED.iter().cycle();
        let mut styled: Vec<(&Region, Shading)> = Vec::new();
        for (index, region) in self.features.regions.iter().enumerate() {
            let is_first =
                !self.features.regions[..index].iter().any(|it| it.purpose == region.purpose);
            styled.push((
                region,
                match region.purpose {
                    Purpose::Players(player) if is_first => {
                        // Players who are named for a colour get that colour.
                        let own = ["red", "blue", "green", "yellow"]
                            .iter()
                            .position(|it| *it == self.author.program.sides[player].name);
                        Livery::of(Some(own.map_or(player, PlayerId::new))).zone
                    }
                    Purpose::Players(_) => Livery::of(None).zone,
                    Purpose::KeepOut => (Hatch::Crossed, 0x9c9c9c, Colour::PAPER.0),
                    Purpose::Named => *named.next().unwrap_or(&NAMED[0]),
                },
            ));
        }
        // Tints go under all the shading, so that regions which overlap both show.
        for (region, (.., tint)) in styled.iter().filter(|(_, style)| style.2 != Colour::PAPER.0) {
            self.drawing.fill(Path::rings(&self.view.rings(&region.area)), Colour(*tint));
        }
        for (region, (hatch, ink, tint)) in styled {
            let pen = Pen::new(Colour(ink), 0.9);
            let pen = if tint == Colour::PAPER.0 { pen.dashed(3.0, 2.5) } else { pen };
            let shade = |drawing: &mut Drawing, rings: &[Vec<Point>], gap: f64| {
                drawing.hatch(rings, hatch, Colour(ink), gap);
                drawing.stroke(Path::rings(rings), pen);
            };
            let gap = if region.purpose == Purpose::KeepOut { 6.0 } else { 4.5 };
            shade(&mut self.drawing, &self.view.rings(&region.area), gap);
            let note = region.note.as_deref().map(sentence).unwrap_or_default();
            let is_told = !note.is_empty() && region.purpose != Purpose::KeepOut;
            let position = if is_told { String::new() } else { self.position(region) };
            self.key(region.name.clone(), note, position, |swatch, rings| {
                swatch.fill(Path::rings(rings), Colour(tint));
                shade(swatch, rings, 4.0);
            });
        }
    }

    /// A region's outline in words.
    fn position(&self, region: &Region) -> String {
        let (board, units) = (self.view.board, self.author.units);
        let rings = region.area.outline(board);
        let arcs = region.area.arcs(board);
        let origin = "measuring from the south-west corner";
        sentence(&match (&rings[..], &arcs[..]) {
            ([ring], [(centre, radius, _), ..])
                if ring.iter().all(|it| (it.distance(*centre) - radius).abs() < 1.0) =>
            {
                let middle = match centre.distance(board.centre()) < 1.0 {
                    true => "the centre".to_owned(),
                    false => {
                        format!("the point {} of the south-west corner", self.coordinates(*centre))
                    }
                };
                format!("within {} of {middle}", units.length(*radius))
            }
            ([ring], [])
                if let Some(shape) = Shape::polygon(ring)
                    && shape.outline().0.len() <= 6 =>
            {
                let corners: Vec<String> =
                    shape.outline().0.into_iter().map(|it| self.coordinates(it)).collect();
                format!("{origin}, its corners are {}", corners.join("; "))
            }
            _ => "see the map on the printed sheet".to_owned(),
        })
    }

    fn divisions(&mut self) {
        let pen = Pen::new(Colour::GREY, 0.5).dashed(1.5, 2.5);
        for division in &self.features.divisions {
            // Neighbours share a side, and two dashed lines on it would make a solid one.
            let mut sides: Vec<(Point, Point)> = Vec::new();
            for ring in division.parts.iter().flat_map(|part| self.view.rings(part)) {
                let ends = ring.iter().zip(ring.iter().cycle().skip(1));
                sides.extend(
                    ends.map(|(&a, &b)| if (a.x, a.y) < (b.x, b.y) { (a, b) } else { (b, a) }),
                );
            }
            self.drawing
                .stroke(sides.into_iter().map(|(from, to)| Path::line(from, to)).collect(), pen);
            let board = self.view.board;
            let corners = division.parts.iter().map(|part| part.bounds(board));
            for (index, (low, high)) in
                corners.enumerate().filter_map(|(index, it)| Some((index, it?)))
            {
                let (corner, number) =
                    (self.view.at(Point::new(low.x, high.y)), (index + 1).to_string());
                let size = (high - low) * self.view.scale;
                if division.numbered && size.x.min(size.y) > 16.0 {
                    self.plate(Label {
                        colour: Colour::GREY,
                        ..Label::centred(number, corner + Point::new(8.0, 7.0), 6.5)
                    });
                }
            }
            let count = division.parts.len();
            let note =
                if division.numbered { format!("Numbered 1 to {count}.") } else { String::new() };
            let position = if division.numbered { "" } else { "The board is divided into these." };
            self.key(division.name.clone(), note, position.to_owned(), |swatch, _| {
                let (across, down) =
                    (Point::new(SWATCH.x / 2.0, 0.0), Point::new(0.0, SWATCH.y / 2.0));
                let middle = across + down;
                swatch.stroke(
                    [across, down]
                        .map(|way| Path::line(middle - way, middle + way))
                        .into_iter()
                        .collect(),
                    pen,
                );
            });
        }
    }

    /// Writes an area's name as near its middle as there is room, if there is any.
    pub fn name(&mut self, name: &str, area: &Area) {
        let (board, view) = (self.view.board, self.view);
        let Some(((low, high), middle)) = area.bounds(board).zip(area.middle(board)) else {
            return;
        };
        let label = |at| Label { bold: true, ..Label::centred(name, at, SIZE) };
        let size = Point::new(label(middle).width() + 5.0, SIZE + 3.0);
        let half = size * (0.5 / view.scale);
        let step = ((high - low) * (1.0 / 24.0), -12..=12);
        let grid = step
            .1
            .clone()
            .flat_map(|x| step.1.clone().map(move |y| Point::new(f64::from(x), f64::from(y))));
        let mut spots: Vec<Point> =
            grid.map(|it| middle + Point::new(it.x * step.0.x, it.y * step.0.y)).collect();
        spots.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let fits = |&spot: &Point| {
            self.is_free(view.at(spot), size)
                && area.encloses(board, &Shape::rectangle(spot - half, spot + half))
        };
        if let Some(spot) = spots.into_iter().find(fits) {
            self.plate(label(view.at(spot)));
        }
    }

    pub fn is_free(&self, at: Point, size: Point) -> bool {
        self.taken.iter().all(|&(other, room)| {
            2.0 * (at.x - other.x).abs() >= size.x + room.x
                || 2.0 * (at.y - other.y).abs() >= size.y + room.y
        })
    }

    /// Of a box on the drawing.
    pub fn is_on_board(&self, at: Point, size: Point) -> bool {
        let (off, room) =
            (at - self.view.at(self.view.board.centre()), (self.view.size() - size) * 0.5);
        off.x.abs() <= room.x && off.y.abs() <= room.y
    }

    /// A centred label on a patch of bare paper.
    pub fn plate(&mut self, label: Label) {
        let middle = label.at - Point::new(0.0, 0.35 * label.size);
        let half = Point::new(label.width() + 3.0, label.size + 2.0) * 0.5;
        self.drawing.fill(Path::rectangle(middle - half, middle + half), Colour::PAPER);
        self.drawing.write(label);
        self.taken.push((middle, half * 2.0));
    }

    fn edges(&mut self) {
        for edge in Edge::ALL {
            let names =
                self.features.edges.iter().filter(|(it, _)| *it == edge).map(|(_, name)| &name[..]);
            let mut text = names.collect::<Vec<&str>>().join(", ");
            if edge == Edge::North {
                text = if text.is_empty() { "North".to_owned() } else { format!("{text} (north)") };
            }
            let upward = matches!(edge, Edge::West | Edge::East);
            let out = match edge {
                Edge::North => Point::new(0.0, -6.5),
                Edge::South => Point::new(0.0, 11.0),
                Edge::West => Point::new(-6.0, 0.0),
                Edge::East => Point::new(11.0, 0.0),
            };
            let at = self.view.at(self.view.board.edge(edge).centre()) + out;
            let mut label =
                Label { at, upward, colour: Colour::GREY, ..Label::centred(text, at, SIZE) };
            let room = if upward { self.view.size().y } else { self.view.size().x } + FAR_MARGIN;
            label.size *= (room / label.width()).min(1.0);
            if !label.text.is_empty() {
                self.drawing.write(label);
            }
        }
    }
}

/// Whether a piece is drawn as a lettered token, and not to scale.
pub(super) fn is_small(shape: &Shape) -> bool {
    let (low, high) = shape.bounds();
    (high.x - low.x).max(high.y - low.y) < 3.0 * INCH
}
