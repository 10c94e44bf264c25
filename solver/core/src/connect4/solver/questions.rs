//! Scores, moves and analyses, each worked out from the book and from yes-or-no searches.

mod partial;

use std::fmt;
use std::time::{Duration, Instant};

use super::{SolveError, Solver, windows};
use crate::connect4::analysis::most_promising;
use crate::connect4::search::{Question, evident_bounds};
use crate::connect4::{Analysis, BookError, Bounds, Column, Moves, Position, Score, Source, WIDTH};
use crate::{Limits, Outcome};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// How far a [`Search`] has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The positions searched so far.
    pub nodes: u64,
}

type Report<'a> = Box<dyn FnMut(Progress) + Send + 'a>;
type ColumnBounds = [Option<Bounds>; WIDTH];

/// A series of questions to a [`Solver`] under one set of [`Limits`].
///
/// The book still answers after the limits are reached, so a search with no time at all is a book look-up.
pub struct Search<'a> {
    solver: &'a Solver,
    limits: Limits,
    threads: usize,
    report: Option<(Report<'a>, Instant)>,
    nodes: u64,
    source: Source,
}

impl<'a> Search<'a> {
    pub(super) fn new(solver: &'a Solver, limits: Limits) -> Self {
        Self { solver, limits, threads: solver.threads, report: None, nodes: 0, source: Source::Book }
    }

