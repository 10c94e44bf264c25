//! What the coach's sentences call sides, columns and cells.

use super::mark::Mark;
use crate::Player;
use crate::connect4::rules::{Column, Numbering, either};

/// What sentences call the columns and the sides. Rows always count from 1 at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wording<'a> {
    /// The columns.
    pub numbering: Numbering,
    /// The first player and the second, as in the middle of a sentence.
    pub sides: [&'a str; 2],
}

impl From<Numbering> for Wording<'_> {
    /// With `the first player` and `the second player`.
    fn from(numbering: Numbering) -> Self {
        Self { numbering, sides: ["the first player", "the second player"] }
    }
}

impl Default for Wording<'_> {
    fn default() -> Self {
        Numbering::FromOne.into()
    }
}

impl<'a> Wording<'a> {
    /// The name of `player`, and of the other side.
    pub(super) fn names(self, player: Player) -> (&'a str, &'a str) {
        (self.sides[player as usize], self.sides[!player as usize])
    }

    pub(super) fn column(self, column: Column) -> String {
        self.columns(&[column])
    }

    /// `column 3 or 5`.
    pub(super) fn columns(self, columns: &[Column]) -> String {
        format!("column {}", either(columns, self.numbering))
    }

    pub(super) fn cell(self, mark: Mark) -> String {
        format!("row {} of {}", mark.row + 1, self.column(mark.column))
    }
}

/// With a capital letter and a full stop.
pub(super) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).chain(['.']).collect()
}

/// `a, b and c`.
pub(super) fn all_of<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn parity(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}
