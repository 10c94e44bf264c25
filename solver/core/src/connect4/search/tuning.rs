//! Handles for the tuner and the ablation study. Behind the `tuning` feature, and no part of the stable API.
#![allow(missing_docs)]
pub use super::settings::Technique;
use crate::connect4::Solver;

pub const PER_ROLE: usize = super::order::PARAMETERS;

pub fn weights() -> Vec<i32> {
    super::weights::TUNED.as_flattened().iter().map(|&x| x.into()).collect()
}
pub fn set_weights(solver: &mut Solver, flat: &[i32]) {
    for (w, flat) in solver.engine.settings.weights.iter_mut().zip(flat.chunks(PER_ROLE)) {
        *w = super::order::Weights::new(&std::array::from_fn(|i| flat[i].clamp(-127, 127) as i8));
    }
}
pub fn switch_off(solver: &mut Solver, technique: Option<Technique>) {
    solver.engine.settings.without = technique;
}
pub fn knobs(solver: &mut Solver) -> &mut [i32; 8] {
    &mut solver.engine.settings.k
}
pub fn ask(solver: &Solver, position: crate::connect4::Position, target: i8) -> u64 {
    let b = super::evident_bounds(position);
    if target <= b.low.get() || target > b.high.get() {
        return 0;
    }
    solver
        .engine
        .ask(
            super::Question { position, target: crate::connect4::Score(target) },
            1,
            &crate::Limits::none(),
            &mut |_| {},
        )
        .nodes
}
