//! Fixed spots that terrain was free to cover, whether or not it did so in this game.

use super::Game;
use crate::diagnostic::Span;
use crate::geometry::{Area, Point, Shape};
use crate::protocol::PieceId;

/// A `put … at` that would have failed, had some terrain gone elsewhere.
#[derive(Clone, Debug)]
pub struct Exposure {
    pub put: Span,
    pub spot: Point,
    pub piece: String,
    pub terrain: String,
    /// Where the terrain was placed.
    pub placed: Span,
}

/// Kept only if the orders ask for exposures.
#[derive(Default)]
pub struct Latitudes {
    /// Where each piece of terrain might have stood.
    terrain: Vec<(PieceId, Area, Span)>,
    /// The latest random point, and what it was picked from.
    picked: Option<(Point, Area)>,
    pub exposures: Vec<Exposure>,
}

impl Game {
    pub fn note_random_point(&mut self, point: Point, area: &Area) {
        if let Some(latitudes) = &mut self.latitudes {
            latitudes.picked = Some((point.rounded(), area.clone()));
        }
    }

    /// A piece has been set down, and might have gone anywhere in the area if there is one.
    pub fn note_latitude(&mut self, piece: PieceId, area: Option<&Area>, span: Span) {
        let Some(latitudes) = &mut self.latitudes else { return };
        latitudes.terrain.retain(|(other, ..)| *other != piece);
        if let Some(area) = area.filter(|_| self.field.is_terrain(piece.index())) {
            latitudes.terrain.push((piece, area.clone(), span));
        }
    }

    /// A piece has been put as near as may be to a spot.
    pub fn note_put(&mut self, piece: PieceId, spot: Point, span: Span) {
        let Some(Latitudes { picked, .. }) = &self.latitudes else { return };
        let (low, high) = self.field.shape(piece.index()).bounds();
        let reach = (high.x - low.x).min(high.y - low.y) / 2.0;
        let picked = picked.as_ref().filter(|(point, _)| *point == spot.rounded());
        let area = picked.map(|(_, area)| area.clone().around(reach));
        self.note_latitude(piece, area.as_ref(), span);
    }

    /// A piece is to have exactly this shape, or else the game stops.
    pub fn note_exposure(&mut self, piece: PieceId, shape: &Shape, put: Span) {
        let Some(latitudes) = &self.latitudes else { return };
        let exposure = latitudes.terrain.iter().find(|(terrain, area, _)| {
            self.is_present((*terrain).into())
                && self.field.would_block(terrain.index(), piece.index(), shape)
                && area.overlaps(self.field.board, shape)
        });
        let exposure = exposure.map(|&(terrain, _, placed)| Exposure {
            put,
            spot: shape.centre(),
            piece: self.blueprint(piece).title.clone(),
            terrain: self.blueprint(terrain).title.clone(),
            placed,
        });
        if let Some(latitudes) = &mut self.latitudes {
            latitudes.exposures.extend(exposure);
        }
    }
}
