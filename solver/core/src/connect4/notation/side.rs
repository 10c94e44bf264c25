//! The symbols that people and programs put in a board's cells.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use thiserror::Error;

/// A side, as a written board calls it.
///
/// ```
/// use fourfold::connect4::Side;
///
/// assert_eq!(["y", "Yellow", "🟡"].map(str::parse), [Ok(Side::Yellow); 3]);
/// assert_eq!(Side::MinusOne.symbol(), "-1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// `x`.
    X,
    /// `o`.
    O,
    /// `r` or 🔴.
    Red,
    /// `y` or 🟡.
    Yellow,
    /// `b` or 🔵.
    Blue,
    /// `1`, or the first of a board's planes.
    One,
    /// `2`, or the second of a board's planes.
    Two,
    /// `-1`.
    MinusOne,
    /// `0`, on a board whose empty cells are `-1`.
    Zero,
}

/// A text is no [`Side`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a side is x, o, r, y, b, 0, 1, 2 or -1")]
#[non_exhaustive]
pub struct ParseSideError;

impl Side {
    /// Its shortest spelling.
    pub const fn symbol(self) -> &'static str {
        ["x", "o", "r", "y", "b", "1", "2", "-1", "0"][self as usize]
    }

    /// `red`, `yellow` or `blue`, or else its symbol.
    pub const fn name(self) -> &'static str {
        ["x", "o", "red", "yellow", "blue", "1", "2", "-1", "0"][self as usize]
    }

    /// No custom says which colour moves first, as one does for `x` and `1`.
    pub const fn is_colour(self) -> bool {
        matches!(self, Self::Red | Self::Yellow | Self::Blue)
    }
}

/// Its name, with a capital if it is a colour.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["x", "o", "Red", "Yellow", "Blue", "1", "2", "-1", "0"][*self as usize])
    }
}

impl Serialize for Side {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl FromStr for Side {
    type Err = ParseSideError;

    fn from_str(text: &str) -> Result<Self, ParseSideError> {
        match Symbol::named(text.trim().trim_end_matches('\u{fe0f}')) {
            Some(Symbol::Side(side)) => Ok(side),
            Some(Symbol::Zero) => Ok(Self::Zero),
            _ => Err(ParseSideError),
        }
    }
}

/// What is written in a cell. `o` and `b` are sides on some boards, and empty cells on others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Side(Side),
    Zero,
    /// Kept apart by their looks: on a board of ⚪ and ⚫, one of them is a disc.
    Blank(char),
    /// Anything else.
    Unknown,
}

impl Symbol {
    pub(super) fn of_char(c: char) -> Option<Self> {
        Some(Self::Side(match c.to_ascii_lowercase() {
            'x' | '❌' => Side::X,
            'o' | '⭕' => Side::O,
            'r' | '🔴' | '🟥' => Side::Red,
            'y' | '🟡' | '🟨' => Side::Yellow,
            'b' | '🔵' | '🟦' => Side::Blue,
            '1' => Side::One,
            '2' => Side::Two,
            '0' => return Some(Self::Zero),
            '.' | '_' | '-' | '·' | ' ' | '⚪' | '⚫' | '⬜' | '⬛' | '◻' | '◼' | '□' => {
                return Some(Self::Blank(c));
            }
            _ => return None,
        }))
    }

    pub(super) fn of_number(number: f64) -> Option<Self> {
        match number {
            0.0 => Some(Self::Zero),
            1.0 => Some(Self::Side(Side::One)),
            2.0 => Some(Self::Side(Side::Two)),
            -1.0 => Some(Self::Side(Side::MinusOne)),
            _ => None,
        }
    }

    /// The symbol that all of `word` stands for. `0001` is four of them, and so none.
    pub(super) fn named(word: &str) -> Option<Self> {
        const WORDS: [(&str, Symbol); 7] = [
            ("red", Symbol::Side(Side::Red)),
            ("yellow", Symbol::Side(Side::Yellow)),
            ("blue", Symbol::Side(Side::Blue)),
            ("true", Symbol::Side(Side::One)),
            ("false", Symbol::Zero),
            ("none", Symbol::Blank(' ')),
            ("null", Symbol::Blank(' ')),
        ];
        let mut chars = word.chars();
        let first = chars.next().unwrap_or(' ');
        if chars.as_str().is_empty() {
            return Self::of_char(first);
        }
        let whole = word.trim_start_matches(['-', '+']).split(['.', 'e', 'E']).next().unwrap_or_default();
        if matches!(whole, "0" | "1" | "2") {
            return word.parse().ok().and_then(Self::of_number);
        }
        WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, symbol)| symbol)
    }
}

/// The symbols of one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alphabet {
    /// The one that is taken to have moved first, and the other.
    pub sides: [Side; 2],
    /// What stands for an empty cell, if a blank does not.
    empty: Symbol,
}

impl Alphabet {
    pub(super) const UCI: Self = Self::new(Side::X, Side::O, Symbol::Side(Side::Blue));
    pub(super) const KAGGLE: Self = Self::new(Side::One, Side::Two, Symbol::Zero);
    pub(super) const SIGNS: Self = Self::new(Side::One, Side::MinusOne, Symbol::Zero);
    pub(super) const CONNECT_RUST: Self = Self::new(Side::Blue, Side::Red, Symbol::Side(Side::O));
    pub(super) const ALL: [Self; 8] = [
        Self::KAGGLE,
        Self::SIGNS,
        Self::UCI,
        Self::new(Side::Red, Side::Yellow, Symbol::Zero),
        Self::new(Side::Red, Side::Yellow, Symbol::Side(Side::O)),
        Self::new(Side::Red, Side::Yellow, Symbol::Side(Side::Blue)),
        Self::CONNECT_RUST,
        Self::new(Side::Zero, Side::One, Symbol::Blank(' ')),
    ];

    const fn new(first: Side, second: Side, empty: Symbol) -> Self {
        Self { sides: [first, second], empty }
    }

    fn is_empty(self, symbol: Symbol) -> bool {
        symbol == self.empty || matches!(symbol, Symbol::Blank(_))
    }

    /// The index of the first of `symbols` that is neither a side nor the board's one sign for an empty cell.
    pub(super) fn first_invalid(self, symbols: impl IntoIterator<Item = Symbol>) -> Option<usize> {
        let mut empty = None;
        symbols.into_iter().position(|symbol| match symbol {
            Symbol::Side(side) if self.sides.contains(&side) => false,
            _ => !self.is_empty(symbol) || *empty.get_or_insert(symbol) != symbol,
        })
    }
}
