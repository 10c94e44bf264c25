//! The two sides.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use serde::Serialize;
use thiserror::Error;

use crate::Player;

/// One of the two sides. `!colour` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(description = "One of the two sides in Connect Crab."))]
pub enum Colour {
    /// Ψ, the player of the video game, who moves first.
    Red,
    /// Θ, the seagull.
    Blue,
}

impl Colour {
    /// Red, then blue.
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    /// `Ψ` or `Θ`, as drawn on a board.
    pub const fn symbol(self) -> char {
        match self {
            Self::Red => 'Ψ',
            Self::Blue => 'Θ',
        }
    }

    /// `R` or `B`, as in a board's text.
    pub const fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Blue => 'B',
        }
    }

    /// The colour with this letter or symbol, in either case.
    pub const fn from_char(character: char) -> Option<Self> {
        match character {
            'R' | 'r' | 'Ψ' | 'ψ' => Some(Self::Red),
            'B' | 'b' | 'Θ' | 'θ' => Some(Self::Blue),
            _ => None,
        }
    }
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

impl From<Colour> for Player {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Red => Self::First,
            Colour::Blue => Self::Second,
        }
    }
}

impl From<Player> for Colour {
    fn from(player: Player) -> Self {
        match player {
            Player::First => Self::Red,
            Player::Second => Self::Blue,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "red",
            Self::Blue => "blue",
        })
    }
}

/// The text names no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the side to move must be red or blue")]
#[non_exhaustive]
pub struct ColourError;

impl FromStr for Colour {
    type Err = ColourError;

    fn from_str(text: &str) -> Result<Self, ColourError> {
        let named = |colour: &Self| text.trim().eq_ignore_ascii_case(&colour.to_string());
        Self::ALL.into_iter().find(named).ok_or(ColourError)
    }
}
