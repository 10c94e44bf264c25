//! What a job needs, and whether this machine has it.

use std::fmt;
use std::path::Path;

use anyhow::ensure;
use bytesize::ByteSize;
use fourfold::connect4::sized::book::Draft;
use fourfold::connect4::sized::{Moves, Size, Solver, SolverBuilder};
use indicatif::HumanCount;

use crate::output::free_space;

const LARGEST_DEFAULT_TABLE: u64 = 4 << 30;
/// For each position: its chance twice over, its place in their order, and whether it is chosen.
const SELECTING_BYTES: u64 = 17;

/// Upper bounds, found without listing a position.
pub(crate) struct Needs {
    positions: u64,
    /// Without the search table: the book, and then either the deepest scores with the copy that is saved, or
    /// what listing the positions takes.
    memory: u64,
    /// The book, a checkpoint and the next checkpoint.
    disk: u64,
}

impl Needs {
    pub(crate) fn of(root: &Moves, depth: usize) -> Self {
        let estimate = Draft::estimate(root, depth);
        let disk = estimate.bytes.saturating_add(estimate.positions.saturating_mul(2));
        Self {
            positions: estimate.positions,
            memory: disk.max(estimate.bytes.saturating_add(estimate.scratch_bytes)),
            disk,
        }
    }

    /// With what ranking the positions by their chances takes.
    pub(crate) fn with_selection(self) -> Self {
        Self { memory: self.memory.saturating_add(self.positions.saturating_mul(SELECTING_BYTES)), ..self }
    }

    pub(crate) fn default_table(&self, root: &Moves) -> u64 {
        default_table(root, self.memory)
    }

    pub(crate) fn check_memory(&self, table: u64) -> anyhow::Result<()> {
        ensure!(
            can_have(self.memory.saturating_add(table)),
            "this machine has too little free memory for {self}, and a search table of {}; \
             lower --plies or --memory, or narrow the book with --from",
            ByteSize(table)
        );
        Ok(())
    }

    pub(crate) fn check_disk(&self, folder: &Path) -> anyhow::Result<()> {
        let (name, free) = (folder.display(), free_space(folder));
        ensure!(
            free.0 >= self.disk,
            "{name} has {free} free, too little for {self}; make room, or lower --plies"
        );
        Ok(())
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let positions = HumanCount(self.positions);
        let (memory, disk) = (ByteSize(self.memory), ByteSize(self.disk));
        write!(f, "up to {positions} positions, which need about {memory} of memory and {disk} of disk")
    }
}

/// A table pays in proportion to the searching there is to do, which falls by half with each cell fewer that
/// `root` leaves empty. It takes at most half of the memory that is free beside the `other_bytes`, and stays
/// small if that is not known.
pub(crate) fn default_table(root: &Moves, other_bytes: u64) -> u64 {
    let fewer = Size::STANDARD.cells().saturating_sub(root.position().empty_cells());
    let wanted = (0..).map(|halvings| LARGEST_DEFAULT_TABLE >> (fewer + halvings));
    let mut worthwhile = wanted.take_while(|&bytes| bytes > SolverBuilder::DEFAULT_MEMORY);
    let is_free_known = fourfold::free_memory().is_some();
    worthwhile
        .find(|&bytes| is_free_known && can_have(other_bytes.saturating_add(2 * bytes)))
        .unwrap_or(SolverBuilder::DEFAULT_MEMORY)
}

/// A solver checks its memory against the machine's without touching any.
fn can_have(bytes: u64) -> bool {
    Solver::builder().memory(bytes.max(SolverBuilder::MIN_MEMORY)).build().is_ok()
}
