//! What a run has found, in JSON and in words.

use fourfold::crab::Census;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Findings<'a> {
    crabs: usize,
    complete: bool,
    horizon: usize,
    census: &'a [u64],
    longest_win: Option<LongestWin>,
}

#[derive(Serialize)]
struct LongestWin {
    plies: usize,
    board: String,
}

impl<'a> Findings<'a> {
    pub(super) fn of(census: &'a Census) -> Self {
        Self {
            crabs: census.crabs(),
            complete: census.is_complete(),
            horizon: census.horizon(),
            census: census.counts(),
            longest_win: census.longest_win().map(|(plies, board)| LongestWin { plies, board }),
        }
    }
}

/// How far the run behind `census` went.
pub(super) fn extent(census: &Census) -> String {
    match census.longest_win() {
        Some((plies, board)) => {
            format!("The run is complete. The longest forced win takes {plies} plies: {board}, red to move.")
        }
        None => {
            format!("The run is unfinished: it is true to {} plies, and proves no draw.", census.horizon())
        }
    }
}
