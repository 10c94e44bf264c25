//! Connect Crab's analysis.

use std::path::PathBuf;

use fourfold::crab::{Board, Solver, Table, Voice};
use pyo3::prelude::*;

use crate::errors::{bad_table, json, parsed, seconds, value_error};
use crate::solver::bytes;
use crate::{files, interrupt};

/// The JSON of `solver crab analyze --all`, and the verdict in words.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of `fourfold.crab.analyze`")]
pub(crate) fn analyze_crab(
    py: Python<'_>,
    board: Option<&str>,
    turn: &str,
    moves: &str,
    depth: Option<i64>,
    time_limit: Option<f64>,
    every_move: bool,
    threads: Option<usize>,
    memory: &str,
    table: Option<PathBuf>,
    builtin_table: bool,
    mmap: bool,
) -> PyResult<(String, String)> {
    let turn = parsed("turn", turn)?;
    let start = board
        .map_or(Ok(Board::start().with_turn(turn)), |text| Board::parse(text, turn))
        .map_err(value_error)?;
    let game = start.replay(moves).map_err(value_error)?;
    let in_range = |depth: i64| {
        let plies = depth.try_into().ok().filter(|plies| (1..=Solver::MAX_DEPTH).contains(plies));
        plies.ok_or_else(|| value_error(format_args!("depth must be from 1 to {}", Solver::MAX_DEPTH)))
    };
    let plies = depth.map(in_range).transpose()?;
    let time = seconds("time_limit", time_limit)?
        .or((depth.is_none() && time_limit.is_none()).then_some(Solver::DEFAULT_TIME));
    let mut builder = Solver::builder().memory(bytes(memory)?);
    if let Some(threads) = threads {
        builder = builder.threads(threads);
    }
    let solver = builder.build().map_err(value_error)?;
    let given = table.map(|path| files::crab_table(&path, mmap));
    let built_in = builtin_table.then(|| Table::from_static(fourfold_tables::CRAB));
    let tables: Result<Vec<_>, _> = [given, built_in].into_iter().flatten().collect();
    let solver = tables.and_then(|tables| solver.with_tables(tables)).map_err(bad_table)?;
    let analysis = interrupt::run(py, time, |limits| {
        let mut search = solver.search(limits.clone()).earlier(game.earlier);
        if let Some(plies) = plies {
            search = search.depth(plies);
        }
        if every_move { search.every_move() } else { search }.try_analyze(&game.board)
    })?
    .map_err(bad_table)?;
    Ok((json(&analysis)?, analysis.sentence(Voice::default().with_plies())))
}
