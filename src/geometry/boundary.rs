//! The exact boundary of an area, for the questions that its parts cannot answer one by one.

use super::curve::Curve;
use super::point::Bounds;
use super::{INCH, Point, Shape, least, lowest};
use crate::effort;

/// How far to either side of a curve to look for the area.
const PROBE: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Boundary {
    /// In no order. There are none round an empty area.
    pub curves: Vec<Curve>,
    /// False for an area made only of lines and points.
    pub has_inside: bool,
}

impl Boundary {
    /// Cuts the candidates where they meet, and keeps the pieces at which the area begins.
    pub fn trace(candidates: &[Curve], has: impl Fn(Point) -> bool) -> Boundary {
        let extents: Vec<Bounds> = candidates.iter().map(|it| it.extent().grown(PROBE)).collect();
        let mut boundary = Boundary::default();
        let mut cuts = Vec::new();
        for (curve, extent) in candidates.iter().zip(&extents) {
            if !effort::spend(2 * candidates.len()) {
                break;
            }
            if curve.chord() < PROBE {
                let ring = Curve::circle(curve.from, PROBE).map(|quarter| has(quarter.from));
                boundary.curves.extend((has(curve.from) && ring != [true; 4]).then_some(*curve));
                continue;
            }
            cuts.clear();
            for (other, other_extent) in candidates.iter().zip(&extents) {
                if !extent.meet(*other_extent).is_empty() {
                    effort::spend(48);
                    let ends = [other.from, other.to].into_iter();
                    cuts.extend(ends.filter(|&end| curve.distance_to(end) < PROBE));
                    cuts.extend(curve.crossings(other));
                }
            }
            let progress = |cut: &Point| (*cut - curve.from).squared();
            cuts.sort_by(|a, b| progress(a).total_cmp(&progress(b)));
            cuts.dedup_by(|a, b| a.distance(*b) < 10.0 * PROBE);
            for ends in cuts.windows(2) {
                let piece = Curve { from: ends[0], to: ends[1], ..*curve };
                let (middle, aside) = (piece.at(0.5), piece.normal() * PROBE);
                let (right, left) = (has(middle + aside), has(middle - aside));
                boundary.has_inside |= right || left;
                if right != left || (!right && has(middle)) {
                    boundary.add(piece);
                }
            }
        }
        boundary
    }

    /// Parts of an area may share a stretch of boundary, which counts once.
    fn add(&mut self, piece: Curve) {
        let same = |a: Point, b: Point| (a - b).squared() < 1.0;
        let repeats = |known: &Curve| {
            same(known.from + known.to, piece.from + piece.to) && same(known.at(0.5), piece.at(0.5))
        };
        if !self.scanned(2).iter().any(repeats) {
            self.curves.push(piece);
        }
    }

    /// The curves, for work of so many glances each. There are none if that is too much.
    fn scanned(&self, glances: usize) -> &[Curve] {
        if effort::spend(glances.saturating_mul(self.curves.len())) { &self.curves } else { &[] }
    }

    pub fn nearest(&self, to: Point) -> Option<Point> {
        lowest(self.scanned(8).iter().map(|curve| curve.nearest(to)), |near| (*near - to).squared())
    }

    /// Infinite for an empty area.
    pub fn distance_to(&self, point: Point) -> f64 {
        self.nearest(point).map_or(f64::INFINITY, |near| near.distance(point))
    }

    pub fn clearance(&self, shape: &Shape) -> f64 {
        self.scanned(16).iter().fold(f64::INFINITY, |best, curve| {
            let could_beat = shape.is_near(curve.nearest(shape.centre), best.max(0.0));
            if could_beat { best.min(curve.clearance(shape)) } else { best }
        })
    }

    pub fn meets(&self, shape: &Shape) -> bool {
        self.scanned(8).iter().any(|curve| curve.meets(shape))
    }

    pub fn distance(&self, other: &Boundary) -> f64 {
        least(
            self.curves
                .iter()
                .flat_map(|mine| other.scanned(64).iter().map(|it| mine.distance(it))),
        )
    }

    pub fn extent(&self) -> Bounds {
        self.scanned(16).iter().map(Curve::extent).fold(Bounds::EMPTY, Bounds::join)
    }

    /// A point on the boundary for each number in `[0, 1)`, spread evenly along it.
    pub fn at(&self, fraction: f64) -> Option<Point> {
        let weight = |curve: &Curve| curve.chord().max(PROBE);
        let mut left = fraction * self.scanned(8).iter().map(weight).sum::<f64>();
        for curve in &self.curves {
            if left < weight(curve) {
                return Some(curve.at(left / weight(curve)));
            }
            left -= weight(curve);
        }
        self.curves.last().map(|curve| curve.to)
    }

    /// The curves end to end, as chords within 0.01" of them. A line is walked there and back.
    pub fn rings(&self) -> Vec<Vec<Point>> {
        let (mut left, mut rings) = (self.scanned(2 * self.curves.len()).to_vec(), Vec::new());
        while let Some(first) = left.first().map(|curve| curve.from) {
            let (mut ring, mut end) = (Vec::new(), first);
            let joins = |it: &Curve, end| it.from.distance(end).min(it.to.distance(end)) < 1.0;
            while let Some(next) = left.iter().position(|it| joins(it, end)) {
                let curve = left.swap_remove(next);
                let forward = curve.from.distance(end) < 1.0;
                let steps = curve.circle.map_or(1.0, |(_, radius)| {
                    (1.3 * curve.chord() / (0.08 * INCH * radius).sqrt()).ceil()
                });
                let parts = (0..steps as u32).map(|step| f64::from(step) / steps);
                ring.extend(parts.map(|part| curve.at(if forward { part } else { 1.0 - part })));
                end = if forward { curve.to } else { curve.from };
            }
            if end.distance(first) >= 1.0 {
                let back: Vec<Point> = ring.iter().skip(1).rev().copied().collect();
                ring.push(end);
                ring.extend(back);
            }
            rings.push(ring);
        }
        rings
    }

    /// The shape within, if the boundary is one ring or one straight line.
    pub fn as_shape(&self) -> Option<Shape> {
        let left = &self.curves;
        let first = left.first()?.from;
        if !self.has_inside {
            let ends = || left.iter().flat_map(|curve| [curve.from, curve.to]);
            let furthest = |from: Point| lowest(ends(), |end| -end.distance(from));
            let from = furthest(first)?;
            let to = furthest(from)?;
            let straight =
                left.iter().all(|it| Curve::line(from, to).distance_to(it.at(0.5)) < 1.0);
            let unbroken = left.iter().map(Curve::chord).sum::<f64>() > from.distance(to) - 1.0;
            return (straight && unbroken).then(|| Shape::segment(from, to));
        }
        let [ring] = &self.rings()[..] else { return None };
        let polygon = effort::spend(ring.len().saturating_pow(2).saturating_mul(16))
            .then(|| Shape::polygon(ring))??;
        let (low, high) = polygon.bounds();
        let upright = Shape::rectangle(low.rounded(), high.rounded());
        let is_upright = polygon.parts() == 1 && polygon.overhang(&upright) < 1.0;
        Some(if is_upright { upright } else { polygon })
    }
}
