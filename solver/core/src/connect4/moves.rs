//! A game so far on the standard board: the columns played, in order.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{
    CELLS, Column, HEIGHT, IllegalMove, MovesError, Notation, NotationError, Numbering, Position, Size,
    Unreachable, WIDTH, sized,
};
use crate::Player;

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
    ///
    /// ```
    /// use fourfold::connect4::{Moves, Numbering};
    ///
    /// assert_eq!(Moves::parse("3342", Numbering::FromZero)?, "4453".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, numbering: Numbering) -> Result<Self, MovesError> {
        sized::Moves::parse(text, Size::STANDARD, numbering).map(|moves| Self::of(&moves))
    }

    /// Reads a position in `notation`, or else in the one that [its form tells](Notation::detect).
    /// A board becomes one of the orders of play that reach it, always the same one.
    ///
    /// ```
    /// use fourfold::connect4::{Moves, Numbering};
    ///
    /// assert_eq!(Moves::read("4, 4, 5, 3", None, Numbering::FromOne)?, "4453".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(text: &str, notation: Option<Notation>, numbering: Numbering) -> Result<Self, NotationError> {
        sized::Moves::read(text, Size::STANDARD, notation, numbering).map(|moves| Self::of(&moves))
    }

    /// One of the games that reach the board with these discs, given in rows from the top; always the same one.
    pub fn from_cells(rows: [[Option<Player>; WIDTH]; HEIGHT]) -> Result<Self, Unreachable> {
        sized::Moves::from_cells(Size::STANDARD, |from_top, column| rows[from_top][column.index()])
            .map(|moves| Self::of(&moves))
    }

    /// For `moves` that are known to be on the standard board.
    pub(super) fn of(moves: &sized::Moves) -> Self {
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
    ///
    /// ```
    /// use fourfold::connect4::{Column, Moves};
    ///
    /// let mut moves: Moves = "44".parse()?;
    /// moves.try_push(Column::ALL[4])?;
    /// assert_eq!(moves.to_string(), "445");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_push(&mut self, column: Column) -> Result<(), IllegalMove> {
        let next = self.position.try_play(column)?;
        self.columns[self.position.ply()] = column;
        self.position = next;
        Ok(())
    }

    /// The game as it stood after `plies` moves, or all of it if it is shorter.
    ///
    /// ```
    /// use fourfold::connect4::Moves;
    ///
    /// assert_eq!("4453".parse::<Moves>()?.prefix(2).to_string(), "44");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn prefix(&self, plies: usize) -> Self {
        Self::of(&sized::Moves::from(*self).prefix(plies))
    }

    /// The columns as digits in `numbering`; the empty string for the empty board.
    ///
    /// ```
    /// use fourfold::connect4::{Moves, Numbering};
    ///
    /// assert_eq!("4453".parse::<Moves>()?.to_text(Numbering::FromZero), "3342");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, numbering: Numbering) -> String {
        sized::Moves::from(*self).to_text(numbering)
    }
}

impl From<Moves> for sized::Moves {
    fn from(moves: Moves) -> Self {
        Self::from_parts(moves.columns(), moves.position.into())
    }
}

impl sized::Moves {
    /// The same game as the standard board's own type, if it is on that board.
    pub fn to_standard(&self) -> Option<Moves> {
        let mut moves = Moves { position: self.position().to_standard()?, ..Moves::new() };
        moves.columns[..self.columns().len()].copy_from_slice(self.columns());
        Some(moves)
    }
}

impl Notation {
    /// The notation that `text` has the form of, on the standard board. Never [`U128`](Self::U128), which looks like moves.
    ///
    /// ```
    /// use fourfold::connect4::Notation;
    ///
    /// assert_eq!(Notation::detect("4 4 5 3"), Notation::Moves);
    /// ```
    pub fn detect(text: &str) -> Self {
        Self::detect_on(text, Size::STANDARD)
    }

    /// Writes the position after `moves` on one line. Only [`Moves`](Self::Moves) uses `numbering`.
    ///
    /// ```
    /// use fourfold::connect4::{Notation, Numbering};
    ///
    /// let grid = Notation::Grid.write(&"4453".parse()?, Numbering::FromOne);
    /// assert_eq!(grid, "......./......./......./......./...o.../..oxx..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[expect(clippy::missing_panics_doc, reason = "every notation holds the standard board")]
    pub fn write(self, moves: &Moves, numbering: Numbering) -> String {
        sized::Moves::from(*moves).write(self, numbering).expect("every notation holds the standard board")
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
