//! Telling the notations apart by their form.

use super::kind::Notation;
use super::side::Symbol;
use super::{move_list, printed};
use crate::connect4::rules::Size;

pub(super) fn notation(text: &str, size: Size) -> Notation {
    if text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() <= most_low_digits(size) || text.contains(|c| c > '2'))
    {
        return Notation::Moves;
    }
    if text.starts_with('{') || printed::is_list(text) {
        return Notation::Kaggle;
    }
    if move_list::is_annotated(text) {
        return Notation::Moves;
    }
    // Unlike `n/a`, even a drawing with a frame and labels has cells for over a third of its symbols.
    if text.contains(['/', '\n']) && 3 * cells(text).filter_map(Symbol::named).count() > cells(text).count() {
        return Notation::Grid;
    }
    if !is_board(text, size) {
        if has_other_blank(text, size) { Notation::Grid } else { Notation::Moves }
    } else if text.contains([',', ';', '\t'])
        && starts_with_a_row(text, size, |cell| "xobXOB".contains(cell) && !cell.is_empty())
    {
        Notation::Uci
    } else if text.contains(',') {
        Notation::Kaggle
    } else {
        Notation::Grid
    }
}

/// Whether `text`, which has no rows or brackets to go by, is cells and not moves.
fn is_board(text: &str, size: Size) -> bool {
    let all_in =
        |set: fn(u8) -> bool| cells(text).all(|cell| matches!(cell.as_bytes(), [byte] if set(*byte)));
    if all_in(|byte| matches!(byte, b'0'..=b'2')) {
        // Columns 10 to 12 are written with those digits too.
        let are_wide_moves = size.width() >= 10 && printed::words(text).any(|word| word.len() == 2);
        let count = cells(text).count();
        let fills_another = || text.starts_with("0000") && Size::all().any(|other| other.cells() == count);
        let is_whole = (1..=3).any(|planes| count == planes * size.cells());
        !are_wide_moves
            && (is_whole || count > most_low_digits(size) && (text.contains(',') || fills_another()))
    } else if all_in(|byte| matches!(byte.to_ascii_lowercase(), b'a'..=b'l')) {
        // `b` is a column, and a cell too.
        all_in(|byte| byte.eq_ignore_ascii_case(&b'b'))
            && cells(text).count() > size.height().max(size.width() - 1)
    } else {
        // A list of moves with a typo in it may start with a row of 1s and 2s too.
        let is_cell = |cell: &str| Symbol::named(cell).is_some();
        cells(text).all(is_cell) && starts_with_a_row(text, size, is_cell)
            || starts_with_a_row(text, size, |cell| {
                Symbol::named(cell).is_some() && !matches!(cell, "0" | "1" | "2")
            })
            || cells(text).count() > most_low_digits(size)
                && starts_with_a_row(text, size, |cell| cell == "0")
    }
}

/// Whether `text` is mostly discs and one other symbol, which comes too often to be a column.
fn has_other_blank(text: &str, size: Size) -> bool {
    if text.len() < size.cells() {
        return false;
    }
    let is_other =
        |cell: &&str| Symbol::named(cell).is_none() && !cell.starts_with(|c: char| c.is_ascii_digit());
    let count = |test: &dyn Fn(&str) -> bool| cells(text).filter(|cell| test(cell)).count();
    let discs = count(&|cell| Symbol::named(cell).is_some());
    // The first of them may be in a label, and the last in a frame.
    let others: Vec<_> = cells(text).filter(is_other).collect();
    let blanks = others.get(others.len() / 2).map_or(0, |blank| count(&|cell| cell == *blank));
    discs > 0 && blanks > size.height() && 3 * (discs + blanks) > 2 * cells(text).count()
}

fn cells(text: &str) -> impl Iterator<Item = &str> {
    printed::words(text).flat_map(printed::cells_of)
}

fn starts_with_a_row(text: &str, size: Size, is_cell: fn(&str) -> bool) -> bool {
    cells(text).take_while(|cell| is_cell(cell)).nth(size.width() - 1).is_some()
}

/// `0`, `1` and `2` name at most three columns, so more of them than this cannot be moves.
fn most_low_digits(size: Size) -> usize {
    3 * size.height()
}