    /// Stays on the calling thread, for callers that run a search on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// Calls `report` on the calling thread about 20 times a second while a search runs.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { report: Some((Box::new(report), Instant::now())), ..self }
    }

    /// The positions searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether any question so far needed a search.
    pub fn source(&self) -> Source {
        self.source
    }

    /// See [`Solver::score`].
    pub fn score(&mut self, position: Position) -> Result<Score, SolveError> {
        self.narrow(position, Bounds::score, |bounds| windows::for_score(position, bounds))
    }

    /// See [`Solver::outcome`].
    pub fn outcome(&mut self, position: Position) -> Result<Outcome, SolveError> {
        self.narrow(position, Bounds::outcome, windows::for_outcome)
    }

    /// See [`Solver::column_scores`].
    pub fn column_scores(&mut self, position: Position) -> Result<[Option<Score>; WIDTH], SolveError> {
        let mut columns = self.known_columns(position)?;
        match self.narrow_columns(position, &mut columns) {
            Some(()) => Ok(columns.map(|bounds| bounds?.score())),
            None => Err(stopped(position, &columns)),
        }
    }

    /// The outcome of playing each column; `None` where it cannot be played.
    pub fn column_outcomes(&mut self, position: Position) -> Result<[Option<Outcome>; WIDTH], SolveError> {
        let mut columns = self.known_columns(position)?;
        for column in position.legal_columns() {
            while let Some(bounds) = columns[column.index()].filter(|bounds| bounds.outcome().is_none()) {
                self.ask_column(position, &mut columns, column, windows::for_outcome(bounds))
                    .ok_or_else(|| stopped(position, &columns))?;
            }
        }
        Ok(columns.map(|bounds| bounds?.outcome()))
    }

    /// See [`Solver::best_move`].
    pub fn best_move(&mut self, position: Position) -> Result<Column, SolveError> {
        let mut columns = self.known_columns(position)?;
        if columns.iter().all(Option::is_none) {
            return Err(SolveError::GameOver);
        }
        self.find_best(position, &mut columns).ok_or_else(|| stopped(position, &columns))
    }

    /// See [`Solver::best_line`].
    pub fn best_line(&mut self, position: Position) -> Result<Vec<Column>, SolveError> {
        let mut line = Vec::new();
        let mut score = self.score(position)?;
        let stopped = SolveError::Stopped { bounds: score.into(), best_guess: None };
        let mut position = position;
        while Score::of_finished(position).is_none() {
            let mut columns = self.known_columns(position)?;
            cap(&mut columns, score);
            let column = self.first_reaching(position, &mut columns, score).ok_or_else(|| stopped.clone())?;
            line.push(column);
            (position, score) = (position.play_unchecked(column), -score);
        }
        Ok(line)
    }

    /// See [`Solver::analyze`]. If the limits are reached, the analysis holds the bounds proven by then.
    pub fn analyze(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        let position = moves.position();
        let mut column_bounds = self.known_columns(position)?;
        // Being stopped is no error here: the bounds show it.
        let _ = self.narrow_columns(position, &mut column_bounds);
        let mut bounds = best_of(position, &column_bounds);
        bounds.low = bounds.low.max(self.known(position)?.low);
        Ok(Analysis { moves: *moves, bounds, column_bounds, source: self.source, line: None })
    }

    /// As [`analyze`](Self::analyze), and with the [line](Analysis::line) if the limits leave room for it.
    pub fn analyze_with_line(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        let analysis = self.analyze(moves)?;
        let line = match analysis.is_exact().then(|| self.best_line(moves.position())) {
            Some(Err(SolveError::Book(damage))) => return Err(damage),
            line => line.and_then(Result::ok),
        };
        Ok(Analysis { line, source: self.source, ..analysis })
    }

    /// What the book and the rules say without a search.
    fn known(&self, position: Position) -> Result<Bounds, BookError> {
        let in_book = self.solver.book.as_ref().map(|book| book.score(position)).transpose()?.flatten();
        Ok(in_book
            .or_else(|| Score::of_finished(position))
            .map_or_else(|| evident_bounds(position), Bounds::from))
    }

    fn known_columns(&self, position: Position) -> Result<ColumnBounds, BookError> {
        let mut columns = [None; WIDTH];
        for (column, child) in position.children() {
            columns[column.index()] = Some(-self.known(child)?);
        }
        cap(&mut columns, self.known(position)?.high);
        Ok(columns)
    }

    /// Asks the questions that `next` picks until `answer` can read one from the bounds.
    fn narrow<T>(
        &mut self,
        position: Position,
        answer: impl Fn(Bounds) -> Option<T>,
        next: impl Fn(Bounds) -> Score,
    ) -> Result<T, SolveError> {
        let mut bounds = self.known(position)?;
        loop {
            if let Some(answer) = answer(bounds) {
                return Ok(answer);
            }
            bounds = self
                .ask(position, bounds, next(bounds))
                .ok_or(SolveError::Stopped { bounds, best_guess: None })?;
        }
    }

    /// Makes every column exact, the least known first, so that a stop leaves something proven about each.
    fn narrow_columns(&mut self, position: Position, columns: &mut ColumnBounds) -> Option<()> {
        loop {
            let open = Column::CENTRE_FIRST
                .into_iter()
                .filter_map(|column| Some((column, columns[column.index()]?)));
            let widest = open.filter(|(_, b)| b.low < b.high).min_by_key(|(_, b)| b.low.get() - b.high.get());
            let Some((column, bounds)) = widest else { return Some(()) };
            self.ask_column(position, columns, column, windows::for_score(position, bounds))?;
        }
    }

    fn find_best(&mut self, position: Position, columns: &mut ColumnBounds) -> Option<Column> {
        let mut bounds = best_of(position, columns);
        while bounds.low < bounds.high {
            // A column that no other can equal is best, whatever its score.
            let mut contenders =
                Column::ALL.into_iter().filter(|c| columns[c.index()].is_some_and(|b| b.high >= bounds.low));
            if let (Some(only), None) = (contenders.next(), contenders.next()) {
                return Some(only);
            }
            bounds = self.ask(position, bounds, windows::for_score(position, bounds))?;
            cap(columns, bounds.high);
        }
        self.first_reaching(position, columns, bounds.low)
    }

    /// The most central column that keeps `score`, which is the position's.
    fn first_reaching(
        &mut self,
        position: Position,
        columns: &mut ColumnBounds,
        score: Score,
    ) -> Option<Column> {
        loop {
            let reaches =
                |column: &Column| columns[column.index()].is_some_and(|bounds| bounds.high >= score);
            let mut contenders = Column::CENTRE_FIRST.into_iter().filter(reaches);
            let column = contenders.next()?;
            if contenders.next().is_none() || columns[column.index()]?.low >= score {
                return Some(column);
            }
            self.ask_column(position, columns, column, score)?;
        }
    }

    /// As [`ask`](Self::ask), about the score of playing `column`.
    fn ask_column(
        &mut self,
        position: Position,
        columns: &mut ColumnBounds,
        column: Column,
        target: Score,
    ) -> Option<()> {
        let bounds = columns[column.index()].as_mut()?;
        *bounds = -self.ask(position.play_unchecked(column), -*bounds, Score(1 - target.get()))?;
        Some(())
    }

    /// Searches whether the score is at least `target`, which lies above `bounds.low` and within `bounds`.
    /// Returns the narrower bounds, or `None` if the limits were reached.
    fn ask(&mut self, position: Position, bounds: Bounds, target: Score) -> Option<Bounds> {
        self.source = Source::Search;
        if self.limits.reached() {
            return None;
        }
        let Self { solver, limits, threads, report, nodes, .. } = self;
        let mut tick = |more: u64| {
            if let Some((report, last)) =
                report.as_mut().filter(|(_, last)| last.elapsed() >= PROGRESS_INTERVAL)
            {
                report(Progress { nodes: *nodes + more });
                *last = Instant::now();
            }
        };
        let reply = solver.engine.ask(Question { position, target }, *threads, limits, &mut tick);
        *nodes += reply.nodes;
        let bound = reply.bound?;
        Some(if bound >= target { Bounds { low: bound, ..bounds } } else { Bounds { high: bound, ..bounds } })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", &self.limits)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}

/// No column is worth more than the position.
fn cap(columns: &mut ColumnBounds, high: Score) {
    for bounds in columns.iter_mut().flatten() {
        bounds.high = bounds.high.min(high);
    }
}

/// A position is worth its best column.
fn best_of(position: Position, columns: &ColumnBounds) -> Bounds {
    let best = columns
        .iter()
        .flatten()
        .copied()
        .reduce(|a, b| Bounds { low: a.low.max(b.low), high: a.high.max(b.high) });
    best.unwrap_or_else(|| Score::of_finished(position).unwrap_or(Score::DRAW).into())
}

fn stopped(position: Position, columns: &ColumnBounds) -> SolveError {
    SolveError::Stopped { bounds: best_of(position, columns), best_guess: most_promising(columns) }
}
