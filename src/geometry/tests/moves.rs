//! Blocking, sight, sliding, steering and contact.

use proptest::collection::vec;
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use super::{
    BOARD, NORTH, any_point, any_shape, any_way, assert_inches, at, block, disc, horseshoe, seeded,
    slow_clearance, stand,
};
use crate::geometry::{Field, INCH, Layer, Point, Shape, TOUCH};

/// The first shape is a unit, body 0; the rest are in this layer.
fn field(mover: Shape, others: &[Shape], layer: Layer) -> Field {
    let mut field = Field::new(BOARD);
    stand(&mut field, mover, Layer::Unit);
    for other in others {
        stand(&mut field, other.clone(), layer);
    }
    field
}

fn move_to(field: &mut Field, centre: Point) {
    let shape = field.shape(0);
    field.set_shape(0, shape.at(centre, shape.facing()));
}

fn turns_to_reach(mut field: Field, aim: Point) -> Option<u32> {
    (1..=20).find(|_| {
        let end = field.steer(0, 6.0 * INCH, aim, None);
        move_to(&mut field, end);
        assert!(field.fits(0, field.shape(0)));
        end == aim
    })
}

#[test]
fn layers_block_as_documented() {
    let layers = [Layer::Unit, Layer::Impassable, Layer::Terrain, Layer::Marker];
    let blocked = |layer, shape: &Shape| {
        layers.map(|other| {
            let mut field = Field::new(BOARD);
            stand(&mut field, disc(9.0, 9.0, 2.0), other);
            let id = stand(&mut field, shape.clone(), layer);
            u8::from(!field.fits(id, shape))
        })
    };
    let table = layers.map(|layer| blocked(layer, &disc(9.0, 9.0, 1.0)));
    assert_eq!(table, [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 0], [0, 1, 0, 0]]);
    assert_eq!(blocked(Layer::Unit, &disc(9.0, 9.0, 0.0)), [0, 1, 0, 0]);
}

#[test]
fn only_present_bodies_block() {
    let spot = disc(9.0, 9.0, 1.0);
    let mut field = field(spot.clone(), &[spot.clone(), spot.clone()], Layer::Unit);
    assert_eq!(field.blocker(0, &spot), Some(1));
    field.set_present(1, false);
    assert_eq!(field.blocker(0, &spot), Some(2));
    field.pop();
    assert_eq!((field.blocker(0, &spot), field.len()), (None, 2));
}

#[test]
fn any_one_clear_line_gives_sight() {
    let (from, to) = (block(8.0, 4.0, 14.0, 6.0), block(8.0, 30.0, 14.0, 32.0));
    let sees = |between: Shape, ignoring: &[usize]| {
        field(from.clone(), &[between], Layer::Impassable).sees(&from, &to, ignoring)
    };
    assert!(!sees(block(7.0, 15.0, 15.0, 16.0), &[]));
    assert!(sees(block(7.0, 15.0, 15.0, 16.0), &[1]));
    assert!(sees(block(7.0, 15.0, 13.0, 16.0), &[]));
    assert!(sees(disc(11.0, 28.0, 6.0), &[]));
}

#[test]
fn a_slide_stops_at_contact_and_can_go_on_along_or_away() {
    let mut field = field(block(9.0, 4.0, 13.0, 6.0), &[block(0.0, 10.0, 30.0, 12.0)], Layer::Unit);
    assert_eq!(field.slide(0, NORTH, 3.0 * INCH), at(11.0, 8.0));
    assert_eq!(field.slide(0, -NORTH, 99.0 * INCH), at(11.0, 1.0));
    let end = field.slide(0, NORTH, 20.0 * INCH);
    move_to(&mut field, end);
    assert_eq!(field.shape(0).gap(field.shape(1)), 0.0);
    assert_eq!(field.slide(0, at(1.0, 1.0), INCH), end);
    assert_eq!(field.slide(0, at(1.0, 0.0), INCH), end + at(1.0, 0.0));
    assert_eq!(field.slide(0, -NORTH, INCH), end - at(0.0, 1.0));
}

#[test]
fn a_block_passes_through_a_gap_of_its_own_width() {
    let posts = [block(5.0, 10.0, 9.0, 12.0), block(13.0, 10.0, 17.0, 12.0)];
    let field = field(block(9.0, 4.0, 13.0, 6.0), &posts, Layer::Unit);
    assert_eq!(field.slide(0, NORTH, 20.0 * INCH), at(11.0, 25.0));
}

