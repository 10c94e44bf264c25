//! Far from the horizon, a wrong first move costs so much that the evaluator is asked about the columns.

use crate::connect4::evaluation::Evaluation;
use crate::connect4::rules::{PerColumn, Position};

/// What the appeal of a column, which is a logarithm of odds, adds to the rank of the move there.
const APPEAL_WEIGHT: f32 = 60.0;
/// It keeps a rank within its bits.
const MOST_ADDED: f32 = 1000.0;

pub(crate) type Evaluate<'a> = &'a dyn Fn(Position) -> Evaluation;

/// What to add to the rank of each move of `position`.
pub(super) fn added_ranks(evaluate: Evaluate, position: Position) -> PerColumn<u16> {
    let appeal = evaluate(position).appeal;
    let best = position.legal_columns().map(|column| appeal[column.index()]).fold(f32::MIN, f32::max);
    appeal.map(|appeal| (MOST_ADDED + APPEAL_WEIGHT * (appeal - best).min(0.0)) as u16)
}
