//! `fourfold._native`: what the Python package in `../python` is built on. `_native.pyi` there has its types.

#![expect(clippy::doc_markdown, reason = "these are docstrings, with examples in Python")]
#![expect(clippy::needless_pass_by_value, reason = "pyo3 hands over owned arguments")]

mod arena;
mod boards;
mod crab;
mod errors;
mod files;
mod grades;
mod gym;
mod interrupt;
mod learn;
mod mover;
mod position;
mod rate;
mod referee;
mod rules;
mod sample;
mod solver;

use std::ffi::OsString;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the `solver` command, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let status = py.detach(|| fourfold_cli::main(words));
    (0..=2).find(|&code| ExitCode::from(code) == status).unwrap_or(1)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arena::arena;
    #[pymodule_export]
    use super::boards::Batch;
    #[pymodule_export]
    use super::command;
    #[pymodule_export]
    use super::crab::analyze_crab;
    #[pymodule_export]
    use super::grades::share_interval;
    #[pymodule_export]
    use super::gym::Games;
    #[pymodule_export]
    use super::learn::{learn, review_by_position};
    #[pymodule_export]
    use super::mover::Mover;
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::rate::rate;
    #[pymodule_export]
    use super::sample::sample;
    #[pymodule_export]
    use super::solver::NativeSolver;

    #[pymodule_export]
    const ILLEGAL: i8 = super::boards::ILLEGAL;
    #[pymodule_export]
    const RATING_GAMES: usize = fourfold::play::Rater::USUAL_GAMES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
