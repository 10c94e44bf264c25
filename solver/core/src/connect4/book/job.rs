//! A share of the work of making a book.

use std::fmt;

use crate::connect4::rules::Moves;

/// Each shard gets this many runs of neighbouring positions, from all over the book, so that their costs
/// even out.
const RUNS_PER_SHARD: usize = 32;

/// A book to make, and which share of its [deepest positions](super::Draft::deepest) to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    /// The moves that the book's positions follow.
    pub root: Moves,
    /// The number of discs in its deepest positions.
    pub depth: usize,
    /// The share.
    pub shard: Shard,
}

impl Job {
    /// Whether the two are shares of the same split of the same book.
    pub fn belongs_with(&self, other: &Self) -> bool {
        (self.root, self.depth, self.shard.count) == (other.root, other.depth, other.shard.count)
    }
}

/// One of a number of shares. It displays as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// The only share of one.
    pub const WHOLE: Self = Self { number: 1, count: 1 };
    /// The most shares.
    pub const MAX_COUNT: usize = 100_000;

    /// Share `number` of `count`, if it is from 1 to that.
    pub fn new(number: usize, count: usize) -> Option<Self> {
        ((1..=count).contains(&number) && count <= Self::MAX_COUNT).then_some(Self { number, count })
    }

    /// Which share it is, from 1.
    pub const fn number(self) -> usize {
        self.number
    }

    /// How many shares there are.
    pub const fn count(self) -> usize {
        self.count
    }

    /// For each of `positions` in order, the number of the shard that solves it, the same in every release.
    pub fn owners(self, positions: usize) -> impl Iterator<Item = usize> + Send {
        let run = (positions / (self.count * RUNS_PER_SHARD)).max(1);
        (0..positions).map(move |index| index / run % self.count + 1)
    }

    /// How many of `positions` are this shard's.
    pub fn share(self, positions: usize) -> usize {
        self.owners(positions).filter(|&owner| owner == self.number).count()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
