//! The columns played, run together or set apart.

use super::error::NotationError;
use super::kind::Notation;
use super::spreadsheet::{KEPT_DIGITS, ends_in_padding, has_exponent, has_point_zero};
use super::{cells, order};
use crate::connect4::{Moves, Numbering};

pub(super) fn read(text: &str, numbering: Numbering) -> Result<Moves, NotationError> {
    Moves::parse(text, numbering).or_else(|error| {
        // `0` is the empty board as a u128, but far more likely a zero-based move.
        let is_u128 =
            cells::read_u128(text).is_ok_and(|b| b.occupied() != 0 && order::find(b, numbering).is_ok());
        if is_u128 && text.len() > KEPT_DIGITS {
            Err(NotationError::LooksLikeU128(error))
        } else if has_exponent(text)
            || has_point_zero(text)
            || (numbering == Numbering::FromOne && ends_in_padding(text))
        {
            Err(NotationError::Rounded(text.to_owned()))
        } else if text.contains(is_separator) || text.starts_with('[') {
            read_spaced(text, numbering)
        } else {
            Err(error.into())
        }
    })
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

fn read_spaced(text: &str, numbering: Numbering) -> Result<Moves, NotationError> {
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let words = || list.split(is_separator).filter(|word| !word.is_empty());
    let moves = Moves::parse(&words().collect::<String>(), numbering)?;
    // `4453 2` may be five moves, or four and their score.
    match words().position(|word| word.len() > 1) {
        None => Ok(moves),
        Some(before) => Err(Notation::Moves.malformed(format!(
            "from move {} on, some moves are run together and some are set apart; write 4453 or 4 4 5 3",
            before + 1
        ))),
    }
}
