//! What a position is worth.

use std::fmt;
use std::ops::Neg;

use serde::{Serialize, Serializer};

use super::rule_set::Rules;
use super::size::{CELLS, Size};
use crate::Outcome;
use crate::grade::Grade;

/// On the standard board a win scores this, less the number of discs that the winner has on the board at the
/// end.
pub(crate) const WIN_BASE: i8 = (CELLS / 2 + 1) as i8;

/// Pascal Pons's score, for the side to move. 0 is a draw. A win is 1 plus half the cells that are empty at
/// the end, rounded down, so a sooner win scores more. A loss is the negative of that. On the standard board
/// a win is 22 minus the winner's discs.
///
/// The limits here are the standard board's. [`Rules`] has those of any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("minimum" = -60, "maximum" = 60)))]
#[cfg_attr(
    feature = "schema",
    schemars(description = "For the side to move. 0 is a draw. A win is 1 plus half of the cells left \
        empty, rounded down (on 7x6, 22 minus the winner's discs). A loss is the negative of that. \
        So a sooner win scores more.")
)]
pub struct Score(pub(crate) i8);

impl Score {
    /// A win with the fourth disc.
    pub const MAX: Self = Self(WIN_BASE - 4);
    /// A loss to the fourth disc.
    pub const MIN: Self = Self(-Self::MAX.0);
    /// Nobody wins.
    pub const DRAW: Self = Self(0);

    /// The score `value`, if it is from -18 to 18.
    pub const fn new(value: i8) -> Option<Self> {
        if Self::MIN.0 <= value && value <= Self::MAX.0 { Some(Self(value)) } else { None }
    }

    /// The score as a number.
    pub const fn get(self) -> i8 {
        self.0
    }

    /// Win, draw or loss, without how soon.
    ///
    /// ```
    /// use fourfold::Outcome;
    /// use fourfold::connect4::Score;
    ///
    /// assert_eq!(Score::new(-2).map(Score::outcome), Some(Outcome::Loss));
    /// ```
    pub const fn outcome(self) -> Outcome {
        match self.0 {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        }
    }
}

impl Rules {
    /// The score of the soonest win.
    pub const fn max_score(self) -> Score {
        let soonest_ply = 2 * self.fewest_moves_to_win() - 1;
        Score(1 + ((self.longest_game() - soonest_ply) / 2) as i8)
    }

    /// The score `value`, if it is no further from 0 than the [highest](Self::max_score).
    pub const fn score(self, value: i8) -> Option<Score> {
        if value.unsigned_abs() <= self.max_score().0 as u8 { Some(Score(value)) } else { None }
    }

    /// The winner's score if the game is won with the move `ply`; a draw beyond the last.
    pub(crate) fn win_at(self, ply: usize) -> Score {
        Score(((self.longest_game() + 2).saturating_sub(ply) / 2) as i8).min(self.max_score())
    }
}

impl Size {
    /// The score of a win with the fourth disc, where four in a row win.
    pub const fn max_score(self) -> Score {
        Rules::four_on(self).max_score()
    }

    /// The score `value`, if it is no further from 0 than the [highest](Self::max_score).
    pub const fn score(self, value: i8) -> Option<Score> {
        Rules::four_on(self).score(value)
    }
}

impl Grade {
    /// The grade of a move that scores `played` where the best move scores `best`.
    ///
    /// ```
    /// use fourfold::connect4::{Grade, Score};
    ///
    /// assert_eq!(Grade::of(Score::DRAW, Score::MAX), Grade::Mistake);
    /// ```
    pub fn of(played: Score, best: Score) -> Self {
        match best.outcome().sign() - played.outcome().sign() {
            2 => Self::Blunder,
            1 => Self::Mistake,
            _ if played < best => Self::Good,
            _ => Self::Best,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What is proven about a score: it is from `low` to `high`, both included. Serializes as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "[Score; 2]"))]
#[cfg_attr(feature = "schema", schemars(description = "The lowest and the highest that a score can be."))]
pub struct Bounds {
    /// The score is at least this.
    pub low: Score,
    /// The score is at most this.
    pub high: Score,
}

impl Bounds {
    /// What two proofs about one score show together.
    pub(crate) fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// What is proven of a choice between two moves.
    pub(crate) fn better_of(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// The score, if the bounds leave only one.
    pub fn score(self) -> Option<Score> {
        (self.low == self.high).then_some(self.low)
    }

    /// The outcome, if the bounds leave only one.
    pub fn outcome(self) -> Option<Outcome> {
        (self.low.outcome() == self.high.outcome()).then_some(self.low.outcome())
    }
}

impl From<Score> for Bounds {
    fn from(score: Score) -> Self {
        Self { low: score, high: score }
    }
}

/// The same bounds for the other side.
impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl Serialize for Bounds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.low, self.high].serialize(serializer)
    }
}
