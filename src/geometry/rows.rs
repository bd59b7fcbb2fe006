//! Packing a crowd in rows, which finds room where no number of scattered starts would.

use super::point::Bounds;
use super::{Facing, Field, INCH, Placing, Point, Shape};
use crate::effort;

impl Field {
    /// A centre for each body, with the rows running east or else north. `absent` is by body.
    pub(super) fn in_rows(&self, placing: &Placing, absent: &[bool]) -> Option<Vec<Point>> {
        let as_it_is: fn(Point) -> Point = |point| point;
        [as_it_is, |point| Point::new(point.y, point.x)]
            .into_iter()
            .find_map(|turned| self.rows_along(placing, absent, turned))
    }

    /// `turned` leads between the board and a frame in which rows run along x.
    fn rows_along(
        &self,
        placing: &Placing,
        absent: &[bool],
        turned: fn(Point) -> Point,
    ) -> Option<Vec<Point>> {
        let framed = |it: Bounds| Bounds { low: turned(it.low), high: turned(it.high) };
        let extent = |&id: &usize| match placing.facing {
            Facing::Along(way) => self.shape(id).at(Point::ORIGIN, way).extent(),
            Facing::Toward(_) => Shape::disc(Point::ORIGIN, self.shape(id).reach).extent(),
        };
        let extents: Vec<Bounds> = placing.bodies.iter().map(extent).map(framed).collect();
        let mut order: Vec<usize> = (0..extents.len()).collect();
        order.sort_by(|&a, &b| extents[b].size().y.total_cmp(&extents[a].size().y));

        let ground = framed(placing.area.rough_extent(self.board));
        let (first, last) = (ground.low.rounded(), ground.high.rounded());
        let (mut corner, mut row_depth) = (first, None);
        let mut centres = vec![Point::ORIGIN; order.len()];
        let mut placed: Vec<Shape> = Vec::new();
        for index in order {
            let room = self.room_for(placing.bodies[index], placing, absent);
            let size = extents[index].size();
            let stride = (size.x.min(size.y) / 4.0).max(INCH / 8.0).round();
            let centre = loop {
                if corner.y + size.y > last.y || effort::is_spent() {
                    // The rows are full, but there may be holes in them.
                    let room = room.clone().apart_from(&placed, placing.apart);
                    break room.nearest(turned(last))?;
                }
                let centre = corner - extents[index].low;
                let centre = turned(Point::new(centre.x.ceil(), centre.y.ceil()));
                if corner.x + size.x > last.x {
                    corner = Point::new(first.x, corner.y + row_depth.take().unwrap_or(stride));
                } else if room.is_free(centre) {
                    let taken = |size: f64| (size + placing.apart).ceil() + size.ceil() % 2.0;
                    corner.x += taken(size.x);
                    row_depth.get_or_insert(taken(size.y));
                    break centre;
                } else {
                    corner.x += stride;
                }
            };
            if corner.y + size.y > last.y {
                // A later body must not take a row that this one may now stand in.
                corner.y = f64::INFINITY;
            }
            centres[index] = centre;
            placed.push(room.shape_at(centre));
        }
        Some(centres)
    }
}
