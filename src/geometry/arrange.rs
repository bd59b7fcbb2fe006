//! Placing several bodies in an area at once, as a bot does.

use super::room::{CROWD, Room};
use super::sampling::Cover;
use super::{Area, Board, Field, INCH, Point, Shape, TOUCH, lowest};
use crate::effort;

/// Fresh starts in which each body goes where it would like, and then ones in which all are packed.
const EASY_STARTS: usize = 4;
const PACKED_STARTS: usize = 96;

/// A start costs about the square of the number of bodies, so crowds get fewer.
const EFFORT: usize = 20_000;

/// Scattering a crowd that covers this share of its ground is slow, and leaves no room for more.
const TIGHT: f64 = 0.25;
/// The boxes round discs overlap when the discs are staggered, but never by this much.
const HOPELESS: f64 = 1.3;
/// Random centres tried for one body before the room counts as crowded.
const DRAWS: usize = 300;

#[derive(Clone, Copy, Debug)]
pub struct Placing<'a> {
    /// They count as absent while they are placed.
    pub bodies: &'a [usize],
    pub area: &'a Area,
    pub facing: Facing,
    /// The least gap among the bodies, and between them and `apart_from`.
    pub apart: f64,
    pub apart_from: &'a [usize],
    /// Each body touches this, or stands as near as there is room.
    pub touching: Option<&'a Area>,
    /// Each body stands as near to this as it can, with some spread.
    pub toward: Option<&'a Area>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Along(Point),
    Toward(Point),
}

impl Facing {
    /// The facing of a body with this centre.
    #[inline]
    pub fn at(self, centre: Point) -> Point {
        match self {
            Facing::Along(way) => way,
            Facing::Toward(point) => (point - centre).unit().unwrap_or(Point::NORTH),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    /// This body would not fit the area even if it were empty.
    TooBig(usize),
    /// Other bodies leave this one no room.
    Blocked(usize),
    /// The bodies fit, but not so far apart.
    Apart,
}

/// How the bodies of one start choose their spots. To be packed, they all go as far as they can
/// in one direction.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Easy,
    InRows(Point),
    Heaped(Point),
}

type Random<'a> = &'a mut dyn FnMut() -> f64;

impl Field {
    /// A centre for each body, in order. `random` gives numbers in `[0, 1)`.
    ///
    /// The search is bounded, so it may refuse a placing that only a perfect packing would allow.
    pub fn arrange(&self, placing: &Placing, random: Random) -> Result<Vec<Point>, NoRoom> {
        let mut order: Vec<usize> = (0..placing.bodies.len()).collect();
        let size = |index: &usize| self.shape(placing.bodies[*index]).reach;
        order.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let absent = &self.marked(placing.bodies);
        let is_crowd = order.len() > CROWD;
        let is_tight =
            is_crowd && placing.touching.is_none() && self.share_covered(placing) > TIGHT;
        if let Some(centres) = is_tight.then(|| self.in_rows(placing, absent)).flatten() {
            return Ok(centres);
        }
        let mut stuck = match self.attempt(placing, absent, &order, Manner::Easy, random) {
            Ok(centres) => return Ok(centres),
            Err(stuck) => stuck,
        };
        let has_room = |room: Room| room.nearest(room.centres.centre()).is_some();
        for &id in placing.bodies {
            let empty = Room::new(self, id, placing.facing, Some(placing.area));
            if !has_room(empty.clone()) {
                return Err(NoRoom::TooBig(id));
            }
            if !has_room(empty.among_blockers(id, absent)) {
                return Err(NoRoom::Blocked(id));
            }
        }
        // The first body is searched for thoroughly, so one alone gains nothing by starting again.
        let starts = match order.len() {
            1 => 0,
            _ if is_crowd => 0,
            count => EASY_STARTS + (EFFORT / (count * count)).clamp(2, PACKED_STARTS),
        };
        for start in 1..starts {
            let manner = match start {
                ..EASY_STARTS => Manner::Easy,
                _ if start % 2 == 0 => Manner::InRows(Point::bearing(360.0 * random())),
                _ => Manner::Heaped(Point::bearing(360.0 * random())),
            };
            match self.attempt(placing, absent, &order, manner, random) {
                Ok(centres) => return Ok(centres),
                Err(id) => stuck = id,
            }
        }
        if let Some(centres) =
            (order.len() > 1 && !is_tight).then(|| self.in_rows(placing, absent)).flatten()
        {
            return Ok(centres);
        }
        if placing.apart > 0.0 {
            let may_jostle = (2..=CROWD).contains(&order.len())
                && placing.touching.is_none()
                && self.share_covered(placing) < HOPELESS;
            if let Some(centres) = may_jostle.then(|| self.jostled(placing, absent)).flatten() {
                return Ok(centres);
            }
            self.arrange(&Placing { apart: 0.0, ..*placing }, random)?;
            return Err(NoRoom::Apart);
        }
        Err(NoRoom::Blocked(stuck))
    }

