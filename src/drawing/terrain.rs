//! How terrain looks. The look follows from what it does, and survives a black-and-white printer.

use super::{Colour, Drawing, Hatch, Path, Pen};
use crate::geometry::{Layer, Point};
use crate::program::Blueprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    pub fill: Colour,
    pub hatch: Hatch,
    /// Of the outline and the shading.
    pub ink: Colour,
    /// Drawn with a heavy outline.
    pub impassable: bool,
}

impl Texture {
    pub fn of(terrain: &Blueprint) -> Texture {
        let impassable = terrain.layer == Layer::Impassable;
        let (fill, hatch, ink) = match (impassable, terrain.hides, terrain.keywords.is_empty()) {
            (true, true, _) => (0xb9b5ae, Hatch::Crossed, 0x45423d),
            (true, false, _) => (0xcfe3f0, Hatch::Ripples, 0x2f5d7c),
            (false, true, false) => (0xd3e5c6, Hatch::Dots, 0x44682f),
            (false, true, true) => (0xeee3c6, Hatch::Plain, 0x80683a),
            (false, false, false) => (0xe6e2dc, Hatch::Upright, 0x6b645a),
            (false, false, true) => (0xf3efe4, Hatch::Falling, 0x8a8270),
        };
        Texture { fill: Colour(fill), hatch, ink: Colour(ink), impassable }
    }
}

impl Drawing {
    /// `gap` is the spacing of the shading, and sets the weight of the lines.
    pub fn terrain(&mut self, rings: &[Vec<Point>], texture: Texture, gap: f64) {
        self.fill(Path::rings(rings), texture.fill);
        self.hatch(rings, texture.hatch, texture.ink, gap);
        let weight = gap * if texture.impassable { 0.36 } else { 0.16 };
        self.stroke(Path::rings(rings), Pen::new(texture.ink, weight));
    }
}
