//! The notations with a fixed form, for a program to read: `grid`, `u128`, `kaggle` and `uci`.

use super::board;
use super::board::Board;
use super::error::NotationError;
use super::kind::Notation;
use super::spreadsheet::has_exponent;
use crate::Player;
use crate::connect4::rules::{Rules, Size};

/// The bits that a board of `size` takes in `u128` notation.
fn u128_bits(size: Size) -> Result<u32, NotationError> {
    let bits = 2 * size.cells() as u32;
    if bits <= u128::BITS { Ok(bits) } else { Err(NotationError::TooLargeForU128(size)) }
}

pub(super) fn read_u128(text: &str, rules: Rules) -> Result<Board, NotationError> {
    let size = rules.size();
    let bits = u128_bits(size)?;
    if has_exponent(text) {
        return Err(NotationError::Rounded(text.to_owned()));
    }
    let number = text.parse::<u128>().ok().filter(|number| number.unbounded_shr(bits) == 0);
    let number = number
        .ok_or_else(|| Notation::U128.malformed(format!("it must be a whole number below 2^{bits}")))?;
    let mut board = Board::empty(rules);
    for (index, cell) in board::by_rows(size).enumerate() {
        let disc = match (number >> (2 * index)) & 0b11 {
            0b01 => Some(Player::First),
            0b10 => Some(Player::Second),
            0b00 => None,
            _ => {
                let (row, place) = (index / size.width() + 1, index % size.width() + 1);
                let cause = format!("row {row} from the top has both players' bits set in cell {place}");
                return Err(Notation::U128.malformed(cause));
            }
        };
        board.put(cell, disc);
    }
    Ok(board)
}

pub(super) fn write_u128(board: Board) -> Result<String, NotationError> {
    u128_bits(board.size())?;
    let bits = |(index, cell)| board.symbol::<u128>(cell, [0b01, 0b10, 0b00]) << (2 * index);
    Ok(board::by_rows(board.size()).enumerate().map(bits).sum::<u128>().to_string())
}

pub(super) fn write_grid(board: Board) -> String {
    let symbols: Vec<_> =
        board::by_rows(board.size()).map(|cell| board.symbol(cell, ['x', 'o', '.'])).collect();
    symbols.chunks(board.size().width()).map(String::from_iter).collect::<Vec<_>>().join("/")
}

pub(super) fn write_kaggle(board: Board) -> String {
    format!("[{}]", list(board, ["1", "2", "0"], board::by_rows(board.size())))
}

pub(super) fn write_uci(board: Board) -> String {
    list(board, ["x", "o", "b"], board::by_columns(board.size()))
}

/// A row of the UCI data file ends in its outcome.
pub(super) fn without_uci_class(text: &str) -> &str {
    let is_class = |word: &str| ["win", "loss", "draw"].iter().any(|class| class.eq_ignore_ascii_case(word));
    let split = text
        .trim_end_matches([',', ';', '"'])
        .rsplit_once(|c: char| matches!(c, ',' | ';') || c.is_whitespace());
    split.filter(|(_, last)| is_class(last.trim_matches('"'))).map_or(text, |(cells, _)| cells)
}

fn list(board: Board, symbols: [&str; 3], cells: impl Iterator<Item = u128>) -> String {
    cells.map(|cell| board.symbol(cell, symbols)).collect::<Vec<_>>().join(",")
}
