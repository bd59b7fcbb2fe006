//! Each side's colours, in every picture.

use super::{Colour, Hatch};
use crate::program::PlayerId;

/// Of what nobody owns.
pub const GOLD: Colour = Colour(0xffd84d);

/// A pattern, its colour and the tint under it.
pub type Shading = (Hatch, u32, u32);

const RED: Shading = (Hatch::Rising, 0xb5483c, 0xfbe9e6);
const BLUE: Shading = (Hatch::Falling, 0x3c68a8, 0xe6eef9);
const GREEN: Shading = (Hatch::Upright, 0x3f7d46, 0xe8f3e6);
const YELLOW: Shading = (Hatch::Ripples, 0x9a7416, 0xfaf2da);

/// By side: its ink, its fill, its colour in a chart, and the shading of its zone.
const SIDES: [(u32, u32, u32, Shading); 8] = [
    (0xa8231b, 0xa8231b, 0xc8372d, RED),
    (0x174f94, 0xdcebfd, 0x1f66b5, BLUE),
    (0x1d6b3c, 0x1d6b3c, 0x1b8a62, GREEN),
    (0x8f2a78, 0xfbe0f4, 0xb0509a, YELLOW),
    (0x5b3a94, 0x5b3a94, 0x3ba7d1, RED),
    (0x0c626b, 0xd5f4f4, 0xd98e04, BLUE),
    (0x5c4022, 0x5c4022, 0x6b4c2a, GREEN),
    (0x8a4b00, 0xffe6c2, 0x5a48a8, YELLOW),
];
const NOBODY: (u32, u32, u32, Shading) =
    (Colour::INK.0, GOLD.0, 0x8a8a8a, (Hatch::Plain, Colour::GREY.0, Colour::PAPER.0));

#[derive(Clone, Copy)]
pub struct Livery {
    pub ink: Colour,
    /// Dark and pale by turns, which tells two sides apart in black and white.
    pub fill: Colour,
    /// What shows up on the fill.
    pub detail: Colour,
    /// These stay apart for the commonest kinds of colour blindness.
    pub chart: Colour,
    pub zone: Shading,
}

impl Livery {
    pub fn of(side: Option<PlayerId>) -> Self {
        let (ink, fill, chart, zone) = side.map_or(NOBODY, |it| SIDES[it.index() % SIDES.len()]);
        let [ink, fill, chart] = [ink, fill, chart].map(Colour);
        Self { ink, fill, detail: if fill == ink { Colour::PAPER } else { ink }, chart, zone }
    }
}
