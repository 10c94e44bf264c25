//! Questions for callers that know part of an answer already, or need only part of one.

use super::{Search, SolveError, windows};
use crate::connect4::{Bounds, Position, Score};

impl Search<'_> {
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
}
