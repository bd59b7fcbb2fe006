//! A second opinion on the board: it follows a game's JSON, with geometry of its own.

use std::collections::BTreeMap;

use serde_json::Value;

/// Inches. The JSON has four decimals.
const SLACK: f64 = 0.001;

type Point = (f64, f64);

/// A convex polygon or a point, grown by a radius.
struct Shape {
    points: Vec<Point>,
    radius: f64,
}

impl Shape {
    fn read(shape: &Value) -> Shape {
        let number = |value: &Value| value.as_f64().unwrap();
        let points =
            shape["points"].as_array().unwrap().iter().map(|at| (number(&at[0]), number(&at[1])));
        Shape { points: points.collect(), radius: number(&shape["radius"]) }
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    /// The distance between the two, which is negative when they overlap.
    fn gap(&self, other: &Shape) -> f64 {
        let parting = |(a, b): (Point, Point)| {
            let length = distance(a, b);
            let along = |shape: &Shape| {
                let heights =
                    shape.points.iter().map(|p| ((b.1 - a.1) * p.0 - (b.0 - a.0) * p.1) / length);
                heights.fold((f64::MAX, f64::MIN), |(low, high), height| {
                    (low.min(height), high.max(height))
                })
            };
            let (own, others) = (along(self), along(other));
            (length > 0.0).then(|| (own.0 - others.1).max(others.0 - own.1))
        };
        let parted = self.sides().chain(other.sides()).filter_map(parting).reduce(f64::max);
        let nearest = |from: &Shape, to: &Shape| {
            let gaps = from
                .points
                .iter()
                .flat_map(|&point| to.sides().map(move |side| to_side(point, side)));
            gaps.fold(f64::MAX, f64::min)
        };
        let cores = parted
            .filter(|&parted| parted < 0.0)
            .unwrap_or_else(|| nearest(self, other).min(nearest(other, self)));
        cores - self.radius - other.radius
    }

    fn is_on(&self, board: &Value) -> bool {
        let inside = |at: f64, size: &Value| {
            at - self.radius > -SLACK && at + self.radius < size.as_f64().unwrap() + SLACK
        };
        self.points
            .iter()
            .all(|point| inside(point.0, &board["width"]) && inside(point.1, &board["depth"]))
    }
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

fn to_side(point: Point, (a, b): (Point, Point)) -> f64 {
    let (x, y) = (b.0 - a.0, b.1 - a.1);
    let share =
        (((point.0 - a.0) * x + (point.1 - a.1) * y) / (x * x + y * y).max(1e-12)).clamp(0.0, 1.0);
    distance(point, (a.0 + share * x, a.1 + share * y))
}

/// The first event after which a unit overlaps another or impassable terrain, or hangs off the board.
pub fn first_trouble(game: &Value) -> Option<String> {
    let mut standing: BTreeMap<u64, Shape> = BTreeMap::new();
    let mut attached: Vec<u64> = Vec::new();
    let units: Vec<bool> = game["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .map(|piece| piece["terrain"] != true && !piece["owner"].is_null())
        .collect();
    for event in game["events"].as_array().unwrap() {
        let Some(id) = event["piece"].as_u64() else { continue };
        match event["event"].as_str().unwrap() {
            "attach" => attached.push(id),
            "detach" => attached.retain(|&other| other != id),
            "place" | "move"
                if units[id as usize] || game["pieces"][id as usize]["impassable"] == true =>
            {
                let shape = Shape::read(&event["shape"]);
                if !shape.is_on(&game["board"]) {
                    return Some(format!("off the board: {event}"));
                }
                let met = standing
                    .iter()
                    .find(|&(other, theirs)| *other != id && shape.gap(theirs) < -SLACK);
                if !attached.contains(&id) {
                    if let Some((other, _)) = met {
                        return Some(format!("on top of piece {other}: {event}"));
                    }
                    standing.insert(id, shape);
                }
                continue;
            }
            "destroy" | "withdraw" | "reserve" => {}
            _ => continue,
        }
        standing.remove(&id);
    }
    None
}

#[test]
fn it_can_tell_touching_from_overlapping() {
    let square =
        Shape { points: vec![(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)], radius: 0.0 };
    let disc = |x, y| Shape { points: vec![(x, y)], radius: 1.0 };
    assert_eq!(square.gap(&disc(3.0, 1.0)), 0.0);
    assert_eq!(square.gap(&disc(5.0, 6.0)), 4.0);
    assert!(square.gap(&disc(1.0, 1.0)) < -1.0 && disc(0.0, 0.0).gap(&disc(1.0, 0.0)) == -1.0);
}
