//! The stated limits. Each is well above real use; past one, a file gets a quick, located refusal.

/// Files that use each other in a chain.
pub const USE_DEPTH: usize = 32;
/// Files in one scenario.
pub const FILES: usize = 200;
/// Messages from one check.
pub const MESSAGES: usize = 100;
/// Corners of a piece's polygon.
pub const CORNERS: usize = 200;
/// Players, neutral sides aside.
pub const PLAYERS: usize = 8;
/// The longest side of a board, in micrometres: 100 feet.
pub const BOARD: f64 = 30_480_000.0;
/// Kinds, roles and keywords together.
pub const TAGS: usize = 512;
pub const PIECES: usize = 2_000;
/// Models in one piece.
pub const MODELS: u32 = 1_000;
pub const TURNS: u32 = 1_000;
/// Procedures, definitions and hooks that are running inside each other.
pub const CALL_DEPTH: u32 = 100;
/// The work of one game, in steps of about a loop's round. A founding scenario takes under 1%.
pub const STEPS: i64 = 30_000_000;
/// Items in all the lists that are held at once.
pub const LIST_ITEMS: usize = 4_000_000;
/// Texts, areas and dice that are held at once.
pub const THINGS: usize = 200_000;
pub const TEXT_BYTES: usize = 100_000;
/// Shapes that one area is made from.
pub const AREA_PARTS: u32 = 1_000;
/// Sections that the board is cut into.
pub const SECTIONS: usize = 10_000;
/// Arms of one `chooses`.
pub const ARMS: usize = 64;
/// The largest number, and the longest length in micrometres. Whole values are exact up to here.
pub const AMOUNT: f64 = 1e15;
