//! Lines and curves on a drawing.

use crate::geometry::Point;
use crate::text::wording::number;

#[derive(Clone, Debug, Default)]
pub struct Path(pub Vec<Segment>);

#[derive(Clone, Copy, Debug)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, then the end.
    Curve([Point; 3]),
    Close,
}

impl Path {
    pub fn line(from: Point, to: Point) -> Path {
        Path(vec![Segment::Move(from), Segment::Line(to)])
    }

    pub fn polygon(corners: &[Point]) -> Path {
        let Some((&first, rest)) = corners.split_first() else { return Path::default() };
        let sides = rest.iter().copied().map(Segment::Line);
        Path([Segment::Move(first)].into_iter().chain(sides).chain([Segment::Close]).collect())
    }

    pub fn rings(rings: &[Vec<Point>]) -> Path {
        rings.iter().map(|ring| Path::polygon(ring)).collect()
    }

    pub fn corners(from: Point, to: Point) -> Vec<Point> {
        vec![from, Point::new(to.x, from.y), to, Point::new(from.x, to.y)]
    }

    pub fn rectangle(from: Point, to: Point) -> Path {
        Path::polygon(&Path::corners(from, to))
    }

    pub fn diamond(centre: Point, radius: f64) -> Path {
        Path::polygon(&[0.0, 90.0, 180.0, 270.0].map(|way| centre + Point::bearing(way) * radius))
    }

    pub fn circle(centre: Point, radius: f64) -> Path {
        let ways = [0.0, 90.0, 180.0, 270.0, 0.0].map(Point::bearing);
        let mut path = Path(vec![Segment::Move(centre + ways[0] * radius)]);
        ways.windows(2).for_each(|pair| path.arc(centre, radius, pair[0], pair[1]));
        path.0.push(Segment::Close);
        path
    }

    pub(super) fn mapped(&self, map: impl Fn(Point) -> Point) -> Path {
        let segments = self.0.iter().map(|segment| match *segment {
            Segment::Move(to) => Segment::Move(map(to)),
            Segment::Line(to) => Segment::Line(map(to)),
            Segment::Curve(points) => Segment::Curve(points.map(&map)),
            Segment::Close => Segment::Close,
        });
        Path(segments.collect())
    }

    /// Goes on round a centre from one unit direction to another, at most a quarter turn away.
    pub(super) fn arc(&mut self, centre: Point, radius: f64, from: Point, to: Point) {
        let cosine = from.dot(to).clamp(0.0, 1.0);
        let handle = 4.0 / 3.0 * (1.0 - cosine).sqrt() / (2.0_f64.sqrt() + (1.0 + cosine).sqrt());
        let control = |end: Point, other: Point| {
            end + (other - end * cosine).unit().unwrap_or_default() * handle
        };
        let points = [control(from, to), control(to, from), to];
        self.0.push(Segment::Curve(points.map(|point| centre + point * radius)));
    }
}

impl FromIterator<Path> for Path {
    fn from_iter<T: IntoIterator<Item = Path>>(paths: T) -> Path {
        Path(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

/// As SVG's path data.
impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let pair = |point: Point| format!("{} {}", number(point.x), number(point.y));
        self.0.iter().try_for_each(|segment| match *segment {
            Segment::Move(to) => write!(f, "M{}", pair(to)),
            Segment::Line(to) => write!(f, "L{}", pair(to)),
            Segment::Curve(points) => write!(f, "C{}", points.map(pair).join(" ")),
            Segment::Close => f.write_str("Z"),
        })
    }
}
