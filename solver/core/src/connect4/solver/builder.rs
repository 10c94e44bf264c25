//! A solver's settings, and the checks on them.

use bytesize::ByteSize;
use thiserror::Error;

use super::Solver;
use super::dispatch::Dispatcher;
use super::memo::Memos;
use crate::connect4::opening_book::Book;
use crate::kernel::Kernel;
use crate::sys;

/// Explanations and plans take at most one part in so many of the memory.
const MEMORY_PER_MEMO: u64 = 4;

/// Why a solver cannot be made as asked.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The memory is under [`SolverBuilder::MIN_MEMORY`].
    #[error(
        "{} is too little memory for a search; give at least {}",
        ByteSize(*.0), ByteSize(SolverBuilder::MIN_MEMORY)
    )]
    TooLittleMemory(u64),
    /// The machine does not have that much memory to give.
    #[error("cannot get {} of memory: {cause}; ask for less", ByteSize(*bytes))]
    #[non_exhaustive]
    MemoryUnavailable {
        /// The size asked for.
        bytes: u64,
        /// What stood in the way.
        cause: String,
    },
    /// The number of threads is not from 1 to [`SolverBuilder::MAX_THREADS`].
    #[error("cannot use {0} threads; give 1 to {max}", max = SolverBuilder::MAX_THREADS)]
    Threads(usize),
    /// The processor lacks the kernel's instructions.
    #[error("this processor cannot run the {0} kernel; its fastest is {best}", best = Kernel::detect())]
    KernelUnsupported(Kernel),
}

/// The settings of a [`Solver`].
#[derive(Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    books: Vec<Book>,
    threads: Option<usize>,
    memory: Option<u64>,
    other_sizes_memory: Option<u64>,
    kernel: Option<Kernel>,
}

impl SolverBuilder {
    /// The memory of the tables unless [`memory`](Self::memory) sets another.
    pub const DEFAULT_MEMORY: u64 = 64 << 20;
    /// The least memory.
    pub const MIN_MEMORY: u64 = 64 << 10;
    /// The most threads.
    pub const MAX_THREADS: usize = 1024;

    /// Answers from any of `books` that holds the position, such as a deep book of one opening and a
    /// complete one beneath it. A book is asked only about its own rules. This takes the place of any books
    /// given before.
    pub fn books(self, books: impl IntoIterator<Item = Book>) -> Self {
        Self { books: books.into_iter().collect(), ..self }
    }

    /// How many threads one long search uses. Short ones stay on the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The bytes that the search table, each thread's small table and the searches for reasons and plans share.
    /// They are touched only by a search. Finding a plan takes up to 4 MiB, even if less is given.
    ///
    /// All rules but the standard ones share a second table, which is made when one is first searched.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// The size of that second table, if it is not to be as large as the first.
    pub fn other_sizes_memory(self, bytes: u64) -> Self {
        Self { other_sizes_memory: Some(bytes), ..self }
    }

    /// Uses `kernel` rather than the one that [`Kernel::detect`] picks.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    /// Checks the settings against this machine and makes the solver.
    pub fn build(self) -> Result<Solver, SetupError> {
        let threads = self.threads.unwrap_or_else(|| sys::cores().min(Self::MAX_THREADS));
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(SetupError::Threads(threads));
        }
        let standard_bytes = self.memory.unwrap_or(Self::DEFAULT_MEMORY);
        let other_bytes = self.other_sizes_memory.unwrap_or(standard_bytes);
        let (least, bytes) = (standard_bytes.min(other_bytes), standard_bytes.max(other_bytes));
        if least < Self::MIN_MEMORY {
            return Err(SetupError::TooLittleMemory(least));
        }
        let kernel = self.kernel.unwrap_or_else(Kernel::detect);
        if !kernel.is_supported() {
            return Err(SetupError::KernelUnsupported(kernel));
        }
        if let Some(free) = sys::free_memory().filter(|&free| free < bytes) {
            return Err(SetupError::MemoryUnavailable {
                bytes,
                cause: format!("only {} is free", ByteSize(free)),
            });
        }
        // Explanations are paid for by the larger table.
        let memo_bytes = (bytes / MEMORY_PER_MEMO).min(threads as u64 * Memos::BYTES_EACH);
        let memos = (memo_bytes / Memos::BYTES_EACH).max(1);
        let rest = (bytes - memo_bytes).max(Self::MIN_MEMORY);
        let (standard_bytes, other_bytes) =
            if standard_bytes >= other_bytes { (rest, other_bytes) } else { (standard_bytes, rest) };
        let dispatcher = Dispatcher::new(kernel, standard_bytes, other_bytes, threads)
            .map_err(|cause| SetupError::MemoryUnavailable { bytes, cause: cause.to_string() })?;
        Ok(Solver { books: self.books, threads, dispatcher, memos: Memos::new(memos) })
    }
}
