//! Finding free spots and arranging bodies.

use proptest::collection::vec;
use proptest::prelude::{any, prop_assert, proptest};

use super::{
    BOARD, NORTH, any_area, any_point, any_shape, assert_inches, at, block, disc, random, seeded,
    stand,
};
use crate::geometry::{
    Area, Edge, Facing, Field, INCH, Layer, NoRoom, Placing, Point, Shape, greatest, least,
};

fn waiting(shapes: impl IntoIterator<Item = Shape>) -> (Field, Vec<usize>) {
    let mut field = Field::new(BOARD);
    let bodies = shapes.into_iter().map(|shape| field.add(shape, Layer::Unit, true)).collect();
    (field, bodies)
}

fn placing<'a>(bodies: &'a [usize], area: &'a Area) -> Placing<'a> {
    let facing = Facing::Along(NORTH);
    Placing { bodies, area, facing, apart: 0.0, apart_from: &[], touching: None, toward: None }
}

#[track_caller]
fn arranged(field: &Field, placing: &Placing, seed: u64) -> Vec<Point> {
    let centres = field.arrange(placing, &mut random(seed)).unwrap();
    assert!(field.allows(placing, &centres));
    centres
}

fn edge(edge: Edge) -> Area {
    BOARD.edge(edge).into()
}

#[test]
fn three_discs_keep_apart_wherever_they_can() {
    let (field, bodies) = waiting(vec![Shape::disc(Point::ORIGIN, 20_000.0); 3]);
    let (zone, square) = (block(0.0, 0.0, 18.0, 9.0).into(), block(0.0, 0.0, 6.0, 6.0).into());
    let apart = |area| Placing { apart: 8.0 * INCH, ..placing(&bodies, area) };
    for seed in 0..200 {
        let centres = arranged(&field, &apart(&zone), seed);
        assert!(
            (0..3).all(|it| centres[it].distance(centres[(it + 1) % 3]) >= 8.0 * INCH + 40_000.0)
        );
    }
    assert_eq!(field.arrange(&apart(&square), &mut random(1)), Err(NoRoom::Apart));
}

#[test]
fn a_refusal_names_the_cause() {
    let (mut field, bodies) = waiting([disc(0.0, 0.0, 1.0), disc(0.0, 0.0, 4.0)]);
    let refusal =
        |field: &Field, area: Shape| field.arrange(&placing(&bodies, &area.into()), &mut random(1));
    assert_eq!(refusal(&field, disc(9.0, 9.0, 3.9)), Err(NoRoom::TooBig(1)));
    assert_eq!(refusal(&field, disc(9.0, 9.0, 4.5)), Err(NoRoom::Blocked(0)));
    stand(&mut field, disc(9.0, 9.0, 1.0), Layer::Impassable);
    assert_eq!(refusal(&field, disc(9.0, 9.0, 8.0)), Err(NoRoom::Blocked(1)));
}

#[test]
fn twelve_wide_blocks_fit_a_zone_with_terrain_in_it() {
    let (mut field, bodies) = waiting(vec![block(0.0, 0.0, 10.0, 4.0); 12]);
    stand(&mut field, disc(20.0, 6.0, 3.0), Layer::Impassable);
    stand(&mut field, block(50.0, 8.0, 56.0, 14.0), Layer::Impassable);
    let (zone, enemy) = (edge(Edge::South).around(12.0 * INCH), edge(Edge::North));
    for seed in 0..20 {
        let toward = (seed % 2 == 0).then_some(&enemy);
        arranged(&field, &Placing { toward, ..placing(&bodies, &zone) }, seed);
    }
}

#[test]
fn a_line_spreads_along_the_front_of_its_zone() {
    let (field, bodies) = waiting(vec![block(0.0, 0.0, 4.0, 3.0); 6]);
    let (zone, enemy) = (edge(Edge::South).around(12.0 * INCH), edge(Edge::North));
    let centres = arranged(&field, &Placing { toward: Some(&enemy), ..placing(&bodies, &zone) }, 1);
    assert!(centres.iter().all(|centre| centre.y == 10.5 * INCH));
    let across = || centres.iter().map(|centre| centre.x);
    assert!(greatest(across()) - least(across()) > 36.0 * INCH);
}

