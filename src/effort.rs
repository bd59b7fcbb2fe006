//! The steps left to the running game, as seen by work too deep to be handed the game: searching
//! for room, tracing an area, comparing lists.
//!
//! Such work pays as it goes and gives up when it cannot. Its answer is then worthless, and the
//! engine stops the game before any result can rest on it. Outside a game there is no limit.

use std::cell::Cell;

/// Effort is counted in glances, such as a test of whether two circles are far apart.
const GLANCES_TO_A_STEP: i64 = 48;

thread_local! {
    static LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// Whether there was that much left.
#[inline]
pub fn spend(glances: usize) -> bool {
    LEFT.with(|left| {
        left.set(left.get().saturating_sub_unsigned(glances as u64));
        left.get() >= 0
    })
}

#[inline]
pub fn is_spent() -> bool {
    LEFT.get() < 0
}

/// Limits effort for as long as it lives.
pub struct Meter {
    outer: i64,
    granted: i64,
}

impl Meter {
    pub fn new(steps: i64) -> Meter {
        let granted = steps * GLANCES_TO_A_STEP;
        Meter { outer: LEFT.replace(granted), granted }
    }

    /// Takes the effort so far off a game's steps, and allows what is then left of them.
    pub fn charge(&mut self, steps: &mut i64) {
        let left = LEFT.get().max(-GLANCES_TO_A_STEP);
        *steps = if left < 0 { -1 } else { *steps - (self.granted - left) / GLANCES_TO_A_STEP };
        self.granted = *steps * GLANCES_TO_A_STEP;
        LEFT.set(self.granted);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        LEFT.set(self.outer);
    }
}
