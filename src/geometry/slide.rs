//! Straight moves that stop at what they meet.

use super::separation::Part;
use super::{Field, HAIR, Layer, Point, SKIN, Shape, TOUCH};

/// Where a straight move first meets a body.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub after: f64,
    pub id: usize,
    pub part: Part<'a>,
}

/// How far one convex part goes along `way` before it meets another, if less than `most`.
fn meeting(mover: &Part, way: Point, most: f64, other: &Part) -> Option<f64> {
    // A point must not slip along the seam between the parts of a concave polygon.
    let graze = if mover.shape.is_point() && other.shape.parts() > 1 { -HAIR } else { HAIR };
    let radii = mover.shape.radius + other.shape.radius;
    let passes =
        |side: Point| (mover.extreme(-side) - other.extreme(side)).dot(side) >= radii - graze;
    if passes(way.right()) || passes(-way.right()) {
        return None;
    }
    // Distance is convex along the move, so Newton's steps approach contact and never pass it.
    let mut gone = 0.0;
    for _ in 0..32 {
        let (distance, apart) = mover.separation(way * gone, other);
        let closing = -way.dot(apart);
        if closing * (most - gone) <= distance.max(0.0) + HAIR {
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
        let Some(way) = direction.unit().filter(|_| most > 0.0) else { return shape.centre };
        if shape.is_point() && self.is_bare() && shape.centre == shape.centre.rounded() {
            let end = shape.centre + whole(way * most);
            if self.board.has(end) {
                return end;
            }
        }
        self.slide_among_bodies(id, way, most)
    }

    fn slide_among_bodies(&self, id: usize, way: Point, most: f64) -> Point {
        let most = most.min(self.room_ahead(self.shape(id), way));
        self.settle(id, way, self.first_hit(id, way, most, most).map_or(most, |hit| hit.after))
    }

    /// How far the shape can go before the board's edge.
    pub(super) fn room_ahead(&self, shape: &Shape, way: Point) -> f64 {
        let (low, high) = shape.bounds();
        let along = |way: f64, low: f64, high: f64, size: f64| match way {
            ..-1e-12 => low / -way,
            1e-12.. => (size - high) / way,
            _ => f64::INFINITY,
        };
        let across = along(way.x, low.x, high.x, self.board.width);
        across.min(along(way.y, low.y, high.y, self.board.depth)).max(0.0)
    }

    /// The first body met within `most`, or within `far` if it is impassable.
    pub(super) fn first_hit(&self, id: usize, way: Point, most: f64, far: f64) -> Option<Hit<'_>> {
        let shape = self.shape(id);
        let (mut first, mut far) = (None, far);
        for solid in self.obstacles(id, shape) {
            let offset = (solid.centre - shape.centre).seen_along(way);
            let reach = solid.reach + shape.reach;
            let limit = if solid.layer == Layer::Impassable { far } else { most.min(far) };
            if (offset.x.abs() > reach) | (offset.y < -reach) | (offset.y > limit + reach) {
                continue;
            }
            for part in self.shape(solid.id()).each_part() {
                for mover in shape.each_part() {
                    if let Some(after) = meeting(&mover, way, limit.min(far), &part) {
                        far = after;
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
            if let Some(end) = nudges.map(|(x, y)| end + Point::new(x, y)).into_iter().find(allowed)
            {
                return end;
            }
            back = if back < TOUCH { back + 1.5 } else { back * 2.0 };
        }
        start
    }
}
