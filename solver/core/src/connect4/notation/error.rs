//! Why a text is not a position.

use std::str::FromStr;

use thiserror::Error;

use super::arrangement::Arrangement;
use super::kind::Notation;
use super::remedy::Remedy;
use crate::Player;
use crate::connect4::rules::{Column, Moves, MovesError, Numbering, Rules, Size};

/// The search for an order of play takes at most this many steps, which is more than the standard board has.
pub(super) const MOST_STEPS: usize = 1_000_000;

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NotationError {
    /// A list of moves breaks the rules.
    #[error(transparent)]
    Moves(#[from] MovesError),
    /// No game leads to a board.
    #[error("{lead}{0}", lead = lead_in(*.0))]
    Unreachable(Unreachable),
    /// The text does not have the form of its notation.
    #[error("not a position in {notation} notation: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// The notation that it was read in.
        notation: Notation,
        /// What is wrong with it, and where.
        cause: String,
        /// What would probably mend it.
        remedy: Option<Remedy>,
    },
    /// The discs do not fit the side that was taken to move first, or any side.
    #[error("{cause}")]
    #[non_exhaustive]
    Discs {
        /// The kind of fault.
        reason: Unreachable,
        /// The counts and the possible causes, in the board's own symbols.
        cause: String,
        /// What would probably mend it.
        remedy: Option<Remedy>,
    },
    /// The cells give different positions in different arrangements.
    #[error("the cells can be read in more than one way: {}", list_readings(.0))]
    #[non_exhaustive]
    Ambiguous(Vec<(Arrangement, Moves)>),
    /// The digits are no list of moves, but they are a board in `u128` notation.
    #[error("{0}; but the number is a board in u128 notation")]
    LooksLikeU128(MovesError),
    /// A spreadsheet took the position for a number and rounded it.
    #[error(
        "a spreadsheet may have rounded this position to the number {0}, and lost digits; \
         format the column as text and enter the positions again"
    )]
    Rounded(String),
    /// The board has more cells than `u128` notation holds.
    #[error("u128 notation holds up to 64 cells, and the {0} board has {cells}", cells = .0.cells())]
    TooLargeForU128(Size),
    /// No notation has this name.
    #[error("{0:?} is not a notation; use moves, grid, u128, kaggle or uci")]
    UnknownNotation(String),
    /// The text says that it is of a game with other rules.
    #[error("it is a position of {found}, but the game is {wanted}")]
    #[non_exhaustive]
    OtherRules {
        /// The text's.
        found: Rules,
        /// Those in force.
        wanted: Rules,
    },
    /// The text states rules that Fourfold does not have.
    #[error("it states rules that cannot be solved: {0}")]
    UnknownRules(String),
}

fn lead_in(reason: Unreachable) -> &'static str {
    if reason == Unreachable::OrderNotFound { "" } else { "no game reaches this board: " }
}

fn list_readings(readings: &[(Arrangement, Moves)]) -> String {
    let each = readings.iter().map(|(arrangement, moves)| format!("{arrangement} gives {moves}"));
    each.collect::<Vec<_>>().join(", and ")
}

impl Notation {
    pub(super) fn malformed(self, cause: impl Into<String>) -> NotationError {
        NotationError::Malformed { notation: self, cause: cause.into(), remedy: None }
    }

    /// The text is a whole board, of another size.
    pub(super) fn other_shape(self, found: Size, wanted: Size) -> NotationError {
        let cause = format!(
            "it has {} columns and {} rows, but the board is {wanted}",
            found.width(),
            found.height()
        );
        self.malformed(cause).with_remedy(Some(Remedy::OtherSize(Some(found))))
    }

    /// The text has so many `cells`, and nothing tells its rows apart.
    pub(super) fn miscounted(self, cells: usize, wanted: Size) -> NotationError {
        let fits_another = Size::all().any(|size| size.cells() == cells);
        self.malformed(format!("it needs {} cells, but has {cells}", wanted.cells()))
            .with_remedy(fits_another.then_some(Remedy::OtherSize(None)))
    }
}

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Self, NotationError> {
        let named = Self::ALL.iter().find(|notation| notation.name().eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| NotationError::UnknownNotation(name.to_owned()))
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
    #[error("either the other side moved first, or a disc is missing or in the wrong colour")]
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
    /// Each side has a winning line.
    #[error("it has two winners: both players have a winning line, but the first line ends the game")]
    TwoWinners,
    /// The last disc cannot be the one that won.
    #[error("play went on after the {0} player had a winning line; remove the later discs")]
    PlayedOn(Player),
    /// The discs are stacked in a way that taking turns cannot give.
    #[error("no order of play in which the sides take turns stacks the discs this way; check their colours")]
    NoOrder,
    /// On a large board, the search for an order of play gave up. There may be one.
    #[error("no order of play was found in {MOST_STEPS} steps; check the colours, or give the moves")]
    OrderNotFound,
    /// The discs that the rules put on the board at the start are not all there.
    #[error(
        "its outer columns must be full of alternating discs, with the first player's lowest on the left and \
         the second player's on the right"
    )]
    WrongStart,
}

impl NotationError {
    pub(super) fn with_remedy(mut self, known: Option<Remedy>) -> Self {
        if let Self::Malformed { remedy, .. } = &mut self {
            *remedy = known;
        }
        self
    }

    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Moves(error) => error.remedy(),
            Self::LooksLikeU128(_) => Some(Remedy::ReadAs(Notation::U128)),
            Self::Malformed { remedy, .. } | Self::Discs { remedy, .. } => *remedy,
            Self::OtherRules { found, wanted } => Some(Remedy::change_of_rules(*found, *wanted)),
            Self::Unreachable(Unreachable::PlayedOn(_) | Unreachable::TwoWinners) => Some(Remedy::LongerLine),
            Self::Ambiguous(_) => Some(Remedy::NameArrangement),
            _ => None,
        }
    }
}
