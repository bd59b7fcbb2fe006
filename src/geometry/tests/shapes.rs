//! Shapes, the board and formations.

use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

use super::{
    BOARD, NORTH, along_core, any_point, any_shape, any_way, assert_inches, at, block, disc,
    horseshoe, polygon, seeded, slow_clearance, slow_distance,
};
use crate::geometry::{Arc, Base, Edge, Formation, INCH, Point, Shape, TOUCH, inches};

const SQUARE: Base = Base { width: INCH, depth: INCH, round: false };

fn lies_in(inner: &Shape, outer: &Shape) -> bool {
    along_core(inner).iter().all(|&point| slow_distance(outer, point) + inner.outline().1 < 0.01)
}

#[test]
fn lengths_and_bearings_read_as_on_a_table() {
    assert_eq!(inches(12.5 * INCH), "12.5\"");
    assert_eq!(
        [0.0, 90.0, 180.0, -90.0].map(Point::bearing),
        [0, 2, 1, 3].map(|it| Edge::ALL[it].inward())
    );
    assert_eq!(Point::new(-2.6, 7.4).rounded(), Point::new(-3.0, 7.0));
    assert_eq!(Point::default().unit(), None);
}

#[test]
fn the_last_section_takes_the_remainder() {
    let sections = BOARD.sections(30.0 * INCH);
    assert_eq!(sections.len(), 6);
    assert_eq!(sections[1], block(30.0, 0.0, 60.0, 30.0));
    assert_eq!(sections[5], block(60.0, 30.0, 72.0, 48.0));
    assert_eq!(BOARD.sections(12.0 * INCH).len(), 24);
    assert_eq!(BOARD.corner_name(at(0.0, 48.0)), Some("north_west"));
    assert_eq!(BOARD.corner_name(BOARD.centre()), None);
}

#[test]
fn gaps_run_between_nearest_parts() {
    assert_eq!(disc(0.0, 0.0, 1.0).gap(&disc(3.0, 4.0, 1.0)), 3.0 * INCH);
    assert_eq!(block(0.0, 0.0, 1.0, 1.0).gap(&block(4.0, 5.0, 9.0, 9.0)), 5.0 * INCH);
    assert_eq!(block(0.0, 4.0, 9.0, 5.0).gap(&block(4.0, 0.0, 5.0, 9.0)), 0.0);
    assert_eq!(BOARD.edge(Edge::North).gap(&disc(5.0, 40.0, 2.0)), 6.0 * INCH);
    assert_inches(horseshoe().gap(&block(35.0, 21.0, 37.0, 23.0)), 3.0);
    assert_eq!(
        Shape::point(Point::new(TOUCH - 1.0, 0.0)).gap(&Shape::point(Point::default())),
        0.0
    );
}

#[test]
fn a_polygon_needs_an_inside_and_a_simple_outline() {
    assert_eq!(polygon(&[]), None);
    assert_eq!(polygon(&[(0.0, 0.0), (1.0, 1.0), (5.0, 5.0)]), None);
    assert_eq!(polygon(&[(0.0, 0.0), (9.0, 4.0), (9.0, 0.0), (0.0, 1.0)]), None);
    let closed = polygon(&[(0.0, 0.0), (0.0, 3.0), (3.0, 0.0), (0.0, 0.0)]).unwrap();
    assert_eq!((closed.outline().0.len(), closed.centre()), (3, at(1.0, 1.0)));
}

#[test]
fn arcs_open_from_the_corners() {
    let unit = block(30.0, 20.0, 40.0, 22.0);
    let arcs = |x, y| {
        [Arc::Front, Arc::Flanks, Arc::Rear].map(|it| unit.arc(it).contains(BOARD, at(x, y)))
    };
    assert_eq!(arcs(44.0, 27.0), [true, false, false]);
    assert_eq!(arcs(45.0, 26.0), [false, true, false]);
    assert_eq!(arcs(25.0, 16.0), [false, true, false]);
    assert_eq!(arcs(26.0, 15.0), [false, false, true]);
    let eastward = disc(0.0, 0.0, 1.0).at(at(9.0, 9.0), Point::bearing(90.0));
    assert!(eastward.arc(Arc::Front).contains(BOARD, at(20.0, 12.0)));
}

#[test]
fn casualties_come_off_the_back_rank() {
    let ranked = Formation::Ranked(5);
    let full = ranked.footprint(SQUARE, 20).at(at(10.0, 10.0), NORTH);
    assert_eq!(full, block(7.5, 8.0, 12.5, 12.0));
    assert_eq!(ranked.thinned(SQUARE, 16, &full), full);
    assert_eq!(ranked.thinned(SQUARE, 15, &full), block(7.5, 9.0, 12.5, 12.0));
    assert_eq!(ranked.thinned(SQUARE, 2, &full), block(9.0, 11.0, 11.0, 12.0));
    assert!(Formation::Loose.footprint(Base { width: 0.0, depth: 0.0, round: true }, 9).is_point());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn gaps_are_symmetric_and_right(first in any_shape(), second in any_shape(), near in any_point()) {
        let second = second.at(first.centre() + (near - BOARD.centre()) * 0.3, second.facing());
        let (gap, slow) = (first.gap(&second), slow_clearance(&first, &second));
        prop_assert!((gap - second.gap(&first)).abs() < 1e-3);
        prop_assert!((gap - slow).abs() < 1e-3 || (gap == 0.0 && slow < INCH / 4.0), "{gap} {slow}");
    }

    #[test]
    fn the_nearest_point_is_on_the_shape(shape in any_shape(), point in any_point()) {
        let nearest = shape.nearest_point(point);
        prop_assert!(shape.contains(nearest));
        prop_assert!((nearest.distance(point) - slow_distance(&shape, point).max(0.0)).abs() < 1e-3);
    }

    #[test]
    fn a_fitted_shape_lies_in_its_host(shape in any_shape(), host in any_shape()) {
        let fitted = shape.fitted_into(&host);
        prop_assert_eq!((fitted.centre(), fitted.facing()), (host.centre(), host.facing()));
        prop_assert!(fitted.is_point() || lies_in(&fitted, &host));
    }

    #[test]
    fn models_and_survivors_stay_inside_the_footprint(
        (width, depth, round) in (1..4, 1..4, any::<bool>()),
        (files, models, lost) in (0..7_u32, 1..24_u32, 0..24_u32),
        facing in any_way(),
    ) {
        let base = Base { width: f64::from(width) * 2e4, depth: f64::from(depth) * 2e4, round };
        let formation = if files == 0 { Formation::Loose } else { Formation::Ranked(files) };
        let footprint = formation.footprint(base, models).at(BOARD.centre(), facing);
        prop_assert!(lies_in(&formation.thinned(base, models.saturating_sub(lost), &footprint), &footprint));
        let each = formation.models(base, models, &footprint);
        prop_assert_eq!(each.len(), models as usize);
        for (index, model) in each.iter().enumerate() {
            prop_assert!(lies_in(model, &footprint));
            prop_assert!(!each[..index].iter().any(|other| other.overlaps(model)));
        }
    }
}
