//! Which yes-or-no question to put to the search next. Each asks "is the score at least this?".

use crate::connect4::{Bounds, Position, Score};

/// A search for a win within this many plies costs next to nothing beside a search to the end.
const SHALLOW_PLIES: usize = 14;

/// Looks for a quick win of either side, four plies deeper each time. Then starts at a draw and steps
/// outwards: questions near the true score cost the most, but each one leaves the table full of help for
/// the next.
pub(super) fn for_score(position: Position, bounds: Bounds) -> Score {
    let (low, high) = (bounds.low.get(), bounds.high.get());
    let quick = Score::win_at(position.ply() + SHALLOW_PLIES).get().max(1);
    let target = if high >= quick.max(-low) {
        (high - 1).max(quick)
    } else if -low >= quick {
        (low + 2).min(1 - quick)
    } else {
        0
    };
    within(bounds, target)
}

/// Asks only what decides between win, draw and loss.
pub(super) fn for_outcome(bounds: Bounds) -> Score {
    within(bounds, 1)
}

/// The nearest question that `bounds` do not answer.
fn within(bounds: Bounds, target: i8) -> Score {
    Score(target.clamp(bounds.low.get() + 1, bounds.high.get()))
}
