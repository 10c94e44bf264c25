//! The weights that order moves, as written by the tuner: see docs/search.md.

use super::order::PARAMETERS;

/// By role: first attacks, first defends, second attacks, second defends.
#[rustfmt::skip]
pub(super) const TUNED: [[i8; PARAMETERS]; 4] = [
    [-4, -6, -6, 11, 3, 1, -3, 0, 4, 6, 7, 49, 8, 16, -19, -91, 9, 29, -6, 12, 7, 2, 9, 0, 0],
    [-8, -5, 4, 3, -1, -2, -12, -5, -8, 12, 33, 25, 43, 24, -19, -40, -4, -6, -4, 10, 7, 13, 21, 4, 6],
    [27, 2, -1, 16, -30, 16, -6, -5, -2, 0, 33, 57, 45, 8, -13, -79, 16, 61, -15, 10, 12, 6, -1, 7, 5],
    [-8, 4, 14, 15, -19, 11, -3, 4, 2, 17, 46, 26, 48, 21, -19, -54, -6, 25, -13, 10, 4, 11, 19, 3, 3],
];
