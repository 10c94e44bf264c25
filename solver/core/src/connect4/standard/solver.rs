//! The solver in the standard board's own types.

use super::analysis::{Analysis, standard};
use super::book::Book;
use super::moves::Moves;
use super::position::Position;
use super::review::Review;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Column, Score, Size, WIDTH};
use crate::connect4::solver::{self, Progress, SetupError, SolveError, Source};
use crate::kernel::Kernel;
use crate::{Limits, Outcome};

/// The settings of a [`Solver`].
#[derive(Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    sized: solver::SolverBuilder,
    books: Vec<Book>,
}

impl SolverBuilder {
    /// The size of the search table unless [`memory`](Self::memory) sets another.
    pub const DEFAULT_MEMORY: u64 = solver::SolverBuilder::DEFAULT_MEMORY;
    /// The smallest search table.
    pub const MIN_MEMORY: u64 = solver::SolverBuilder::MIN_MEMORY;
    /// The most threads.
    pub const MAX_THREADS: usize = solver::SolverBuilder::MAX_THREADS;

    /// Answers from `book` where it can.
    pub fn book(self, book: Book) -> Self {
        self.books([book])
    }

    /// Answers from any of `books` that holds the position, such as a deep book of one opening and a
    /// complete one beneath it. It takes the place of any books given before.
    pub fn books(self, books: impl IntoIterator<Item = Book>) -> Self {
        Self { books: books.into_iter().collect(), ..self }
    }

    /// How many threads one long search uses. Short ones stay on the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { sized: self.sized.threads(threads), ..self }
    }

    /// The size of the search table in bytes. It is reserved at once, but touched only by a search.
    pub fn memory(self, bytes: u64) -> Self {
        Self { sized: self.sized.memory(bytes), ..self }
    }

    /// Uses `kernel` rather than the one that [`Kernel::detect`] picks.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { sized: self.sized.kernel(kernel), ..self }
    }

    /// Checks the settings against this machine and makes the solver.
    pub fn build(self) -> Result<Solver, SetupError> {
        let sized = self.sized.books(self.books.iter().cloned().map(Into::into)).build()?;
        Ok(Solver { sized, books: self.books })
    }
}

/// Answers from the book, else by search. What one search learns speeds up the next.
///
/// Threads may share a solver and ask at the same time; they then share its memory too.
/// The methods here run until they have the answer. For limits and progress, use [`search`](Self::search).
#[derive(Debug)]
pub struct Solver {
    sized: solver::Solver,
    books: Vec<Book>,
}

impl Solver {
    /// Starts with no book, all cores, 64 MiB and the fastest kernel.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// The book it was given, or the first of them.
    pub fn book(&self) -> Option<&Book> {
        self.books.first()
    }

    /// The books it was given.
    pub fn books(&self) -> &[Book] {
        &self.books
    }

    /// How many threads one long search uses.
    pub fn threads(&self) -> usize {
        self.sized.threads()
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.sized.kernel()
    }

    /// Forgets what earlier searches learned, and claims the table's memory now rather than during a search.
    pub fn clear(&mut self) {
        self.sized.clear(Size::STANDARD);
    }

