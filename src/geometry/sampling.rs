//! Points spread over an area, at random or on a grid.

use super::point::Bounds;
use super::{Area, Board, Point};

/// Equal boxes that together hold the part of an area within some bounds. They close in on an
/// area that is small or thin, and a point drawn from them stays uniform.
pub(super) struct Cover<'a> {
    area: &'a Area,
    board: Board,
    cells: Vec<Bounds>,
    misses: usize,
}

impl<'a> Cover<'a> {
    pub fn new(area: &'a Area, board: Board, bounds: Bounds) -> Cover<'a> {
        Cover {
            area,
            board,
            cells: Vec::from_iter((!bounds.is_empty()).then_some(bounds)),
            misses: 0,
        }
    }

    /// One try at a point of the area.
    pub fn draw(&mut self, random: &mut dyn FnMut() -> f64) -> Option<Point> {
        let cell = match self.cells.len() {
            0 => return None,
            1 => self.cells[0],
            count => self.cells[((random() * count as f64) as usize).min(count - 1)],
        };
        let point = cell.at(random(), random());
        if self.area.has(self.board, point) {
            return Some(point);
        }
        self.misses += 1;
        if self.misses >= 8 + self.cells.len() / 2 && self.cells.len() < 2048 {
            self.misses = 0;
            let may_hold = |cell: &Bounds| {
                self.area.rough_distance(self.board, cell.centre()) <= cell.size().length() / 2.0
            };
            self.cells = self.cells.iter().flat_map(|it| it.halves()).filter(may_hold).collect();
        }
        None
    }
}

impl Area {
    /// Uniform over the area, or along it if it is only lines. `random` gives numbers in `[0, 1)`.
    pub fn random_point(&self, board: Board, random: &mut dyn FnMut() -> f64) -> Option<Point> {
        let mut cover = Cover::new(self, board, self.rough_extent(board));
        let mut within = |tries| (0..tries).find_map(|_| cover.draw(random));
        within(32)
            .or_else(|| self.boundary(board).has_inside.then(|| within(20_000))?)
            .or_else(|| self.boundary(board).at(random()))
    }

    pub(super) fn centre_of_mass(&self, board: Board) -> Option<Point> {
        const GRID: u32 = 32;
        let (low, high) = self.bounds(board)?;
        let bounds = Bounds { low, high };
        let fraction = |step: u32| (f64::from(step) + 0.5) / f64::from(GRID);
        let grid =
            (0..GRID * GRID).map(|cell| bounds.at(fraction(cell % GRID), fraction(cell / GRID)));
        let inside = grid.filter(|&point| self.has(board, point));
        let (sum, count) =
            inside.fold((Point::ORIGIN, 0.0), |(sum, n), point| (sum + point, n + 1.0));
        Some(if count > 0.0 { (sum * (1.0 / count)).rounded() } else { bounds.centre() })
    }
}
