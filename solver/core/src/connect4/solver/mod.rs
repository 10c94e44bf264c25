//! The solver as a program sees it: a book, a search table, and the questions they answer.

mod asking;
mod best;
mod builder;
mod columns;
mod many;
mod scores;
mod windows;

use thiserror::Error;

pub use self::asking::{Progress, Search};
pub use self::builder::{SetupError, SolverBuilder};
pub use self::many::{Feed, Stream};
use super::search::{Engine, Kernel};
use super::{Analysis, Book, BookError, Bounds, Column, Moves, Position, Score, WIDTH};
use crate::{Limits, Outcome};

/// Why a question has no answer.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A move was asked for, but the game is won or drawn.
    #[error("the game is over, so there is no move to play")]
    GameOver,
    /// The search met one of its [`Limits`].
    #[error("the search was stopped; the score is from {} to {}", bounds.low, bounds.high)]
    #[non_exhaustive]
    Stopped {
        /// What had been proven about the position's score.
        bounds: Bounds,
        /// The most promising move so far, if a move was asked for. It is not proven best.
        best_guess: Option<Column>,
    },
    /// The part of the book that holds the answer is damaged.
    #[error(transparent)]
    Book(#[from] BookError),
}

/// Answers from the book, else by search. What one search learns speeds up the next.
///
/// Threads may share a solver and ask at the same time; they then share its memory too.
/// The methods here run until they have the answer. For limits and progress, use [`search`](Self::search).
#[derive(Debug)]
pub struct Solver {
    books: Vec<Book>,
    threads: usize,
    pub(super) engine: Engine,
}

impl Solver {
    /// Starts with no book, all cores, 64 MiB and the fastest kernel.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().threads(1).memory(16 << 20).build()?;
    /// assert_eq!(solver.threads(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        self.threads
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.engine.kernel()
    }

    /// Forgets what earlier searches learned, and claims the table's memory now rather than during a search.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    /// Begins a series of questions that share `limits` and a count of the work done.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// let mut search = solver.search(Limits::none().with_nodes(1000));
    /// let analysis = search.analyze(&"4453".parse()?)?;
    /// assert!(!analysis.is_exact() && analysis.best_guess().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&self, limits: Limits) -> Search<'_> {
        Search::new(self, limits)
    }

    /// The exact score. A game already won has the score of that loss.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// assert_eq!(solver.score("112233".parse()?)?.get(), 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(&self, position: Position) -> Result<Score, SolveError> {
        self.search(Limits::none()).score(position)
    }

    /// Win, draw or loss for the side to move: a weak solve, which is quicker than the score.
    ///
    /// ```
    /// use fourfold::Outcome;
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// assert_eq!(solver.outcome("55466554422442623".parse()?)?, Outcome::Draw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self, position: Position) -> Result<Outcome, SolveError> {
        self.search(Limits::none()).outcome(position)
    }

    /// What the side to move gets by playing each column; `None` where it cannot be played.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// let scores = solver.column_scores("55466554422442623".parse()?)?;
    /// assert!(scores.iter().flatten().map(|score| score.get()).eq([-4, 0, -4, -4, 0, -7, -12]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn column_scores(&self, position: Position) -> Result<[Option<Score>; WIDTH], SolveError> {
        self.search(Limits::none()).column_scores(position)
    }

    /// A best move. Ties go to the column nearest the centre, then to the left.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// assert_eq!(solver.best_move("112233".parse()?)?.number(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_move(&self, position: Position) -> Result<Column, SolveError> {
        self.search(Limits::none()).best_move(position)
    }

    /// The [best move](Self::best_move) of each side in turn, to the end of the game.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// assert_eq!(solver.best_line("55466554422442623".parse()?)?.len(), 25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_line(&self, position: Position) -> Result<Vec<Column>, SolveError> {
        self.search(Limits::none()).best_line(position)
    }

    /// The score of each of `positions`, found on all threads.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let positions = ["112233".parse()?, "55466554422442623".parse()?];
    /// let scores = Solver::builder().build()?.score_many(&positions)?;
    /// assert_eq!([scores[0].get(), scores[1].get()], [18, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score_many(&self, positions: &[Position]) -> Result<Vec<Score>, SolveError> {
        self.ask_many(positions, |search, &position| search.score(position))
    }

    /// The [column scores](Self::column_scores) of each of `positions`, found on all threads.
    pub fn column_scores_many(
        &self,
        positions: &[Position],
    ) -> Result<Vec<[Option<Score>; WIDTH]>, SolveError> {
        self.ask_many(positions, |search, &position| search.column_scores(position))
    }

    fn ask_many<A: Send>(
        &self,
        positions: &[Position],
        question: impl Fn(&mut Search<'_>, &Position) -> Result<A, SolveError> + Sync,
    ) -> Result<Vec<A>, SolveError> {
        let mut answers = Vec::with_capacity(positions.len());
        self.search(Limits::none()).ask_each(positions, question, |answer| answers.push(answer))?;
        Ok(answers)
    }

    /// The score of the position and of every column.
    ///
    /// ```
    /// use fourfold::connect4::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// assert_eq!(solver.analyze(&"55466554422442623".parse()?)?.verdict(), "Draw with best play");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self, moves: &Moves) -> Result<Analysis, BookError> {
        self.search(Limits::none()).analyze(moves)
    }
}
