//! The numbers that the tuner chooses, and the weights that are made of them.

use std::array;

use crate::connect4::rules::Size;
use crate::sys::Weight;

const PLACE_FEATURES: usize = 9;
pub(super) const CELL_FEATURES: usize = 9;
pub(super) const LINE_FEATURES: usize = 6;
/// How many numbers make up one role's weights: those of the place, of the cell features and of the line
/// features.
const PARAMETERS: usize = PLACE_FEATURES + CELL_FEATURES + LINE_FEATURES;

/// By role.
pub(crate) type Parameters = [[i8; PARAMETERS]; 4];

/// What one role values in a move, beyond its place.
pub(super) struct Weights {
    pub cells: [Weight; CELL_FEATURES],
    pub lines: [Weight; LINE_FEATURES],
}

impl Weights {
    pub(super) fn new(parameters: &[i8; PARAMETERS]) -> Self {
        let (cells, lines) = parameters[PLACE_FEATURES..].split_at(CELL_FEATURES);
        Self {
            cells: array::from_fn(|index| Weight::new(cells[index])),
            lines: array::from_fn(|index| Weight::new(lines[index])),
        }
    }

    /// The weight of a cell, raised so that it is never below zero.
    pub(super) fn of_place(parameters: &[i8; PARAMETERS], size: Size, column: usize, row: usize) -> u16 {
        let (from_edge, from_top) =
            (column.min((size.width() - 1).saturating_sub(column)), (size.height() - 1).saturating_sub(row));
        let features: [usize; PLACE_FEATURES] = [
            (row == 0).into(),
            (row == 1).into(),
            (from_top == 0).into(),
            (from_top == 1).into(),
            from_top % 2,
            (from_edge == 0).into(),
            (from_edge == 1).into(),
            (from_edge == 2).into(),
            from_edge,
        ];
        let sum: i32 =
            features.iter().zip(parameters).map(|(&count, &weight)| count as i32 * i32::from(weight)).sum();
        (2048 + sum) as u16
    }
}
