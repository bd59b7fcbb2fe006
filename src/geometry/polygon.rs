//! Simple polygons, cut into convex parts so that one routine measures them all.

use super::curve::Curve;
use super::{HAIR, Point, lowest};

#[derive(Debug, PartialEq)]
pub(super) struct Polygon {
    /// Anticlockwise, with no three in a row on one line.
    pub corners: Vec<Point>,
    pub parts: Vec<Vec<Point>>,
}

/// Each side of a closed ring of corners.
#[inline]
pub(super) fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    let next = |index: usize| if index + 1 == corners.len() { 0 } else { index + 1 };
    (0..corners.len()).map(move |index| (corners[index], corners[next(index)]))
}

fn neighbours(corners: &[Point], index: usize) -> [Point; 3] {
    [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()])
}

fn turn([before, corner, after]: [Point; 3]) -> f64 {
    (corner - before).cross(after - corner)
}

fn is_convex(corners: &[Point]) -> bool {
    (0..corners.len()).all(|index| turn(neighbours(corners, index)) >= 0.0)
}

fn drop_needless(corners: &mut Vec<Point>) {
    let needless = |[before, corner, after]: [Point; 3]| {
        corner.distance(corner.nearest_on_segment(before, after)) < HAIR
    };
    while let Some(index) = (0..corners.len()).find(|&index| needless(neighbours(corners, index))) {
        corners.remove(index);
    }
}

fn crosses_itself(corners: &[Point]) -> bool {
    let lines: Vec<Curve> = sides(corners).map(|(from, to)| Curve::line(from, to)).collect();
    lines.iter().enumerate().any(|(index, line)| {
        let end = lines.len() - usize::from(index == 0);
        lines[..end].iter().skip(index + 2).any(|other| line.distance(other) < HAIR)
    })
}

/// Clips ears until what is left is convex.
fn convex_parts(mut corners: Vec<Point>) -> Option<Vec<Vec<Point>>> {
    let mut parts = Vec::new();
    while !is_convex(&corners) {
        let is_ear = |ear: [Point; 3]| {
            let covers = |point| sides(&ear).all(|(from, to)| turn([from, to, point]) >= 0.0);
            turn(ear) > 0.0 && corners.iter().all(|point| ear.contains(point) || !covers(*point))
        };
        let index = (0..corners.len()).find(|&index| is_ear(neighbours(&corners, index)))?;
        parts.push(neighbours(&corners, index).to_vec());
        corners.remove(index);
        drop_needless(&mut corners);
    }
    parts.extend((corners.len() > 2).then_some(corners));
    Some(parts)
}

impl Polygon {
    pub fn new(points: &[Point]) -> Option<Polygon> {
        let mut corners = points.to_vec();
        drop_needless(&mut corners);
        let first = *corners.first()?;
        let area: f64 = sides(&corners).map(|(from, to)| turn([first, from, to])).sum();
        if !area.is_finite() || area.abs() < 1.0 || crosses_itself(&corners) {
            return None;
        }
        if area < 0.0 {
            corners.reverse();
        }
        Some(Polygon { parts: convex_parts(corners.clone())?, corners })
    }

    pub fn centroid(&self) -> Point {
        let first = self.corners[0];
        let (mut moment, mut area) = (Point::ORIGIN, 0.0);
        for (from, to) in sides(&self.corners) {
            let weight = turn([first, from, to]);
            moment = moment + (from + to - first * 2.0) * weight;
            area += weight;
        }
        first + moment * (1.0 / (3.0 * area))
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Polygon {
        let all = |points: &Vec<Point>| points.iter().copied().map(&map).collect();
        Polygon { corners: all(&self.corners), parts: self.parts.iter().map(all).collect() }
    }

    /// With every side moved inward by a length that is small beside the polygon.
    pub fn inset(&self, by: f64) -> Polygon {
        self.mapped(|point| {
            let index = self.corners.iter().position(|&corner| corner == point).unwrap_or(0);
            let [before, corner, after] = neighbours(&self.corners, index);
            let outward = |side: Point| side.right().unit().unwrap_or_default();
            let (first, second) = (outward(corner - before), outward(after - corner));
            point - (first + second) * (by / (1.0 + first.dot(second)).max(0.01))
        })
    }

    /// The distance from the outline, negative inside, and the way out.
    pub fn separation(&self, point: Point) -> (f64, Point) {
        let mut inside = false;
        let nearest = sides(&self.corners).map(|(from, to)| {
            let spans = (from.y > point.y) != (to.y > point.y);
            inside ^= spans && (turn([from, to, point]) > 0.0) == (to.y > from.y);
            point - point.nearest_on_segment(from, to)
        });
        let away = lowest(nearest, |away| away.squared()).unwrap_or_default();
        let sign = if inside { -1.0 } else { 1.0 };
        (away.length() * sign, away.unit().unwrap_or(Point::NORTH) * sign)
    }
}
