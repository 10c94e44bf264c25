//! Handles for the `tune` and `train` examples. Behind the `tuning` feature, and no part of the stable API.

use std::array::TryFromSliceError;
use std::sync::Arc;

use super::guess::Growth;
pub use super::guess::{Tally, points_of};
use super::{SolveError, Solver};
use crate::Limits;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, PerColumn, Position, Score, Size};
pub use crate::connect4::search::Technique;
use crate::connect4::search::standard::network::Network;
pub use crate::connect4::search::standard::network::{RANK_WEIGHT, ROWS, UNITS};
use crate::connect4::search::standard::order::Weights;
pub use crate::connect4::search::training::{Example, MoveCost, MoveRows};
use crate::connect4::search::{Techniques, general, standard};

/// The ordering weights of each role: first attacks, first defends, second attacks, second defends.
pub type Parameters = [Vec<i8>; 4];

/// The weights that the search for `size` is built with.
pub fn tuned(size: Size) -> Parameters {
    if size == Size::STANDARD {
        standard::weights::TUNED.map(Vec::from)
    } else {
        general::TUNED[size.height() % 2].map(Vec::from)
    }
}

/// Makes `solver` order its moves on `size` by `parameters`, and do `without` some techniques.
pub fn configure(solver: &mut Solver, size: Size, parameters: &Parameters, without: &[Technique]) {
    let settings = &mut solver.dispatcher.settings;
    if size == Size::STANDARD {
        settings.standard.weights =
            parameters.each_ref().map(|role| Weights::new(&std::array::from_fn(|index| role[index])));
    } else {
        settings.general[size.height() % 2] =
            parameters.each_ref().map(|role| std::array::from_fn(|index| role[index]));
    }
    settings.techniques = Techniques::without(without);
    solver.dispatcher.prepared = std::sync::Mutex::default();
}

/// The two roles that take turns in the search of whether the score of `position` is at least `target`.
pub fn roles(position: Position, target: Score) -> [usize; 2] {
    if position.empty_cells().is_multiple_of(2) == (target > Score::DRAW) { [0, 3] } else { [1, 2] }
}

/// The nodes that search takes.
pub fn cost_of_question(solver: &Solver, position: Position, target: Score) -> Result<u64, SolveError> {
    let mut search = solver.search(Limits::none());
    search.at_least(position, target)?;
    Ok(search.nodes())
}

/// Makes `solver` rate moves by `weights`, as they would be in `network.bin`. Their memory is never freed.
pub fn set_network(solver: &mut Solver, weights: &[u8]) -> Result<(), TryFromSliceError> {
    solver.dispatcher.settings.standard.network = Box::leak(Box::new(Network(weights.try_into()?)));
    Ok(())
}

/// Returns the examples since the last call, and has `solver` collect more.
pub fn take_examples(solver: &mut Solver) -> Vec<Example> {
    let examples = solver.dispatcher.settings.examples.replace(std::sync::Mutex::default());
    examples.and_then(|examples| examples.into_inner().ok()).unwrap_or_default()
}

pub mod evaluation {
    //! The evaluator's shape.

    pub use crate::connect4::evaluation::*;
}

/// Makes `solver` guess with `evaluator`.
pub fn set_evaluator(solver: &mut Solver, evaluator: Arc<evaluation::Evaluator>) {
    solver.dispatcher.settings.evaluator = Some(evaluator);
}

/// What a tree of so many `visits` proves of each column of `position`, and what it sees of them.
/// It makes no exact search.
pub fn explore(
    solver: &Solver,
    position: Position,
    visits: u32,
) -> Result<(PerColumn<Option<Bounds>>, PerColumn<Tally>), BookError> {
    let mut search = solver.search(Limits::none());
    let mut known = search.knowledge(position)?;
    search.explore(&mut known, Growth { visits, tries_proofs: false })?;
    Ok((known.columns, known.tallies.unwrap_or(known.columns.map(|_| Tally::default()))))
}

/// Whether the side to move has no win at once, and several moves that do not lose at once.
pub fn has_choice(position: Position) -> bool {
    !position.can_win_at_once() && position.safe_cells().count_ones() > 1
}
