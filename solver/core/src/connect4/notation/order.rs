//! From a board to an order of play that reaches it, or to the reason that there is none.

use super::board::Board;
use super::error::Unreachable;
use crate::Player;
use crate::connect4::bitboard::{self, BOTTOM, has_four};
use crate::connect4::{CELLS, Column, Moves, Numbering, WIDTH};

pub(super) fn find(board: Board, numbering: Numbering) -> Result<Moves, Unreachable> {
    replay(board, numbering).map_err(|reason| {
        let reachable = |board| replay(board, numbering).is_ok();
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
    let occupied = board.occupied();
    let floating = occupied & !(occupied << 1 | BOTTOM);
    if let Some(column) = Column::ALL.into_iter().find(|&column| floating & bitboard::column(column) != 0) {
        return Err(Unreachable::Floating { column, row: floating.trailing_zeros() as usize % 8, numbering });
    }
    if has_four(board.first) && has_four(board.second) {
        return Err(Unreachable::TwoWinners);
    }
    let (first, second) = (board.first.count_ones() as usize, board.second.count_ones() as usize);
    let (last_player, last, other) = match first.checked_sub(second) {
        Some(0) => (Player::Second, board.second, board.first),
        Some(1) => (Player::First, board.first, board.second),
        _ => return Err(Unreachable::Counts { first, second }),
    };
    if has_four(other) {
        return Err(Unreachable::PlayedOn(!last_player));
    }
    if has_four(last) && removable(last, other).next().is_none() {
        return Err(Unreachable::PlayedOn(last_player));
    }
    Unplay::new(occupied).run(last, other).ok_or(Unreachable::NoOrder)
}

/// The discs of `last` that can have been played last: on top of a column, with no four left without them.
fn removable(last: u64, other: u64) -> impl Iterator<Item = (Column, u64)> {
    let tops = last & !((last | other) >> 1);
    // Taking the outer discs back first gives a game that starts in the centre, as real ones do.
    let discs =
        Column::CENTRE_FIRST.into_iter().rev().map(move |column| (column, tops & bitboard::column(column)));
    discs.filter(move |&(_, disc)| disc != 0 && !has_four(last ^ disc))
}

/// Takes discs back in turn until the board is empty.
///
/// What is left is fixed by the heights of the columns, and no set of heights is entered twice.
/// So even a full board takes at most 7⁷ steps.
struct Unplay {
    /// The heights are the digits of a number, and this is the place value of each column's digit.
    places: [usize; WIDTH],
    /// A bit for each such number.
    visited: Vec<u64>,
    heights: usize,
    columns: [Column; CELLS],
}

impl Unplay {
    fn new(occupied: u64) -> Self {
        let mut count = 1;
        let places = Column::ALL.map(|column| {
            let place = count;
            count *= (occupied & bitboard::column(column)).count_ones() as usize + 1;
            place
        });
        Self {
            places,
            visited: vec![0; count.div_ceil(64)],
            heights: count - 1,
            columns: [Column::ALL[0]; CELLS],
        }
    }

    fn run(mut self, last: u64, other: u64) -> Option<Moves> {
        let ply = (last | other).count_ones() as usize;
        self.empties(last, other, ply, self.heights).then_some(())?;
        let mut moves = Moves::new();
        self.columns[..ply].iter().try_for_each(|&column| moves.try_push(column)).ok()?;
        Some(moves)
    }

    fn empties(&mut self, last: u64, other: u64, ply: usize, heights: usize) -> bool {
        let (word, bit) = (&mut self.visited[heights / 64], 1 << (heights % 64));
        if *word & bit != 0 {
            return false;
        }
        *word |= bit;
        ply == 0
            || removable(last, other).any(|(column, disc)| {
                self.columns[ply - 1] = column;
                self.empties(other, last ^ disc, ply - 1, heights - self.places[column.index()])
            })
    }
}
