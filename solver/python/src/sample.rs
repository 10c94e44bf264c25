//! Sampled positions, as arrays.

use fourfold::play::{SampleError, Sampler};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::errors::{no_move, parsed, value_error};
use crate::interrupt;
use crate::solver::NativeSolver;

/// The boards one after another, and each one's move string in as many bytes as a board has cells.
type Arrays<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<u8>>);

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of `fourfold.sample`")]
pub(crate) fn sample<'py>(
    solver: &Bound<'py, NativeSolver>,
    count: usize,
    plies: Option<Vec<i64>>,
    engine: &str,
    seed: u64,
    keep_trivial: bool,
    move_time: Option<f64>,
    playouts: Option<u64>,
) -> PyResult<Arrays<'py>> {
    let py = solver.py();
    let native @ NativeSolver { solver, rules, .. } = solver.get();
    let mut sampler = Sampler::with_rules(*rules, count);
    if let Some(plies) = plies {
        sampler.plies = plies.into_iter().map(|ply| ply.try_into().unwrap_or(usize::MAX)).collect();
    }
    sampler.engine = parsed("engine", engine)?;
    sampler.seed = seed;
    sampler.keeps_trivial = keep_trivial;
    sampler.effort = native.effort(sampler.effort, move_time, playouts)?;
    let sample =
        interrupt::run(py, None, |limits| sampler.run(solver, limits))?.map_err(|error| match error {
            SampleError::Engine(error) => no_move(error),
            wrong => value_error(wrong),
        })?;
    if let Some(shortfall) = sample.shortfall() {
        return Err(value_error(format_args!("{shortfall}; ask for fewer, or for more plies")));
    }
    let cells = count * rules.size().cells();
    let (mut boards, mut moves) = (Vec::with_capacity(cells), Vec::with_capacity(cells));
    py.detach(|| {
        for game in sample.games() {
            boards.extend(game.position().signs());
            moves.extend(game.to_string().bytes());
            moves.resize(boards.len(), 0);
        }
    });
    Ok((PyArray1::from_vec(py, boards), PyArray1::from_vec(py, moves)))
}
