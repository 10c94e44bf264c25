//! The solver as a program sees it: its settings, and the question that it answers.

use std::cmp::Reverse;
use std::time::Duration;

use bytesize::ByteSize;
use thiserror::Error;

use super::search::{self, Cache, Question};
use super::{Analysis, Board, Position, Slide, Table, TableError, Verdict};
use crate::short_sort::ShortSort;
use crate::{Limits, sys};

/// Why a solver cannot be made as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The memory is under [`SolverBuilder::MIN_MEMORY`].
    #[error("a table of {} is too small; give at least {}",
        ByteSize(*.0), ByteSize(SolverBuilder::MIN_MEMORY))]
    TooLittleMemory(u64),
    /// The machine does not have that much memory to give.
    #[error("cannot get {} of memory; ask for less", ByteSize(*.0))]
    MemoryUnavailable(u64),
    /// The number of threads is not from 1 to [`SolverBuilder::MAX_THREADS`].
    #[error("cannot use {0} threads; give 1 to {max}", max = SolverBuilder::MAX_THREADS)]
    Threads(usize),
}

/// The settings of a [`Solver`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SolverBuilder {
    threads: usize,
    memory: u64,
}

impl SolverBuilder {
    /// The size of the search table unless [`memory`](Self::memory) sets another.
    pub const DEFAULT_MEMORY: u64 = 64 << 20;
    /// The smallest search table.
    pub const MIN_MEMORY: u64 = 64 << 10;
    /// The most threads.
    pub const MAX_THREADS: usize = 1024;

    /// How many threads one long search uses. Short ones stay on the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The size of the search table in bytes. It is reserved at once, but touched only by a search.
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Checks the settings and makes the solver.
    pub fn build(self) -> Result<Solver, SetupError> {
        let Self { threads, memory } = self;
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(SetupError::Threads(threads));
        }
        if memory < Self::MIN_MEMORY {
            return Err(SetupError::TooLittleMemory(memory));
        }
        if sys::free_memory().is_some_and(|free| free < memory) {
            return Err(SetupError::MemoryUnavailable(memory));
        }
        let cache = Cache::new(memory).ok_or(SetupError::MemoryUnavailable(memory))?;
        Ok(Solver { threads, cache, tables: Vec::new() })
    }
}

/// Proves wins and losses, and advises where it cannot. What one search learns speeds up the next.
///
/// Threads may share a solver and ask at the same time; they then share its memory too.
#[derive(Debug)]
pub struct Solver {
    threads: usize,
    cache: Cache,
    /// Those that know most come first.
    tables: Vec<Table>,
}

impl Solver {
    /// The time that [`analyze`](Self::analyze) takes at most.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);
    /// The deepest search, in plies.
    pub const MAX_DEPTH: usize = 100;

    /// Starts with all cores and 64 MiB.
    pub fn builder() -> SolverBuilder {
        SolverBuilder {
            threads: sys::cores().min(SolverBuilder::MAX_THREADS),
            memory: SolverBuilder::DEFAULT_MEMORY,
        }
    }

    /// Adds tables, such as `Table::from_static(fourfold_tables::CRAB)?`. Of those that cover a position, it
    /// uses the one whose run went furthest. It refuses a table for fewer crabs.
    pub fn with_tables(mut self, tables: impl IntoIterator<Item = Table>) -> Result<Self, TableError> {
        self.tables.extend(tables);
        self.tables.iter().try_for_each(Table::check_crabs)?;
        self.tables.sort_few_by_key(|table| {
            let census = table.census();
            Reverse((census.is_complete(), census.horizon(), table.reach().is_none(), table.finishes_wins()))
        });
        Ok(self)
    }

    /// Whether one of its tables knows a best move in `position`. A damaged table knows none.
    pub fn is_in_table(&self, position: Position) -> bool {
        self.tables.iter().any(|table| matches!(table.coverage(position), Ok(Some(_))))
    }

