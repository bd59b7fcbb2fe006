//! Areas and their combinations.

use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use super::{
    BOARD, along_core, any_area, any_point, any_shape, assert_inches, at, block, disc, horseshoe,
    polygon, random, seeded, slow_distance,
};
use crate::geometry::{Area, Edge, INCH, Point, Shape, TOUCH, least};

fn strip(edge: Edge, depth: f64) -> Area {
    Area::from(BOARD.edge(edge)).around(depth * INCH)
}

fn outskirts() -> Area {
    Area::from(BOARD.shape()).except(disc(36.0, 24.0, 12.0).into())
}

/// The points of a fine grid that are in the area.
fn grid(area: &Area) -> Vec<Point> {
    let all = (0..72 * 48).map(|cell| at(f64::from(cell % 72) + 0.47, f64::from(cell / 72) + 0.59));
    all.filter(|&point| area.has(BOARD, point)).collect()
}

#[test]
fn a_strip_is_clipped_to_a_rectangle() {
    let zone = strip(Edge::South, 12.0);
    assert_eq!(zone.as_shape(BOARD), Some(block(0.0, 0.0, 72.0, 12.0)));
    assert_eq!(zone.bounds(BOARD), Some((at(0.0, 0.0), at(72.0, 12.0))));
    assert_eq!(zone.middle(BOARD), Some(at(36.0, 6.0)));
    assert_eq!(zone.gap_to_area(BOARD, &strip(Edge::North, 12.0)), Some(24.0 * INCH));
    assert_eq!(zone.and(strip(Edge::West, 6.0)).as_shape(BOARD), Some(block(0.0, 0.0, 6.0, 12.0)));
    assert_eq!(outskirts().as_shape(BOARD), None);
}

#[test]
fn boundaries_count_as_inside() {
    let zone = strip(Edge::South, 12.0);
    assert!(zone.encloses(BOARD, &block(0.0, 8.0, 5.0, 12.0)));
    assert!(!zone.encloses(BOARD, &block(0.0, 8.0, 5.0, 12.01)));
    assert!(!zone.encloses(BOARD, &block(-0.01, 8.0, 5.0, 12.0)));
    assert!(zone.touches(BOARD, &disc(9.0, 13.0, 1.0)));
    assert!(outskirts().contains(BOARD, at(36.0, 12.0)));
    assert!(outskirts().encloses(BOARD, &disc(36.0, 11.0, 1.0)));
    assert!(outskirts().touches(BOARD, &disc(36.0, 13.0, 1.0)));
    assert!(!outskirts().touches(BOARD, &disc(36.0, 13.01, 1.0)));
}

#[test]
fn a_shape_may_lie_across_a_seam_but_not_across_a_hole() {
    let halves = [block(0.0, 0.0, 10.0, 10.0), block(10.0, 0.0, 20.0, 10.0)];
    let joined = Area::union(halves.map(Area::from).to_vec());
    assert!(joined.encloses(BOARD, &block(8.0, 0.0, 12.0, 10.0)));
    assert_eq!(joined.as_shape(BOARD), Some(block(0.0, 0.0, 20.0, 10.0)));
    assert!(!joined.except(disc(10.0, 5.0, 0.1).into()).encloses(BOARD, &disc(9.0, 5.0, 3.0)));
    assert!(!Area::from(horseshoe()).encloses(BOARD, &block(31.0, 21.0, 41.0, 22.0)));
    assert!(Area::from(horseshoe()).encloses(BOARD, &horseshoe()));
}

#[test]
fn an_empty_area_has_no_answers() {
    let zone = strip(Edge::South, 12.0);
    let apart = zone.clone().and(strip(Edge::North, 12.0));
    let off_the_board = Area::from(disc(-9.0, 0.0, 1.0));
    let removed = zone.clone().except(zone.clone());
    for empty in [Area::nowhere(), apart.clone().around(INCH), apart, off_the_board, removed] {
        assert!(!empty.touches(BOARD, &BOARD.shape()) && !empty.contains(BOARD, at(5.0, 12.0)));
        assert_eq!(
            (empty.gap(BOARD, &disc(5.0, 5.0, 1.0)), empty.gap_to_area(BOARD, &zone)),
            (None, None)
        );
        assert_eq!((empty.bounds(BOARD), empty.middle(BOARD)), (None, None));
        assert_eq!(empty.random_point(BOARD, &mut random(1)), None);
    }
}

#[test]
fn cutting_out_a_line_keeps_only_whole_shapes_off_it() {
    let halves =
        Area::from(BOARD.shape()).except(Shape::segment(at(0.0, 24.0), at(72.0, 24.0)).into());
    assert!(halves.touches(BOARD, &disc(9.0, 24.0, 1.0)));
    assert!(!halves.encloses(BOARD, &disc(9.0, 24.0, 1.0)));
    assert!(halves.encloses(BOARD, &disc(9.0, 25.0, 1.0)));
}

#[test]
fn part_of_an_edge_is_an_area() {
    let gate = strip(Edge::South, 0.0).and(disc(30.0, 3.0, 5.0).into());
    assert_eq!(gate.as_shape(BOARD).map(|it| it.bounds()), Some((at(26.0, 0.0), at(34.0, 0.0))));
    assert_eq!(gate.gap(BOARD, &Shape::point(at(37.0, 4.0))), Some(5.0 * INCH));
    assert!(gate.contains(BOARD, gate.random_point(BOARD, &mut random(1)).unwrap()));
}

