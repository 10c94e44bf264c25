//! The levels below the top in Connect Four.

use std::cmp::Reverse;

use crate::connect4::rules::{Column, Lines, Position};
use crate::connect4::solver::{Growth, Search, SolveError};
use crate::play::level::Habits;
use crate::play::{Dice, Game, Level};
use crate::short_sort::ShortSort;

/// The sight, lapses and slips of levels 1 to 9.
pub(super) const HABITS: [[usize; 3]; 9] = [
    [2, 50, 70],
    [2, 15, 55],
    [2, 0, 40],
    [4, 0, 35],
    [6, 0, 25],
    [10, 0, 20],
    [10, 0, 25],
    [16, 0, 20],
    [24, 0, 15],
];

/// The levels that go by the evaluator and not by looks, so that even their slips are plausible moves. On a
/// large board sight tells few moves apart, so there each makes a guess of so many visits. It tries no
/// proofs, so that a seed repeats their moves.
const STRONG_LEVELS: [(u8, u32); 3] = [(7, 0), (8, 100), (9, 1000)];

/// Into how many steps a unit of the evaluator's appeal is divided.
const APPEAL_STEPS: f32 = 4.0;

/// The levels that play most as people do.
const MIDDLE_LEVELS: [u8; 4] = [3, 4, 5, 6];

/// The habits of one of the middle levels. They have no lapses.
pub(super) fn middling_habits(dice: &mut Dice) -> Habits {
    let level = dice.pick(&MIDDLE_LEVELS).and_then(Level::new);
    level.and_then(|level| level.habits(&HABITS)).expect("the middle levels have habits")
}

/// The move of one of the middle levels, in a game that is not over.
#[cfg(feature = "learn")]
pub(crate) fn middling_move(
    position: Position,
    search: &mut Search<'_>,
    dice: &mut Dice,
) -> Result<Column, SolveError> {
    habitual_move(middling_habits(dice), position, search, dice)
}

pub(super) fn habitual_move(
    habits: Habits,
    position: Position,
    search: &mut Search<'_>,
    dice: &mut Dice,
) -> Result<Column, SolveError> {
    let mut columns = columns_by_looks(position, dice);
    keep_best_in_sight(search, position, habits.sight, &mut columns)?;
    habits.pick(&columns, dice).map_err(|_| SolveError::GameOver)
}

/// The legal columns, the one that `level` likes best first.
pub(super) fn columns_by_liking(
    level: Level,
    position: Position,
    search: &mut Search<'_>,
    dice: &mut Dice,
) -> Result<Vec<Column>, SolveError> {
    let mut columns = columns_by_looks(position, dice);
    let Some(&(_, visits)) = STRONG_LEVELS.iter().find(|&&(number, _)| number == level.get()) else {
        return Ok(columns);
    };
    if !position.size().is_large() {
        // A guess would know the book. In whole steps, so that the dice choose among near equals.
        let appeal = search.evaluate(position).appeal;
        columns.sort_few_by_key(|column| Reverse((APPEAL_STEPS * appeal[column.index()]).floor() as i32));
    } else if let Some(guess) = search.guess(position, Growth { visits, tries_proofs: false })? {
        columns.sort_few_by_key(|column| {
            Reverse((*column == guess.column, guess.column_estimates[column.index()]))
        });
    }
    Ok(columns)
}

/// The legal columns, the best-looking first.
fn columns_by_looks(position: Position, dice: &mut Dice) -> Vec<Column> {
    let looks = Lines::of(position.rules()).looks(position);
    let mut columns: Vec<_> = position.legal_columns().collect();
    dice.shuffle(&mut columns);
    columns.sort_few_by_key(|column| Reverse(looks[column.index()]));
    columns
}

/// Looks ahead a ply at a time, and leaves of `columns` those that are best as far as it has seen.
pub(in crate::play) fn keep_best_in_sight(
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
        if left.is_empty() && plies == 2 {
            // Even against two threats, a person blocks one.
            left = position.blocks();
        }
        if !left.is_empty() {
            *columns = left;
        }
        if is_decided || columns.len() == 1 {
            break;
        }
    }
    Ok(())
}
