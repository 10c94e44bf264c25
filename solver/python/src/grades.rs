//! What `fourfold.grade_policy` needs to know of each position.

use fourfold::connect4::sized::{self, Accuracy, Grade, Search, SolveError};
use pyo3::prelude::*;

/// What a column is, by the numbers that `fourfold._totals` reads.
#[derive(Clone, Copy)]
enum Mark {
    Full,
    /// It gives the outcome away, or was not asked about.
    Legal,
    KeepsOutcome,
    Best,
}

/// A row of the ply, the sign of the score, whether some column loses the outcome, and a [`Mark`] for each
/// column. Only those that are `wanted` are searched.
pub(crate) fn judge(
    search: &mut Search<'_>,
    position: sized::Position,
    wanted: &[bool],
) -> Result<Vec<i8>, SolveError> {
    if position.final_score().is_some() {
        return Err(SolveError::GameOver);
    }
    let (mut marks, mut graded) = (vec![Mark::Full; wanted.len()], None);
    for column in position.legal_columns() {
        let accuracy = if wanted[column.index()] { search.grade(position, column)? } else { None };
        marks[column.index()] = accuracy.map_or(Mark::Legal, mark);
        graded = graded.or(accuracy);
    }
    if graded.is_none() {
        let best = search.best_move(position)?;
        graded = search.grade(position, best)?;
    }
    let is_critical = graded.is_some_and(|accuracy| accuracy.critical() > 0);
    let facts = [position.ply() as i8, search.score(position)?.get().signum(), is_critical.into()];
    Ok(facts.into_iter().chain(marks.into_iter().map(|mark| mark as i8)).collect())
}

fn mark(one_move: Accuracy) -> Mark {
    match [Grade::Best, Grade::Good].map(|grade| one_move.count(grade) > 0) {
        [true, _] => Mark::Best,
        [_, true] => Mark::KeepsOutcome,
        _ => Mark::Legal,
    }
}

/// The 95% interval of a share.
#[pyfunction]
pub(crate) fn share_interval(share: f64, trials: usize) -> [f64; 2] {
    fourfold::play::share_interval(share, trials)
}
