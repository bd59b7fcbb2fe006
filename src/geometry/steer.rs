//! Choosing the straight move that gets a body round what is in its way.

use super::separation::Part;
use super::slide::Hit;
use super::{Field, INCH, Point, Shape, TOUCH, lowest};

/// The most bodies, side by side, whose end a detour looks for.
const WALL: usize = 12;

struct Detour {
    way: Point,
    length: f64,
    /// An estimate of the whole journey by this route.
    journey: f64,
}

/// Turns `way` to the right (`hand` 1) or the left (-1) until the mover just clears the obstacle.
/// Also gives how far it then goes to draw level.
fn tangent(mover: &Shape, obstacle: &Part, mut way: Point, hand: f64) -> (Point, f64) {
    let radii = mover.radius + obstacle.shape.radius;
    let (mut last, mut level) = (None, 0.0);
    for _ in 0..8 {
        let side = way.right() * hand;
        let corner = obstacle.extreme(side) - (mover.extreme(-side) + side * mover.radius);
        let distance = corner.length();
        if distance == 0.0 || last.is_some_and(|last: Point| (last - corner).squared() < 1.0) {
            break;
        }
        let berth = radii + ((distance - radii) / 8.0).clamp(0.0, 4.0 * TOUCH);
        let sine = (berth / distance).min(1.0);
        let cosine = (1.0 - sine * sine).sqrt();
        way = Point::new(sine * hand, cosine).turned(corner * (1.0 / distance));
        (last, level) = (Some(corner), distance * cosine);
    }
    (way, level)
}

impl Field {
    /// The end of the straight move that best brings the body's centre toward `aim`: straight at
    /// it if that is clear, and otherwise past the nearer end of what is in the way. Impassable
    /// bodies are avoided from afar, others only once they are within this move. Stopping at
    /// `target` counts as arriving.
    #[inline]
    pub fn steer(&self, id: usize, most: f64, aim: Point, target: Option<usize>) -> Point {
        let line = aim - self.shape(id).centre;
        if self.is_bare() {
            self.slide(id, line, most.min(line.length()))
        } else {
            self.steer_among_bodies(id, most, aim, target)
        }
    }

    fn steer_among_bodies(&self, id: usize, most: f64, aim: Point, target: Option<usize>) -> Point {
        let shape = self.shape(id);
        let line = aim - shape.centre;
        let Some(way) = line.unit().filter(|_| most > 0.0) else { return shape.centre };
        let far = line.length().min(self.room_ahead(shape, way));
        let Some(hit) = self.first_hit(id, way, most.min(far), far) else {
            return self.settle(id, way, most.min(far));
        };
        let arrives = match target {
            Some(target) if target == hit.id => true,
            Some(target) if self.obstacles(id, shape).any(|solid| solid.id() == target) => false,
            _ => self.shape(hit.id).overlaps(&shape.at(shape.centre + way * far, shape.facing)),
        };
        let hands: &[f64] = if arrives { &[] } else { &[1.0, -1.0] };
        let detours = hands.iter().filter_map(|&hand| self.detour(id, aim, target, hit, hand));
        match lowest(detours, |detour| detour.journey) {
            Some(detour) => self.slide(id, detour.way, most.min(detour.length)),
            None => self.slide(id, way, most.min(far)),
        }
    }

    /// The first way past, turning to one hand, if there is one on the board.
    fn detour<'a>(
        &'a self,
        id: usize,
        aim: Point,
        target: Option<usize>,
        mut hit: Hit<'a>,
        hand: f64,
    ) -> Option<Detour> {
        let shape = self.shape(id);
        let line = aim - shape.centre;
        let mut way = line.unit()?;
        for _ in 0..WALL {
            let level;
            (way, level) = tangent(shape, &hit.part, way, hand);
            let room = self.room_ahead(shape, way);
            // Going on past a curve opens the way round it for the next move.
            let past = level + shape.radius + hit.part.shape.radius + INCH / 4.0;
            let look = room.min(past + 2.0 * shape.reach);
            let width =
                || (shape.extreme(way.right()) - shape.extreme(-way.right())).dot(way.right());
            match self.first_hit(id, way, look, look) {
                Some(next) if Some(next.id) == target => {
                    return Some(Detour { way, length: look, journey: next.after });
                }
                Some(next)
                    if next.after < level + TOUCH
                        || next.part.separation(Point::ORIGIN, &hit.part).0 < width() =>
                {
                    hit = next;
                }
                _ if room < level + TOUCH => return None,
                _ => {
                    let journey = level + (line - way * level).length();
                    return Some(Detour { way, length: past.max(line.dot(way)), journey });
                }
            }
        }
        None
    }
}
