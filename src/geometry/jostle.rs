//! Shifting bodies until they are far enough apart, as players do with markers. It finds the
//! zigzags, rings and honeycombs that placing them one by one does not.

use super::room::Room;
use super::sampling::Cover;
use super::{Field, INCH, Placing, Point, Shape, least, lowest};
use crate::dice::Stream;
use crate::effort;

/// How many times a body is shifted, in all.
const SHIFTS: usize = 40_000;
/// After so many rounds the bodies are jammed, and one is picked up and put down elsewhere.
const ROUNDS: usize = 40;
/// Going a little further than is needed makes a row settle much sooner.
const OVERSHOOT: f64 = 1.25;
const SPARE: f64 = INCH / 50.0;
/// A body that cannot go straight slides along what stops it, by one of these turns.
const SWERVES: [f64; 7] = [0.0, 30.0, -30.0, 60.0, -60.0, 80.0, -80.0];

impl Field {
    /// A centre for each body. `absent` is by body.
    pub(super) fn jostled(&self, placing: &Placing, absent: &[bool]) -> Option<Vec<Point>> {
        // Its own stream, so that a search in vain leaves the rest of the game as it was.
        let mut stream = Stream::new(0, 0, 0);
        let rooms: Vec<Room> =
            placing.bodies.iter().map(|&id| self.room_for(id, placing, absent)).collect();
        let mut shapes = Vec::new();
        for room in &rooms {
            shapes.push(self.loneliest(placing, room, &shapes, &mut stream)?);
        }
        let swerves = SWERVES.map(Point::bearing);
        for lifted in (0..rooms.len()).cycle().take(SHIFTS / ROUNDS / rooms.len()) {
            for _ in 0..ROUNDS {
                let mut is_settled = true;
                for (index, room) in rooms.iter().enumerate() {
                    let Some(shove) = shove(&shapes, index, placing.apart) else { continue };
                    let from = shapes[index].centre;
                    let spots = swerves.map(|it| from + shove.turned(it) * (OVERSHOOT * it.y));
                    let spot =
                        spots.into_iter().map(|it| room.snap(it)).find(|&it| room.is_free(it));
                    shapes[index] = room.shape_at(spot.unwrap_or(from));
                    is_settled = false;
                }
                if is_settled || effort::is_spent() {
                    return is_settled.then(|| shapes.iter().map(Shape::centre).collect());
                }
            }
            shapes[lifted] = self.loneliest(placing, &rooms[lifted], &shapes, &mut stream)?;
        }
        None
    }

    /// The body at whichever of a few free spots is furthest from the others.
    fn loneliest(
        &self,
        placing: &Placing,
        room: &Room,
        others: &[Shape],
        stream: &mut Stream,
    ) -> Option<Shape> {
        let mut cover = Cover::new(placing.area, self.board, room.centres);
        let spots =
            (0..300).filter_map(|_| cover.draw(&mut || stream.fraction())).map(Point::rounded);
        let spots = spots.filter(|&spot| room.is_free(spot)).take(8);
        let spot = lowest(spots, |&spot| -least(others.iter().map(|it| it.centre.distance(spot))));
        spot.or_else(|| room.nearest(room.centres.centre())).map(|spot| room.shape_at(spot))
    }
}

/// The move that would take one body clear of all the others, if any is too near.
fn shove(shapes: &[Shape], index: usize, gap: f64) -> Option<Point> {
    effort::spend(4 * shapes.len());
    let (shape, others) = (&shapes[index], shapes[..index].iter().chain(&shapes[index + 1..]));
    let near = others.filter(|other| shape.is_near(other.centre, other.reach + gap + SPARE));
    let (mut shove, mut is_crowded) = (Point::ORIGIN, false);
    for (distance, way) in near.map(|other| shape.separation(other)) {
        shove = shove + way * (gap + SPARE - distance).max(0.0);
        is_crowded |= distance < gap;
    }
    is_crowded.then_some(shove)
}
