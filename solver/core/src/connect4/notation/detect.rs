//! Telling the notations apart by their form.

use super::kind::Notation;
use crate::connect4::{CELLS, HEIGHT, WIDTH};

/// `0`, `1` and `2` name at most three columns, so more of them than this cannot be moves.
const MOST_MOVES_IN_THREE_COLUMNS: usize = 3 * HEIGHT;

pub(super) fn notation(text: &str) -> Notation {
    if text.len() != CELLS && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Notation::Moves;
    }
    if text.starts_with(['[', '{']) {
        return Notation::Kaggle;
    }
    let symbols = || text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, ',' | ';' | '|' | '"'));
    let starts_with_a_row_of =
        |set: &str| symbols().take(WIDTH).filter(|&c| set.contains(c)).count() == WIDTH;
    let numbered_cells = symbols().all(|c| matches!(c, '0'..='2')).then(|| symbols().count());
    if text.contains(['/', '\n']) {
        Notation::Grid
    } else if text.contains([',', ';', '\t']) && starts_with_a_row_of("xobXOB") {
        Notation::Uci
    } else if text.contains(',') && numbered_cells > Some(MOST_MOVES_IN_THREE_COLUMNS) {
        Notation::Kaggle
    } else if numbered_cells == Some(CELLS) || starts_with_a_row_of(".xorybXORYB") {
        Notation::Grid
    } else {
        Notation::Moves
    }
}
