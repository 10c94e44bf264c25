//! Why a text is not a position.

use thiserror::Error;

use super::kind::Notation;
use crate::Player;
use crate::connect4::{Column, MovesError, Numbering};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NotationError {
    /// A list of moves breaks the rules.
    #[error(transparent)]
    Moves(#[from] MovesError),
    /// No game leads to a board.
    #[error("no game reaches this board: {0}")]
    Unreachable(Unreachable),
    /// The text does not have the form of its notation.
    #[error("not a position in {notation} notation: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// The notation that it was read in.
        notation: Notation,
        /// What is wrong with it, and where.
        cause: String,
        /// Another notation that it may be in.
        resembles: Option<Notation>,
    },
    /// The digits are no list of moves, but they are a board in `u128` notation.
    #[error("{0}; but the number is a board in u128 notation")]
    LooksLikeU128(MovesError),
    /// A spreadsheet took the position for a number and rounded it.
    #[error(
        "a spreadsheet has turned this position into the number {0}, which may have lost digits; \
         format the column as text and enter the positions again"
    )]
    Rounded(String),
    /// No notation has this name.
    #[error("{0:?} is not a notation; use moves, grid, u128, kaggle or uci")]
    UnknownNotation(String),
}

impl Notation {
    pub(super) fn malformed(self, cause: impl Into<String>) -> NotationError {
        NotationError::Malformed { notation: self, cause: cause.into(), resembles: None }
    }
}

impl From<Unreachable> for NotationError {
    fn from(reason: Unreachable) -> Self {
        Self::Unreachable(reason)
    }
}

/// Why no game leads to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Unreachable {
    /// A disc has an empty cell under it.
    #[error(
        "a disc is floating in column {}, row {} from the bottom; fill the cell under it, or remove it",
        numbering.label(*column), row + 1
    )]
    Floating {
        /// Its column.
        column: Column,
        /// Its row, from 0 at the bottom.
        row: usize,
        /// The numbering in force.
        numbering: Numbering,
    },
    /// The board makes sense only with its rows reversed.
    #[error("its rows look upside down; give them in the opposite order")]
    UpsideDown,
    /// The board makes sense only if the other colour moved first.
    #[error("its colours look swapped; the side that moved first is x, 1, R of R/Y, or B of B/R")]
    ColoursSwapped,
    /// The sides have not taken turns.
    #[error(
        "the disc counts are wrong: the first player has {first} and the second {second}; \
         the first must have as many as the second, or one more"
    )]
    Counts {
        /// The first player's discs.
        first: usize,
        /// The second player's discs.
        second: usize,
    },
    /// Each side has four in a row.
    #[error("it has two winners: both players have four in a row, but the first four ends the game")]
    TwoWinners,
    /// The last disc cannot be the one that won.
    #[error("play went on after the {0} player had four in a row; remove the later discs")]
    PlayedOn(Player),
    /// The discs are stacked in a way that taking turns cannot give.
    #[error("no order of play in which the sides take turns stacks the discs this way; check their colours")]
    NoOrder,
}
