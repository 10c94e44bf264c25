//! What one run of `build` is asked to do.

use std::fmt;
use std::str::FromStr;

use fourfold::connect4::Moves;
use serde::{Deserialize, Serialize};

const MAX_SHARDS: usize = 100_000;
/// Each shard gets this many runs of neighbouring positions, from all over the book, so that their costs
/// even out.
const RUNS_PER_SHARD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    pub root: Moves,
    pub depth: usize,
    pub shard: Shard,
}

impl Job {
    /// Whether the two are shares of the same split of the same book.
    pub(crate) fn belongs_with(&self, other: &Self) -> bool {
        (self.root, self.depth, self.shard.count) == (other.root, other.depth, other.shard.count)
    }
}

/// The flags that ask for it.
impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--plies {}", self.depth)?;
        if !self.root.columns().is_empty() {
            write!(f, " --from {}", self.root)?;
        }
        if self.shard != Shard::WHOLE {
            write!(f, " --shard {}", self.shard)?;
        }
        Ok(())
    }
}

/// Share `number` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.number) && self.count <= MAX_SHARDS
    }

    /// For each of `positions` in order, the number of the shard that solves it. Part files depend on this.
    pub(crate) fn owners(self, positions: usize) -> impl Iterator<Item = usize> + Send {
        let run = (positions / (self.count * RUNS_PER_SHARD)).max(1);
        (0..positions).map(move |index| index / run % self.count + 1)
    }

    /// How many of `positions` are this shard's.
    pub(crate) fn share(self, positions: usize) -> usize {
        self.owners(positions).filter(|&owner| owner == self.number).count()
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('/')
            .and_then(|(i, n)| Some(Self { number: i.parse().ok()?, count: n.parse().ok()? }));
        let advice = || format!("write I/N, such as 2/8, with I from 1 to N and N at most {MAX_SHARDS}");
        parsed.filter(|shard| shard.is_valid()).ok_or_else(advice)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
