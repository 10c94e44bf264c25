//! The rules of a game, as far as the shared code needs them.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::Dice;
use crate::{Player, Status};

/// A position of a game in which two sides take turns, and no move makes the other side win at once.
///
/// It is sealed, so that it can gain methods.
pub trait Game: Sealed + Copy + Eq + Debug + Send + Sync + 'static {
    /// A move, which prints as people write it.
    type Move: Copy + Eq + Hash + Debug + Display + Send + Sync;
    /// What two positions share exactly when the rules cannot tell them apart.
    type Key: Copy + Eq + Hash + Debug + Send;

    /// Whose turn it is, or would be if the game is over.
    fn to_move(&self) -> Player;

    /// Whether the game goes on, by the board alone: only a [`History`](super::History) sees repetition.
    fn status(&self) -> Status;

    /// The side with four in a row.
    fn winner(&self) -> Option<Player>;

    /// Each legal move with the position it leads to, in a fixed order. None once the game is over.
    fn successors(&self) -> impl Iterator<Item = (Self::Move, Self)>;

    /// What makes a repetition or a transposition.
    fn identity(&self) -> Self::Key;

    /// The moves that stop the win in one that the other side threatens. None if there is no threat.
    fn blocks(&self) -> Vec<Self::Move>;

    /// Plays a quick, mostly random game to its end and returns the winner, if there is one.
    fn playout(&self, dice: &mut Dice) -> Option<Player>;

    /// The moves that win at once.
    fn wins(&self) -> impl Iterator<Item = Self::Move> {
        self.successors().filter(|(_, next)| next.status() == Status::Won).map(|(winning, _)| winning)
    }

    /// The position after `chosen`, if that is legal.
    fn after(&self, chosen: Self::Move) -> Option<Self> {
        self.successors().find_map(|(legal, next)| (legal == chosen).then_some(next))
    }
}

/// Public in name only: nothing outside the library can reach it.
pub trait Sealed {
    /// A number that two positions seldom share. It is the same on every machine.
    fn fingerprint(&self) -> u64;
}

/// The fingerprint of a position that is told by these `words`. It is 0 if they all are.
pub(super) fn fingerprint_of(words: &[u64]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    words.iter().fold(0, |mixed, &word| (mixed.rotate_left(32) ^ word).wrapping_mul(GOLDEN_RATIO))
}
