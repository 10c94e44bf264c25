//! The notations that list the cells for a program to read: `u128`, `kaggle` and `uci`.

use serde_json::Value;

use super::board::{self, Board, DISCS};
use super::error::NotationError;
use super::kind::Notation;
use super::spreadsheet::has_exponent;
use crate::connect4::{Remedy, Size};

const KAGGLE: [&str; 3] = ["1", "2", "0"];
const UCI: [&str; 3] = ["x", "o", "b"];
const UCI_CLASSES: [&str; 3] = ["win", "loss", "draw"];

/// The bits that a board of `size` takes in `u128` notation.
fn u128_bits(size: Size) -> Result<u32, NotationError> {
    Some(2 * size.cells() as u32)
        .filter(|&bits| bits <= u128::BITS)
        .ok_or(NotationError::TooLargeForU128(size))
}

pub(super) fn read_u128(text: &str, size: Size) -> Result<Board, NotationError> {
    let bits = u128_bits(size)?;
    if has_exponent(text) {
        return Err(NotationError::Rounded(text.to_owned()));
    }
    let number = text.parse::<u128>().ok().filter(|number| number.unbounded_shr(bits) == 0);
    let number = number
        .ok_or_else(|| Notation::U128.malformed(format!("it must be a whole number below 2^{bits}")))?;
    let mut board = Board::empty(size);
    for (index, cell) in board::by_rows(size).enumerate() {
        let kind = match (number >> (2 * index)) & 0b11 {
            0b01 => 0,
            0b10 => 1,
            0b00 => 2,
            _ => {
                let (row, place) = (index / size.width() + 1, index % size.width() + 1);
                let cause = format!("row {row} from the top has both players' bits set in cell {place}");
                return Err(Notation::U128.malformed(cause));
            }
        };
        board.put(cell, DISCS[kind]);
    }
    Ok(board)
}

pub(super) fn write_u128(board: Board) -> Result<String, NotationError> {
    u128_bits(board.size)?;
    let bits = |(index, cell)| board.symbol::<u128>(cell, [0b01, 0b10, 0b00]) << (2 * index);
    Ok(board::by_rows(board.size).enumerate().map(bits).sum::<u128>().to_string())
}

pub(super) fn read_kaggle(text: &str, size: Size) -> Result<Board, NotationError> {
    if text.starts_with('{') {
        // Python prints an observation with single quotes.
        let parsed = serde_json::from_str(text).or_else(|_| serde_json::from_str(&text.replace('\'', "\"")));
        let object: Value =
            parsed.map_err(|error| Notation::Kaggle.malformed(format!("bad JSON: {error}")))?;
        let board = object.get("board").or_else(|| object.pointer("/observation/board"));
        let board = board.filter(|board| board.is_array());
        let board =
            board.ok_or_else(|| Notation::Kaggle.malformed("the object has no list named `board`"))?;
        return read_kaggle(&board.to_string(), size);
    }
    if text.matches('[').count() != text.matches(']').count() {
        return Err(Notation::Kaggle.malformed("its brackets do not match; it may be cut short"));
    }
    let separators = &[',', '[', ']'];
    let cells: Vec<_> = words(text, separators).collect();
    if cells.len() < size.cells() && cells.iter().any(|word| !KAGGLE.contains(word)) {
        let cause =
            format!("it needs {} cells of 0, 1 or 2, and looks more like the columns played", size.cells());
        return Err(Notation::Kaggle.malformed(cause).with_remedy(Some(Remedy::ReadAs(Notation::Moves))));
    }
    // Lists within the list are rows, and tell a shape that the count of cells does not.
    let rows: Vec<_> =
        text.split(']').map(|row| words(row, separators).count()).filter(|&cells| cells > 0).collect();
    if let [width, _, ..] = rows[..]
        && rows.iter().all(|&cells| cells == width)
        && let Ok(found) = Size::new(width, rows.len())
        && found != size
    {
        return Err(Notation::Kaggle.other_shape(found, size));
    }
    fill(Notation::Kaggle, size, &cells, KAGGLE, board::by_rows(size))
}

pub(super) fn write_kaggle(board: Board) -> String {
    format!("[{}]", list(board, KAGGLE, board::by_rows(board.size)))
}

pub(super) fn read_uci(text: &str, size: Size) -> Result<Board, NotationError> {
    let mut words: Vec<_> = words(text, &[',', ';', '"']).collect();
    words.pop_if(|last| UCI_CLASSES.iter().any(|class| class.eq_ignore_ascii_case(last)));
    fill(Notation::Uci, size, &words, UCI, board::by_columns(size))
}

pub(super) fn write_uci(board: Board) -> String {
    list(board, UCI, board::by_columns(board.size))
}

fn words<'a>(text: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    text.split(|c: char| separators.contains(&c) || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn fill(
    notation: Notation,
    size: Size,
    words: &[&str],
    symbols: [&str; 3],
    cells: impl Iterator<Item = u128>,
) -> Result<Board, NotationError> {
    if words.len() != size.cells() {
        return Err(notation.miscounted(words.len(), size));
    }
    let mut board = Board::empty(size);
    for (place, (cell, word)) in (1..).zip(cells.zip(words)) {
        let kind = symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(word)).ok_or_else(|| {
            let [first, second, empty] = symbols;
            let word: String = word.chars().take(20).collect();
            notation.malformed(format!("cell {place} is {word:?}; it must be {first}, {second} or {empty}"))
        })?;
        board.put(cell, DISCS[kind]);
    }
    Ok(board)
}

fn list(board: Board, symbols: [&str; 3], cells: impl Iterator<Item = u128>) -> String {
    cells.map(|cell| board.symbol(cell, symbols)).collect::<Vec<_>>().join(",")
}
