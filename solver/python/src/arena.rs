//! Matches in which a Python function plays.

use std::sync::OnceLock;

use fourfold::Limits;
use fourfold::connect4::sized::{self, Column, Form, Numbering};
use fourfold::play::{Arena, Contestant, Effort, EngineError, Fault, History, Opponent, Seat, SizedOracle};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::{json, no_move, parsed, value_error};
use crate::interrupt;
use crate::position::{Position, legal_column};
use crate::solver::NativeSolver;

type Game = History<sized::Position>;

const MAX_GAMES: usize = 1_000_000;

/// The fields of `fourfold._arena._Terms`.
#[derive(FromPyObject)]
pub(crate) struct Terms {
    games: usize,
    seed: u64,
    alternate: bool,
    grade: bool,
    plies: Option<usize>,
    openings: Vec<Py<PyAny>>,
    move_time: Option<f64>,
    playouts: Option<u64>,
}

/// An exception that ends the match.
fn fatal(error: PyErr) -> EngineError {
    EngineError::Failed(error.into())
}

/// Does a piece of the match's own work, which stops at Ctrl-C.
fn interruptible<T: Send>(
    work: impl FnOnce(&Limits) -> Result<T, EngineError> + Send,
) -> Result<T, EngineError> {
    Python::attach(|py| interrupt::run(py, None, work)).map_err(fatal)?
}

struct BuiltIn<'a>(Opponent<SizedOracle<'a>>);

impl Contestant<sized::Position> for BuiltIn<'_> {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn choose(&mut self, game: &Game) -> Result<Column, Fault> {
        interruptible(|limits| self.0.choose(game, limits)).map_err(Fault::Fatal)
    }

    fn playouts(&self) -> u64 {
        self.0.playouts()
    }

    fn guessed(&self) -> bool {
        self.0.guessed()
    }
}

struct Agent<'a>(&'a Py<PyAny>);

impl Contestant<sized::Position> for Agent<'_> {
    fn choose(&mut self, game: &Game) -> Result<Column, Fault> {
        let moves = game.to_moves().expect("the game has all its moves");
        Python::attach(|py| {
            let position = Position { moves, keeps_order: true };
            let answer = match self.0.bind(py).call1((position,)) {
                Ok(answer) => answer,
                Err(raised) if raised.is_instance_of::<PyException>(py) => {
                    return Err(Fault::Forfeit(format!("raised {raised}")));
                }
                // Ctrl-C is the user's doing, and not the agent's.
                Err(raised) => return Err(Fault::Fatal(fatal(raised))),
            };
            let index = answer.extract().map_err(|_| "a move is an integer".to_owned());
            index.and_then(|index| legal_column(&moves, index)).map_err(|cause| {
                let answer = format!("{answer:?}");
                Fault::Forfeit(format!("returned {answer:.40}, which is not a legal move: {cause}"))
            })
        })
    }
}

/// Plays a match on the calling thread, as agents expect. A contestant is an engine's name or a function.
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
    let engine = |contestant: &Py<PyAny>| {
        contestant.extract::<String>(py).ok().map(|name| parsed("engine", &name)).transpose()
    };
    let engines = [engine(&contestants[0])?, engine(&contestants[1])?];
    let effort = native.effort(Effort::default(), terms.move_time, terms.playouts)?;
    let oracle = SizedOracle::new(solver).with_memory(effort.memory);
    let contestant = |seat: Seat| -> Box<dyn Contestant<sized::Position>> {
        match engines[seat as usize] {
            Some(engine) => Box::new(BuiltIn(Opponent::new(engine, oracle.clone(), 0).with_effort(effort))),
            None => Box::new(Agent(&contestants[seat as usize])),
        }
    };
    // The arena hears of a finished game only where it cannot fail, so an exception there ends the next one.
    let raised = OnceLock::new();
    let grade = |game: &Game, skipped| {
        if raised.get().is_some() {
            return Err(EngineError::Stopped);
        }
        let accuracy = |limits: &Limits| oracle.accuracy_with_effort(game, skipped, effort, limits);
        interruptible(|limits| terms.grade.then(|| accuracy(limits)).transpose())
    };
    let finished = |number: usize| {
        if let Some(progress) = &progress
            && let Err(error) = Python::attach(|py| progress.call1(py, (number,)))
        {
            let _ = raised.set(error);
        }
    };
    let report = py.detach(|| arena.run_graded(contestant, grade, |record| finished(record.number)));
    let report = raised.into_inner().map_or(report.map_err(no_move), Err)?;
    json(&report.summary(&arena, names, |moves| rules.size().write_columns(moves, Numbering::FromOne), true))
}

fn set_up(py: Python<'_>, terms: &Terms, form: Form) -> PyResult<Arena<sized::Position>> {
    if !(1..=MAX_GAMES).contains(&terms.games) {
        return Err(value_error(format_args!("games must be from 1 to {MAX_GAMES}")));
    }
    let mut arena = Arena::new(History::new(sized::Position::start(form.rules())));
    (arena.games, arena.seed, arena.alternate) = (terms.games, terms.seed, terms.alternate);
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
