//! The cells that sentences speak of.

use crate::connect4::rules::{Column, Position};
use crate::{Player, Status};

/// A cell that matters to one side: one of its threats, a cell of its line, or a mark of its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mark {
    /// That side.
    pub player: Player,
    /// The cell's column.
    pub column: Column,
    /// Its row, counted from 0 at the bottom.
    pub row: usize,
}

impl Mark {
    /// Every empty cell that would complete a line, the first player's first. There are none once the game
    /// is over.
    pub fn threats(position: Position) -> Vec<Self> {
        if position.status() != Status::Playing {
            return Vec::new();
        }
        [Player::First, Player::Second]
            .map(|side| Self::all(position, side, position.threats_of(side)))
            .concat()
    }

    /// The discs that make this cell a threat in `position`. There are none if it is not one there.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Moves, Solver, Topic};
    ///
    /// let (solver, game) = (Solver::builder().build()?, "112233".parse::<Moves>()?);
    /// let threat = solver.search(Limits::none()).explain(&Topic::new(&game, None)?)?.threats[0];
    /// assert_eq!(threat.discs(game.position()).len(), 3);
    /// assert!(threat.discs(game.prefix(4).position()).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn discs(self, position: Position) -> Vec<Self> {
        let size = position.size();
        if self.column.index() >= size.width() || self.row >= size.height() {
            return Vec::new();
        }
        let own = position.discs_of(self.player);
        let cell = size.cell(self.column, self.row) & !position.occupied();
        Self::all(position, self.player, position.rules().cells_in_lines(own | cell) & own)
    }

    pub(super) fn all(position: Position, player: Player, cells: u128) -> Vec<Self> {
        position.size().places(cells).map(|(column, row)| Self { player, column, row }).collect()
    }

    pub(super) fn above(self) -> Self {
        Self { row: self.row + 1, ..self }
    }
}
