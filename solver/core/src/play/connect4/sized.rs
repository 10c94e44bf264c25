//! Connect Four on any board as a [`Game`].

use super::tactics;
use crate::connect4::sized::{Column, Moves, Position};
use crate::play::game::Sealed;
use crate::play::{Dice, Game, History};
use crate::{Player, Status};

impl Sealed for Position {}

impl Game for Position {
    type Move = Column;
    type Key = u128;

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

    fn identity(&self) -> u128 {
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
        Self::replay(moves.prefix(0).position(), moves.columns().iter().copied())
            .expect("`Moves` holds legal moves")
    }
}

impl History<Position> {
    /// The columns played, if the game began on the empty board.
    pub fn to_moves(&self) -> Option<Moves> {
        (self.start().ply() == 0).then(|| Moves::from_parts(self.moves(), self.position()))
    }
}
