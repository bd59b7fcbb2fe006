//! The footprint of a number of models, and where each of them stands in it.

use super::{Point, Shape};

/// One model's base. A round one of unequal sides is an oval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Base {
    pub width: f64,
    pub depth: f64,
    pub round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formation {
    /// In ranks of this many models.
    Ranked(u32),
    /// In rings round the first model, of 6, 12, 18 and so on.
    Loose,
}

impl Base {
    fn block(self, files: u32, ranks: u32) -> Shape {
        let radius = if self.round { self.width.min(self.depth) / 2.0 } else { 0.0 };
        let size = Point::new(self.width * f64::from(files), self.depth * f64::from(ranks));
        Shape::rounded(Point::ORIGIN, Point::NORTH, size * 0.5 - Point::new(radius, radius), radius)
    }
}

/// The ring in which a loose model stands, and its place in that ring. The first is ring 0.
fn ring_of(model: u32) -> (u32, u32) {
    let (mut ring, mut place) = (0, model);
    while place >= (6 * ring).max(1) {
        place -= (6 * ring).max(1);
        ring += 1;
    }
    (ring, place)
}

impl Formation {
    /// At the origin, facing north.
    pub fn footprint(self, base: Base, models: u32) -> Shape {
        match self {
            _ if models <= 1 => base.block(1, 1),
            Formation::Ranked(files) => {
                let files = files.clamp(1, models);
                base.block(files, models.div_ceil(files))
            }
            Formation::Loose => {
                let rings = f64::from(ring_of(models - 1).0);
                Shape::disc(Point::ORIGIN, base.block(1, 1).reach * (2.0 * rings + 1.0))
            }
        }
    }

    /// The footprint after casualties: inside the old one, with a front rank where it was.
    pub fn thinned(self, base: Base, models: u32, old: &Shape) -> Shape {
        let new = self.footprint(base, models);
        if new.reach >= old.reach {
            return old.clone();
        }
        let ranked = matches!(self, Formation::Ranked(_)) && new.radius == old.radius;
        if ranked && new.half.x <= old.half.x && new.half.y <= old.half.y {
            new.at(old.world(Point::new(0.0, old.half.y - new.half.y)), old.facing)
        } else {
            new.fitted_into(old)
        }
    }

    /// Each model's base within the footprint, from the front rank or the centre.
    pub fn models(self, base: Base, models: u32, footprint: &Shape) -> Vec<Shape> {
        let (one, whole) = (base.block(1, 1), self.footprint(base, models));
        // The footprint of an attached piece may have been shrunk to fit its host.
        let scale = if whole.reach > footprint.reach { footprint.reach / whole.reach } else { 1.0 };
        let offset = |model: u32| match self {
            Formation::Ranked(files) => {
                let files = files.clamp(1, models);
                let (rank, file) = (model / files, model % files);
                let from_middle = |index, of| f64::from(index) - f64::from(of - 1) / 2.0;
                Point::new(
                    base.width * from_middle(file, files.min(models - rank * files)),
                    -base.depth * from_middle(rank, models.div_ceil(files)),
                )
            }
            Formation::Loose => {
                let (ring, place) = ring_of(model);
                let in_ring = (6 * ring).clamp(1, models - (model - place));
                let bearing = 360.0 * f64::from(place) / f64::from(in_ring);
                Point::bearing(bearing) * (2.0 * one.reach * f64::from(ring))
            }
        };
        let stand = |model| {
            let centre = footprint.world(offset(model) * scale);
            Shape::rounded(centre, footprint.facing, one.half * scale, one.radius * scale)
        };
        (0..models).map(stand).collect()
    }
}
