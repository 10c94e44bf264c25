//! The board as a picture: six rows from the top.

use super::board::{self, Board, DISCS};
use super::error::NotationError;
use super::kind::Notation;
use crate::connect4::{CELLS, HEIGHT, WIDTH};

/// The symbols for the first player, the second and an empty cell. A grid that fits two alphabets has only
/// one kind of symbol or reads the same in both; `bro` comes first so that 42 times `o` is the empty board.
const ALPHABETS: [&str; 4] = ["bro", "xo.", "ry.", "120"];

pub(super) fn read(text: &str) -> Result<Board, NotationError> {
    let symbols = symbols(text)?;
    let known = |alphabet: &&str| symbols.iter().filter(|&&symbol| alphabet.contains(symbol)).count();
    let alphabet = ALPHABETS.into_iter().rev().max_by_key(known).unwrap_or_default();
    let mut board = Board::default();
    for (index, (cell, &symbol)) in board::by_rows().zip(&symbols).enumerate() {
        let kind = alphabet.find(symbol).ok_or_else(|| {
            Notation::Grid.malformed(format!(
                "row {} from the top has {symbol:?} as cell {}; write the first player, the second and an \
                 empty cell as `x o .`, `1 2 0`, `R Y .` or `B R O`, and keep to one of these",
                index / WIDTH + 1,
                index % WIDTH + 1
            ))
        })?;
        board.put(cell, DISCS[kind]);
    }
    Ok(board)
}

/// The 42 symbols in reading order and in lower case.
fn symbols(text: &str) -> Result<Vec<char>, NotationError> {
    let cells = |row: &str| -> Vec<char> {
        let symbols =
            row.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '|' | ',' | '(' | ')' | '[' | ']'));
        symbols.map(|c| c.to_ascii_lowercase()).collect()
    };
    let rows: Vec<_> = text.split(['/', '\n', '\r']).map(cells).filter(|row| !is_decoration(row)).collect();
    if matches!(&rows[..], [all] if all.len() == CELLS) {
        return Ok(rows.concat());
    }
    if rows.len() != HEIGHT {
        let cause = format!("it needs 6 rows, joined by / or on lines of their own, but has {}", rows.len());
        return Err(Notation::Grid.malformed(cause));
    }
    match rows.iter().position(|row| row.len() != WIDTH) {
        None => Ok(rows.concat()),
        Some(row) => Err(Notation::Grid.malformed(format!(
            "row {} from the top needs 7 cells, but has {}",
            row + 1,
            rows[row].len()
        ))),
    }
}

/// A blank line, a border or the column numbers.
fn is_decoration(row: &[char]) -> bool {
    let counts_from = |first: char| row.iter().copied().eq((first..).take(WIDTH));
    row.iter().all(|c| matches!(c, '-' | '+' | '=')) || counts_from('0') || counts_from('1')
}

pub(super) fn write(board: Board) -> String {
    let mut text = String::new();
    for (index, cell) in board::by_rows().enumerate() {
        if index > 0 && index % WIDTH == 0 {
            text.push('/');
        }
        text.push(board.symbol(cell, ['x', 'o', '.']));
    }
    text
}