    /// Begins a series of questions that share `limits` and a count of the work done.
    pub fn search(&self, limits: Limits) -> Search<'_> {
        Search(self.sized.search(limits))
    }

    /// The exact score. A game already won has the score of that loss.
    pub fn score(&self, position: Position) -> Result<Score, SolveError> {
        self.sized.score(position.into())
    }

    /// Win, draw or loss for the side to move: a weak solve, which is quicker than the score.
    pub fn outcome(&self, position: Position) -> Result<Outcome, SolveError> {
        self.sized.outcome(position.into())
    }

    /// What the side to move gets by playing each column; `None` where it cannot be played.
    pub fn column_scores(&self, position: Position) -> Result<[Option<Score>; WIDTH], SolveError> {
        self.sized.column_scores(position.into()).map(standard)
    }

    /// A best move. Ties go to the column nearest the centre, then to the left.
    pub fn best_move(&self, position: Position) -> Result<Column, SolveError> {
        self.sized.best_move(position.into())
    }

    /// The [best move](Self::best_move) of each side in turn, to the end of the game.
    pub fn best_line(&self, position: Position) -> Result<Vec<Column>, SolveError> {
        self.sized.best_line(position.into())
    }

    /// The score of each of `positions`, found on all threads.
    pub fn score_many(&self, positions: &[Position]) -> Result<Vec<Score>, SolveError> {
        self.sized.ask_many(positions, |search, &position| search.score(position.into()))
    }

    /// The [column scores](Self::column_scores) of each of `positions`, found on all threads.
    pub fn column_scores_many(
        &self,
        positions: &[Position],
    ) -> Result<Vec<[Option<Score>; WIDTH]>, SolveError> {
        self.sized
            .ask_many(positions, |search, &position| search.column_scores(position.into()).map(standard))
    }

    /// The score of the position and of every column.
    pub fn analyze(&self, moves: &Moves) -> Result<Analysis, BookError> {
        self.search(Limits::none()).analyze(moves)
    }

    /// The same solver, with its books and its table, for boards of any size and for [many
    /// positions](crate::connect4::sized::Search::ask_each).
    pub fn sized(&self) -> &solver::Solver {
        &self.sized
    }
}

impl From<Solver> for solver::Solver {
    fn from(solver: Solver) -> Self {
        solver.sized
    }
}

/// A series of questions to a [`Solver`] under one set of [`Limits`].
///
/// The book still answers after the limits are reached, so a search with no time at all is a book look-up.
#[derive(Debug)]
pub struct Search<'a>(solver::Search<'a>);

impl<'a> Search<'a> {
    /// Stays on the calling thread, for callers that run a search on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self(self.0.single_threaded())
    }

    /// Calls `report` on the calling thread about 20 times a second while a search runs.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self(self.0.on_progress(report))
    }

    /// The positions searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// Whether any question so far needed a search.
    pub fn source(&self) -> Source {
        self.0.source()
    }

    /// See [`Solver::score`].
    pub fn score(&mut self, position: Position) -> Result<Score, SolveError> {
        self.0.score(position.into())
    }

    /// See [`Solver::outcome`].
    pub fn outcome(&mut self, position: Position) -> Result<Outcome, SolveError> {
        self.0.outcome(position.into())
    }

    /// See [`Solver::best_move`].
    pub fn best_move(&mut self, position: Position) -> Result<Column, SolveError> {
        self.0.best_move(position.into())
    }

    /// See [`Solver::best_line`].
    pub fn best_line(&mut self, position: Position) -> Result<Vec<Column>, SolveError> {
        self.0.best_line(position.into())
    }

    /// See [`Solver::column_scores`].
    pub fn column_scores(&mut self, position: Position) -> Result<[Option<Score>; WIDTH], SolveError> {
        self.0.column_scores(position.into()).map(standard)
    }

    /// The outcome of playing each column; `None` where it cannot be played.
    pub fn column_outcomes(&mut self, position: Position) -> Result<[Option<Outcome>; WIDTH], SolveError> {
        self.0.column_outcomes(position.into()).map(standard)
    }

    /// See [`Solver::analyze`]. If the limits are reached, the analysis holds the bounds proven by then.
    pub fn analyze(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        self.0.analyze(&(*moves).into()).map(Analysis::of)
    }

    /// As [`analyze`](Self::analyze), and with the [line](Analysis::line) if the limits leave room for it.
    pub fn analyze_with_line(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        self.0.analyze_with_line(&(*moves).into()).map(Analysis::of)
    }

    /// Grades every move of `game`. If the limits are reached, the moves not graded by then are marked so.
    pub fn review(&mut self, game: &Moves) -> Result<Review, BookError> {
        self.review_after(game, 0)
    }

    /// As [`review`](Self::review), leaving out the first `skipped` moves.
    pub fn review_after(&mut self, game: &Moves, skipped: usize) -> Result<Review, BookError> {
        self.0.review_after(&(*game).into(), skipped).map(Review::of)
    }
}