#[test]
fn small_thin_and_exact_areas_are_found() {
    let (field, bodies) = waiting([disc(0.0, 0.0, 1.0)]);
    let diagonal = Area::from(Shape::segment(at(0.0, 0.0), at(72.0, 48.0))).around(1.05 * INCH);
    let scattered = Area::union(vec![disc(3.0, 3.0, 1.1).into(), disc(70.0, 40.0, 1.1).into()]);
    let ring = Area::from(disc(36.0, 24.0, 14.2)).except(disc(36.0, 24.0, 12.0).into());
    for area in
        [diagonal, scattered, ring, edge(Edge::East).around(2.0 * INCH), disc(9.0, 9.0, 1.0).into()]
    {
        for seed in 0..10 {
            arranged(&field, &placing(&bodies, &area), seed);
        }
    }
}

#[test]
fn bodies_enter_touching_the_edge_while_there_is_room() {
    let (field, bodies) = waiting(vec![block(0.0, 0.0, 4.0, 2.0); 3]);
    let (board, south) = (BOARD.shape().into(), edge(Edge::South));
    let entering = Placing { touching: Some(&south), ..placing(&bodies, &board) };
    assert!(arranged(&field, &entering, 1).iter().all(|centre| centre.y == INCH));
    assert!(!field.allows(&entering, &[at(5.0, 1.0), at(15.0, 1.0), at(25.0, 2.0)]));
    assert!(!field.allows(&entering, &[at(5.0, 1.0), at(15.0, 1.0), at(16.0, 1.0)]));
    let turning = Placing { facing: Facing::Toward(BOARD.centre()), ..entering };
    for centre in arranged(&field, &turning, 1) {
        assert!(south.touches(BOARD, &field.shape(0).at(centre, turning.facing.at(centre))));
    }
    let gate = Shape::point(at(30.0, 0.0)).into();
    let centres = arranged(&field, &Placing { touching: Some(&gate), ..entering }, 1);
    assert!(
        centres.iter().all(|centre| centre.distance(at(30.0, 0.0)) < 5.5 * INCH),
        "{centres:?}"
    );
}

#[test]
fn the_nearest_free_spot_is_the_wanted_one_or_just_beside() {
    let (mut field, _) = waiting([disc(0.0, 0.0, 1.0)]);
    stand(&mut field, disc(20.0, 20.0, 3.0), Layer::Impassable);
    let nearest = |x, y| field.nearest_free(0, at(x, y), NORTH, None).unwrap().centre();
    assert_eq!(nearest(24.0, 20.0), at(24.0, 20.0));
    assert_eq!(nearest(-5.0, 60.0), at(1.0, 47.0));
    assert_inches(nearest(20.0, 21.0).distance(at(20.0, 24.0)), 0.0);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_free_spot_is_much_nearer(
        body in any_shape(),
        others in vec(any_shape(), 0..20),
        area in proptest::option::of(any_area()),
        wanted in any_point(),
    ) {
        let (mut field, _) = waiting([body.clone()]);
        for other in others {
            stand(&mut field, other, Layer::Impassable);
        }
        let is_free = |it: &Shape| field.fits(0, it) && area.iter().all(|area| area.encloses(BOARD, it));
        let found = field.nearest_free(0, wanted, body.facing(), area.as_ref());
        prop_assert!(found.iter().all(is_free));
        let distance = found.map_or(60.0 * INCH, |it| it.centre().distance(wanted)) - INCH / 10.0;
        let random = &mut random(1);
        for _ in 0..if distance > 0.0 { 500 } else { 0 } {
            let nearer = wanted + Point::bearing(360.0 * random()) * (distance * random().sqrt());
            prop_assert!(!is_free(&body.at(nearer, body.facing())), "{nearer:?} beats {distance}");
        }
    }

    #[test]
    fn arrangements_keep_every_constraint(
        shapes in vec(any_shape(), 1..4),
        (rock, area, aim) in (any_shape(), any_area(), proptest::option::of(any_area())),
        (apart, turning, seed) in (0.0..4.0 * INCH, any::<bool>(), any::<u64>()),
    ) {
        let (mut field, bodies) = waiting(shapes.clone());
        let apart_from = &[stand(&mut field, rock.clone(), Layer::Impassable)];
        let facing = if turning { Facing::Toward(BOARD.centre()) } else { Facing::Along(NORTH) };
        let placing = Placing { facing, apart, apart_from, toward: aim.as_ref(), ..placing(&bodies, &area) };
        let mut placed = vec![rock];
        for (shape, centre) in shapes.iter().zip(field.arrange(&placing, &mut random(seed)).unwrap_or_default()) {
            let shape = shape.at(centre, facing.at(centre));
            prop_assert!(centre == centre.rounded() && BOARD.holds(&shape) && area.encloses(BOARD, &shape));
            prop_assert!(placed.iter().all(|other| other.gap(&shape) >= apart - 1e-4));
            placed.push(shape);
        }
    }
}
