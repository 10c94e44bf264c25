//! The solver as a program sees it: a book, a search table, and the questions they answer.

mod analysis;
mod asking;
mod best;
mod builder;
mod columns;
mod dispatch;
mod guess;
mod hardest;
mod many;
mod memo;
mod scores;
#[cfg(feature = "tuning")]
pub mod tuning;
mod windows;

use thiserror::Error;

pub use self::analysis::{Analysis, Source};
pub(crate) use self::asking::Part;
pub use self::asking::{Progress, Search};
pub use self::builder::{SetupError, SolverBuilder};
use self::dispatch::Dispatcher;
pub use self::guess::Guess;
pub(crate) use self::guess::{Growth, is_guessed};
pub use self::hardest::Resistance;
pub use self::many::{Feed, Stream};
pub(crate) use self::memo::{Memo, Memos};
use crate::connect4::notation::Remedy;
use crate::connect4::opening_book::{Book, BookError};
use crate::connect4::rules::{Bounds, Column, Moves, PerColumn, Position, Rules, Score, Size};
use crate::kernel::Kernel;
use crate::{Limits, Outcome};

/// With so many cells empty, a search takes a small part of a second.
const QUICKLY_SEARCHED_CELLS: usize = 30;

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

/// Answers from a book, else by search, under any rules. What one search learns speeds up the next.
///
/// Threads may share a solver and ask at the same time; they then share its memory too.
/// The methods here run until they have the answer, which on a [large](Size::is_large) board may be never.
/// For limits and progress, use [`search`](Self::search).
#[derive(Debug)]
pub struct Solver {
    books: Vec<Book>,
    threads: usize,
    dispatcher: Dispatcher,
    memos: Memos,
}

impl Solver {
    /// Starts with no book, all cores, 64 MiB and the fastest kernel.
    ///
    /// ```
    /// use fourfold::connect4::sized::Solver;
    ///
    /// let solver = Solver::builder().threads(1).memory(16 << 20).build()?;
    /// assert_eq!(solver.threads(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// The books it was given.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Book, Solver, Source};
    ///
    /// let complete = Book::from_static(fourfold_tables::CONNECT4)?;
    /// let solver = Solver::builder().books([complete]).build()?;
    /// assert_eq!(solver.analyze(&"4453".parse()?)?.source, Source::Book);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn books(&self) -> &[Book] {
        &self.books
    }

    /// Whether a book makes every opening of a game with these `rules` quick: it starts before the first
    /// move, and leaves no more cells to search than the built-in book does.
    pub fn has_opening_book(&self, rules: Rules) -> bool {
        self.books.iter().any(|book| {
            let is_complete = book.root().columns().is_empty() && !book.is_selection();
            book.rules() == rules
                && is_complete
                && book.depth() + QUICKLY_SEARCHED_CELLS >= rules.longest_game()
        })
    }

    /// How many threads one long search uses.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.dispatcher.kernel()
    }

    /// Empties the table that boards of `size` use, and claims its memory now rather than during a search.
    pub fn clear(&mut self, size: Size) {
        self.clear_for(size.into());
    }

    /// As [`clear`](Self::clear), for a game with any `rules`.
    pub fn clear_for(&mut self, rules: Rules) {
        self.dispatcher.clear(rules);
    }

    /// Begins a series of questions that share `limits` and a count of the work done.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::Solver;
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
    /// use fourfold::connect4::sized::Solver;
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
    /// use fourfold::connect4::sized::Solver;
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
    /// use fourfold::connect4::sized::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// let scores = solver.column_scores("55466554422442623".parse()?)?;
    /// assert!(scores.iter().flatten().map(|score| score.get()).eq([-4, 0, -4, -4, 0, -7, -12]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn column_scores(&self, position: Position) -> Result<PerColumn<Option<Score>>, SolveError> {
        self.search(Limits::none()).column_scores(position)
    }

    /// A best move. Ties go to the column nearest the centre, then to the left.
    ///
    /// ```
    /// use fourfold::connect4::sized::Solver;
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
    /// use fourfold::connect4::sized::Solver;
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
    /// use fourfold::connect4::sized::Solver;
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
    ) -> Result<Vec<PerColumn<Option<Score>>>, SolveError> {
        self.ask_many(positions, |search, &position| search.column_scores(position))
    }

    pub(in crate::connect4) fn ask_many<P: Sync, A: Send>(
        &self,
        positions: &[P],
        question: impl Fn(&mut Search<'_>, &P) -> Result<A, SolveError> + Sync,
    ) -> Result<Vec<A>, SolveError> {
        let mut answers = Vec::with_capacity(positions.len());
        self.search(Limits::none()).ask_each(positions, question, |answer| answers.push(answer))?;
        Ok(answers)
    }

    /// The score of the position and of every column.
    ///
    /// ```
    /// use fourfold::connect4::sized::Solver;
    ///
    /// let solver = Solver::builder().build()?;
    /// assert_eq!(solver.analyze(&"55466554422442623".parse()?)?.verdict(), "Draw with best play");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self, moves: &Moves) -> Result<Analysis, BookError> {
        self.search(Limits::none()).analyze(moves)
    }
}

impl<'a> Search<'a> {
    pub(crate) fn memos(&self) -> &'a Memos {
        &self.solver.memos
    }
}

impl SolveError {
    /// What would probably mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        if let Self::Book(error) = self { error.remedy() } else { None }
    }
}
