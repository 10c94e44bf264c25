//! The discs on the standard board.

use super::moves::Moves;
use crate::connect4::notation::Unreachable;
use crate::connect4::rules::{self, Column, HEIGHT, IllegalMove, Rules, Score, WIDTH};
use crate::{Player, Status};

/// A board, without the order in which its discs were played. [`Moves`](super::Moves) keeps the order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the side to move.
    mover: u64,
    occupied: u64,
}

impl Position {
    /// The empty board.
    pub const fn new() -> Self {
        Self { mover: 0, occupied: 0 }
    }

    /// For a `position` that is known to be on the standard board.
    const fn of(position: rules::Position) -> Self {
        Self { mover: position.mover() as u64, occupied: position.occupied() as u64 }
    }

    const fn sized(self) -> rules::Position {
        rules::Position::from_bitboards(Rules::STANDARD, self.mover as u128, self.occupied as u128)
    }

    /// How many discs are on the board.
    pub const fn ply(self) -> usize {
        self.sized().ply()
    }

    /// Whose turn it is, or would be if the game is over.
    pub const fn to_move(self) -> Player {
        self.sized().to_move()
    }

    /// How many discs are in `column`.
    pub const fn height(self, column: Column) -> usize {
        self.sized().height(column)
    }

    /// Whose disc is in `column` at `row`, counted from 0 at the bottom.
    pub fn disc(self, column: Column, row: usize) -> Option<Player> {
        self.sized().disc(column, row)
    }

    /// Whether the game goes on. Four in a row with the last disc is a win.
    pub fn status(self) -> Status {
        self.sized().status()
    }

    /// The side that has four in a row.
    pub fn winner(self) -> Option<Player> {
        self.sized().winner()
    }

    /// The column and row of every disc that is part of a four in a row.
    pub fn winning_cells(self) -> Vec<(Column, usize)> {
        self.sized().winning_cells()
    }

    /// The columns that can be played, from left to right. None once the game is over.
    pub fn legal_columns(self) -> impl Iterator<Item = Column> {
        self.sized().legal_columns()
    }

    /// The position after the side to move drops a disc into `column`.
    pub fn try_play(self, column: Column) -> Result<Self, IllegalMove> {
        self.sized().try_play(column).map(Self::of)
    }

    /// Each legal column with the position it leads to, from left to right.
    pub fn children(self) -> impl Iterator<Item = (Column, Self)> {
        self.sized().children().map(|(column, next)| (column, Self::of(next)))
    }

    /// The position with left and right swapped. It has the same score.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self::of(self.sized().mirrored())
    }

    /// The position with these discs, given in rows from the top, if a game can reach it.
    ///
    /// ```
    /// use fourfold::Player::{First, Second};
    /// use fourfold::connect4::{Position, Unreachable};
    ///
    /// let mut cells = [[None; 7]; 6];
    /// cells[4][3] = Some(Second);
    /// assert!(matches!(Position::from_cells(cells), Err(Unreachable::Floating { .. })));
    /// cells[5][3] = Some(First);
    /// assert_eq!(Position::from_cells(cells)?, "44".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_cells(rows: [[Option<Player>; WIDTH]; HEIGHT]) -> Result<Self, Unreachable> {
        Moves::from_cells(rows).map(|moves| moves.position())
    }

    /// Whose disc is in each cell, in rows from the top.
    pub fn cells(self) -> [[Option<Player>; WIDTH]; HEIGHT] {
        std::array::from_fn(|from_top| Column::ALL.map(|column| self.disc(column, HEIGHT - 1 - from_top)))
    }
}

impl From<Position> for rules::Position {
    fn from(position: Position) -> Self {
        position.sized()
    }
}

impl rules::Position {
    /// The same position as the standard board's own type, if it has the standard rules.
    pub fn to_standard(self) -> Option<Position> {
        (self.rules() == Rules::STANDARD).then(|| Position::of(self))
    }
}

impl Score {
    /// Who wins `position`, given that this is its score: `Second player wins in 18 moves`.
    pub fn verdict(self, position: Position) -> String {
        position.sized().verdict(self)
    }

    /// What the side to move in `position` gets from a column with this score: `loses in 18 moves`.
    pub fn column_verdict(self, position: Position) -> String {
        position.sized().column_verdict(self)
    }

    /// How many more discs both sides drop under best play from `position`, given that this is its score or
    /// the score of one of its columns. A draw lasts until the board is full.
    pub fn plies_left(self, position: Position) -> usize {
        position.sized().plies_left(self)
    }

    /// The score of a game that is over, for the side that would move next.
    pub fn of_finished(position: Position) -> Option<Self> {
        position.sized().final_score()
    }
}