#[test]
fn a_cut_area_is_measured_and_grown_from_its_cut_edge() {
    let half = polygon(&[(0.0, 0.0), (48.0, 0.0), (0.0, 48.0)]).unwrap();
    let diagonal = Area::from(Shape::segment(at(48.0, 0.0), at(0.0, 48.0)));
    let zone = Area::from(half).except(diagonal.around(6.0 * INCH));
    assert_inches(zone.gap(BOARD, &Shape::point(at(24.0, 24.0))).unwrap(), 6.0);
    assert_inches(zone.middle(BOARD).unwrap().x, (48.0 - 72_f64.sqrt()) / 3.0);
    assert!(zone.clone().around(6.0 * INCH).contains(BOARD, at(24.0, 24.0)));
    assert!(!zone.around(5.99 * INCH).contains(BOARD, at(24.0, 24.0)));
    assert_inches(outskirts().around(2.0 * INCH).gap(BOARD, &disc(36.0, 24.0, 1.0)).unwrap(), 9.0);
}

#[test]
fn random_points_are_uniform_over_small_scattered_parts() {
    let area = Area::union(vec![disc(1.0, 1.0, 0.1).into(), disc(70.0, 45.0, 0.2).into()]);
    let random = &mut random(1);
    let points: Vec<Point> = (0..500).map(|_| area.random_point(BOARD, random).unwrap()).collect();
    assert!(points.iter().all(|&point| area.contains(BOARD, point)));
    let in_the_smaller = points.iter().filter(|point| point.x < 9.0 * INCH).count();
    assert!((75..125).contains(&in_the_smaller), "{in_the_smaller}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn combinations_hold_the_right_points(first in any_shape(), second in any_shape(), point in any_point()) {
        let reach = 20.0 * INCH;
        let [a, b] = [&first, &second].map(|shape| slow_distance(shape, point) - reach);
        let [first, second] = [first, second].map(|shape| Area::from(shape).around(reach));
        if a.abs().min(b.abs()) > TOUCH {
            let (a, b) = (a < 0.0, b < 0.0);
            prop_assert_eq!(first.clone().and(second.clone()).contains(BOARD, point), a && b);
            prop_assert_eq!(first.clone().except(second.clone()).contains(BOARD, point), a && !b);
            prop_assert_eq!(Area::union(vec![first, second]).contains(BOARD, point), a || b);
        }
    }

    #[test]
    fn measures_agree_with_a_grid(area in any_area(), shape in any_shape(), from in any_point()) {
        let inside = grid(&area);
        let Some((low, high)) = area.bounds(BOARD) else {
            prop_assert!(inside.is_empty());
            return Ok(());
        };
        prop_assert!(inside.iter().all(|&point| point.max(low).min(high) == point));
        let nearest = area.nearest_point(BOARD, from).unwrap();
        let drawn = area.random_point(BOARD, &mut random(1)).unwrap();
        prop_assert!([nearest, drawn, area.middle(BOARD).unwrap()].iter().all(|&it| area.contains(BOARD, it)));
        prop_assert!(inside.iter().all(|point| point.distance(from) >= nearest.distance(from) - 1.0));
        let to_point = area.gap(BOARD, &Shape::point(from)).unwrap();
        prop_assert!((to_point - nearest.distance(from)).abs() < TOUCH);
        let gap = area.gap(BOARD, &shape).unwrap();
        prop_assert!(gap <= least(inside.iter().map(|&it| shape.gap(&Shape::point(it)))) + 1.0);
        prop_assert_eq!(area.touches(BOARD, &shape), gap == 0.0);
    }

    #[test]
    fn enclosing_agrees_with_sampling(area in any_area(), shape in any_shape()) {
        let centre = area.random_point(BOARD, &mut random(2)).unwrap_or_default();
        let shape = shape.at(centre, shape.facing());
        let ways = (0..24).map(|step| Point::bearing(f64::from(15 * step)) * shape.outline().1);
        let rim = along_core(&shape);
        let mut samples = ways.flat_map(|way| rim.iter().map(move |&point| point + way));
        let rest = Area::from(BOARD.shape()).except(area.clone());
        if area.encloses(BOARD, &shape) {
            prop_assert!(samples.all(|point| area.gap(BOARD, &Shape::disc(point, TOUCH)) == Some(0.0)));
        } else {
            prop_assert!(!BOARD.holds(&shape) || rest.touches(BOARD, &shape));
        }
    }
}

#[test]
fn an_outline_has_a_ring_for_each_part_and_each_hole() {
    let mut rings = outskirts().outline(BOARD);
    rings.sort_by_key(Vec::len);
    let [outer, hole] = &rings[..] else { panic!("{} rings", rings.len()) };
    assert!(BOARD.corners().iter().all(|corner| outer.contains(corner)));
    assert!(hole.iter().all(|point| (point.distance(BOARD.centre()) - 12.0 * INCH).abs() < 1.0));
    let strips = Area::union(vec![strip(Edge::South, 6.0), strip(Edge::North, 6.0)]);
    assert_eq!(strips.outline(BOARD).len(), 2);
    assert!(Area::nowhere().outline(BOARD).is_empty());
}
