//! A game so far on the standard board: the columns played, in order.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::position::Position;
use crate::Player;
use crate::connect4::notation::{Notation, NotationError, Unreachable};
use crate::connect4::rules::{self, CELLS, Column, HEIGHT, IllegalMove, MovesError, Numbering, Size, WIDTH};

/// A legal sequence of moves from the empty board. It prints and serializes as its columns: `4453`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moves {
    /// Beyond the moves played, always the first column, so that equal games compare equal.
    columns: [Column; CELLS],
    position: Position,
}

impl Moves {
    /// No moves yet.
    pub const fn new() -> Self {
        Self { columns: [Column::ALL[0]; CELLS], position: Position::new() }
    }

    /// Reads a digit, or a letter from `a`, per move. `-` and the empty string are the empty board.
    pub fn parse(text: &str, numbering: Numbering) -> Result<Self, MovesError> {
        rules::Moves::parse(text, Size::STANDARD, numbering).map(|moves| Self::of(&moves))
    }

    /// Reads a position in `notation`, or else in the one that [its form tells](Notation::detect).
    /// A board becomes one of the orders of play that reach it, always the same one.
    pub fn read(text: &str, notation: Option<Notation>, numbering: Numbering) -> Result<Self, NotationError> {
        rules::Moves::read(text, Size::STANDARD, notation, numbering).map(|moves| Self::of(&moves))
    }

    /// One of the games that reach the board with these discs, given in rows from the top; always the same
    /// one.
    pub fn from_cells(rows: [[Option<Player>; WIDTH]; HEIGHT]) -> Result<Self, Unreachable> {
        rules::Moves::from_cells(Size::STANDARD, |from_top, column| rows[from_top][column.index()])
            .map(|moves| Self::of(&moves))
    }

    /// For `moves` that are known to be on the standard board.
    pub(super) fn of(moves: &rules::Moves) -> Self {
        moves.to_standard().expect("the game is on the standard board")
    }

    /// The board after the last move.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The columns played, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns[..self.position.ply()]
    }

    /// Plays one more move, or changes nothing.
    pub fn try_push(&mut self, column: Column) -> Result<(), IllegalMove> {
        let next = self.position.try_play(column)?;
        self.columns[self.position.ply()] = column;
        self.position = next;
        Ok(())
    }

    /// The game as it stood after `plies` moves, or all of it if it is shorter.
    #[must_use]
    pub fn prefix(&self, plies: usize) -> Self {
        Self::of(&rules::Moves::from(*self).prefix(plies))
    }

    /// The columns as digits in `numbering`; the empty string for the empty board.
    pub fn to_text(&self, numbering: Numbering) -> String {
        rules::Moves::from(*self).to_text(numbering)
    }
}

impl From<Moves> for rules::Moves {
    fn from(moves: Moves) -> Self {
        Self::from_parts(moves.columns(), moves.position.into())
    }
}

impl rules::Moves {
    /// The same game as the standard board's own type, if it has the standard rules.
    pub fn to_standard(&self) -> Option<Moves> {
        let mut moves = Moves { position: self.position().to_standard()?, ..Moves::new() };
        moves.columns[..self.columns().len()].copy_from_slice(self.columns());
        Some(moves)
    }
}

impl Notation {
    /// The notation that `text` has the form of, on the standard board. Never [`U128`](Self::U128), which
    /// looks like moves.
    pub fn detect(text: &str) -> Self {
        Self::detect_on(text, Size::STANDARD)
    }

    /// Writes the position after `moves` on one line. Only [`Moves`](Self::Moves) uses `numbering`.
    #[expect(clippy::missing_panics_doc, reason = "every notation holds the standard board")]
    pub fn write(self, moves: &Moves, numbering: Numbering) -> String {
        rules::Moves::from(*moves).write(self, numbering).expect("every notation holds the standard board")
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::new()
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        Self::parse(text, Numbering::FromOne)
    }
}

impl FromStr for Position {
    type Err = MovesError;

    /// Reads the columns played, 1 to 7.
    fn from_str(text: &str) -> Result<Self, MovesError> {
        text.parse().map(|moves: Moves| moves.position)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Numbering::FromOne))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
