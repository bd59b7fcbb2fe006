//! Straight moves that stop at what they meet.

use super::field::Solid;
use super::separation::Part;
use super::{Field, HAIR, Point, SKIN, Shape, TOUCH};

/// A straight move of one body, which may start somewhere other than where it stands.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// From the body's centre to the start.
    pub shift: Point,
    pub way: Point,
    pub length: f64,
}

/// Where a straight move first meets a body.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub after: f64,
    pub id: usize,
    pub part: Part<'a>,
}

/// How far one convex part goes before it meets another, if it does.
fn meeting(mover: &Part, Leg { shift, way, length }: Leg, other: &Part) -> Option<f64> {
    // A point must not slip along the seam between the parts of a concave polygon.
    let graze = if mover.shape.is_point() && other.shape.parts() > 1 { -HAIR } else { HAIR };
    let side = way.right();
    let ((left, right), (other_left, other_right)) = (mover.span(side), other.span(side));
    let aside = shift.dot(side);
    if (left + aside >= other_right - graze) | (right + aside <= other_left + graze) {
        return None;
    }
    let (mine, theirs) = (mover.shape, other.shape);
    let offset = mine.centre + shift - theirs.centre;
    if mine.is_sharp() && theirs.is_sharp() {
        // Two rectangles meet when the last of the four gaps square to their sides has closed.
        let (mut apart, mut last) = (false, 0.0_f64);
        for axis in [theirs.facing, theirs.facing.right(), mine.facing, mine.facing.right()] {
            let gap = offset.dot(axis).abs() - mine.half_span(axis) - theirs.half_span(axis);
            let closing = -way.dot(axis) * offset.dot(axis).signum();
            if gap >= -HAIR {
                if closing * length <= gap.max(0.0) + HAIR {
                    return None;
                }
                (apart, last) = (true, last.max((gap - SKIN) / closing));
            }
        }
        if apart {
            return Some(if last < SKIN { 0.0 } else { last });
        }
    }
    // Distance is convex along the move, so Newton's steps approach contact and never pass it.
    let mut gone = 0.0;
    for _ in 0..32 {
        let (distance, apart) = mover.separation(shift + way * gone, other);
        let closing = -way.dot(apart);
        if closing * (length - gone) <= distance.max(0.0) + HAIR {
            return None;
        }
        if distance < 2.0 * SKIN {
            break;
        }
        gone += (distance - SKIN) / closing;
    }
    Some(gone)
}

/// Dropping the fractions can only shorten a move.
#[inline]
fn whole(step: Point) -> Point {
    let step = step * (1.0 + 1e-14);
    Point::new(step.x as i64 as f64, step.y as i64 as f64)
}

impl Field {
    /// Where the body's centre ends after a straight move of at most `most`, which stops at what
    /// it meets or at the board's edge. A body in contact can move away or along.
    #[inline]
    pub fn slide(&self, id: usize, direction: Point, most: f64) -> Point {
        let shape = self.shape(id);
        if shape.is_point() && self.is_bare() && shape.centre == shape.centre.rounded() {
            let scale = most / direction.length();
            let end = shape.centre + whole(direction * scale);
            if scale.is_finite() && scale > 0.0 && self.board.has(end) {
                return end;
            }
        }
        self.slide_among_bodies(id, direction, most)
    }

    fn slide_among_bodies(&self, id: usize, direction: Point, most: f64) -> Point {
        let shape = self.shape(id);
        let Some(way) = direction.unit().filter(|_| most > 0.0) else { return shape.centre };
        let shift = Point::ORIGIN;
        let leg = Leg { shift, way, length: most.min(self.room_ahead(shape, shift, way)) };
        let hit = self.first_hit(id, leg, |_| true);
        self.settle(id, way, hit.map_or(leg.length, |hit| hit.after))
    }

    /// How far the shape, once shifted, can go before the board's edge.
    pub(super) fn room_ahead(&self, shape: &Shape, shift: Point, way: Point) -> f64 {
        let (low, high) = shape.bounds();
        let (low, high) = (low + shift, high + shift);
        let along = |way: f64, low: f64, high: f64, size: f64| {
            let room = if way < 0.0 { low } else { size - high };
            if way.abs() < 1e-12 { f64::INFINITY } else { room / way.abs() }
        };
        let across = along(way.x, low.x, high.x, self.board.width);
        across.min(along(way.y, low.y, high.y, self.board.depth)).max(0.0)
    }

    /// The first of the heeded bodies that stops the move.
    #[inline]
    pub(super) fn first_hit(
        &self,
        id: usize,
        mut leg: Leg,
        heeded: impl Fn(&Solid) -> bool,
    ) -> Option<Hit<'_>> {
        let shape = self.shape(id);
        let (way, half) = (leg.way, leg.length / 2.0);
        let middle = shape.centre + leg.shift + way * half;
        let in_the_way = move |solid: &Solid| {
            let offset = (solid.centre - middle).seen_along(way).abs();
            let reach = solid.reach + shape.reach;
            (offset.x <= reach) & (offset.y <= half + reach)
        };
        let mut first = None;
        for solid in self.obstacles(id, shape, in_the_way).filter(|solid| heeded(solid)) {
            if !crate::effort::spend(8 * self.shape(solid.id()).parts() * shape.parts()) {
                break;
            }
            for part in self.shape(solid.id()).each_part() {
                for mover in shape.each_part() {
                    if let Some(after) = meeting(&mover, leg, &part) {
                        leg.length = after;
                        first = Some(Hit { after, id: solid.id(), part });
                    }
                }
            }
        }
        first
    }

    /// The end of a move that is known to be clear, put on whole micrometres where it is still so.
    pub(super) fn settle(&self, id: usize, way: Point, length: f64) -> Point {
        let shape = self.shape(id);
        let start = shape.centre;
        let allowed = |end: &Point| {
            let moved = shape.at(*end, shape.facing);
            // A body that was put where it does not fit must be able to leave.
            (*end - start).squared() <= length * length * (1.0 + 1e-13)
                && (self.board.holds(&moved) || !self.board.holds(shape))
                && self.overlapped(id, &moved).all(|other| shape.overlaps(self.shape(other)))
        };
        let mut back = 0.0;
        while length - back >= 1.0 {
            let end = start.rounded() + whole(way * (length - back));
            let nudges = [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
            if let Some(end) = nudges.iter().map(|&(x, y)| end + Point::new(x, y)).find(allowed) {
                return end;
            }
            back = if back < TOUCH { back + 1.5 } else { back * 2.0 };
        }
        start
    }
}
