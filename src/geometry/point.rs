//! Points, which also serve as directions, and the upright boxes that bound them.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub(super) const ORIGIN: Point = Point::new(0.0, 0.0);
    pub(super) const NORTH: Point = Point::new(0.0, 1.0);

    #[inline]
    pub const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    /// The direction of a compass bearing: 0 is north and 90 east. The four quarters are exact.
    pub fn bearing(degrees: f64) -> Point {
        let quarters = libm::floor(degrees / 90.0);
        let (x, y) = libm::sincos((degrees - quarters * 90.0).to_radians());
        (0..(quarters as i64).rem_euclid(4)).fold(Point::new(x, y), |way, _| way.right())
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.squared().sqrt()
    }

    #[inline]
    pub fn distance(self, other: Point) -> f64 {
        (self - other).length()
    }

    #[inline]
    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The same direction with length 1, if it has a direction.
    #[inline]
    pub fn unit(self) -> Option<Point> {
        let length = self.length();
        (length > 0.0 && length.is_finite()).then(|| Point::new(self.x / length, self.y / length))
    }

    /// The nearest point on whole micrometres.
    #[inline]
    pub fn rounded(self) -> Point {
        // A sum this large has no bits left for a fraction.
        const SHIFT: f64 = (3_u64 << 51) as f64;
        Point::new((self.x + SHIFT) - SHIFT, (self.y + SHIFT) - SHIFT)
    }

    #[inline]
    pub(super) fn squared(self) -> f64 {
        self.dot(self)
    }

    /// Positive when `other` points to the left of this.
    #[inline]
    pub(super) fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn clockwise.
    #[inline]
    pub(super) fn right(self) -> Point {
        Point::new(self.y, 0.0 - self.x)
    }

    /// Turned as north turns to become `facing`.
    #[inline]
    pub(super) fn turned(self, facing: Point) -> Point {
        facing.right() * self.x + facing * self.y
    }

    /// How far right and how far ahead this is for one who looks along `facing`.
    #[inline]
    pub(super) fn seen_along(self, facing: Point) -> Point {
        Point::new(self.cross(facing), self.dot(facing))
    }

    #[inline]
    pub(super) fn abs(self) -> Point {
        Point::new(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub(super) fn min(self, other: Point) -> Point {
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        Point::new(lesser(self.x, other.x), lesser(self.y, other.y))
    }

    #[inline]
    pub(super) fn max(self, other: Point) -> Point {
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        Point::new(greater(self.x, other.x), greater(self.y, other.y))
    }

    #[inline]
    pub(super) fn nearest_on_segment(self, from: Point, to: Point) -> Point {
        let run = to - from;
        match (self - from).dot(run) {
            along if along <= 0.0 => from,
            along if along >= run.squared() => to,
            along => from + run * (along / run.squared()),
        }
    }
}

impl Add for Point {
    type Output = Point;

    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Point;

    /// Subtracts from zero, so that no `-0` reaches a report.
    #[inline]
    fn neg(self) -> Point {
        Point::ORIGIN - self
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    #[inline]
    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// An upright box. It is empty when its corners are the wrong way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub const EMPTY: Bounds =
        Bounds { low: Point::new(f64::MAX, f64::MAX), high: Point::new(f64::MIN, f64::MIN) };

    pub fn of(points: impl IntoIterator<Item = Point>) -> Bounds {
        points.into_iter().fold(Bounds::EMPTY, |all, at| all.join(Bounds { low: at, high: at }))
    }

    pub fn join(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meet(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    #[inline]
    pub fn grown(self, by: f64) -> Bounds {
        Bounds { low: self.low - Point::new(by, by), high: self.high + Point::new(by, by) }
    }

    pub fn is_empty(self) -> bool {
        self.low.x > self.high.x || self.low.y > self.high.y
    }

    pub fn centre(self) -> Point {
        (self.low + self.high) * 0.5
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    #[inline]
    pub fn clamp(self, point: Point) -> Point {
        point.max(self.low).min(self.high)
    }

    /// The two halves on either side of a cut across its longer dimension.
    pub fn halves(self) -> [Bounds; 2] {
        let (centre, size) = (self.centre(), self.size());
        let (high, low) = if size.x >= size.y {
            (Point::new(centre.x, self.high.y), Point::new(centre.x, self.low.y))
        } else {
            (Point::new(self.high.x, centre.y), Point::new(self.low.x, centre.y))
        };
        [Bounds { high, ..self }, Bounds { low, ..self }]
    }

    /// The point that lies these fractions of the way across and up.
    pub fn at(self, across: f64, up: f64) -> Point {
        self.low + Point::new(self.size().x * across, self.size().y * up)
    }
}
