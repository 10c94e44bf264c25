//! What a user could do about an error. Each front end says it in its own terms.

use super::kind::Notation;
use super::side::Side;
use crate::connect4::rules::{MovesError, Numbering, Rules, Size};

/// A setting or a step that would probably mend an error. An error's message gives only the cause.
///
/// ```
/// use fourfold::connect4::sized::{Moves, Remedy};
///
/// let error = "3302".parse::<Moves>().unwrap_err();
/// assert_eq!(error.to_string(), "move 3: '0' is not a column; columns are 1 to 7");
/// assert_eq!(error.remedy(), Some(Remedy::NumberFromZero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Read the columns with [`Numbering::FromZero`].
    NumberFromZero,
    /// Read the position in this notation.
    ReadAs(Notation),
    /// Use a board of another size: this one, if the input tells.
    OtherSize(Option<Size>),
    /// Name the column of a table that holds the positions, or give its number.
    NameColumn,
    /// Name the key of a JSON object that holds the position.
    NameKey,
    /// Name the first and the last of the columns of a table that hold the cells.
    NameCells,
    /// Say that it is this side's move.
    SayTurn(Side),
    /// Name the [`Arrangement`](super::arrangement::Arrangement) of the cells.
    NameArrangement,
    /// Name the encoding of a file.
    NameEncoding,
    /// Make a new book.
    BuildBook,
    /// Check the books, to find the one with a wrong score.
    VerifyBook,
    /// Play by these rules.
    OtherRules(Rules),
    /// Play by rules in which it takes a longer line to win, if that is the game.
    LongerLine,
}

impl Remedy {
    /// For an input that has the rules `found`, where those `wanted` are in force.
    pub(crate) fn change_of_rules(found: Rules, wanted: Rules) -> Self {
        let is_size_enough = wanted.variant().is_none() && wanted.with_size(found.size()) == found;
        if is_size_enough { Self::OtherSize(Some(found.size())) } else { Self::OtherRules(found) }
    }
}

impl MovesError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match *self {
            Self::NotAColumn { found: '0', .. } | Self::NotOnBoard { found: '0', .. } => {
                Some(Remedy::NumberFromZero)
            }
            Self::NotAColumn { found: '7'..='9', .. } | Self::ColumnFull { .. } => {
                Some(Remedy::OtherSize(None))
            }
            Self::NotOnBoard { found: found @ ('4'..='9' | 'e'..='l' | 'E'..='L'), size, .. } => {
                is_past_edge(found, size).then_some(Remedy::OtherSize(None))
            }
            Self::PastTheEdge { found, .. } => (found <= Size::MAX_WIDTH).then_some(Remedy::OtherSize(None)),
            Self::RunTogether { size, .. } => {
                size.has_digits_for(Numbering::FromZero).then_some(Remedy::NumberFromZero)
            }
            Self::GameOver { .. } => Some(Remedy::LongerLine),
            Self::NotAColumn { .. } | Self::NotOnBoard { .. } => None,
        }
    }
}

/// A digit or a letter may also be refused for standing among the other kind.
fn is_past_edge(found: char, size: Size) -> bool {
    // In base 36, `a` is 10.
    let index = found.to_digit(36).map(|value| if found.is_ascii_digit() { value } else { value - 10 });
    index >= Some(size.width() as u32)
}
