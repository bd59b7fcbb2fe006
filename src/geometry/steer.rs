//! Choosing the straight move that gets a body round what is in its way.
//!
//! It finds the shortest route from tangent to tangent, looking only at bodies that a leg runs
//! into, and takes the first leg. A whole route is needed because nothing is remembered between
//! moves: a body that judged by the first corner alone would shuttle to and fro before a wall.

use super::field::Solid;
use super::point::Bounds;
use super::separation::Part;
use super::slide::{Hit, Leg};
use super::{Field, HAIR, INCH, Layer, Point, SKIN, Shape, TOUCH, lowest};

/// The most waypoints that one move considers.
const WAYPOINTS: usize = 64;

/// The most when it is a unit that is in the way, as a crowd is common and soon changes.
const WAYPOINTS_IN_A_CROWD: usize = 20;

/// Units further off than this, or than one move, will have moved before they matter.
const HORIZON: f64 = 12.0 * INCH;

#[derive(Clone, Copy, Default, PartialEq)]
enum Status {
    #[default]
    Dropped,
    Untried,
    Reached,
}

/// Which part of which body a route goes round, and whether it passes on the right.
#[derive(Clone, Copy, Default, PartialEq)]
struct Rounding {
    id: u32,
    part: u16,
    right: bool,
}

#[derive(Clone, Copy, Default)]
struct Waypoint {
    /// From the body's centre.
    shift: Point,
    /// The length of the route so far.
    gone: f64,
    /// That, and the straight line on to the aim.
    estimate: f64,
    /// How far it lies past the tangent, to open the way round a curve.
    spare: f32,
    previous: u8,
    rounding: Rounding,
    status: Status,
}

struct Route<'a> {
    field: &'a Field,
    id: usize,
    shape: &'a Shape,
    /// From the body's centre.
    aim: Point,
    target: Option<usize>,
    horizon: f64,
    waypoints: [Waypoint; WAYPOINTS],
    count: usize,
    limit: usize,
}

/// Turns `way` to the right (`hand` 1) or the left (-1) until the mover just clears the obstacle.
/// Also gives how far it then goes to draw level.
fn tangent(
    mover: &Shape,
    shift: Point,
    obstacle: &Part,
    mut way: Point,
    hand: f64,
) -> (Point, f64) {
    let radii = mover.radius + obstacle.shape.radius;
    let past = |corner: Point, berth: f64| {
        let level = (corner.squared() - berth * berth).max(0.0).sqrt();
        let way = Point::new(berth.min(corner.length()) * hand, level).turned(corner);
        (way * (1.0 / corner.squared().max(HAIR)), level)
    };
    let mut outermost = way;
    for turn in 0..8 {
        let side = way.right() * hand;
        let corner = obstacle.extreme(side) - (mover.extreme(-side) + side * mover.radius + shift);
        if turn > 0 && corner.dot(side) + radii < SKIN / 4.0 {
            break;
        }
        (outermost, way) = (corner, past(corner, radii).0);
    }
    past(outermost, radii + ((outermost.length() - radii) / 8.0).clamp(0.0, 4.0 * TOUCH))
}

/// Whether a body that is planning a route takes account of this one.
#[inline]
fn heeds(shape: &Shape, horizon: f64, solid: &Solid) -> bool {
    solid.layer == Layer::Impassable || solid.is_near(shape.centre, shape.reach + horizon)
}

impl Field {
    /// The end of the straight move that best brings the body's centre toward `aim`: straight at
    /// it if that is clear, and otherwise the first leg of a way round. Stopping at `target`, or
    /// at a body that stands on the aim, counts as arriving.
    #[inline]
    pub fn steer(&self, id: usize, most: f64, aim: Point, target: Option<usize>) -> Point {
        let shape = self.shape(id);
        if shape.is_point() && self.is_bare() {
            let line = self.board.extent().clamp(aim) - shape.centre;
            self.slide(id, line, most.min(line.length()))
        } else {
            self.steer_among_bodies(id, most, aim, target)
        }
    }

    fn steer_among_bodies(&self, id: usize, most: f64, aim: Point, target: Option<usize>) -> Point {
        let shape = self.shape(id);
        let (low, high) = shape.bounds();
        let on_board = Bounds { low: -low, high: self.board.extent().high - high };
        // An aim too near the edge is brought in, or the body would stop where it met the edge.
        let mut aim = aim - shape.centre;
        let step = aim * (most / aim.length()).min(1.0);
        if on_board.clamp(step) != step {
            aim = on_board.clamp(aim);
        }
        let Some(way) = aim.unit().filter(|_| most > 0.0) else { return shape.centre };
        let (length, horizon) = (aim.length(), HORIZON.max(most));
        let straight = Leg { shift: Point::ORIGIN, way, length };
        let within_move = |solid: &Solid| heeds(shape, most, solid);
        let hit = self
            .first_hit(id, straight, within_move)
            .filter(|hit| hit.after < most || self.is_impassable(hit.id));
        let detour = hit.filter(|hit| !self.ends_journey(id, aim, target, hit)).and_then(|hit| {
            let (aim, waypoints) = (on_board.clamp(aim), [Waypoint::default(); WAYPOINTS]);
            let limit = if self.is_impassable(hit.id) { WAYPOINTS } else { WAYPOINTS_IN_A_CROWD };
            let mut route =
                Route { field: self, id, shape, aim, target, horizon, waypoints, count: 1, limit };
            route.branch(0, way, hit);
            route.first_leg()
        });
        match detour {
            Some((leg, clear)) if most <= clear => self.settle(id, leg.way, most),
            Some((leg, _)) => self.slide(id, leg.way, most.min(leg.length)),
            None => self.settle(id, way, most.min(hit.map_or(length, |hit| hit.after))),
        }
    }

