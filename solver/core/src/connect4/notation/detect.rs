//! Telling the notations apart by their form.

use super::kind::Notation;
use super::side::Symbol;
use super::{move_list, printed};
use crate::connect4::rules::Size;

pub(super) fn notation(text: &str, size: Size) -> Notation {
    // `0`, `1` and `2` name at most three columns, so more of them than this cannot be moves.
    let most_moves = 3 * size.height();
    if text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() <= most_moves || text.contains(|c| c > '2'))
    {
        return Notation::Moves;
    }
    if text.starts_with('{') || printed::is_list(text) {
        return Notation::Kaggle;
    }
    if move_list::is_annotated(text) {
        return Notation::Moves;
    }
    let cells = || printed::words(text).flat_map(printed::cells_of);
    // Unlike `n/a`, even a drawing with a frame and labels has a good share of cells.
    if text.contains(['/', '\n']) && 3 * cells().filter_map(Symbol::named).count() > cells().count() {
        return Notation::Grid;
    }
    let all_in = |set: fn(u8) -> bool| cells().all(|cell| matches!(cell.as_bytes(), [byte] if set(*byte)));
    let starts_with_a_row =
        |is_cell: fn(&str) -> bool| cells().take_while(|cell| is_cell(cell)).nth(size.width() - 1).is_some();
    let is_board = if all_in(|byte| matches!(byte, b'0'..=b'2')) {
        // Columns 10 to 12 are written with those digits too.
        let are_wide_moves = size.width() >= 10 && printed::words(text).any(|word| word.len() == 2);
        let count = cells().count();
        let fills_another = || text.starts_with("0000") && Size::all().any(|other| other.cells() == count);
        let is_whole = (1..=3).any(|planes| count == planes * size.cells());
        !are_wide_moves && (is_whole || count > most_moves && (text.contains(',') || fills_another()))
    } else if all_in(|byte| matches!(byte.to_ascii_lowercase(), b'a'..=b'l')) {
        // `b` is a column, and a cell too.
        all_in(|byte| byte.eq_ignore_ascii_case(&b'b'))
            && cells().count() > size.height().max(size.width() - 1)
    } else {
        // A list of moves with a slip in it may start with a row of 1s and 2s too.
        let is_cell = |cell: &str| Symbol::named(cell).is_some();
        cells().all(is_cell) && starts_with_a_row(is_cell)
            || starts_with_a_row(|cell| Symbol::named(cell).is_some() && !matches!(cell, "0" | "1" | "2"))
            || cells().count() > most_moves && starts_with_a_row(|cell| cell == "0")
    };
    match is_board {
        false => Notation::Moves,
        true if text.contains([',', ';', '\t'])
            && starts_with_a_row(|cell| "xobXOB".contains(cell) && !cell.is_empty()) =>
        {
            Notation::Uci
        }
        true if text.contains(',') => Notation::Kaggle,
        true => Notation::Grid,
    }
}
