//! How the solvers behind the API divide one amount of memory.

use fourfold::connect4::sized::{Rules, SolverBuilder};

/// The bytes for each kind of search.
#[derive(Clone, Copy, Debug)]
pub struct MemoryShares {
    /// Four in a row on 7x6.
    pub standard: u64,
    /// Connect Four under all other rules.
    pub other_rules: u64,
    /// Connect Crab.
    pub crab: u64,
    /// All Monte Carlo searches together.
    pub monte_carlo: u64,
}

impl MemoryShares {
    /// The memory to divide, unless a user says otherwise.
    pub const DEFAULT: u64 = 128 << 20;
    /// Enough for the smallest table in a quarter of it.
    pub const MIN: u64 = 4 * SolverBuilder::MIN_MEMORY;

    /// Connect Four gets half, and most of that goes to the `usual` rules. The others get a quarter each.
    pub fn of(memory: u64, usual: Rules) -> Self {
        let (most, rest) = (memory / 8 * 3, (memory / 8).max(SolverBuilder::MIN_MEMORY));
        let (standard, other_rules) = if usual == Rules::STANDARD { (most, rest) } else { (rest, most) };
        Self { standard, other_rules, crab: memory / 4, monte_carlo: memory / 4 }
    }
}
