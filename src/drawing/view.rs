//! Where the board lies on a drawing.

use super::{Path, Segment};
use crate::geometry::{Area, Board, Point, Shape};

/// North is up.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub board: Board,
    /// Where the north-west corner is drawn.
    pub corner: Point,
    /// Units of the drawing to a micrometre.
    pub scale: f64,
}

impl View {
    /// The largest view that fits in so much room, from its top left corner.
    pub fn fitting(board: Board, corner: Point, width: f64, height: f64) -> View {
        View { board, corner, scale: (width / board.width).min(height / board.depth) }
    }

    /// The board's width and height as drawn.
    pub fn size(&self) -> Point {
        Point::new(self.board.width, self.board.depth) * self.scale
    }

    pub fn at(&self, point: Point) -> Point {
        self.corner + Point::new(point.x, self.board.depth - point.y) * self.scale
    }

    /// An area's outline, as rings on the drawing.
    pub fn rings(&self, area: &Area) -> Vec<Vec<Point>> {
        let drawn = |ring: Vec<Point>| ring.into_iter().map(|point| self.at(point)).collect();
        area.outline(self.board).into_iter().map(drawn).collect()
    }

    pub fn shape(&self, shape: &Shape) -> Path {
        let (core, radius) = shape.outline();
        let core: Vec<Point> = core.into_iter().map(|corner| self.at(corner)).collect();
        let radius = radius * self.scale;
        if radius == 0.0 {
            return Path::polygon(&core);
        }
        if let [centre] = core[..] {
            return Path::circle(centre, radius);
        }
        let corner = |index: usize| core[index % core.len()];
        let way = |index: usize| (corner(index + 1) - corner(index)).unit().unwrap_or_default();
        let outward = |index: usize| Point::new(-way(index).y, way(index).x);
        let mut path = Path(vec![Segment::Move(core[0] + outward(0) * radius)]);
        for side in 0..core.len() {
            let (end, from, to) = (corner(side + 1), outward(side), outward(side + 1));
            path.0.push(Segment::Line(end + from * radius));
            let between = (way(side) - way(side + 1)).unit().unwrap_or(from);
            if between.dot(from + to) < -1e-9 {
                path.0.push(Segment::Line(end + to * radius));
            } else if from.dot(to) < -1e-9 {
                path.arc(end, radius, from, between);
                path.arc(end, radius, between, to);
            } else {
                path.arc(end, radius, from, to);
            }
        }
        path.0.push(Segment::Close);
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_is_up_and_the_scale_is_the_same_both_ways() {
        let board = Board { width: 600.0, depth: 400.0 };
        let view = View::fitting(board, Point::new(5.0, 5.0), 300.0, 100.0);
        assert_eq!(view.size(), Point::new(150.0, 100.0));
        let strip = Shape::rectangle(Point::new(0.0, 0.0), Point::new(600.0, 100.0));
        assert_eq!(view.shape(&strip).to_string(), "M5 105L155 105L155 80L5 80Z");
    }
}
