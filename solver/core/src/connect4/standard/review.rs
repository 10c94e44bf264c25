//! Every move of a game on the standard board, graded against perfect play.

use serde::{Serialize, Serializer};

use super::moves::Moves;
use crate::Player;
use crate::connect4::coach::{self, ReviewedMove};
use crate::connect4::rules::Numbering;
use crate::grade::Accuracy;

/// A game with its moves graded. It serializes as the JSON that docs/reference/play.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The whole game.
    pub game: Moves,
    /// The moves under review, in order.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// Whether every move under review has its grade.
    pub fn is_exact(&self) -> bool {
        self.sized().is_exact()
    }

    /// The grades of `player`'s moves, counted.
    pub fn accuracy(&self, player: Player) -> Accuracy {
        self.sized().accuracy(player)
    }

    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        self.sized().numbered(numbering)
    }

    pub(super) fn of(review: coach::Review) -> Self {
        Self { game: Moves::of(&review.game), moves: review.moves }
    }

    fn sized(&self) -> coach::Review {
        coach::Review::new(self.game.into(), self.moves.clone())
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sized().serialize(serializer)
    }
}
