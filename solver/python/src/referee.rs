//! Games in which Python functions play: who may play, and how the games come to stop.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fourfold::Limits;
use fourfold::connect4::sized::{self, Column};
use fourfold::play::{Contestant, Engine, EngineError, Fault, History, Opponent, SizedOracle};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::{AskError, BadAnswer, no_move, parsed};
use crate::interrupt;
use crate::position::{Position, legal_column};

pub(crate) type Game = History<sized::Position>;

/// The engine that `contestant` names. `None` if it is the function of an [`Agent`].
pub(crate) fn engine_named(contestant: &Bound<'_, PyAny>) -> PyResult<Option<Engine>> {
    contestant.extract::<String>().ok().map(|name| parsed("engine", &name)).transpose()
}

/// Ends all the games at Ctrl-C, or at an exception that is no agent's fault.
pub(crate) struct Referee {
    /// Set if the games are played on other threads, while Python's own watches for Ctrl-C.
    watched: Option<Limits>,
    progress: Option<Py<PyAny>>,
    finished: AtomicUsize,
    raised: OnceLock<PyErr>,
}

impl Referee {
    /// Lets `play` hold its games: on this thread, as plain agents expect, unless they run on other
    /// `threads` too. `progress` hears how many are finished.
    pub(crate) fn hold<T: Send>(
        py: Python<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
        play: impl FnOnce(&Self) -> Result<T, EngineError> + Send,
    ) -> PyResult<T> {
        let run = |watched| {
            let referee = Self { watched, progress, finished: AtomicUsize::new(0), raised: OnceLock::new() };
            let played = play(&referee);
            referee.raised.into_inner().map_or(played.map_err(no_move), Err)
        };
        if threads == 1 {
            py.detach(|| run(None))
        } else {
            interrupt::run(py, None, |limits| run(Some(limits.clone())))?
        }
    }

    /// Does a piece of the games' own work, which stops at Ctrl-C.
    pub(crate) fn work<T: Send>(
        &self,
        work: impl FnOnce(&Limits) -> Result<T, EngineError> + Send,
    ) -> Result<T, EngineError> {
        self.go_on()?;
        match &self.watched {
            Some(limits) => work(limits),
            None => Python::attach(|py| interrupt::run(py, None, work)).map_err(|raised| self.end(raised))?,
        }
    }

    /// Reports a finished game. An exception in that ends the next.
    pub(crate) fn count_game(&self) {
        let Some(progress) = &self.progress else { return };
        let tell = |py: Python<'_>| progress.call1(py, (self.finished.fetch_add(1, Ordering::Relaxed) + 1,));
        if let Err(raised) = Python::attach(tell) {
            self.end(raised);
        }
    }

    fn go_on(&self) -> Result<(), EngineError> {
        let has_ended = self.raised.get().is_some() || self.watched.as_ref().is_some_and(Limits::reached);
        if has_ended { Err(EngineError::Stopped) } else { Ok(()) }
    }

    fn end(&self, raised: PyErr) -> EngineError {
        let _ = self.raised.set(raised);
        EngineError::Stopped
    }
}

pub(crate) struct BuiltIn<'a>(pub Opponent<SizedOracle<'a>>, pub &'a Referee);

impl Contestant<sized::Position> for BuiltIn<'_> {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn choose(&mut self, game: &Game) -> Result<Column, Fault> {
        self.1.work(|limits| self.0.choose(game, limits)).map_err(Fault::Fatal)
    }

    fn playouts(&self) -> u64 {
        self.0.playouts()
    }

    fn guessed(&self) -> bool {
        self.0.guessed()
    }
}

/// A function of a `Position` and of a number that tells its game from the others.
pub(crate) struct Agent<'a> {
    function: &'a Py<PyAny>,
    referee: &'a Referee,
    game_seed: u64,
}

impl<'a> Agent<'a> {
    pub(crate) fn new(function: &'a Py<PyAny>, referee: &'a Referee) -> Self {
        Self { function, referee, game_seed: 0 }
    }

    fn fault(&self, py: Python<'_>, raised: PyErr) -> Fault {
        if raised.is_instance_of::<BadAnswer>(py) {
            Fault::Forfeit(raised.value(py).to_string())
        } else if raised.is_instance_of::<PyException>(py) && !raised.is_instance_of::<AskError>(py) {
            Fault::Forfeit(format!("raised {raised}"))
        } else {
            // Neither Ctrl-C nor a service that is down is the agent's doing.
            Fault::Fatal(self.referee.end(raised))
        }
    }
}

impl Contestant<sized::Position> for Agent<'_> {
    fn new_game(&mut self, seed: u64) {
        self.game_seed = seed;
    }

    fn choose(&mut self, game: &Game) -> Result<Column, Fault> {
        self.referee.go_on().map_err(Fault::Fatal)?;
        let moves = game.to_moves().expect("the game has all its moves");
        Python::attach(|py| {
            let asked = self.function.bind(py).call1((Position { moves, keeps_order: true }, self.game_seed));
            let answer = asked.map_err(|raised| self.fault(py, raised))?;
            let index = answer.extract().map_err(|_| "a move is an integer".to_owned());
            index.and_then(|index| legal_column(&moves, index)).map_err(|cause| {
                let answer = format!("{answer:?}");
                Fault::Forfeit(format!("returned {answer:.40}, which is not a legal move: {cause}"))
            })
        })
    }
}
