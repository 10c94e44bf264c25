//! Questions about every column of a position.

use super::analysis::Analysis;
use super::asking::Search;
use super::guess::Knowledge;
use super::{SolveError, windows};
use crate::Outcome;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, Column, Moves, PerColumn, Position, Score};

pub(super) type ColumnBounds = PerColumn<Option<Bounds>>;

impl Search<'_> {
    /// See [`Solver::column_scores`](super::Solver::column_scores).
    pub fn column_scores(&mut self, position: Position) -> Result<PerColumn<Option<Score>>, SolveError> {
        let mut known = self.knowledge(position)?;
        match self.narrow_columns(&mut known) {
            Some(()) => Ok(known.columns.map(|bounds| bounds?.score())),
            None => Err(self.stopped(&mut known)),
        }
    }

    /// The outcome of playing each column; `None` where it cannot be played.
    pub fn column_outcomes(&mut self, position: Position) -> Result<PerColumn<Option<Outcome>>, SolveError> {
        let mut known = self.knowledge(position)?;
        for column in position.legal_columns() {
            while let Some(bounds) = known.columns[column.index()].filter(|bounds| bounds.outcome().is_none())
            {
                self.ask_column(position, &mut known.columns, column, windows::for_outcome(bounds))
                    .ok_or_else(|| self.stopped(&mut known))?;
            }
        }
        Ok(known.columns.map(|bounds| bounds?.outcome()))
    }

    /// See [`Solver::analyze`](super::Solver::analyze). If the limits are reached, the analysis holds the
    /// bounds proven by then.
    pub fn analyze(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        let (mut known, asked_before) = (self.knowledge(moves.position())?, self.asked());
        // Being stopped is no error here: the bounds show it.
        let is_exact = self.prove_or_guess(&mut known, Self::narrow_columns)?.is_some();
        Ok(Analysis {
            moves: *moves,
            bounds: known.bounds(),
            column_bounds: known.columns,
            source: self.source_since(asked_before),
            line: None,
            guess: if is_exact { None } else { known.guess() },
        })
    }

    /// As [`analyze`](Self::analyze), and with the [line](Analysis::line) if the limits leave room for it.
    pub fn analyze_with_line(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        let asked_before = self.asked();
        let analysis = self.analyze(moves)?;
        let line = match analysis.is_exact().then(|| self.best_line(moves.position())) {
            Some(Err(SolveError::Book(damage))) => return Err(damage),
            line => line.and_then(Result::ok),
        };
        Ok(Analysis { line, source: self.source_since(asked_before), ..analysis })
    }

    /// As [`analyze`](Self::analyze), but one column that is out of reach leaves time for what follows.
    pub(crate) fn analyze_leaving_time(&mut self, moves: &Moves) -> Result<Analysis, BookError> {
        match self.limits().time_left() {
            Some(time) => self.within(time / 3 * 2, |search| search.analyze(moves)),
            None => self.analyze(moves),
        }
    }

    /// What the books and the rules say without a search.
    pub(super) fn knowledge(&self, position: Position) -> Result<Knowledge, BookError> {
        let mut columns = PerColumn::filled(position.size(), None);
        for (column, child) in position.children() {
            columns[column.index()] = Some(-self.known(child)?);
        }
        let own_bounds = self.known(position)?;
        cap(&mut columns, own_bounds.high);
        Ok(Knowledge { position, columns, own_bounds, tallies: None })
    }

    /// Makes every column exact.
    fn narrow_columns(&mut self, known: &mut Knowledge) -> Option<()> {
        let position = known.position;
        self.ask_columns(position, &mut known.columns, |bounds, _| Some(windows::for_score(position, bounds)))
    }

    /// Asks about the columns while `next` has a question, given a column's bounds and the position's. The
    /// least known goes first, so that a stop leaves something proven about each.
    pub(super) fn ask_columns(
        &mut self,
        position: Position,
        columns: &mut ColumnBounds,
        next: impl Fn(Bounds, Bounds) -> Option<Score>,
    ) -> Option<()> {
        loop {
            let best = best_of(position, columns);
            let open = position.size().centre_first().filter_map(|column| {
                let bounds = columns[column.index()].filter(|bounds| bounds.low < bounds.high)?;
                Some((bounds.low.get() - bounds.high.get(), column, next(bounds, best)?))
            });
            let Some((_, column, target)) = open.min_by_key(|&(narrowness, ..)| narrowness) else {
                return Some(());
            };
            self.ask_column(position, columns, column, target)?;
        }
    }

    /// As [`ask`](Self::ask), about the score of playing `column`.
    pub(super) fn ask_column(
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

    /// The error for a question that the limits have stopped, and that had no time set aside for a guess.
    fn stopped(&mut self, known: &mut Knowledge) -> SolveError {
        self.explore_if_guessed(known).map_or_else(SolveError::Book, |()| known.stopped())
    }
}

/// No column is worth more than the position.
pub(super) fn cap(columns: &mut ColumnBounds, high: Score) {
    for bounds in columns.iter_mut().flatten() {
        bounds.high = bounds.high.min(high);
    }
}

/// A position is worth its best column.
pub(super) fn best_of(position: Position, columns: &ColumnBounds) -> Bounds {
    let best = columns.iter().flatten().copied().reduce(Bounds::better_of);
    best.unwrap_or_else(|| position.final_score().unwrap_or(Score::DRAW).into())
}
