//! The answers that only the API has. The others are the library's results.

use fourfold::Status;
use fourfold::connect4::sized::{Column, Given, IllegalMove, PerColumn, RulesFields};
use serde::Serialize;

/// An engine's move. The status and the winning cells are those after it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Move {
    #[cfg_attr(feature = "schema", schemars(with = "Column"))]
    pub(super) column: usize,
    /// Present only if a perfect move was not proven in time, so that the column is a guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("const" = false)))]
    pub(super) exact: Option<bool>,
    #[serde(flatten)]
    pub(super) rules: RulesFields,
    pub(super) status: Status,
    /// The column and the row, from 1 at the bottom, of each disc in a winning line. Empty unless the
    /// game is won.
    pub(super) winning_cells: Vec<[usize; 2]>,
}

impl Move {
    /// The move in `column` of the position that was `given`.
    pub fn new(given: &Given, column: Column, is_guess: bool) -> Result<Self, IllegalMove> {
        let after = given.moves.position().try_play(column)?;
        Ok(Self {
            column: given.numbering.label(column),
            exact: is_guess.then_some(false),
            rules: after.rules().fields(),
            status: after.status(),
            winning_cells: after.numbered_winning_cells(given.numbering),
        })
    }
}

/// Exact scores, in the form of Pascal Pons's web solver.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Solution {
    pub(super) pos: String,
    /// Each column's score; 100 for a full column.
    pub(super) score: PerColumn<i8>,
    #[serde(flatten)]
    pub(super) rules: RulesFields,
}

/// Why a request has no answer.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Error {
    pub(super) error: String,
}

/// The positions in which a player goes wrong.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "{R}"))]
pub struct GamesReview<R> {
    #[serde(flatten)]
    pub(super) review: R,
    /// For each row that holds no game: its line, and why.
    pub(super) bad_rows: Vec<String>,
}
