//! Parts of the board: shapes, and what is made of them by union, overlap, removal and growth.
//!
//! Every answer is exact, to within [`TOUCH`], for every kind of area. Most come straight from the
//! shapes; the rest from a boundary of lines and arcs, traced on first need and then kept. Only
//! [`Area::middle`] and [`Area::as_shape`] approximate, as they describe. A single shape that
//! overhangs the board is grown before it is clipped.

use std::borrow::Cow;
use std::sync::{Arc as Shared, OnceLock};

use super::boundary::Boundary;
use super::curve::Curve;
use super::point::Bounds;
use super::{Board, HAIR, Point, Shape, TOUCH, greatest, least, lowest, snapped};
use crate::effort;

#[derive(Clone, Debug)]
pub struct Area(Shared<Node>);

/// Areas are equal when they are made in the same way from the same shapes.
impl PartialEq for Area {
    fn eq(&self, other: &Area) -> bool {
        self.0.form == other.0.form
    }
}

#[derive(Debug)]
struct Node {
    form: Form,
    boundary: OnceLock<(Board, Boundary)>,
    middle: OnceLock<(Board, Option<Point>)>,
}

#[derive(Debug, PartialEq)]
enum Form {
    Shape(Shape),
    Union(Vec<Area>),
    And(Area, Area),
    Except(Area, Area),
    Around(Area, f64),
}

/// What `work` gives, kept for next time if this is the first board that it was asked of.
fn kept<T: Clone>(cell: &OnceLock<(Board, T)>, board: Board, work: impl Fn() -> T) -> Cow<'_, T> {
    match cell.get_or_init(|| (board, work())) {
        (first, value) if *first == board => Cow::Borrowed(value),
        _ => Cow::Owned(work()),
    }
}

impl From<Shape> for Area {
    fn from(shape: Shape) -> Area {
        Area::new(Form::Shape(shape))
    }
}

impl Area {
    fn new(form: Form) -> Area {
        Area(Shared::new(Node { form, boundary: OnceLock::new(), middle: OnceLock::new() }))
    }

    pub fn nowhere() -> Area {
        Area::new(Form::Union(Vec::new()))
    }

    pub fn union(areas: Vec<Area>) -> Area {
        // Flat, so that an area built up in a loop grows no deeper.
        let mut parts = Vec::with_capacity(areas.len());
        for area in areas {
            match &area.0.form {
                Form::Union(inner) => parts.extend_from_slice(inner),
                _ => parts.push(area),
            }
        }
        if parts.len() == 1 { parts.swap_remove(0) } else { Area::new(Form::Union(parts)) }
    }

    pub fn and(self, other: Area) -> Area {
        Area::new(Form::And(self, other))
    }

    pub fn except(self, other: Area) -> Area {
        Area::new(match &self.0.form {
            Form::Except(kept, cut) => {
                Form::Except(kept.clone(), Area::union(vec![cut.clone(), other]))
            }
            _ => Form::Except(self, other),
        })
    }

    /// Everything within `reach` of this.
    pub fn around(self, reach: f64) -> Area {
        if reach.is_nan() || reach <= 0.0 {
            return self;
        }
        Area::new(match &self.0.form {
            Form::Shape(shape) => Form::Shape(shape.grown(reach)),
            Form::Union(parts) => {
                Form::Union(parts.iter().map(|it| it.clone().around(reach)).collect())
            }
            Form::Around(inner, first) => Form::Around(inner.clone(), first + reach),
            _ => Form::Around(self, reach),
        })
    }

    /// The area as one shape, if it is in one piece and has no hole. Where it had to be cut, its
    /// curves become chords within 0.01" of them.
    pub fn as_shape(&self, board: Board) -> Option<Shape> {
        match &self.0.form {
            Form::Shape(shape) if board.holds(shape) => Some(shape.clone()),
            _ => self.boundary(board).as_shape(),
        }
    }

    /// Closed rings of corners, within 0.01" of its boundary. A ring inside another is a hole.
    pub fn outline(&self, board: Board) -> Vec<Vec<Point>> {
        self.boundary(board).rings()
    }

