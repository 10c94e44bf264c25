//! Connect Four as a [`Game`].

mod oracle;
mod tactics;

pub use self::oracle::Connect4Oracle;
use super::game::Sealed;
use super::{Dice, Game, History};
use crate::connect4::{Column, Moves, Position};
use crate::{Player, Status};

impl Sealed for Position {}

impl Game for Position {
    type Move = Column;
    type Key = u64;

    fn to_move(&self) -> Player {
        Self::to_move(*self)
    }

    fn status(&self) -> Status {
        Self::status(*self)
    }

    fn winner(&self) -> Option<Player> {
        Self::winner(*self)
    }

    fn successors(&self) -> impl Iterator<Item = (Column, Self)> {
        self.children()
    }

    fn identity(&self) -> u64 {
        self.key()
    }

    fn blocks(&self) -> Vec<Column> {
        tactics::blocks(*self).collect()
    }

    fn playout(&self, dice: &mut Dice) -> Option<Player> {
        tactics::playout(*self, |choices| dice.below(choices))
    }

    fn wins(&self) -> impl Iterator<Item = Column> {
        tactics::wins(*self)
    }

    fn after(&self, column: Column) -> Option<Self> {
        self.try_play(column).ok()
    }
}

impl From<Moves> for History<Position> {
    /// The game from the empty board, so that its moves can be taken back.
    fn from(moves: Moves) -> Self {
        Self::replay(Position::new(), moves.columns().iter().copied()).expect("`Moves` holds legal moves")
    }
}

impl History<Position> {
    /// The columns played, if the game began on the empty board.
    pub fn to_moves(&self) -> Option<Moves> {
        let mut moves = Moves::new();
        self.moves().iter().try_for_each(|&column| moves.try_push(column)).ok()?;
        (self.start() == Position::new()).then_some(moves)
    }
}
