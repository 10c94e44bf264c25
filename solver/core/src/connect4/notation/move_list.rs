//! The columns played, run together or set apart.

use super::{Notation, NotationError, cells, order};
use crate::connect4::{Moves, Numbering};

/// A spreadsheet keeps this many digits of a number and turns the rest into zeros.
const SPREADSHEET_DIGITS: usize = 15;

pub(super) fn read(text: &str, numbering: Numbering) -> Result<Moves, NotationError> {
    Moves::parse(text, numbering).or_else(|error| {
        // `0` is the empty board as a u128, but far more likely a zero-based move.
        let is_u128 =
            cells::read_u128(text).is_ok_and(|b| b.occupied() != 0 && order::find(b, numbering).is_ok());
        if is_u128 && text.len() > SPREADSHEET_DIGITS {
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

/// `4.45E+17`, with a decimal point or a decimal comma.
pub(crate) fn has_exponent(text: &str) -> bool {
    let is_number = || text.replace(',', ".").parse::<f64>().is_ok();
    text.len() < 40 && text.contains(['E', 'e']) && text.contains(['.', ',', '+']) && is_number()
}

/// `4453.0`, as a column of floating-point numbers is saved.
fn has_point_zero(text: &str) -> bool {
    text.len() < 40 && text.strip_suffix(".0").is_some_and(|digits| digits.parse::<u128>().is_ok())
}

fn ends_in_padding(text: &str) -> bool {
    let Some((kept, padding)) = text.split_at_checked(SPREADSHEET_DIGITS) else { return false };
    kept.bytes().all(|byte| matches!(byte, b'1'..=b'7'))
        && (2..40).contains(&padding.len())
        && padding.bytes().all(|byte| byte == b'0')
}