#[test]
fn steering_gets_round_friends_walls_and_pockets() {
    let line: Vec<Shape> = (0..5).map(|it| disc(28.0 + 4.0 * f64::from(it), 24.0, 1.8)).collect();
    let to_the_edge = [block(0.0, 23.0, 50.0, 25.0)];
    for (others, layer, turns) in [
        (&[disc(36.0, 24.0, 5.0)][..], Layer::Impassable, 7),
        (&[block(31.0, 17.0, 41.0, 21.0)], Layer::Unit, 8),
        (&line, Layer::Unit, 10),
        (&[horseshoe()], Layer::Impassable, 8),
        (&to_the_edge, Layer::Impassable, 10),
    ] {
        for mover in [disc(36.0, 10.0, 1.0), block(33.5, 8.0, 38.5, 12.0)] {
            let taken = turns_to_reach(field(mover, others, layer), at(36.0, 40.0));
            assert!(taken.is_some_and(|taken| taken <= turns), "{taken:?} past {others:?}");
        }
    }
    let trapped = field(disc(36.0, 24.0, 1.0), &[horseshoe()], Layer::Impassable);
    assert!(turns_to_reach(trapped, at(36.0, 40.0)).is_some());
}

#[test]
fn steering_stops_at_its_target() {
    let field = field(disc(9.0, 9.0, 1.0), &[disc(9.0, 15.0, 2.0)], Layer::Unit);
    assert_inches(field.steer(0, 9.0 * INCH, at(9.0, 30.0), Some(1)).distance(at(9.0, 12.0)), 0.0);
    assert_inches(field.steer(0, 9.0 * INCH, at(9.0, 15.0), None).distance(at(9.0, 12.0)), 0.0);
}

#[test]
fn a_body_goes_against_the_nearest_free_side() {
    let mut field = field(block(0.0, 0.0, 4.0, 2.0), &[block(20.0, 20.0, 26.0, 24.0)], Layer::Unit);
    let south = field.against(0, 1, at(23.0, 5.0)).unwrap();
    assert_eq!(south.facing(), NORTH);
    assert_inches(south.centre().distance(at(23.0, 19.0)), 0.0);
    stand(&mut field, block(10.0, 15.0, 40.0, 20.0), Layer::Impassable);
    assert_eq!(field.against(0, 1, at(24.0, 5.0)).unwrap().facing(), Point::bearing(270.0));
    stand(&mut field, block(10.0, 20.0, 40.0, 40.0), Layer::Impassable);
    assert_eq!(field.against(0, 1, at(24.0, 5.0)), None);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn slides_go_as_far_as_they_can_and_overlap_nothing(
        mover in any_shape(),
        others in vec(any_shape(), 0..8),
        moves in vec((any_way(), 0.0..30.0 * INCH), 4),
    ) {
        let mut field = field(mover.clone(), &others, Layer::Impassable);
        let Some(mover) = field.nearest_free(0, mover.centre(), mover.facing(), None) else { return Ok(()) };
        let solid: Vec<&Shape> = others.iter().filter(|it| !it.is_point()).collect();
        let mut start = mover.centre();
        for (way, most) in moves {
            move_to(&mut field, start);
            let end = field.slide(0, way, most);
            let there = |centre| mover.at(centre, mover.facing());
            prop_assert!(end == end.rounded() && end.distance(start) <= most + 1e-6);
            prop_assert!((end - start).cross(way).abs() < 3.0 && BOARD.holds(&there(end)));
            for other in solid.iter().filter(|it| it.gap(&there(end)) < INCH) {
                prop_assert!(slow_clearance(&there(end), other) > -1e-4);
            }
            for step in 0..40 {
                let passing = there(start + (end - start) * (f64::from(step) / 40.0));
                prop_assert!(solid.iter().all(|other| passing.clearance(other) > -3.0));
            }
            let stopped = solid.iter().any(|other| other.gap(&there(end)) == 0.0)
                || !BOARD.holds(&there(end).grown(TOUCH));
            prop_assert!(stopped || end.distance(start) > most - TOUCH);
            start = end;
        }
    }

    #[test]
    fn steering_makes_only_moves_that_slide_allows(
        mover in any_shape(),
        others in vec(any_shape(), 0..12),
        aim in any_point(),
    ) {
        let mut field = field(mover.clone(), &others, Layer::Unit);
        let Some(mover) = field.nearest_free(0, mover.centre(), mover.facing(), None) else { return Ok(()) };
        field.set_shape(0, mover.clone());
        let end = field.steer(0, 12.0 * INCH, aim, None);
        prop_assert!(end.distance(mover.centre()) <= 12.0 * INCH + 1e-6);
        for step in 0..=40 {
            let centre = mover.centre() + (end - mover.centre()) * (f64::from(step) / 40.0);
            prop_assert!(field.fits(0, &mover.at(centre, mover.facing()).inset()) || mover.is_point());
        }
    }

    #[test]
    fn against_is_in_contact(mover in any_shape(), other in any_shape(), from in any_point()) {
        let other = other.at(BOARD.centre(), other.facing());
        let field = field(mover.clone(), std::slice::from_ref(&other), Layer::Unit);
        if mover.polygon.is_none() {
            let placed = field.against(0, 1, from).unwrap();
            let clearance = slow_clearance(&placed, &other);
            prop_assert!((-1e-9..TOUCH).contains(&clearance), "{clearance}");
            prop_assert_eq!(placed.centre(), placed.centre().rounded());
        }
    }
}
