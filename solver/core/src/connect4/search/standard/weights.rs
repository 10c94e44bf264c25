//! The weights that order moves, as written by the tuner: see docs/internals/search.md.

use super::order::PARAMETERS;

/// By role: first attacks, first defends, second attacks, second defends.
#[rustfmt::skip]
pub(crate) const TUNED: [[i8; PARAMETERS]; 4] = [
    [-2, -2, -5, 12, -2, 2, 1, -4, 5, 9, 18, 52, 24, 15, -20, -94, 4, 26, -8, 11, 5, 3, 11, 1, -1],
    [-13, -10, 8, 1, 0, 2, -3, -3, -6, 6, 44, 23, 40, 20, -24, -46, -3, -2, -2, 9, 7, 12, 26, 8, 6],
    [28, 2, -9, 11, -29, 12, -3, -12, -11, -3, 35, 53, 43, 10, -15, -93, 10, 57, -17, 11, 13, 5, 4, 5, 5],
    [-1, 1, 9, 12, -25, 15, 1, 3, 1, 20, 48, 12, 46, 18, -20, -55, -5, 27, -16, 10, 0, 10, 21, 4, 3],
];
