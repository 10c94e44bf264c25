//! How good a move was, and how good a player's moves were.

use std::fmt;
use std::ops::AddAssign;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// A move against the best one there was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// No move scores more.
    Best,
    /// The same outcome with a worse score: a slower win or a quicker loss.
    Good,
    /// A win became a draw, or a draw a loss.
    Mistake,
    /// A win became a loss.
    Blunder,
}

impl Grade {
    /// Whether the move leaves the outcome as it was.
    pub const fn keeps_outcome(self) -> bool {
        matches!(self, Self::Best | Self::Good)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// How many of a player's moves got each [`Grade`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy([u64; 4]);

impl Accuracy {
    /// Counts one more move.
    pub fn add(&mut self, grade: Grade) {
        self.0[grade as usize] += 1;
    }

    /// How many moves got `grade`.
    pub fn count(self, grade: Grade) -> u64 {
        self.0[grade as usize]
    }

    /// How many moves were graded.
    pub fn moves(self) -> u64 {
        self.0.iter().sum()
    }

    /// The share of best moves, from 0 to 1, if any move was graded.
    pub fn best_share(self) -> Option<f64> {
        self.share(self.count(Grade::Best))
    }

    /// The share of moves that keep the outcome, from 0 to 1, if any move was graded.
    pub fn kept_share(self) -> Option<f64> {
        self.share(self.count(Grade::Best) + self.count(Grade::Good))
    }

    fn share(self, count: u64) -> Option<f64> {
        (self.moves() > 0).then(|| count as f64 / self.moves() as f64)
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|grade| self.0[grade] + other.0[grade]);
    }
}

impl Serialize for Accuracy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Accuracy", 7)?;
        fields.serialize_field("moves", &self.moves())?;
        for (name, count) in ["best", "good", "mistakes", "blunders"].into_iter().zip(self.0) {
            fields.serialize_field(name, &count)?;
        }
        fields.serialize_field("best_share", &self.best_share())?;
        fields.serialize_field("kept_share", &self.kept_share())?;
        fields.end()
    }
}