    /// By body: whether it is one of these.
    fn marked(&self, bodies: &[usize]) -> Vec<bool> {
        let mut marked = vec![false; self.len()];
        bodies.iter().for_each(|&id| marked[id] = true);
        marked
    }

    /// Roughly, going by the boxes round the bodies and round the area.
    fn share_covered(&self, placing: &Placing) -> f64 {
        let covered = |size: Point, gap: f64| (size.x + gap) * (size.y + gap);
        let each =
            placing.bodies.iter().map(|&id| covered(self.shape(id).extent().size(), placing.apart));
        each.sum::<f64>() / covered(placing.area.rough_extent(self.board).size(), placing.apart)
    }

    /// Whether these centres meet the placing. A body need not touch what it has no room to touch,
    /// and `toward` is only a wish.
    #[cfg(test)]
    pub fn allows(&self, placing: &Placing, centres: &[Point]) -> bool {
        let stand = |(&id, &centre)| self.shape(id).at(centre, placing.facing.at(centre));
        let shapes: Vec<Shape> = placing.bodies.iter().zip(centres).map(stand).collect();
        centres.len() == placing.bodies.len()
            && placing.bodies.iter().enumerate().all(|(index, &id)| {
                let others = shapes[..index].iter().chain(&shapes[index + 1..]);
                let room = self
                    .room_for(id, placing, &self.marked(placing.bodies))
                    .apart_from(others, placing.apart);
                room.is_free(centres[index])
                    && placing.touching.is_none_or(|edge| {
                        edge.touches(self.board, &shapes[index])
                            || spots_along(&room, edge, self.board).is_empty()
                    })
            })
    }

    pub(super) fn room_for<'a>(
        &'a self,
        id: usize,
        placing: &Placing<'a>,
        absent: &[bool],
    ) -> Room<'a> {
        let kept_from = placing.apart_from.iter().filter(|&&other| !absent[other]);
        let kept_from = kept_from.filter(|_| placing.apart > 0.0).map(|&other| self.shape(other));
        Room::new(self, id, placing.facing, Some(placing.area))
            .among_blockers(id, absent)
            .apart_from(kept_from, placing.apart)
    }

    /// Places the bodies one by one, or gives the one that found no room.
    fn attempt(
        &self,
        placing: &Placing,
        absent: &[bool],
        order: &[usize],
        manner: Manner,
        random: Random,
    ) -> Result<Vec<Point>, usize> {
        let mut centres = vec![Point::ORIGIN; order.len()];
        let mut placed: Vec<Shape> = Vec::with_capacity(order.len());
        for &index in order {
            let id = placing.bodies[index];
            if effort::is_spent() {
                return Err(id);
            }
            let room = self.room_for(id, placing, absent).apart_from(&placed, placing.apart);
            let cover = Cover::new(placing.area, self.board, room.centres);
            let mut search = Search { board: self.board, room: &room, cover, random };
            let spot = search.spot(placing, manner).or_else(|| {
                let thorough = placed.is_empty() || manner == Manner::Easy;
                let from = room.centres.at(random(), random());
                thorough.then(|| room.nearest(from))?
            });
            let shape = room.shape_at(spot.ok_or(id)?);
            centres[index] = shape.centre;
            placed.push(shape);
        }
        Ok(centres)
    }
}

/// The spot, if it is free, at which the body stands on this point of `edge` or is pushed in from it.
fn entry(room: &Room, edge: &Area, board: Board, point: Point) -> Option<Point> {
    Some(room.snap(point)).filter(|&at| room.is_free(at) && edge.touches(board, &room.shape_at(at)))
}

