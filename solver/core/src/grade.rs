//! How good a move was, and how good a player's moves were.

use std::fmt;
use std::ops::AddAssign;

use serde::{Serialize, Serializer};

/// A move against the best one there was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
pub struct Accuracy {
    grades: [u64; 4],
    /// The moves that kept an outcome which another would have lost.
    critical_kept: u64,
}

impl Accuracy {
    /// Counts one more move, which is [critical](Self::critical) only if it lost the outcome.
    pub fn add(&mut self, grade: Grade) {
        self.add_move(grade, false);
    }

    /// Counts one more move, and whether any move in its place would have made the outcome worse.
    pub fn add_move(&mut self, grade: Grade, is_critical: bool) {
        self.grades[grade as usize] += 1;
        self.critical_kept += u64::from(is_critical && grade.keeps_outcome());
    }

    /// How many moves were made where the outcome could be lost. The others cannot go wrong.
    pub fn critical(self) -> u64 {
        self.critical_kept + self.count(Grade::Mistake) + self.count(Grade::Blunder)
    }

    /// The share of the [critical](Self::critical) moves that keep the outcome, from 0 to 1, if there are
    /// any.
    pub fn critical_kept_share(self) -> Option<f64> {
        (self.critical() > 0).then(|| self.critical_kept as f64 / self.critical() as f64)
    }

    /// How many moves got `grade`.
    pub fn count(self, grade: Grade) -> u64 {
        self.grades[grade as usize]
    }

    /// How many moves were graded.
    pub fn moves(self) -> u64 {
        self.grades.iter().sum()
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
        self.grades = std::array::from_fn(|grade| self.grades[grade] + other.grades[grade]);
        self.critical_kept += other.critical_kept;
    }
}

impl Serialize for Accuracy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = AccuracyJson {
            moves: self.moves(),
            best: self.count(Grade::Best),
            good: self.count(Grade::Good),
            mistakes: self.count(Grade::Mistake),
            blunders: self.count(Grade::Blunder),
            best_share: self.best_share(),
            kept_share: self.kept_share(),
            critical: self.critical(),
            critical_kept_share: self.critical_kept_share(),
        };
        json.serialize(serializer)
    }
}

crate::schema::same_as!(Accuracy, AccuracyJson);

/// A player's moves, counted by grade.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Accuracy")]
struct AccuracyJson {
    moves: u64,
    best: u64,
    good: u64,
    mistakes: u64,
    blunders: u64,
    best_share: Option<f64>,
    kept_share: Option<f64>,
    /// The moves made where the outcome could be lost.
    critical: u64,
    critical_kept_share: Option<f64>,
}
