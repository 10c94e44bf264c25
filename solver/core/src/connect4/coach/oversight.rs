//! Wins in one or two moves that a player did not see. The rules alone show them.

use crate::Status;
use crate::connect4::rules::{Column, Position};

/// What a move overlooked, with the number of moves that the win takes: 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oversight {
    /// Another column won that soon.
    Missed(usize),
    /// The other side can now win that soon, and could not after some other column.
    Allowed(usize),
}

/// What a move comes to within two moves of each side, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    LosesInOne,
    LosesInTwo,
    Open,
    WinsInTwo,
    WinsNow,
}

impl Oversight {
    /// Of the legal move `played`.
    pub(super) fn of(position: Position, played: Column) -> Option<Self> {
        let best = position.children().map(|(_, next)| prospect(next)).max()?;
        match (prospect(position.play_unchecked(played)), best) {
            (own, best) if own == best => None,
            (_, Prospect::WinsNow) => Some(Self::Missed(1)),
            (Prospect::LosesInOne, _) => Some(Self::Allowed(1)),
            (_, Prospect::WinsInTwo) => Some(Self::Missed(2)),
            _ => Some(Self::Allowed(2)),
        }
    }
}

/// For the side whose move led to `next`.
fn prospect(next: Position) -> Prospect {
    let has_no_safe_move =
        |position: Position| position.status() == Status::Playing && position.safe_cells() == 0;
    if next.status() == Status::Won {
        Prospect::WinsNow
    } else if next.can_win_at_once() {
        Prospect::LosesInOne
    } else if has_no_safe_move(next) {
        Prospect::WinsInTwo
    } else if next.safe_moves().any(|(_, after)| has_no_safe_move(after)) {
        Prospect::LosesInTwo
    } else {
        Prospect::Open
    }
}