/// The free spots that touch `edge`, every quarter of an inch.
fn spots_along(room: &Room, edge: &Area, board: Board) -> Vec<Point> {
    let boundary = edge.boundary(board);
    let points = boundary.curves.iter().flat_map(|curve| {
        let steps = (curve.chord() / (INCH / 4.0)).ceil().clamp(1.0, 4096.0);
        (0..=steps as u32).map(move |step| curve.at(f64::from(step) / steps))
    });
    let points = points.take_while(|_| !effort::is_spent());
    points.filter_map(|point| entry(room, edge, board, point)).collect()
}

/// The search for one body's spot.
struct Search<'a> {
    board: Board,
    room: &'a Room<'a>,
    cover: Cover<'a>,
    random: Random<'a>,
}

impl Search<'_> {
    fn spot(&mut self, placing: &Placing, manner: Manner) -> Option<Point> {
        if self.room.centres.is_empty() {
            return None;
        }
        let board = self.board;
        if let Some(spot) = placing.touching.and_then(|edge| self.entering(edge, placing.toward)) {
            return Some(spot);
        }
        match (manner, placing.touching.or(placing.toward)) {
            (Manner::InRows(way), _) => self.room.niche(way).or_else(|| self.anywhere()),
            (Manner::Heaped(way), _) => self.best_of(8, 0.0, |_| Some(board.centre() + way * 1e8)),
            (Manner::Easy, Some(aim)) => {
                self.best_of(3, 0.25, |from| aim.nearest_point(board, from))
            }
            (Manner::Easy, None) => self.anywhere(),
        }
    }

    fn anywhere(&mut self) -> Option<Point> {
        (0..DRAWS).find_map(|_| {
            let centre = self.cover.draw(self.random)?.rounded();
            self.room.is_free(centre).then_some(centre)
        })
    }

    fn entering(&mut self, edge: &Area, toward: Option<&Area>) -> Option<Point> {
        let (room, board) = (self.room, self.board);
        let boundary = edge.boundary(board);
        let draws = (0..16).filter_map(|_| entry(room, edge, board, boundary.at((self.random)())?));
        let mut spots: Vec<Point> = draws.take(if toward.is_some() { 8 } else { 1 }).collect();
        if spots.is_empty() {
            spots = spots_along(room, edge, board);
            let first = ((self.random)() * spots.len() as f64) as usize;
            spots.rotate_left(first);
        }
        let gap = |at: &Point| toward.and_then(|aim| aim.gap(board, &Shape::point(*at)));
        lowest(spots, |at| gap(at).unwrap_or(0.0))
    }

    /// Draws a few free spots, brings each toward its goal and keeps the one that ends nearest.
    fn best_of(
        &mut self,
        spots: usize,
        keenness: f64,
        goal: impl Fn(Point) -> Option<Point>,
    ) -> Option<Point> {
        let room = self.room;
        let ends = (0..spots).map_while(|_| self.anywhere()).map(|start| match goal(start) {
            Some(goal) => approach(room, start, goal, keenness),
            None => start,
        });
        lowest(ends, |&end| goal(end).map_or(0.0, |goal| goal.distance(end)))
    }
}

/// Hops toward the goal by ever shorter steps, straight or along an axis. A hop must gain this
/// share of its length, so that bodies with one goal stay spread out.
fn approach(room: &Room, mut centre: Point, goal: Point, share: f64) -> Point {
    let mut step = room.centres.clamp(goal).distance(centre);
    while step > INCH / 32.0 {
        let Some(way) = (goal - centre).unit() else { break };
        let axes = [Point::new(way.x.signum(), 0.0), Point::new(0.0, way.y.signum())];
        let distance = centre.distance(goal);
        let ways = [way].into_iter().chain(axes.into_iter().filter(|axis| axis.dot(way) < 0.999));
        let mut hops = ways.map(|way| room.snap(centre + way * step));
        let gains =
            |end: Point| distance - end.distance(goal) > TOUCH + share * end.distance(centre);
        match hops.find(|&end| gains(end) && room.is_free(end)) {
            Some(end) => centre = end,
            None => step /= 2.0,
        }
    }
    centre
}
