//! Examples, and properties checked against slow measurements that share no code with the fast ones.

mod areas;
mod moves;
mod placing;
mod shapes;

use proptest::prelude::{Just, ProptestConfig, Strategy, prop_oneof};
use proptest::test_runner::RngSeed;

use super::{Area, Board, Field, INCH, Layer, Point, Shape, least};

const BOARD: Board = Board { width: 72.0 * INCH, depth: 48.0 * INCH };
const NORTH: Point = Point::NORTH;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn random(seed: u64) -> impl FnMut() -> f64 {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// A point, given in inches as are the shapes below.
fn at(x: f64, y: f64) -> Point {
    (Point::new(x, y) * INCH).rounded()
}

fn disc(x: f64, y: f64, radius: f64) -> Shape {
    Shape::disc(at(x, y), radius * INCH)
}

fn block(west: f64, south: f64, east: f64, north: f64) -> Shape {
    Shape::rectangle(at(west, south), at(east, north))
}

fn polygon(corners: &[(f64, f64)]) -> Option<Shape> {
    Shape::polygon(&corners.iter().map(|&(x, y)| at(x, y)).collect::<Vec<_>>())
}

/// 12" wide and 8" deep about (36", 24"), open to the south.
fn horseshoe() -> Shape {
    let outside = [(42.0, 20.0), (42.0, 28.0), (30.0, 28.0), (30.0, 20.0)];
    let inside = [(32.0, 20.0), (32.0, 26.0), (40.0, 26.0), (40.0, 20.0)];
    polygon(&[outside, inside].concat()).unwrap()
}

fn stand(field: &mut Field, shape: Shape, layer: Layer) -> usize {
    let id = field.add(shape, layer, matches!(layer, Layer::Unit | Layer::Impassable));
    field.set_present(id, true);
    id
}

#[track_caller]
fn assert_inches(length: f64, inches: f64) {
    assert!((length / INCH - inches).abs() < 0.001, "{} is not {inches}", length / INCH);
}

/// Half are on whole inches, where edges coincide and rounding matters most.
fn any_point() -> impl Strategy<Value = Point> {
    prop_oneof![
        (0.0..72.0, 0.0..48.0).prop_map(|(x, y)| at(x, y)),
        (0..=24, 0..=16).prop_map(|(x, y)| at(f64::from(3 * x), f64::from(3 * y))),
    ]
}

fn any_way() -> impl Strategy<Value = Point> {
    prop_oneof![0.0..360.0, (0..8).prop_map(|eighth| f64::from(45 * eighth))]
        .prop_map(Point::bearing)
}

fn any_shape() -> impl Strategy<Value = Shape> {
    let size = || prop_oneof![0.2..6.0, Just(3.0), Just(1.5)];
    let form = prop_oneof![
        1 => Just(Shape::point(Point::ORIGIN)),
        3 => size().prop_map(|radius| disc(0.0, 0.0, radius)),
        4 => (size(), size()).prop_map(|(x, y)| block(-x, -y, x, y)),
        2 => (size(), size()).prop_map(|(x, y)| block(0.0, 0.0, x, y).grown(INCH / 2.0)),
        1 => (size(), size()).prop_map(|(x, y)| polygon(&[(0.0, 0.0), (9.0, 0.0), (x, y)]).unwrap()),
        1 => Just(horseshoe()),
    ];
    (form, any_point(), any_way()).prop_map(|(shape, centre, facing)| shape.at(centre, facing))
}

fn any_area() -> impl Strategy<Value = Area> {
    let grown =
        (any_shape(), 0..5).prop_map(|(it, by)| Area::from(it).around(f64::from(6 * by) * INCH));
    grown.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), inner, 0..4).prop_map(|(first, second, how)| match how {
            0 => Area::union(vec![first, second]),
            1 => first.and(second),
            2 => first.except(second),
            _ => first.except(second).around(2.0 * INCH),
        })
    })
}

/// The distance to a shape, negative inside, from its published outline alone.
fn slow_distance(shape: &Shape, point: Point) -> f64 {
    let (corners, radius) = shape.outline();
    let sides = || {
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (*a - point, *b - point))
    };
    let winding: f64 = sides().map(|(a, b)| libm::atan2(a.cross(b), a.dot(b))).sum();
    let distance = least(sides().map(|(a, b)| {
        let along = (a.dot(a - b) / (b - a).squared().max(1e-9)).clamp(0.0, 1.0);
        (a + (b - a) * along).length()
    }));
    (if winding.abs() > 4.0 { -distance } else { distance }) - radius
}

/// Points along the sides of a shape's core, its corners among them.
fn along_core(shape: &Shape) -> Vec<Point> {
    let (corners, _) = shape.outline();
    let steps = if corners.len() == 1 { 1 } else { 24 };
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let along = |(&a, &b): (&Point, &Point)| {
        (0..steps).map(move |step| a + (b - a) * (f64::from(step) / f64::from(steps)))
    };
    sides.flat_map(along).collect()
}

/// Exact for shapes that are apart, and negative for any but the slightest overlap.
fn slow_clearance(first: &Shape, second: &Shape) -> f64 {
    let one_way = |a: &Shape, b: &Shape| {
        least(along_core(a).into_iter().map(|point| slow_distance(b, point))) - a.outline().1
    };
    one_way(first, second).min(one_way(second, first))
}
