//! Elo ratings.

use fourfold::Limits;
use fourfold::play::{Effort, Rater};
use pyo3::prelude::*;

use crate::errors::{json, value_error};
use crate::referee::{Agent, Referee, engine_named};
use crate::solver::NativeSolver;

/// The fields of `fourfold._rate._Terms`.
#[derive(FromPyObject)]
pub(crate) struct Terms {
    games: i64,
    seed: u64,
    /// For an agent. An engine has all the solver's.
    threads: usize,
    move_time: Option<f64>,
    playouts: Option<u64>,
}

/// The JSON of the rating of `player`, which is an engine's name or the function of an [`Agent`].
#[pyfunction]
pub(crate) fn rate(
    solver: &Bound<'_, NativeSolver>,
    player: Py<PyAny>,
    terms: Terms,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let py = solver.py();
    let native @ NativeSolver { solver, .. } = solver.get();
    let games = usize::try_from(terms.games).ok().filter(|games| Rater::GAMES.contains(games));
    let games =
        games.ok_or_else(|| value_error(format_args!("games must be from 1 to {}", Rater::GAMES.end())))?;
    let engine = engine_named(player.bind(py))?;
    let effort = native.effort(Effort::default(), terms.move_time, terms.playouts)?;

    let mut rater = native.rater(py)?;
    (rater.games, rater.seed) = (games, terms.seed);
    rater.threads = if engine.is_some() { solver.threads() } else { terms.threads };
    let play = |referee: &Referee| {
        let finished = || referee.count_game();
        match engine {
            Some(engine) => {
                referee.work(|limits| rater.rate_engine(engine, effort, solver, limits, &finished))
            }
            // The ladder's moves are quick, so it is enough to look for Ctrl-C at the agent's.
            None => {
                rater.rate(&|| Box::new(Agent::new(&player, referee)), solver, &Limits::none(), &finished)
            }
        }
    };
    json(&Referee::hold(py, rater.threads, progress, play)?)
}
