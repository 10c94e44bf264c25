//! Matches in which a Python function plays.

use fourfold::connect4::sized::{self, Form, Numbering};
use fourfold::play::{Arena, Contestant, Effort, History, Opponent, Seat, SizedOracle};
use pyo3::prelude::*;

use crate::errors::{json, value_error};
use crate::position::Position;
use crate::referee::{Agent, BuiltIn, Game, Referee, engine_named};
use crate::solver::NativeSolver;

const MAX_GAMES: usize = 1_000_000;

/// The fields of `fourfold._arena._Terms`.
#[derive(FromPyObject)]
pub(crate) struct Terms {
    games: usize,
    seed: u64,
    threads: usize,
    alternate: bool,
    grade: bool,
    plies: Option<usize>,
    openings: Vec<Py<PyAny>>,
    move_time: Option<f64>,
    playouts: Option<u64>,
}

/// Plays a match. A contestant is an engine's name, or the function of an [`Agent`].
#[pyfunction]
pub(crate) fn arena(
    solver: &Bound<'_, NativeSolver>,
    contestants: [Py<PyAny>; 2],
    names: [String; 2],
    terms: Terms,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let py = solver.py();
    let native @ NativeSolver { solver, rules, .. } = solver.get();
    let arena = set_up(py, &terms, Form::default().with_rules(*rules))?;
    let engines = [engine_named(contestants[0].bind(py))?, engine_named(contestants[1].bind(py))?];
    let effort = native.effort(Effort::default(), terms.move_time, terms.playouts)?;
    let oracle = SizedOracle::new(solver).with_memory(effort.memory);
    let play = |referee: &Referee| {
        let contestant = |seat: Seat| -> Box<dyn Contestant<sized::Position>> {
            let opponent = |engine| Opponent::new(engine, oracle.clone(), 0).with_effort(effort);
            match engines[seat as usize] {
                Some(engine) => Box::new(BuiltIn(opponent(engine), referee)),
                None => Box::new(Agent::new(&contestants[seat as usize], referee)),
            }
        };
        let grade = |game: &Game, skipped| {
            referee.work(|limits| {
                terms.grade.then(|| oracle.accuracy_with_effort(game, skipped, effort, limits)).transpose()
            })
        };
        arena.run_graded(contestant, grade, |_| referee.count_game())
    };
    let report = Referee::hold(py, terms.threads, progress, play)?;
    json(&report.summary(&arena, names, |moves| rules.size().write_columns(moves, Numbering::FromOne), true))
}

fn set_up(py: Python<'_>, terms: &Terms, form: Form) -> PyResult<Arena<sized::Position>> {
    if !(1..=MAX_GAMES).contains(&terms.games) {
        return Err(value_error(format_args!("games must be from 1 to {MAX_GAMES}")));
    }
    let mut arena = Arena::new(History::new(sized::Position::start(form.rules())));
    (arena.games, arena.seed, arena.alternate) = (terms.games, terms.seed, terms.alternate);
    arena.threads = terms.threads;
    for (index, opening) in terms.openings.iter().enumerate() {
        let bad = |cause: &dyn std::fmt::Display| value_error(format_args!("opening {index}: {cause}"));
        let position = Position::read(opening.bind(py), form).map_err(|error| bad(error.value(py)))?;
        let opening = History::from(position.moves);
        if opening.ending().is_some() {
            return Err(bad(&"that game is over"));
        }
        arena.openings.push(opening);
    }
    match terms.plies {
        Some(plies) if arena.open_at_random(plies) == 0 => {
            Err(value_error(format_args!("no random game lasts {plies} plies")))
        }
        _ => Ok(arena),
    }
}