    /// The centre, the radius and the middle of each arc of its boundary, the longest first.
    pub fn arcs(&self, board: Board) -> Vec<(Point, f64, Point)> {
        let mut curves = self.boundary(board).curves.clone();
        curves.sort_by(|a, b| b.chord().round().total_cmp(&a.chord().round()));
        let arc =
            |curve: &Curve| curve.circle.map(|(centre, radius)| (centre, radius, curve.at(0.5)));
        curves.iter().filter_map(arc).collect()
    }

    pub fn contains(&self, board: Board, point: Point) -> bool {
        board.has(point) && self.reaches(board, &Shape::point(point), TOUCH)
    }

    /// Whether any part of the shape is in the area or in contact with it.
    pub fn touches(&self, board: Board, shape: &Shape) -> bool {
        if board.holds(shape) {
            self.reaches(board, shape, TOUCH)
        } else {
            self.traced_clearance(board, shape) < TOUCH
        }
    }

    /// The same, where contact is not enough.
    pub fn overlaps(&self, board: Board, shape: &Shape) -> bool {
        self.reaches(board, &shape.inset(), HAIR)
    }

    /// Whether the shape is wholly inside, or sticks out by less than [`TOUCH`].
    pub fn encloses(&self, board: Board, shape: &Shape) -> bool {
        board.spans(shape.extent().grown(-TOUCH))
            && if shape.reach <= TOUCH {
                self.reaches(board, shape, TOUCH)
            } else {
                self.surrounds(board, &shape.inset())
            }
    }

    /// `None` if the area is empty.
    pub fn gap(&self, board: Board, shape: &Shape) -> Option<f64> {
        Some(snapped(self.clearance(board, shape))).filter(|gap| gap.is_finite())
    }

    pub fn gap_to_area(&self, board: Board, other: &Area) -> Option<f64> {
        match (&self.0.form, &other.0.form) {
            (_, Form::Shape(shape)) if board.holds(shape) => self.gap(board, shape),
            (Form::Shape(shape), _) if board.holds(shape) => other.gap(board, shape),
            (Form::Union(parts), _) => {
                parts.iter().filter_map(|part| other.gap_to_area(board, part)).reduce(f64::min)
            }
            (_, Form::Union(_)) => other.gap_to_area(board, self),
            _ => {
                let (mine, theirs) = (self.boundary(board), other.boundary(board));
                let enters = |boundary: &Boundary, area: &Area| {
                    boundary.curves.iter().any(|curve| area.has(board, curve.from))
                };
                let overlap = enters(&mine, other) || enters(&theirs, self);
                Some(if overlap { 0.0 } else { snapped(mine.distance(&theirs)) })
                    .filter(|gap| gap.is_finite())
            }
        }
    }

    /// The point itself, if it is inside.
    pub fn nearest_point(&self, board: Board, to: Point) -> Option<Point> {
        let direct = match &self.0.form {
            Form::Shape(shape) => Some(shape.nearest_point(to)),
            Form::Union(parts) => {
                let nearest = parts.iter().filter_map(|part| part.nearest_point(board, to));
                return lowest(nearest, |near| (*near - to).squared());
            }
            _ => self.has(board, to).then_some(to),
        };
        let nearest = direct.filter(|&near| board.has(near));
        nearest.or_else(|| self.boundary(board).nearest(to)).map(|near| board.extent().clamp(near))
    }

    /// The south-west and north-east corners of the smallest upright box round it.
    pub fn bounds(&self, board: Board) -> Option<(Point, Point)> {
        let Bounds { low, high } = match &self.0.form {
            Form::Shape(shape) if board.holds(shape) => shape.extent(),
            _ => self.boundary(board).extent(),
        };
        (low.x <= high.x).then(|| (board.extent().clamp(low), board.extent().clamp(high)))
    }

    /// The point of the area nearest to its centre of mass, which is estimated on a grid unless
    /// the area is one shape.
    pub fn middle(&self, board: Board) -> Option<Point> {
        match &self.0.form {
            Form::Shape(shape) if board.holds(shape) => Some(shape.nearest_point(shape.centre)),
            _ => *kept(&self.0.middle, board, || {
                let centre = self.as_shape(board).map(|shape| shape.centre);
                self.nearest_point(board, centre.or_else(|| self.centre_of_mass(board))?)
            }),
        }
    }