    fn ends_journey(&self, id: usize, aim: Point, target: Option<usize>, hit: &Hit) -> bool {
        let shape = self.shape(id);
        match target {
            Some(target) if target == hit.id => true,
            Some(target) if self.obstacles(id, shape, |solid| solid.id() == target).count() > 0 => {
                false
            }
            _ => self.shape(hit.id).overlaps(&shape.at(shape.centre + aim, shape.facing)),
        }
    }
}

impl<'a> Route<'a> {
    /// The move to make, and how much of it is known to be clear. `None` if there is no way round.
    fn first_leg(&mut self) -> Option<(Leg, f64)> {
        let mut last = None;
        loop {
            let untried =
                (1..self.count).filter(|&it| self.waypoints[it].status == Status::Untried);
            let Some(index) = lowest(untried, |&it| self.waypoints[it].estimate) else {
                // With no room left to think, the most promising start is better than none.
                return last
                    .filter(|_| self.count == self.limit)
                    .and_then(|last| self.toward(last));
            };
            if !self.reach(index) {
                continue;
            }
            let shift = self.waypoints[index].shift;
            let onward = self.leg(shift, self.aim);
            match onward.and_then(|leg| Some((leg.way, self.first_hit(leg)?))) {
                Some((way, hit)) if !self.ends_journey(&hit) => self.branch(index, way, hit),
                _ => return self.toward(index),
            }
            if self.count < self.limit {
                last = Some(index);
            }
        }
    }

    fn leg(&self, from: Point, to: Point) -> Option<Leg> {
        let length = from.distance(to);
        (length > 0.0).then(|| Leg { shift: from, way: (to - from) * (1.0 / length), length })
    }

    fn first_hit(&self, leg: Leg) -> Option<Hit<'a>> {
        self.field.first_hit(self.id, leg, |solid| heeds(self.shape, self.horizon, solid))
    }

    fn ends_journey(&self, hit: &Hit) -> bool {
        self.field.ends_journey(self.id, self.aim, self.target, hit)
    }

    /// Tries the leg that ends at a waypoint.
    fn reach(&mut self, index: usize) -> bool {
        let waypoint = self.waypoints[index];
        let (previous, spare) = (usize::from(waypoint.previous), f64::from(waypoint.spare));
        self.waypoints[index].status = Status::Dropped;
        let repeats = self.waypoints[..self.count].iter().any(|known| {
            (known.status == Status::Reached && known.rounding == waypoint.rounding)
                && (known.shift - waypoint.shift).squared() < spare * spare
        });
        let Some(leg) =
            self.leg(self.waypoints[previous].shift, waypoint.shift).filter(|_| !repeats)
        else {
            return false;
        };
        let mut clear = leg.length.min(self.field.room_ahead(self.shape, leg.shift, leg.way));
        let mut needed = leg.length - spare;
        if let Some(hit) = self.first_hit(Leg { length: clear, ..leg }) {
            clear = hit.after;
            if Some(hit.id) == self.target {
                needed = 0.0;
            } else {
                self.branch(previous, leg.way, hit);
            }
        }
        if clear <= needed + TOUCH {
            return false;
        }
        let (shift, gone) = (leg.shift + leg.way * clear, waypoint.gone - (leg.length - clear));
        self.waypoints[index] = Waypoint { shift, gone, status: Status::Reached, ..waypoint };
        true
    }

    /// Adds the ways past either side of what was hit on setting out from a waypoint.
    fn branch(&mut self, from: usize, way: Point, hit: Hit) {
        let start = self.waypoints[from];
        for right in [true, false] {
            let rounding = Rounding { id: hit.id as u32, part: hit.part.index as u16, right };
            let doubles_back = from > 0 && start.rounding == Rounding { right: !right, ..rounding };
            let known = self.waypoints[1..self.count]
                .iter()
                .any(|known| usize::from(known.previous) == from && known.rounding == rounding);
            if doubles_back || known || self.count == self.limit {
                continue;
            }
            let hand = if right { 1.0 } else { -1.0 };
            let (way, level) = tangent(self.shape, start.shift, &hit.part, way, hand);
            let spare = 0.6 * (self.shape.radius + hit.part.shape.radius) + INCH / 16.0;
            let (shift, gone) = (start.shift + way * (level + spare), start.gone + level + spare);
            self.waypoints[self.count] = Waypoint {
                shift,
                gone,
                estimate: gone + shift.distance(self.aim),
                spare: spare as f32,
                previous: from as u8,
                rounding,
                status: Status::Untried,
            };
            self.count += 1;
        }
    }

    /// The first leg of the route through a waypoint, drawn out for as long as that brings the
    /// body nearer to the end of the second.
    fn toward(&self, index: usize) -> Option<(Leg, f64)> {
        let (mut first, mut second) = (self.waypoints[index], self.aim);
        while first.previous > 0 {
            (first, second) = (self.waypoints[usize::from(first.previous)], first.shift);
        }
        let leg = self.leg(Point::ORIGIN, first.shift)?;
        Some((Leg { length: leg.length.max(second.dot(leg.way)), ..leg }, leg.length))
    }
}
