//! From a board to an order of play that reaches it, or to the reason that there is none.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::board::Board;
use super::error::{MOST_STEPS, Unreachable};
use crate::Player;
use crate::connect4::rules::{Column, Moves, Numbering, Position, Size};
use crate::short_sort::ShortSort;

/// After this many steps, [`quick_position`] leaves a board to the search that remembers its dead ends.
const QUICK_STEPS: u32 = 200;

/// As [`replay`], but a board that would do with its colours or its rows reversed is said to be that.
pub(super) fn find(board: Board, numbering: Numbering) -> Result<Moves, Unreachable> {
    replay(board, numbering).map_err(|reason| {
        let reachable = |board| reason != Unreachable::OrderNotFound && replay(board, numbering).is_ok();
        let flipped = board.upside_down();
        if matches!(reason, Unreachable::PlayedOn(_)) {
            reason
        } else if reachable(board.swapped()) {
            Unreachable::ColoursSwapped
        } else if reachable(flipped) || reachable(flipped.swapped()) {
            Unreachable::UpsideDown
        } else {
            reason
        }
    })
}

pub(super) fn replay(board: Board, numbering: Numbering) -> Result<Moves, Unreachable> {
    let (rules, size, floating) = (board.rules, board.size(), board.floating());
    if let Some(column) = size.columns().find(|&column| floating & size.column_cells(column) != 0) {
        return Err(Unreachable::Floating {
            column,
            row: floating.trailing_zeros() as usize % size.stride(),
            numbering,
        });
    }
    let [first_dropped, second_dropped] = board.dropped().ok_or(Unreachable::WrongStart)?;
    let dropped = first_dropped | second_dropped;
    if rules.has_line(board.first) && rules.has_line(board.second) {
        return Err(Unreachable::TwoWinners);
    }
    let (first, second) = (board.first.count_ones() as usize, board.second.count_ones() as usize);
    let (last_player, last, other) = match first.checked_sub(second) {
        Some(0) => (Player::Second, board.second, board.first),
        Some(1) => (Player::First, board.first, board.second),
        _ => return Err(Unreachable::Counts { first, second }),
    };
    if rules.has_line(other) {
        return Err(Unreachable::PlayedOn(!last_player));
    }
    // Only the last disc can have made a line.
    let is_won = rules.has_line(last);
    let may_be_last = |&disc: &u128| !is_won || !rules.has_line(last ^ disc);
    let tops = size.columns().map(|column| tops(last, other) & dropped & size.column_cells(column));
    let tops = tops.filter(may_be_last).fold(0, |all, disc| all | disc);
    if is_won && tops == 0 {
        return Err(Unreachable::PlayedOn(last_player));
    }
    let mut search = BackwardSearch::new(size);
    if search.empties(last & dropped, other & dropped, tops) {
        let position = Position::from_bitboards(rules, other, board.occupied());
        Ok(Moves::from_parts(&search.columns[..position.ply()], position))
    } else if search.dead_ends.len() < MOST_STEPS {
        Err(Unreachable::NoOrder)
    } else {
        Err(Unreachable::OrderNotFound)
    }
}

/// The position on `board`, if it is unfinished and an order of play is quickly found.
/// `None` decides nothing.
pub(super) fn quick_position(board: Board) -> Option<Position> {
    fn empties(last: u128, other: u128, steps: &mut u32) -> bool {
        let mut removable = tops(last, other);
        while removable != 0 && *steps > 0 {
            *steps -= 1;
            let disc = removable & removable.wrapping_neg();
            if empties(other, last ^ disc, steps) {
                return true;
            }
            removable ^= disc;
        }
        last | other == 0
    }
    let Board { rules, first, second } = board;
    let dropped = board.dropped().map(|[first, second]| first | second)?;
    let (last, other) =
        if board.occupied().count_ones().is_multiple_of(2) { (second, first) } else { (first, second) };
    let mut steps = QUICK_STEPS;
    let is_valid = board.floating() == 0 && !rules.has_line(first) && !rules.has_line(second);
    (is_valid && empties(last & dropped, other & dropped, &mut steps))
        .then(|| Position::from_bitboards(rules, other, board.occupied()))
}

/// The discs of `last` that are on top of a column.
fn tops(last: u128, other: u128) -> u128 {
    last & !((last | other) >> 1)
}

/// Takes discs back in turn until the board is empty.
///
/// What is left is fixed by the heights of the columns, and no set of heights is tried twice.
/// So even a full standard board takes at most 7⁷ steps.
struct BackwardSearch {
    size: Size,
    /// Taking the outer discs back first gives a game that starts in the centre, as real ones do.
    outer_first: [(Column, u128); Size::MAX_WIDTH],
    dead_ends: FxHashSet<u128>,
    /// The moves from the empty board.
    columns: [Column; Size::MAX_CELLS],
}

impl BackwardSearch {
    fn new(size: Size) -> Self {
        let mut outer_first = [(Column::ALL[0], 0); Size::MAX_WIDTH];
        for (place, column) in outer_first.iter_mut().zip(size.centre_first().rev()) {
            *place = (column, size.column_cells(column));
        }
        Self {
            size,
            outer_first,
            dead_ends: FxHashSet::default(),
            columns: [Column::ALL[0]; Size::MAX_CELLS],
        }
    }

    /// `removable` are the discs of `last` that may go first.
    fn empties(&mut self, last: u128, other: u128, removable: u128) -> bool {
        let occupied = last | other;
        if occupied == 0 {
            return true;
        }
        if self.dead_ends.len() >= MOST_STEPS || self.dead_ends.contains(&occupied) {
            return false;
        }
        let mut order: [u8; Size::MAX_WIDTH] = std::array::from_fn(|rank| rank as u8);
        let order = &mut order[..self.size.width()];
        if self.size.is_large() {
            // There are too many ways to try them all. A column that is left alone with two like discs in a
            // row is a dead end, so those with the most such pairs go first.
            let pairs = (last & last << 1) | (other & other << 1);
            order.sort_few_by_key(|&rank| {
                Reverse((pairs & self.outer_first[usize::from(rank)].1).count_ones())
            });
        }
        for &rank in &*order {
            let (column, cells) = self.outer_first[usize::from(rank)];
            let rest = last ^ (removable & cells);
            if rest != last && self.empties(other, rest, tops(other, rest)) {
                self.columns[occupied.count_ones() as usize - 1] = column;
                return true;
            }
        }
        self.dead_ends.insert(occupied);
        false
    }
}
