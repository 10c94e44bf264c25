//! Which yes-or-no question to put to the search next. Each asks "is the score at least this?".

use crate::connect4::{Bounds, Score};

/// Bisects `bounds`, leaning away from zero: a quick win is proven or refuted by a shallow search.
pub(super) fn bisect(bounds: Bounds) -> Score {
    let (low, high) = (bounds.low.get(), bounds.high.get());
    let middle = low + (high - low) / 2;
    let below = if middle <= 0 { middle.min(low / 2) } else { middle.max(high / 2) };
    Score(below.clamp(low, high - 1) + 1)
}

/// Steps outwards from `guess`. A right guess is confirmed in two questions.
pub(super) fn around(guess: Score, bounds: Bounds) -> Score {
    Score(guess.get().clamp(bounds.low.get() + 1, bounds.high.get()))
}

/// Asks only what decides between win, draw and loss.
pub(super) fn outcome(bounds: Bounds) -> Score {
    around(Score(1), bounds)
}
