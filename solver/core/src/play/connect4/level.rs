//! The levels below the top in Connect Four.

use std::cmp::Reverse;

use crate::connect4::rules::{Column, Lines, Position};
use crate::connect4::solver::{Search, SolveError};
use crate::play::Dice;

/// The sight, lapses and slips of levels 1 to 9.
pub(super) const HABITS: [[usize; 3]; 9] = [
    [2, 50, 70],
    [2, 15, 55],
    [2, 0, 40],
    [4, 0, 35],
    [6, 0, 25],
    [10, 0, 20],
    [14, 0, 15],
    [20, 0, 15],
    [26, 0, 15],
];

/// The legal columns, the best-looking first.
pub(super) fn columns_by_looks(position: Position, dice: &mut Dice) -> Vec<Column> {
    let looks = Lines::of(position.rules()).looks(position);
    let mut columns: Vec<_> = position.legal_columns().collect();
    dice.shuffle(&mut columns);
    columns.sort_by_key(|column| Reverse(looks[column.index()]));
    columns
}

/// Looks ahead a ply at a time, and leaves of `columns` those that are best as far as it has seen.
pub(super) fn keep_best_in_sight(
    search: &mut Search<'_>,
    position: Position,
    sight: usize,
    columns: &mut Vec<Column>,
) -> Result<(), SolveError> {
    for plies in 1..=sight.min(position.empty_cells()) {
        let is_own_turn = plies % 2 == 1;
        let mut left = Vec::new();
        for &column in &*columns {
            let next = position.play_unchecked(column);
            let stays = match position.win_within(plies) {
                _ if !is_own_turn => !search.wins_within(next, plies - 1)?,
                Some(score) => search.move_reaches(next, score)?,
                None => false,
            };
            left.extend(stays.then_some(column));
        }
        // A win is found, or every move loses now.
        let is_decided = if is_own_turn { !left.is_empty() } else { left.is_empty() };
        if !left.is_empty() {
            *columns = left;
        }
        if is_decided || columns.len() == 1 {
            break;
        }
    }
    Ok(())
}
