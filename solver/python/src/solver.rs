//! A solver for one set of rules, and its questions about one position.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use fourfold::connect4::sized::{
    Book, Form, Moves, Rules, Score, Search, SetupError, SolveError, Solver, SolverBuilder, Topic, Wording,
};
use fourfold::play::{Effort, Puzzler, Rater};
use fourfold_terminal::flags::{Books, parse_size, table_sizes};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors::{bad_book, json, no_move, no_puzzle, seconds, unsolved, value_error};
use crate::position::{Position, legal_column};
use crate::rules::{rules, size_name};
use crate::{files, interrupt};

/// What `fourfold.Solver` asks. Analyses and reviews are the JSON of the `solver` command.
#[pyclass(name = "Engine", frozen, module = "fourfold._native")]
pub(crate) struct NativeSolver {
    pub solver: Solver,
    pub rules: Rules,
    /// The solver's, which an engine's graph and its remembered scores each keep within as well.
    memory: u64,
    /// Kept because the ladder of other rules takes seconds to measure.
    rater: OnceLock<Rater>,
}

pub(crate) fn bytes(memory: &str) -> PyResult<u64> {
    parse_size(memory).map_err(|cause| value_error(format_args!("memory={memory:?}: {cause}")))
}

#[pymethods]
impl NativeSolver {
    #[new]
    fn new(
        size: &Bound<'_, PyAny>,
        threads: Option<i64>,
        memory: &str,
        books: Vec<PathBuf>,
        builtin_book: bool,
        mmap: bool,
        connect: Option<i64>,
    ) -> PyResult<Self> {
        let rules = rules(Some(&size_name(size)?), connect, Rules::STANDARD)?;
        let memory = bytes(memory)?;
        let open = if mmap { files::mapped_book } else { |path: &Path| Book::open(path) };
        let books = Books { paths: books, no_book: !builtin_book }
            .open_with(open, rules, fourfold_tables::BOOKS)
            .map_err(bad_book)?;
        let (standard, others) = table_sizes(rules, memory, SolverBuilder::MIN_MEMORY);
        let mut builder = Solver::builder().books(books).memory(standard).other_sizes_memory(others);
        if let Some(threads) = threads {
            builder = builder.threads(threads.max(0) as usize);
        }
        let solver = builder.build().map_err(|error| match error {
            SetupError::MemoryUnavailable { .. } => PyMemoryError::new_err(error.to_string()),
            _ => value_error(error),
        })?;
        Ok(Self { solver, rules, memory, rater: OnceLock::new() })
    }

    #[getter]
    fn size(&self) -> String {
        self.rules.size().to_string()
    }

    #[getter]
    fn connect(&self) -> usize {
        self.rules.connect()
    }

