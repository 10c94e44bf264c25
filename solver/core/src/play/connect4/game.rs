//! Connect Four as a [`Game`], on any board and in the standard board's own types.

use super::tactics;
use crate::connect4::rules::{Cells, Column, Moves, Position};
use crate::connect4::standard;
use crate::play::game::{Sealed, fingerprint_of};
use crate::play::{Dice, Game, History};
use crate::{Player, Status};

/// For a kind of position that converts into [`Position`], its moves, and a number that holds its key.
macro_rules! impl_game {
    ($position:ty, $moves:ty, $key:ty) => {
        impl Sealed for $position {
            fn fingerprint(&self) -> u64 {
                let position = Position::from(*self);
                let sides = [position.mover(), position.opponent()].map(Cells::<2>::of);
                fingerprint_of(sides.map(|cells| cells.0).as_flattened())
            }
        }

        impl Game for $position {
            type Move = Column;
            type Key = $key;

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

            fn identity(&self) -> $key {
                Position::from(*self).key() as $key
            }

            fn blocks(&self) -> Vec<Column> {
                tactics::blocks((*self).into()).collect()
            }

            fn playout(&self, dice: &mut Dice) -> Option<Player> {
                tactics::playout((*self).into(), |choices| dice.below(choices))
            }

            fn wins(&self) -> impl Iterator<Item = Column> {
                tactics::wins((*self).into())
            }

            fn after(&self, column: Column) -> Option<Self> {
                self.try_play(column).ok()
            }
        }

        impl From<$moves> for History<$position> {
            /// The game from the empty board, so that its moves can be taken back.
            fn from(moves: $moves) -> Self {
                Self::replay(moves.prefix(0).position(), moves.columns().iter().copied())
                    .expect("`Moves` holds legal moves")
            }
        }
    };
}

impl_game!(Position, Moves, u128);
impl_game!(standard::Position, standard::Moves, u64);

impl History<Position> {
    /// The columns played, if the game began on the empty board.
    pub fn to_moves(&self) -> Option<Moves> {
        (self.start().ply() == 0).then(|| Moves::from_parts(self.moves(), self.position()))
    }
}
