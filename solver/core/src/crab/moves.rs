//! A move as people name it, and the slide that it makes on a board.

use std::str::FromStr;
use std::{fmt, iter};

use serde::{Serialize, Serializer};
use thiserror::Error;

use super::{CRABS, Cell, Colour, Direction};

/// The number of a crab, 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Crab(u8);

impl Crab {
    /// Crabs 1 to 6.
    pub const ALL: [Self; CRABS] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The crab with this number, if it is from 1 to 6.
    pub const fn new(number: usize) -> Option<Self> {
        if matches!(number, 1..=CRABS) { Some(Self(number as u8)) } else { None }
    }

    /// Its number, 1 to 6.
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn index(self) -> usize {
        self.number() - 1
    }
}

impl fmt::Display for Crab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A crab of the side to move and a direction. It displays and serializes as `4L`, and parses from `4L`,
/// `4 l`, `4 left`, `left 4` or `4←`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", rename = "CrabMove"))]
#[cfg_attr(feature = "schema", schemars(extend("pattern" = "^[1-6][UDLR]$")))]
#[cfg_attr(feature = "schema", schemars(description = "A crab's number and a direction, such as `1D`."))]
pub struct Move {
    /// Which crab slides.
    pub crab: Crab,
    /// Which way.
    pub direction: Direction,
}

impl Move {
    /// `moves` as [`Board::replay`](super::Board::replay) reads them: `1D 4R`.
    pub fn list(moves: &[Self]) -> String {
        moves.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.crab, self.direction.letter()))
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why a text is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not a number and a word.
    #[error("a move is a crab's number and a direction, such as 4L or 4 left")]
    Form,
    /// The number is not from 1 to 6.
    #[error("the crabs are numbered 1 to 6")]
    Crab,
    /// The direction is missing or unknown.
    #[error("give crab {0} a direction: U, D, L or R, for up, down, left or right")]
    Direction(Crab),
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let text: String = text.split_whitespace().collect();
        let not_digit = |character: char| !character.is_ascii_digit();
        let number = text.trim_matches(not_digit);
        if number.is_empty() || number.contains(not_digit) {
            return Err(MoveError::Form);
        }
        let word = text.strip_prefix(number).or_else(|| text.strip_suffix(number)).ok_or(MoveError::Form)?;
        let crab = number.parse().ok().and_then(Crab::new).ok_or(MoveError::Crab)?;
        let named = |direction: &Direction| {
            word.eq_ignore_ascii_case(direction.word())
                || word.eq_ignore_ascii_case(&direction.word()[..1])
                || word.chars().eq([direction.arrow()])
        };
        let direction = Direction::ALL.into_iter().find(named).ok_or(MoveError::Direction(crab))?;
        Ok(Self { crab, direction })
    }
}

/// A legal move with where it leads. It displays as `Ψ3 right, 4 cells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Slide {
    /// Whose crab slides.
    pub colour: Colour,
    /// Which crab slides.
    pub crab: Crab,
    /// Which way.
    pub direction: Direction,
    /// Where it stands.
    pub from: Cell,
    /// Where it stops.
    pub to: Cell,
}

impl Slide {
    /// The move that makes this slide.
    pub const fn as_move(self) -> Move {
        Move { crab: self.crab, direction: self.direction }
    }

    /// How many cells the crab travels, 1 to 5.
    pub const fn distance(self) -> usize {
        self.from.row().abs_diff(self.to.row()) + self.from.column().abs_diff(self.to.column())
    }

    /// The cells that the crab enters, ending with [`to`](Self::to).
    pub fn path(self) -> impl Iterator<Item = Cell> {
        let cells = iter::successors(Some(self.from), move |cell| cell.neighbour(self.direction));
        cells.skip(1).take(self.distance())
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { colour, crab, direction, .. } = self;
        let cells = self.distance();
        let plural = if cells == 1 { "" } else { "s" };
        f.pad(&format!("{}{crab} {direction}, {cells} cell{plural}", colour.symbol()))
    }
}
