//! Shading that tells areas apart without colour.

use super::{Colour, Drawing, Path, Pen};
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hatch {
    Plain,
    Rising,
    Falling,
    Upright,
    Crossed,
    Dots,
    Ripples,
}

impl Drawing {
    /// Shades what lies inside some rings, with lines about `gap` apart.
    pub fn hatch(&mut self, rings: &[Vec<Point>], hatch: Hatch, colour: Colour, gap: f64) {
        let thin = Pen::new(colour, gap / 10.0);
        let (bearings, pen): (&[f64], Pen) = match hatch {
            Hatch::Plain => return,
            Hatch::Rising => (&[135.0], thin),
            Hatch::Falling => (&[45.0], thin),
            Hatch::Upright => (&[0.0], thin),
            Hatch::Crossed => (&[45.0, 135.0], thin),
            Hatch::Dots => (&[135.0], Pen::new(colour, gap / 3.5).dashed(0.01, gap)),
            Hatch::Ripples => (&[90.0], thin.dashed(gap * 0.8, gap * 0.6)),
        };
        let lines = bearings.iter().map(|&bearing| rulings(rings, Point::bearing(bearing), gap));
        self.stroke(lines.collect(), pen);
    }
}

/// The parts of parallel lines that are inside the rings.
fn rulings(rings: &[Vec<Point>], way: Point, gap: f64) -> Path {
    let across = Point::new(way.y, -way.x);
    let offsets = || rings.iter().flatten().map(|corner| corner.dot(across) / gap);
    let first = offsets().fold(f64::INFINITY, f64::min).ceil() as i64;
    let last = offsets().fold(f64::NEG_INFINITY, f64::max).floor() as i64;
    let sides = || rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let ruling = |line: i64| {
        let height = |point: Point| point.dot(across) - line as f64 * gap;
        let crossing = |(&from, &to): (&Point, &Point)| {
            let (start, end) = (height(from), height(to));
            ((start > 0.0) != (end > 0.0)).then(|| from + (to - from) * (start / (start - end)))
        };
        let mut crossings: Vec<Point> = sides().filter_map(crossing).collect();
        crossings.sort_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        crossings.chunks_exact(2).map(|ends| Path::line(ends[0], ends[1])).collect::<Path>()
    };
    (first..=last).map(ruling).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shading_leaves_a_hole_bare() {
        let square = |low: f64, high: f64| {
            [(low, low), (high, low), (high, high), (low, high)].map(|(x, y)| Point::new(x, y))
        };
        let rings = [square(1.0, 19.0).to_vec(), square(8.0, 12.0).to_vec()];
        let lines = rulings(&rings, Point::bearing(0.0), 10.0);
        assert_eq!(lines.to_string(), "M10 1L10 8M10 12L10 19");
    }
}
