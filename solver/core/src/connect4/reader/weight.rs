//! How unlikely a text is to be a position by chance. For moves, the weight is about their number.

use super::error::RowError;
use super::layout::Layout;
use crate::connect4::notation::{Form, NotationError, Remedy};
use crate::connect4::rules::Numbering;

/// A position that may as well be a score or a short word.
const DOUBTFUL: usize = 1;
pub(super) const NOT_A_SCORE: usize = 2;
/// More digits than a count of moves has.
pub(super) const NOT_A_COUNT: usize = 3;
/// More digits than a year in a title has.
pub(super) const NOT_A_YEAR: usize = 5;
/// Hardly an ordinary number.
pub(super) const LIKELY: usize = 7;
/// Too long for a word such as `cabbage`, which has only the letters of columns.
pub(super) const NOT_A_WORD: usize = 8;
/// More digits than even a timestamp in milliseconds has.
pub(super) const SURE: usize = 14;

/// Up to this many letters, a position is doubtful.
const SHORT_WORD: usize = 3;

/// The weight of `text`, which is 0 if it is no position in either numbering.
pub(super) fn of(text: &str, layout: &Layout) -> usize {
    let from_zero = Form { numbering: Numbering::FromZero, ..layout.form };
    match layout.read(text).or_else(|error| from_zero.read_field(text).map_err(|_| error)) {
        Err(error) if is_board(&error) => usize::MAX,
        Err(_) => 0,
        Ok(_) if layout.is_score(text) || text.len() <= SHORT_WORD && layout.is_letters(text) => DOUBTFUL,
        Ok(given) if !given.notation.keeps_order() || text.contains(['?', '[']) => usize::MAX,
        Ok(given) => given.moves.columns().len().max(DOUBTFUL),
    }
}

/// Whether the text is a position, once the user has said more about it.
fn is_board(error: &RowError) -> bool {
    matches!(
        error,
        RowError::Position(NotationError::Discs { remedy: Some(_), .. } | NotationError::OtherRules { .. })
    ) || error.remedy() == Some(Remedy::NameArrangement)
}
