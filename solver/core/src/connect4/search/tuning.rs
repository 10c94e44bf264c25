//! Handles for the `tune` example. Behind the `tuning` feature, and no part of the stable API.

use super::order::{PARAMETERS, Weights};
pub use super::settings::Technique;
use crate::Limits;
use crate::connect4::{Position, Score, SolveError, Solver};

/// The ordering weights of each role: first attacks, first defends, second attacks, second defends.
pub type Parameters = [[i8; PARAMETERS]; 4];

/// The weights that the search is built with.
pub const TUNED: Parameters = super::weights::TUNED;

/// Makes `solver` order its moves by `parameters`, and do `without` a technique.
pub fn configure(solver: &mut Solver, parameters: &Parameters, without: Option<Technique>) {
    solver.engine.settings.weights = parameters.each_ref().map(Weights::new);
    solver.engine.settings.without = without;
}

/// The nodes it takes to find whether the score of `position` is at least `target`.
pub fn cost_of_question(solver: &Solver, position: Position, target: Score) -> Result<u64, SolveError> {
    let mut search = solver.search(Limits::none());
    search.at_least(position, target)?;
    Ok(search.nodes())
}