    /// Analyses `board` for up to a second.
    ///
    /// ```
    /// use fourfold::crab::{Board, Colour, Solver, Verdict};
    ///
    /// let board = Board::parse("B..RBR/.....B/.....B/....BR/RB..../R.R...", Colour::Red)?;
    /// assert_eq!(Solver::builder().build()?.analyze(&board).verdict, Verdict::Win { plies: 5 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self, board: &Board) -> Analysis {
        self.search(Limits::none().with_time(Self::DEFAULT_TIME)).analyze(board)
    }

    /// Prepares a search that deepens until it has a proof or meets `limits`. It looks four plies ahead
    /// whatever the limits are, so that there is always a sensible move. A table needs a search of 12 plies,
    /// which takes some milliseconds, so with a table only a cancellation stops it before that.
    ///
    /// Without a complete table, many positions have no proof: give a time, a number of nodes, a way to
    /// cancel, or a [`depth`](Search::depth).
    pub fn search(&self, limits: Limits) -> Search<'_> {
        let question = Question { limits, depth: Self::MAX_DEPTH, earlier: Vec::new(), every_move: false };
        Search { solver: self, tables: &self.tables, question }
    }
}

/// A search that is ready to run. See [`Solver::search`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Search<'a> {
    solver: &'a Solver,
    tables: &'a [Table],
    question: Question,
}

impl Search<'_> {
    /// Stops after `plies`, which is brought within 1 to [`Solver::MAX_DEPTH`], and uses no table.
    ///
    /// A search that no limit cuts short gives the same verdicts and the same move every time, whatever
    /// the threads, the memory and the searches before it.
    pub fn depth(mut self, plies: usize) -> Self {
        self.question.depth = plies.clamp(1, Solver::MAX_DEPTH);
        self.tables = &[];
        self
    }

    /// The positions that the game has been through, which the advice avoids returning to.
    /// They do not change what is proven.
    pub fn earlier(mut self, positions: impl IntoIterator<Item = Position>) -> Self {
        self.question.earlier.extend(positions);
        self
    }

    /// Also finds every move's verdict, for [`Analysis::verdicts`]. The search then goes on until each
    /// move is decided, and is a little shallower in the same time.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::crab::{Board, Solver};
    ///
    /// let solver = Solver::builder().build()?;
    /// let analysis = solver.search(Limits::none()).depth(5).every_move().analyze(&Board::start());
    /// assert_eq!(analysis.verdicts.unwrap().len(), Board::start().legal_moves().count());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn every_move(mut self) -> Self {
        self.question.every_move = true;
        self
    }

    /// Where `analysis` proves a loss: the moves that leave the other side the fewest replies which still win
    /// as soon, or a move later. Such a move may lose sooner than the best. None if the limits are reached
    /// first.
    ///
    /// A move counts only if it sets a trap: it does not lose within two moves, and some wrong reply does not
    /// at once.
    pub fn hardest_defences(&self, analysis: &Analysis) -> Vec<Slide> {
        let Verdict::Loss { plies } = analysis.verdict else { return Vec::new() };
        let search = Self { tables: self.tables, ..self.clone().depth(plies + 1).every_move() };
        let board = analysis.board;
        let is_right =
            |verdict: &Verdict| matches!(*verdict, Verdict::Win { plies: taken } if taken <= plies + 1);
        let right_replies = |slide: Slide| {
            let replies = search.analyze(&board.after(slide));
            let verdicts = || replies.verdicts.iter().flatten().map(|&(_, verdict)| verdict);
            let has_trap = verdicts()
                .any(|verdict| !is_right(&verdict) && !matches!(verdict, Verdict::Loss { plies: ..=2 }));
            let right = verdicts().filter(is_right).count();
            (has_trap && matches!(replies.verdict, Verdict::Win { plies: 4.. })).then_some((right, slide))
        };
        let counted: Vec<_> = board
            .slides()
            .take_while(|_| !self.question.limits.reached())
            .filter_map(right_replies)
            .collect();
        if self.question.limits.reached() {
            return Vec::new();
        }
        let fewest = counted.iter().map(|&(right, _)| right).min();
        counted.into_iter().filter(|&(right, _)| Some(right) == fewest).map(|(_, slide)| slide).collect()
    }

    /// Runs the search. Where a table turns out to be damaged, it answers as it would without tables.
    pub fn analyze(&self, board: &Board) -> Analysis {
        self.try_analyze(board).unwrap_or_else(|_| self.run(board, &[]).0)
    }

    /// Runs the search, and fails if a table turns out to be damaged.
    pub fn try_analyze(&self, board: &Board) -> Result<Analysis, TableError> {
        let (analysis, damage) = self.run(board, self.tables);
        damage.map_or(Ok(analysis), Err)
    }

    fn run(&self, board: &Board, tables: &[Table]) -> (Analysis, Option<TableError>) {
        search::analyze(board, &self.question, &self.solver.cache, tables, self.solver.threads)
    }
}
