//! An index of circles, to find quickly those that may hold a point.

use super::Point;
use super::point::Bounds;
use crate::effort;

#[derive(Clone)]
pub(super) struct Grid {
    bounds: Bounds,
    side: usize,
    /// Row by row: the circles that may reach into each cell, in the order given.
    cells: Vec<Vec<u32>>,
}

impl Grid {
    /// It is finest within the bounds, and right everywhere.
    pub fn new(bounds: Bounds, circles: impl ExactSizeIterator<Item = (Point, f64)>) -> Grid {
        let side = circles.len().isqrt().div_ceil(2).max(1);
        let mut grid = Grid { bounds, side, cells: vec![Vec::new(); side * side] };
        for (index, (centre, radius)) in circles.enumerate() {
            let reach = Point::new(radius + 1.0, radius + 1.0);
            let (low, high) = (grid.cell(centre - reach), grid.cell(centre + reach));
            effort::spend(4 * (high.0 - low.0 + 1) * (high.1 - low.1 + 1));
            for row in low.1..=high.1 {
                let cells = &mut grid.cells[row * side + low.0..=row * side + high.0];
                cells.iter_mut().for_each(|cell| cell.push(index as u32));
            }
        }
        grid
    }

    pub fn near(&self, point: Point) -> &[u32] {
        let (column, row) = self.cell(point);
        &self.cells[row * self.side + column]
    }

    fn cell(&self, point: Point) -> (usize, usize) {
        let (offset, size) = (point - self.bounds.low, self.bounds.size());
        let along = |offset: f64, size: f64| {
            ((offset / size.max(1.0) * self.side as f64) as usize).min(self.side - 1)
        };
        (along(offset.x, size.x), along(offset.y, size.y))
    }
}
