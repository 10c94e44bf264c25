//! The rules of a game, as far as the shared code needs them.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{Player, Status};

/// A position of a game in which two sides take turns, and only the side that has just moved can have won.
pub trait Game: Copy + Eq + Debug + Send + Sync + 'static {
    /// A move, which prints as people write it.
    type Move: Copy + Eq + Debug + Display + Send + Sync;
    /// What two positions share exactly when the rules cannot tell them apart.
    type Key: Copy + Eq + Hash + Send;

    /// Whose turn it is, or would be if the game is over.
    fn to_move(&self) -> Player;

    /// Whether the game goes on, by the board alone: only a [`History`](super::History) sees repetition.
    fn status(&self) -> Status;

    /// Each legal move with the position it leads to, in a fixed order. None once the game is over.
    fn successors(&self) -> impl Iterator<Item = (Self::Move, Self)>;

    /// What makes a repetition or a transposition.
    fn identity(&self) -> Self::Key;

    /// The position after `chosen`, if that is legal.
    fn after(&self, chosen: Self::Move) -> Option<Self> {
        self.successors().find_map(|(legal, next)| (legal == chosen).then_some(next))
    }
}
