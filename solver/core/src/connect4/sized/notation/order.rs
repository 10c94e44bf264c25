//! From a board to an order of play that reaches it, or to the reason that there is none.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::board::Board;
use super::error::{MOST_STEPS, Unreachable};
use crate::Player;
use crate::connect4::sized::{Column, Moves, Numbering, Position, Size};

pub(super) fn find(board: Board, numbering: Numbering) -> Result<Moves, Unreachable> {
    replay(board, numbering).map_err(|reason| {
        let reachable = |board| reason != Unreachable::OrderNotFound && replay(board, numbering).is_ok();
        let flipped = board.upside_down();
        if reachable(board.swapped()) {
            Unreachable::ColoursSwapped
        } else if reachable(flipped) || reachable(flipped.swapped()) {
            Unreachable::UpsideDown
        } else {
            reason
        }
    })
}

fn replay(board: Board, numbering: Numbering) -> Result<Moves, Unreachable> {
    let (size, occupied) = (board.size, board.occupied());
    let floating = occupied & !(occupied << 1 | size.bottom());
    if let Some(column) = size.columns().find(|&column| floating & size.column_cells(column) != 0) {
        return Err(Unreachable::Floating {
            column,
            row: floating.trailing_zeros() as usize % size.stride(),
            numbering,
        });
    }
    if size.has_four(board.first) && size.has_four(board.second) {
        return Err(Unreachable::TwoWinners);
    }
    let (first, second) = (board.first.count_ones() as usize, board.second.count_ones() as usize);
    let (last_player, last, other) = match first.checked_sub(second) {
        Some(0) => (Player::Second, board.second, board.first),
        Some(1) => (Player::First, board.first, board.second),
        _ => return Err(Unreachable::Counts { first, second }),
    };
    if size.has_four(other) {
        return Err(Unreachable::PlayedOn(!last_player));
    }
    if size.has_four(last) && removable(size, last, other).is_empty() {
        return Err(Unreachable::PlayedOn(last_player));
    }
    let mut unplay = Unplay { size, visited: FxHashSet::default(), columns: Vec::new() };
    match unplay.empties(last, other) {
        true => Ok(Moves::from_parts(&unplay.columns, Position::from_bitboards(size, other, occupied))),
        false if unplay.visited.len() < MOST_STEPS => Err(Unreachable::NoOrder),
        false => Err(Unreachable::OrderNotFound),
    }
}

/// The discs of `last` that can have been played last: on top of a column, with no four left without them.
fn removable(size: Size, last: u128, other: u128) -> Vec<(Column, u128)> {
    let tops = last & !((last | other) >> 1);
    // Taking the outer discs back first gives a game that starts in the centre, as real ones do.
    let discs = size.centre_first().rev().map(move |column| (column, tops & size.column_cells(column)));
    let mut discs: Vec<_> =
        discs.filter(move |&(_, disc)| disc != 0 && !size.has_four(last ^ disc)).collect();
    if size.is_large() {
        // There are too many ways to try them all. A column that is left alone with two like discs in a row
        // is a dead end, so those with the most such pairs go first.
        let pairs = (last & last << 1) | (other & other << 1);
        discs.sort_by_key(|&(column, _)| Reverse((pairs & size.column_cells(column)).count_ones()));
    }
    discs
}

/// Takes discs back in turn until the board is empty.
///
/// What is left is fixed by the heights of the columns, and no set of heights is entered twice.
/// So even a full standard board takes at most 7⁷ steps.
struct Unplay {
    size: Size,
    visited: FxHashSet<u128>,
    /// The moves from the empty board, as far as they are found.
    columns: Vec<Column>,
}

impl Unplay {
    fn empties(&mut self, last: u128, other: u128) -> bool {
        if last | other == 0 {
            return true;
        }
        if self.visited.len() == MOST_STEPS || !self.visited.insert(last | other) {
            return false;
        }
        let found =
            removable(self.size, last, other).into_iter().find(|&(_, disc)| self.empties(other, last ^ disc));
        self.columns.extend(found.map(|(column, _)| column));
        found.is_some()
    }
}
