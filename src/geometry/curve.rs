//! The lines and circular arcs of which every boundary is made.

use super::point::Bounds;
use super::polygon::sides;
use super::{HAIR, Point, Shape, least};

/// A straight line, which may be a single point, or an anticlockwise arc of at most a quarter turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    pub from: Point,
    pub to: Point,
    /// The centre and radius of an arc.
    pub circle: Option<(Point, f64)>,
}

impl Curve {
    pub fn line(from: Point, to: Point) -> Curve {
        Curve { from, to, circle: None }
    }

    /// The arc between two unit directions from a centre.
    fn arc(centre: Point, radius: f64, from: Point, to: Point) -> Curve {
        let circle = Some((centre, radius));
        Curve { from: centre + from * radius, to: centre + to * radius, circle }
    }

    pub fn circle(centre: Point, radius: f64) -> [Curve; 4] {
        let (north, east) = (Point::NORTH, Point::NORTH.right());
        [east, north, -east, -north].map(|from| Curve::arc(centre, radius, from, -from.right()))
    }

    /// Adds curves that include the shape's whole outline.
    pub fn round(shape: &Shape, curves: &mut Vec<Curve>) {
        let (spare, radius) = (&mut Default::default(), shape.radius);
        let core = shape.core(spare);
        let outward = |(from, to): (Point, Point)| (to - from).right().unit().unwrap_or_default();
        if radius == 0.0 {
            let count = if core.len() == 2 { 1 } else { core.len() };
            return curves.extend(sides(core).take(count).map(|(from, to)| Curve::line(from, to)));
        }
        if let [centre] = core {
            return curves.extend(Curve::circle(*centre, radius));
        }
        for (side, next) in sides(core).zip(sides(core).cycle().skip(1)) {
            let (first, last) = (outward(side), outward(next));
            curves.push(Curve::line(side.0 + first * radius, side.1 + first * radius));
            if core.len() > 2 && first.cross(last) <= 0.0 {
                continue;
            }
            let mut from = first;
            if first.dot(last) < -HAIR {
                from = -first.right();
                curves.push(Curve::arc(side.1, radius, first, from));
            }
            curves.push(Curve::arc(side.1, radius, from, last));
        }
    }

    /// The curves that run beside this one, on either hand.
    pub fn beside(&self, by: f64) -> [Curve; 2] {
        [by, -by].map(|by| match self.circle {
            Some((centre, radius)) => {
                let way = |end: Point| (end - centre) * (1.0 / radius);
                Curve::arc(centre, (radius + by).max(HAIR), way(self.from), way(self.to))
            }
            None => Curve::line(self.from + self.normal() * by, self.to + self.normal() * by),
        })
    }

    /// Square to the curve at its middle.
    pub fn normal(&self) -> Point {
        (self.to - self.from).right().unit().unwrap_or(Point::NORTH)
    }

    pub fn chord(&self) -> f64 {
        self.from.distance(self.to)
    }

    /// The point that lies over this fraction of the chord.
    pub fn at(&self, fraction: f64) -> Point {
        let point = self.from + (self.to - self.from) * fraction;
        match self.circle {
            Some((centre, radius)) => centre + (point - centre).unit().unwrap_or_default() * radius,
            None => point,
        }
    }

    /// Whether a point of the whole line or circle is part of this curve.
    fn spans(&self, point: Point) -> bool {
        match self.circle {
            Some((centre, _)) => {
                let way = point - centre;
                (self.from - centre).cross(way) >= 0.0 && way.cross(self.to - centre) >= 0.0
            }
            None => (point - self.from).dot(point - self.to) <= 0.0,
        }
    }

    pub fn nearest(&self, point: Point) -> Point {
        let Some((centre, radius)) = self.circle else {
            return point.nearest_on_segment(self.from, self.to);
        };
        match (point - centre).unit() {
            Some(way) if self.spans(point) => centre + way * radius,
            _ if (point - self.from).squared() <= (point - self.to).squared() => self.from,
            _ => self.to,
        }
    }

    pub fn distance_to(&self, point: Point) -> f64 {
        self.nearest(point).distance(point)
    }

    pub fn extent(&self) -> Bounds {
        let compass = self.circle.into_iter().flat_map(|(at, radius)| Curve::circle(at, radius));
        let bulges = compass.map(|quarter| quarter.from).filter(|&point| self.spans(point));
        Bounds::of(bulges.chain([self.from, self.to]))
    }

    pub fn crossings(&self, other: &Curve) -> impl Iterator<Item = Point> {
        let either_side = |middle: Point, way: Point, squared: f64| {
            [1.0, -1.0].map(|side| (squared >= 0.0).then(|| middle + way * (side * squared.sqrt())))
        };
        let through_circle = |line: &Curve, (centre, radius): (Point, f64)| {
            let way = (line.to - line.from).unit()?;
            let foot = line.from + way * (centre - line.from).dot(way);
            Some(either_side(foot, way, radius * radius - (foot - centre).squared()))
        };
        let points = match (self.circle, other.circle) {
            (None, None) => {
                let (run, other_run) = (self.to - self.from, other.to - other.from);
                let turn = run.cross(other_run);
                let parallel = turn * turn <= 1e-24 * run.squared() * other_run.squared();
                let fraction = (other.from - self.from).cross(other_run) / turn;
                (!parallel).then(|| [Some(self.from + run * fraction), None])
            }
            (None, Some(circle)) => through_circle(self, circle),
            (Some(circle), None) => through_circle(other, circle),
            (Some((centre, radius)), Some((other_centre, other_radius))) => {
                (other_centre - centre).unit().map(|way| {
                    let apart = centre.distance(other_centre);
                    let out =
                        (apart + (radius * radius - other_radius * other_radius) / apart) / 2.0;
                    either_side(centre + way * out, way.right(), radius * radius - out * out)
                })
            }
        };
        points.into_iter().flatten().flatten().filter(|&at| self.spans(at) && other.spans(at))
    }

    pub fn distance(&self, other: &Curve) -> f64 {
        if self.crossings(other).next().is_some() {
            return 0.0;
        }
        // Away from the ends, the shortest line between curves passes through any centre.
        let one_way = |curve: &Curve, to: &Curve| {
            let facing = to.circle.map(|(centre, _)| curve.nearest(centre));
            least([curve.from, curve.to].into_iter().chain(facing).map(|at| to.distance_to(at)))
        };
        one_way(self, other).min(one_way(other, self))
    }

    /// Zero or less if the curve enters the shape.
    pub fn clearance(&self, shape: &Shape) -> f64 {
        if shape.is_round() {
            return self.distance_to(shape.centre) - shape.radius;
        }
        let spare = &mut Default::default();
        let to_sides =
            sides(shape.core(spare)).map(|(from, to)| self.distance(&Curve::line(from, to)));
        (least(to_sides) - shape.radius).min(shape.distance_to(self.from))
    }

    pub fn meets(&self, shape: &Shape) -> bool {
        shape.is_near(self.nearest(shape.centre), HAIR) && self.clearance(shape) <= 0.0
    }
}
