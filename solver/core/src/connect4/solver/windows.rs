//! Which yes-or-no question to put to the search next. Each asks "is the score at least this?".

use crate::connect4::rules::{Bounds, Position, Rules, Score};

/// A search for a win within this many plies costs next to nothing beside a search to the end.
const SHALLOW_PLIES: usize = 14;

/// So does one that stops this many cells short of a full board.
const SPARED_CELLS: usize = 20;

/// On the standard board, the positions with so many cells empty that this would matter are the book's.
fn shallow_plies(position: Position) -> usize {
    let deepest = if position.rules() == Rules::STANDARD {
        0
    } else {
        position.empty_cells().saturating_sub(SPARED_CELLS)
    };
    SHALLOW_PLIES.max(deepest)
}

/// Looks for a [quick win](for_quick_win) first. Then starts at a draw and steps outwards: questions near the
/// true score cost the most, but each one leaves the table full of help for the next.
pub(super) fn for_score(position: Position, bounds: Bounds) -> Score {
    // In an endgame every search is shallow, and fewer are quicker.
    let is_endgame = position.empty_cells() <= SHALLOW_PLIES;
    let quick = if is_endgame { None } else { for_quick_win(position, bounds) };
    quick.unwrap_or_else(|| within(bounds, 0))
}

/// Looks for a win of either side, four plies deeper each time. `None` once none is quick enough.
pub(super) fn for_quick_win(position: Position, bounds: Bounds) -> Option<Score> {
    let (low, high) = (bounds.low.get(), bounds.high.get());
    let quick = position.rules().win_at(position.ply() + shallow_plies(position)).get().max(1);
    if high >= quick.max(-low) {
        Some(within(bounds, (high - 1).max(quick)))
    } else {
        (-low >= quick).then(|| within(bounds, (low + 2).min(1 - quick)))
    }
}

/// Asks only what decides between win, draw and loss.
pub(super) fn for_outcome(bounds: Bounds) -> Score {
    within(bounds, 1)
}

/// The nearest question that `bounds` do not answer.
fn within(bounds: Bounds, target: i8) -> Score {
    Score(target.clamp(bounds.low.get() + 1, bounds.high.get()))
}