    #[getter]
    fn variant(&self) -> Option<&'static str> {
        self.rules.variant()
    }

    /// The seconds that a question gets by default, on a board that has such a limit.
    #[getter]
    fn default_time_limit(&self) -> Option<f64> {
        self.rules.size().default_time_limit().map(|time| time.as_secs_f64())
    }

    fn score(&self, position: &Bound<'_, PyAny>, time_limit: Option<f64>) -> PyResult<i8> {
        self.ask(position, time_limit, |search, given| search.score(given.moves.position()).map(Score::get))
    }

    fn best_move(&self, position: &Bound<'_, PyAny>, time_limit: Option<f64>) -> PyResult<usize> {
        self.ask(position, time_limit, |search, given| Ok(search.best_move(given.moves.position())?.index()))
    }

    fn column_scores(
        &self,
        position: &Bound<'_, PyAny>,
        time_limit: Option<f64>,
    ) -> PyResult<Vec<Option<i8>>> {
        let columns =
            self.ask(position, time_limit, |search, given| search.column_scores(given.moves.position()))?;
        Ok(columns.iter().map(|score| score.map(Score::get)).collect())
    }

    /// The JSON, and the verdict in words.
    fn analyze(
        &self,
        position: &Bound<'_, PyAny>,
        time_limit: Option<f64>,
        line: bool,
    ) -> PyResult<(String, String)> {
        let analysis =
            self.ask(position, self.or_default_time(time_limit), |search, Position { moves, .. }| {
                Ok(if line { search.analyze_with_line(&moves) } else { search.analyze(&moves) }?)
            })?;
        Ok((json(&analysis)?, analysis.verdict()))
    }

    /// The move string of a game. A board is an error.
    fn played_moves(&self, game: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.played(game)?.to_string())
    }

    fn review(&self, game: &Bound<'_, PyAny>, time_limit: Option<f64>, explain: bool) -> PyResult<String> {
        let moves = self.played(game)?;
        json(&self.ask(game, self.or_default_time(time_limit), |search, _| {
            let review = search.review(&moves)?;
            Ok(if explain { search.explain_mistakes(review)? } else { review })
        })?)
    }

    fn explain(
        &self,
        position: &Bound<'_, PyAny>,
        column: Option<i64>,
        time_limit: Option<f64>,
    ) -> PyResult<String> {
        let given = self.read(position)?;
        let column =
            column.map(|column| legal_column(&given.moves, column)).transpose().map_err(value_error)?;
        let topic = Topic::new(&given.moves, column).map_err(value_error)?;
        json(&self.ask(position, self.or_default_time(time_limit), |search, _| Ok(search.explain(&topic)?))?)
    }

    /// The JSON, and the verdict.
    fn plan(&self, position: &Bound<'_, PyAny>, time_limit: Option<f64>) -> PyResult<(String, String)> {
        let moves = self.read(position)?.moves;
        let planning =
            self.ask(position, self.or_default_time(time_limit), |search, _| Ok(search.plan(&moves)?))?;
        Ok((json(&planning)?, planning.analysis.verdict()))
    }

    /// The JSON, and the hints.
    fn puzzle(
        &self,
        py: Python<'_>,
        win_in: Option<&str>,
        seed: u64,
        from_game: Option<&Bound<'_, PyAny>>,
        time_limit: Option<f64>,
    ) -> PyResult<(String, [String; 3])> {
        let game = from_game.map(|game| self.played(game)).transpose()?;
        let mut puzzler = Puzzler::new(seed);
        puzzler.win_in = win_in
            .map(Puzzler::parse_lengths)
            .transpose()
            .map_err(|cause| value_error(format_args!("win_in: {cause}")))?;
        let make = |search: &mut Search<'_>| {
            let puzzle = match &game {
                Some(game) => puzzler.take_from(game, search),
                None => puzzler.generate_with_rules(self.rules, search),
            }?;
            Ok((puzzle, search.hints(puzzle.moves.position(), Wording::default())?))
        };
        let usual = Puzzler::default_time_limit(self.rules, &self.solver).map(|time| time.as_secs_f64());
        let time = seconds("time_limit", time_limit.or(usual))?;
        let (puzzle, hints) = interrupt::search(py, &self.solver, time, None, make)?.map_err(no_puzzle)?;
        Ok((json(&puzzle)?, hints.map(|hint| hint.text)))
    }
}

impl NativeSolver {
    pub(crate) fn effort(
        &self,
        usual: Effort,
        move_time: Option<f64>,
        playouts: Option<u64>,
    ) -> PyResult<Effort> {
        let mut effort = usual;
        if move_time.is_some() || playouts.is_some() {
            let time = seconds("move_time", move_time)?;
            (effort.time, effort.playouts) = (time.unwrap_or(usual.time), playouts);
            effort.is_time_strict = time.is_some();
        }
        effort.memory = effort.memory.min(self.memory);
        Ok(effort)
    }

    pub(crate) fn rater(&self, py: Python<'_>) -> PyResult<Rater> {
        if let Some(rater) = self.rater.get() {
            return Ok(rater.clone());
        }
        let made = interrupt::search(py, &self.solver, None, None, |search| Rater::new(self.rules, search))?;
        let rater = made.map_err(no_move)?;
        Ok(self.rater.get_or_init(|| rater).clone())
    }

    pub(crate) fn read(&self, position: &Bound<'_, PyAny>) -> PyResult<Position> {
        Position::read(position, Form::default().with_rules(self.rules))
    }

    fn played(&self, game: &Bound<'_, PyAny>) -> PyResult<Moves> {
        let given = self.read(game)?;
        given.keeps_order.then_some(given.moves).ok_or_else(|| {
            value_error("a board does not tell the order of the moves; give the columns played")
        })
    }

    /// An answer that can be partial has a limit on a large board.
    fn or_default_time(&self, time_limit: Option<f64>) -> Option<f64> {
        time_limit.or(self.default_time_limit())
    }

    fn ask<T: Send>(
        &self,
        position: &Bound<'_, PyAny>,
        time_limit: Option<f64>,
        question: impl FnOnce(&mut Search<'_>, Position) -> Result<T, SolveError> + Send,
    ) -> PyResult<T> {
        let given = self.read(position)?;
        let time = seconds("time_limit", time_limit)?;
        interrupt::search(position.py(), &self.solver, time, None, |search| question(search, given))?
            .map_err(unsolved)
    }
}
