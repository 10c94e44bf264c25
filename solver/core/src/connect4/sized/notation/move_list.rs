//! The columns played, run together or set apart.

use super::error::NotationError;
use super::kind::Notation;
use super::spreadsheet::{KEPT_DIGITS, ends_in_padding, has_exponent, has_point_zero};
use super::{cells, order};
use crate::connect4::sized::{Moves, Numbering, Size};

pub(super) fn read(text: &str, size: Size, numbering: Numbering) -> Result<Moves, NotationError> {
    Moves::parse(text, size, numbering).or_else(|error| {
        // `0` is the empty board as a u128, but far more likely a zero-based move.
        let is_u128 = cells::read_u128(text, size)
            .is_ok_and(|b| b.occupied() != 0 && order::find(b, numbering).is_ok());
        if is_u128 && text.len() > KEPT_DIGITS {
            Err(NotationError::LooksLikeU128(error))
        } else if has_exponent(text)
            || has_point_zero(text)
            || (numbering == Numbering::FromOne && ends_in_padding(text))
        {
            Err(NotationError::Rounded(text.to_owned()))
        } else if text.contains(is_separator) || text.starts_with('[') {
            read_spaced(text, size, numbering)
        } else {
            Err(error.into())
        }
    })
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

fn read_spaced(text: &str, size: Size, numbering: Numbering) -> Result<Moves, NotationError> {
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let words = || list.split(is_separator).filter(|word| !word.is_empty());
    let label = |word: &str| {
        word.parse().ok().filter(|&label: &usize| label <= Size::MAX_WIDTH && label.to_string() == word)
    };
    if let Some(labels) = words().map(label).collect::<Option<Vec<_>>>() {
        let mut moves = Moves::new(size);
        labels.into_iter().try_for_each(|label| moves.push_label(label, numbering))?;
        return Ok(moves);
    }
    if !size.has_digits_for(numbering) && list.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        let (before, word) = words().enumerate().find(|(_, word)| label(word).is_none()).unwrap_or_default();
        let (word, columns) = (word.chars().take(20).collect::<String>(), size.columns_in_words(numbering));
        return Err(Notation::Moves
            .malformed(format!("move {} is {word:?}, which is not a column; {columns}", before + 1)));
    }
    let moves = Moves::parse(&words().collect::<String>(), size, numbering)?;
    // `4453 2` may be five moves, or four and their score.
    match words().position(|word| word.len() > 1) {
        None => Ok(moves),
        Some(before) => Err(Notation::Moves.malformed(format!(
            "from move {} on, some moves are run together and some are set apart; write 4453 or 4 4 5 3",
            before + 1
        ))),
    }
}
