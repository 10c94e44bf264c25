//! The board as a picture: its rows from the top.

use super::board::{self, Board, DISCS};
use super::error::NotationError;
use super::kind::Notation;
use crate::connect4::Size;

/// The symbols for the first player, the second and an empty cell. A grid that fits two alphabets has only
/// one kind of symbol or reads the same in both; `bro` comes first so that nothing but `o` is the empty board.
const ALPHABETS: [&str; 4] = ["bro", "xo.", "ry.", "120"];

pub(super) fn read(text: &str, size: Size) -> Result<Board, NotationError> {
    let symbols = symbols(text, size)?;
    let known = |alphabet: &&str| symbols.iter().filter(|&&symbol| alphabet.contains(symbol)).count();
    let alphabet = ALPHABETS.into_iter().rev().max_by_key(known).unwrap_or_default();
    let mut board = Board::empty(size);
    for (index, (cell, &symbol)) in board::by_rows(size).zip(&symbols).enumerate() {
        let kind = alphabet.find(symbol).ok_or_else(|| {
            Notation::Grid.malformed(format!(
                "row {} from the top has {symbol:?} as cell {}; write the first player, the second and an \
                 empty cell as `x o .`, `1 2 0`, `R Y .` or `B R O`, and keep to one of these",
                index / size.width() + 1,
                index % size.width() + 1
            ))
        })?;
        board.put(cell, DISCS[kind]);
    }
    Ok(board)
}

/// The symbols in reading order and in lower case.
fn symbols(text: &str, size: Size) -> Result<Vec<char>, NotationError> {
    let cells = |row: &str| -> Vec<char> {
        let symbols =
            row.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '|' | ',' | '(' | ')' | '[' | ']'));
        symbols.map(|c| c.to_ascii_lowercase()).collect()
    };
    let rows: Vec<_> = text.split(['/', '\n', '\r']).map(cells).filter(|row| !is_decoration(row)).collect();
    let (width, height) = (size.width(), size.height());
    let first = rows.first().map_or(0, Vec::len);
    let shape = Size::new(first, rows.len()).ok().filter(|_| rows.iter().all(|row| row.len() == first));
    match (shape, rows.iter().position(|row| row.len() != width)) {
        (Some(found), _) if found == size => Ok(rows.concat()),
        (Some(found), _) => Err(Notation::Grid.other_shape(found, size)),
        _ if rows.len() == 1 && first == size.cells() => Ok(rows.concat()),
        _ if rows.len() == 1 && Size::all().any(|other| other.cells() == first) => {
            Err(Notation::Grid.miscounted(first, size))
        }
        (None, Some(row)) if rows.len() == height => Err(Notation::Grid.malformed(format!(
            "row {} from the top needs {width} cells, but has {}",
            row + 1,
            rows[row].len()
        ))),
        _ => Err(Notation::Grid.malformed(format!(
            "it needs {height} rows, joined by / or on lines of their own, but has {}",
            rows.len()
        ))),
    }
}

/// A blank line, a border, or the numbers or letters of the columns.
fn is_decoration(row: &[char]) -> bool {
    let names = ["0123456789101112", "123456789101112", "abcdefghijkl"];
    let text = String::from_iter(row);
    row.iter().all(|c| matches!(c, '-' | '+' | '='))
        || (row.len() >= 4 && names.iter().any(|all| all.starts_with(&text)))
}

pub(super) fn write(board: Board) -> String {
    let mut text = String::new();
    for (index, cell) in board::by_rows(board.size).enumerate() {
        if index > 0 && index % board.size.width() == 0 {
            text.push('/');
        }
        text.push(board.symbol(cell, ['x', 'o', '.']));
    }
    text
}