    pub(super) fn boundary(&self, board: Board) -> Cow<'_, Boundary> {
        kept(&self.0.boundary, board, || {
            let mut curves = Vec::new();
            Curve::round(&board.shape(), &mut curves);
            self.candidates(board, &mut curves);
            let near = self.rough_extent(board).grown(1.0);
            curves.retain(|curve| !near.meet(curve.extent()).is_empty());
            Boundary::trace(&curves, |point| board.has(point) && self.has(board, point))
        })
    }

    /// Adds curves that include the whole boundary.
    fn candidates(&self, board: Board, curves: &mut Vec<Curve>) {
        match &self.0.form {
            Form::Shape(shape) => Curve::round(shape, curves),
            Form::Union(parts) => parts.iter().for_each(|part| part.candidates(board, curves)),
            Form::And(first, second) | Form::Except(first, second) => {
                first.candidates(board, curves);
                second.candidates(board, curves);
            }
            Form::Around(inner, reach) => {
                let mut ends: Vec<Point> = Vec::new();
                for curve in &inner.boundary(board).curves {
                    if !effort::spend(4 * ends.len()) {
                        return;
                    }
                    curves.extend(curve.beside(*reach));
                    for end in [curve.from, curve.to] {
                        if ends.iter().all(|known| known.distance(end) > HAIR) {
                            ends.push(end);
                            curves.extend(Curve::circle(end, *reach));
                        }
                    }
                }
            }
        }
    }

    /// A box on the board that holds the area, found without tracing it.
    pub(super) fn rough_extent(&self, board: Board) -> Bounds {
        let extent = board.extent().meet(match &self.0.form {
            Form::Shape(shape) => shape.extent().grown(HAIR),
            Form::Union(parts) => {
                parts.iter().map(|part| part.rough_extent(board)).fold(Bounds::EMPTY, Bounds::join)
            }
            Form::And(first, second) => first.rough_extent(board).meet(second.rough_extent(board)),
            Form::Except(kept, _) => kept.rough_extent(board),
            Form::Around(inner, reach) => inner.rough_extent(board).grown(*reach),
        });
        if extent.is_empty() { Bounds::EMPTY } else { extent }
    }

    /// Whether a point on the board is in the area, with no allowance for contact.
    pub(super) fn has(&self, board: Board, point: Point) -> bool {
        effort::spend(4)
            && match &self.0.form {
                Form::Shape(shape) => {
                    shape.is_near(point, HAIR) && shape.distance_to(point) <= HAIR
                }
                Form::Union(parts) => parts.iter().any(|part| part.has(board, point)),
                Form::And(first, second) => first.has(board, point) && second.has(board, point),
                Form::Except(kept, cut) => kept.has(board, point) && !cut.has(board, point),
                Form::Around(..) => self.rough_distance(board, point) <= HAIR,
            }
    }

    /// Negative inside. Its size is at most the distance to the boundary, and may be much less.
    pub(super) fn rough_distance(&self, board: Board, point: Point) -> f64 {
        effort::spend(8);
        let to = |area: &Area| area.rough_distance(board, point);
        match &self.0.form {
            Form::Shape(shape) => shape.distance_to(point),
            Form::Union(parts) => least(parts.iter().map(to)),
            Form::And(first, second) => to(first).max(to(second)),
            Form::Except(kept, cut) => to(kept).max(-to(cut)),
            Form::Around(inner, reach) => {
                inner.clearance(board, &Shape::point(point)).max(0.0) - reach
            }
        }
    }

    /// Whether a shape on the board comes closer than `margin`.
    fn reaches(&self, board: Board, shape: &Shape, margin: f64) -> bool {
        let reaches = |area: &Area| area.reaches(board, shape, margin);
        let traced = || {
            self.underlies(board, shape)
                || (self.rough_distance(board, shape.centre) < shape.reach + margin
                    && self.boundary(board).meets(&shape.grown(margin)))
        };
        effort::spend(4)
            && match &self.0.form {
                Form::Shape(own) => own.is_closer(shape, margin),
                Form::Union(parts) => parts.iter().any(reaches),
                Form::And(first, second) => reaches(first) && reaches(second) && traced(),
                Form::Except(kept, cut) => reaches(kept) && (!reaches(cut) || traced()),
                Form::Around(inner, reach) => inner.clearance(board, shape) < reach + margin,
            }
    }

    /// Whether a shape on the board is inside, with no allowance for contact.
    fn surrounds(&self, board: Board, shape: &Shape) -> bool {
        let surrounds = |area: &Area| area.surrounds(board, shape);
        let traced = || {
            shape.core(&mut Default::default()).iter().all(|&corner| self.has(board, corner))
                && !self.boundary(board).meets(shape)
        };
        effort::spend(8)
            && match &self.0.form {
                Form::Shape(own) if own.parts() == 1 => own.overhang(shape) <= HAIR,
                Form::Shape(_) => traced(),
                Form::Union(parts) => {
                    let met = parts.iter().filter(|part| part.reaches(board, shape, HAIR));
                    parts.iter().any(surrounds) || (met.count() > 1 && traced())
                }
                Form::And(first, second) => surrounds(first) && surrounds(second),
                Form::Except(kept, cut) => surrounds(kept) && !cut.reaches(board, shape, HAIR),
                Form::Around(..) => {
                    self.rough_distance(board, shape.centre) <= -shape.reach || traced()
                }
            }
    }

    /// The shape must move at least this far to be wholly inside.
    pub(super) fn shortfall(&self, board: Board, shape: &Shape) -> f64 {
        match &self.0.form {
            Form::Shape(own) if own.parts() == 1 => own.overhang(shape),
            Form::And(first, second) => {
                first.shortfall(board, shape).max(second.shortfall(board, shape))
            }
            Form::Except(kept, cut) => {
                kept.shortfall(board, shape).max(cut.intrusion(board, shape))
            }
            _ => {
                let distance = |point: Point| {
                    let inside = board.has(point) && self.has(board, point);
                    self.boundary(board).distance_to(point) * if inside { -1.0 } else { 1.0 }
                };
                let spare = &mut Default::default();
                let corners = greatest(shape.core(spare).iter().map(|&corner| distance(corner)));
                let inner = shape.inner_reach();
                (corners + shape.radius).max(if inner > 0.0 {
                    distance(shape.centre) + inner
                } else {
                    0.0
                })
            }
        }
    }

    /// The shape must move at least this far to be wholly outside.
    fn intrusion(&self, board: Board, shape: &Shape) -> f64 {
        effort::spend(16);
        match &self.0.form {
            Form::Shape(own) => -own.clearance(shape),
            Form::Union(parts) => greatest(parts.iter().map(|part| part.intrusion(board, shape))),
            _ => {
                let spare = &mut Default::default();
                let corners = shape.core(spare).iter();
                -least(corners.map(|&corner| self.rough_distance(board, corner))).min(0.0)
            }
        }
    }

    /// Zero or less where they overlap; infinite for an empty area.
    fn clearance(&self, board: Board, shape: &Shape) -> f64 {
        // The shortest line between two cores on the board cannot leave it.
        let rooted = |shape: &Shape| board.spans(shape.extent().grown(-shape.radius));
        match &self.0.form {
            Form::Shape(own) if rooted(own) && rooted(shape) => own.clearance(shape),
            Form::Union(parts) => least(parts.iter().map(|part| part.clearance(board, shape))),
            Form::Around(inner, reach) if rooted(shape) => inner.clearance(board, shape) - reach,
            _ => self.traced_clearance(board, shape),
        }
    }

    fn traced_clearance(&self, board: Board, shape: &Shape) -> f64 {
        if self.underlies(board, shape) { 0.0 } else { self.boundary(board).clearance(shape) }
    }

    /// Whether one point of the shape is in the area, as all are unless it meets the boundary.
    fn underlies(&self, board: Board, shape: &Shape) -> bool {
        // A line or point cut out of an area leaves no boundary, so look just beside it too.
        let points = [shape.anchor(), shape.anchor() + Point::new(0.37, 0.61)];
        points.into_iter().any(|point| board.has(point) && self.has(board, point))
    }
}
