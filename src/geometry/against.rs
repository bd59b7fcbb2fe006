//! Putting one body in contact with another, face to face.

use super::polygon::sides;
use super::{Field, INCH, Point, SKIN, Shape, TOUCH};

/// 0, 1, -1, 2, -2 and so on, up to `most` either way.
fn fanning(most: u32) -> impl Iterator<Item = f64> {
    (1..=2 * most + 1).map(|step| f64::from(step / 2) * if step % 2 == 0 { 1.0 } else { -1.0 })
}

impl Field {
    /// The body in contact with `other` and facing it, on the free side nearest `from`. It stands
    /// flush with a straight side, with as much of its front in contact as there is room for.
    pub fn against(&self, id: usize, other: usize, from: Point) -> Option<Shape> {
        let (shape, other) = (self.shape(id), self.shape(other));
        let front = shape.local(shape.extreme(shape.facing)).y;
        let stand = |on_core: Point, outward: Point| {
            let centre = on_core + outward * (other.radius + front + SKIN);
            Some(shape.at(centre.rounded(), -outward))
                .filter(|it| self.fits(id, it) && (0.0..TOUCH).contains(&it.clearance(other)))
        };
        if other.is_round() {
            let first = (from - other.centre).unit().unwrap_or(other.facing);
            return fanning(36)
                .find_map(|step| stand(other.centre, Point::bearing(step * 5.0).turned(first)));
        }

        // Each side is a start, an outward direction and a length, which is 0 at an oval's end.
        let spare = &mut Default::default();
        let mut faces: Vec<(Point, Point, f64)> = if other.polygon.is_some() {
            let face = |(start, end): (Point, Point)| {
                Some((start, (end - start).right().unit()?, start.distance(end)))
            };
            sides(other.core(spare)).filter_map(face).collect()
        } else {
            let (ahead, right) = (Point::NORTH, Point::NORTH.right());
            let face = |way: Point| {
                let half = other.half.seen_along(way).abs();
                (other.world(half.turned(way)), way.turned(other.facing), 2.0 * half.x)
            };
            [ahead, right, -right, -ahead].map(face).to_vec()
        };
        let remoteness = |&(start, outward, length): &(Point, Point, f64)| {
            let nearest = from.nearest_on_segment(start, start - outward.right() * length);
            // Off a corner two sides are equally near, and the one that `from` faces comes first.
            from.distance(nearest) - 1e-3 * (from - start).dot(outward)
        };
        faces.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        faces.into_iter().find_map(|(start, outward, length)| {
            let (along, middle) = (-outward.right(), length / 2.0);
            let (full, most) = ((middle - shape.half.x).abs(), middle + shape.half.x);
            let best = ((from - start).dot(along) - middle).max(-full).min(full);
            let step = (INCH / 8.0).max(most / 64.0);
            let offsets = fanning((2.0 * most / step) as u32).map(|steps| best + steps * step);
            let mut offsets = offsets.filter(|offset| offset.abs() <= most);
            offsets.find_map(|offset| stand(start + along * (middle + offset), outward))
        })
    }
}
