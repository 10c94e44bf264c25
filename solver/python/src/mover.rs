//! An engine's moves, outside a match.

use fourfold::Limits;
use fourfold::connect4::sized::{self, Column};
use fourfold::play::{Effort, Engine, SizedOracle};
use pyo3::prelude::*;

use crate::errors::{GuessWarning, no_move, parsed};
use crate::interrupt;
use crate::solver::NativeSolver;

/// A quick engine answers so many positions in less time than it would take to share them among threads.
const MOST_AT_ONCE: usize = 256;
/// The highest level that looks only a few plies ahead.
const LAST_QUICK_LEVEL: u8 = 4;

/// An engine, with the solver and the effort that it plays with.
#[pyclass(frozen, module = "fourfold._native")]
pub(crate) struct Mover {
    pub native: Py<NativeSolver>,
    engine: Engine,
    effort: Effort,
}

#[pymethods]
impl Mover {
    #[new]
    fn new(
        native: Py<NativeSolver>,
        engine: &str,
        move_time: Option<f64>,
        playouts: Option<u64>,
    ) -> PyResult<Self> {
        let effort = native.get().effort(Effort::default(), move_time, playouts)?;
        Ok(Self { native, engine: parsed("engine", engine)?, effort })
    }

    /// Its column in one position.
    fn choose(&self, position: &Bound<'_, PyAny>, seed: u64) -> PyResult<usize> {
        let turn = (self.native.get().read(position)?.moves.position(), seed);
        Ok(self.choose_each(position.py(), &[turn])?[0].index())
    }
}

impl Mover {
    /// Its column in each position, by the seed beside it. It warns if any is a guess.
    pub(crate) fn choose_each(
        &self,
        py: Python<'_>,
        turns: &[(sized::Position, u64)],
    ) -> PyResult<Vec<Column>> {
        let oracle = SizedOracle::new(&self.native.get().solver).with_memory(self.effort.memory);
        let choices = if self.is_quick() && turns.len() <= MOST_AT_ONCE {
            oracle.single_threaded().choose_each(self.engine, self.effort, turns, &Limits::none())
        } else {
            interrupt::run(py, None, |limits| oracle.choose_each(self.engine, self.effort, turns, limits))?
        };
        let choices = choices.map_err(no_move)?;
        if choices.guesses > 0 {
            let text = c"a move is an unproven guess, because move_time ran out";
            PyErr::warn(py, &py.get_type::<GuessWarning>(), text, 2)?;
        }
        Ok(choices.columns)
    }

    fn is_quick(&self) -> bool {
        match self.engine {
            Engine::Random | Engine::Blocker | Engine::Greedy => true,
            Engine::Level(level) => level.get() <= LAST_QUICK_LEVEL,
            _ => false,
        }
    }
}
