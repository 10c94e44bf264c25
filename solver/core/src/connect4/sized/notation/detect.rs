//! Telling the notations apart by their form.

use super::kind::Notation;
use crate::connect4::Size;

pub(super) fn notation(text: &str, size: Size) -> Notation {
    // `0`, `1` and `2` name at most three columns, so more of them than this cannot be moves.
    let most_moves = 3 * size.height();
    if text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() <= most_moves || text.contains(|c| c > '2'))
    {
        return Notation::Moves;
    }
    if text.starts_with(['[', '{']) {
        return Notation::Kaggle;
    }
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"');
    let symbols = || text.chars().filter(|&c| !is_separator(c));
    // `b` is a column, and a cell too.
    let are_letters = symbols().all(|c| matches!(c, 'a'..='l' | 'A'..='L'))
        && (symbols().count() <= size.height() || symbols().any(|c| !matches!(c, 'b' | 'B')));
    let starts_with_a_row_of = |set: &str| {
        !are_letters && symbols().take(size.width()).filter(|&c| set.contains(c)).count() == size.width()
    };
    let numbered_cells = symbols().all(|c| matches!(c, '0'..='2')).then(|| symbols().count());
    // Columns 10 to 12 are written with those digits too.
    let are_wide_moves = size.width() >= 10
        && text.contains(is_separator)
        && text.split(is_separator).any(|word| word.len() == 2);
    let numbered_cells = numbered_cells.filter(|_| !are_wide_moves);
    let fills_a_board = |cells| {
        cells > most_moves && text.starts_with("0000") && Size::all().any(|other| other.cells() == cells)
    };
    if text.contains(['/', '\n']) {
        Notation::Grid
    } else if text.contains([',', ';', '\t']) && starts_with_a_row_of("xobXOB") {
        Notation::Uci
    } else if text.contains(',') && numbered_cells > Some(most_moves) {
        Notation::Kaggle
    } else if numbered_cells.is_some_and(|cells| cells == size.cells() || fills_a_board(cells))
        || starts_with_a_row_of(".xorybXORYB")
    {
        Notation::Grid
    } else {
        Notation::Moves
    }
}
