//! Finding best moves, with no more search than it takes to tell them from the rest.

use super::asking::Search;
use super::columns::{ColumnBounds, best_of, cap};
use super::guess::Knowledge;
use super::{SolveError, windows};
use crate::connect4::rules::{Bounds, Column, Position, Score};
use crate::dice::Dice;

impl Search<'_> {
    /// See [`Solver::best_move`](super::Solver::best_move).
    pub fn best_move(&mut self, position: Position) -> Result<Column, SolveError> {
        let mut known = self.knowledge_of_moves(position)?;
        self.prove_or_guess(&mut known, Self::find_best)?.ok_or_else(|| known.stopped())
    }

    /// The same for an engine, whose guesses `dice` vary.
    pub(crate) fn best_move_or_any_guess(
        &mut self,
        position: Position,
        dice: &mut Dice,
    ) -> Result<Column, SolveError> {
        let mut known = self.knowledge_of_moves(position)?;
        self.prove_or_guess(&mut known, Self::find_best)?.ok_or_else(|| known.stopped_with_any_guess(dice))
    }

    /// The same for a caller that has no use for a guess, so that the proof gets all of the limits.
    pub(crate) fn proven_best_move(&mut self, position: Position) -> Result<Column, SolveError> {
        let mut known = self.knowledge_of_moves(position)?;
        self.find_best(&mut known).ok_or_else(|| known.stopped())
    }

    fn knowledge_of_moves(&self, position: Position) -> Result<Knowledge, SolveError> {
        if position.final_score().is_some() {
            Err(SolveError::GameOver)
        } else {
            Ok(self.knowledge(position)?)
        }
    }

    /// See [`Solver::best_line`](super::Solver::best_line).
    pub fn best_line(&mut self, position: Position) -> Result<Vec<Column>, SolveError> {
        let mut line = Vec::new();
        let mut score = self.score(position)?;
        let stopped = SolveError::Stopped { bounds: score.into(), best_guess: None };
        let mut position = position;
        while position.final_score().is_none() {
            let mut columns = self.knowledge(position)?.columns;
            cap(&mut columns, score);
            let column = self.first_reaching(position, &mut columns, score).ok_or_else(|| stopped.clone())?;
            line.push(column);
            (position, score) = (position.play_unchecked(column), -score);
        }
        Ok(line)
    }

    fn find_best(&mut self, known: &mut Knowledge) -> Option<Column> {
        known.own_bounds = known.bounds();
        let &mut Knowledge { position, ref mut columns, own_bounds: ref mut bounds, .. } = known;
        let contenders = |columns: &ColumnBounds, low: Score| {
            columns.iter().flatten().filter(|column| column.high >= low).count()
        };
        // If the search is stopped, the guess should at least not lose quickly or miss a quick win.
        if self.may_be_stopped() && contenders(columns, bounds.low) > 1 {
            let low = bounds.low;
            let quick = |column: Bounds, best: Bounds| {
                let may_be_best = column.high >= low.max(best.low);
                if may_be_best { windows::for_quick_win(position, column) } else { None }
            };
            let finished = self.ask_columns(position, columns, quick);
            *bounds = bounds.and(best_of(position, columns));
            finished?;
        }
        // A column that no other can equal is best, whatever its score.
        while bounds.low < bounds.high && contenders(columns, bounds.low) > 1 {
            *bounds = self.ask(position, *bounds, windows::for_score(position, *bounds))?;
            cap(columns, bounds.high);
        }
        self.first_reaching(position, columns, bounds.low)
    }

    /// The most central column that keeps `score`, which is the position's or is in reach of one column only.
    fn first_reaching(
        &mut self,
        position: Position,
        columns: &mut ColumnBounds,
        score: Score,
    ) -> Option<Column> {
        loop {
            let reaches =
                |column: &Column| columns[column.index()].is_some_and(|bounds| bounds.high >= score);
            let mut contenders = position.size().centre_first().filter(reaches);
            let column = contenders.next()?;
            if contenders.next().is_none() || columns[column.index()]?.low >= score {
                return Some(column);
            }
            self.ask_column(position, columns, column, score)?;
        }
    }
}
