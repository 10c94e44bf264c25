//! A position without numbers on its crabs.

use super::bitboard::{self, BOARD, Bits};
use super::{Cell, Colour};
use crate::Status;

/// Where the crabs stand and whose turn it is. Crabs of a colour are alike here, so two boards that
/// differ only in their numbers have equal positions. Get one from
/// [`Board::position`](super::Board::position).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The crabs of the side to move.
    pub(super) mover: Bits,
    /// Those of the side that has just moved.
    pub(super) other: Bits,
    pub(super) to_move: Colour,
}

impl Position {
    /// Whose turn it is.
    pub const fn to_move(self) -> Colour {
        self.to_move
    }

    /// The side with four in a row.
    pub fn winner(self) -> Option<Colour> {
        if bitboard::has_four(self.other) {
            Some(!self.to_move)
        } else {
            bitboard::has_four(self.mover).then_some(self.to_move)
        }
    }

    /// Won, drawn because the side to move has no move, or still playing. Repetition is not looked at.
    pub fn status(self) -> Status {
        if self.winner().is_some() {
            Status::Won
        } else if bitboard::count_moves(self.mover, self.empty()) == 0 {
            Status::Drawn
        } else {
            Status::Playing
        }
    }

    /// The cells of the winner's line; none if nobody has won.
    pub fn winning_cells(self) -> impl Iterator<Item = Cell> {
        bitboard::each(bitboard::in_four(self.mover) | bitboard::in_four(self.other)).map(Cell::from_bit)
    }

    /// Whether the side to move can make four with one slide.
    pub fn can_win_at_once(self) -> bool {
        self.winner().is_none() && bitboard::wins_at_once(self.mover, self.other)
    }

    /// The position after each legal move; none once the game is over. It does not allocate.
    pub fn successors(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (moved, count) = bitboard::list_moves(self.mover, self.empty());
        let count = if self.winner().is_some() { 0 } else { count };
        moved.into_iter().take(count).map(move |crabs| self.after(crabs))
    }

    /// The crabs of the side to move, and those of the other.
    pub(crate) const fn sides(self) -> [Bits; 2] {
        [self.mover, self.other]
    }

    /// The position once the mover's crabs stand at `moved`.
    pub(super) fn after(self, moved: Bits) -> Self {
        Self { mover: self.other, other: moved, to_move: !self.to_move }
    }

    pub(super) const fn empty(self) -> Bits {
        BOARD ^ self.mover ^ self.other
    }
}
