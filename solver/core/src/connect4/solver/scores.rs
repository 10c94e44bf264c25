//! Questions about a position's own score.

use super::asking::Search;
use super::{SolveError, windows};
use crate::Outcome;
use crate::connect4::rules::{Bounds, Position, Score};

impl Search<'_> {
    /// See [`Solver::score`](super::Solver::score).
    pub fn score(&mut self, position: Position) -> Result<Score, SolveError> {
        self.narrow(position, Bounds::score, |bounds| windows::for_score(position, bounds))
    }

    /// See [`Solver::outcome`](super::Solver::outcome).
    pub fn outcome(&mut self, position: Position) -> Result<Outcome, SolveError> {
        self.narrow(position, Bounds::outcome, windows::for_outcome)
    }

    /// Whether the score is at least `target`: one search at most.
    pub(crate) fn at_least(&mut self, position: Position, target: Score) -> Result<bool, SolveError> {
        let answer = |b: Bounds| (b.low >= target || b.high < target).then_some(b.low >= target);
        self.narrow(position, answer, |_| target)
    }

    /// Whether the move that led to `next` is worth at least `score` to the side that played it.
    pub(crate) fn move_reaches(&mut self, next: Position, score: Score) -> Result<bool, SolveError> {
        self.at_least(next, Score(1 - score.get())).map(|refuted| !refuted)
    }

    /// The exact score, which the caller has proven to be at least `floor`.
    pub(crate) fn score_from(&mut self, position: Position, floor: Score) -> Result<Score, SolveError> {
        let raised = |bounds: Bounds| Bounds { low: bounds.low.max(floor).min(bounds.high), ..bounds };
        self.narrow(
            position,
            |bounds| raised(bounds).score(),
            |bounds| windows::for_score(position, raised(bounds)),
        )
    }

    /// For work on `position` that watches the limits by itself: an error if they are reached.
    pub(crate) fn stop_at_limits(&mut self, position: Position) -> Result<(), SolveError> {
        if self.limits.reached() { Err(self.stopped_at(position)) } else { Ok(()) }
    }

    /// That error, for a caller that has seen the limits reached.
    pub(crate) fn stopped_at(&mut self, position: Position) -> SolveError {
        self.was_stopped = true;
        self.known(position)
            .map_or_else(SolveError::Book, |bounds| SolveError::Stopped { bounds, best_guess: None })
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
}
