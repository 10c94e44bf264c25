//! The games of `fourfold.gym`: a learner against an engine, on many boards at once.

use fourfold::connect4::sized::{Column, Moves, Rules};
use fourfold::play::Dice;
use fourfold::{Player, Status};
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::mover::Mover;
use crate::position::Position;

struct Episode {
    moves: Moves,
    learner: Player,
    /// For the engine's moves.
    seed: u64,
    /// The learner chose a full column, and so lost.
    is_forfeited: bool,
}

impl Episode {
    fn is_over(&self) -> bool {
        self.is_forfeited || self.moves.position().status() != Status::Playing
    }

    /// Between steps this is so only if Ctrl-C has cut the last one short.
    fn awaits_engine(&self) -> bool {
        !self.is_over() && self.moves.position().to_move() != self.learner
    }

    fn reward(&self) -> f32 {
        match self.moves.position().winner() {
            Some(winner) if winner == self.learner => 1.0,
            None if !self.is_forfeited => 0.0,
            _ => -1.0,
        }
    }
}

#[pyclass(module = "fourfold._native")]
pub(crate) struct Games {
    mover: Py<Mover>,
    rules: Rules,
    /// The learner's side, unless it is drawn for each game.
    side: Option<Player>,
    dice: Dice,
    next_seed: u64,
    episodes: Vec<Episode>,
}

/// The planes of each board, and its mask of the columns.
type Observations<'py> = (Bound<'py, PyArray4<i8>>, Bound<'py, PyArray2<i8>>);
/// For each game its reward, whether it is over, and whether that is by a forfeit.
type Outcomes<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

#[pymethods]
impl Games {
    #[new]
    fn new(mover: Py<Mover>, moves_first: Option<bool>, seed: u64) -> Self {
        let rules = mover.get().native.get().rules;
        let side = moves_first.map(|is_first| if is_first { Player::First } else { Player::Second });
        Self { mover, rules, side, dice: Dice::new(!seed), next_seed: seed, episodes: Vec::new() }
    }

    /// Starts `count` new games, in the place of all others.
    fn start(&mut self, py: Python<'_>, count: usize) -> PyResult<()> {
        self.episodes = (0..count).map(|_| self.new_episode()).collect();
        self.let_engine_move(py)
    }

    /// Plays an action in each game, and the engine's reply. A game that is over starts anew instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: Vec<i64>) -> PyResult<Outcomes<'py>> {
        for (at, column) in self.columns(&actions)?.into_iter().enumerate() {
            if self.episodes[at].is_over() {
                self.episodes[at] = self.new_episode();
            } else if !self.episodes[at].awaits_engine() {
                self.episodes[at].is_forfeited = self.episodes[at].moves.try_push(column).is_err();
            }
        }
        self.let_engine_move(py)?;
        let episodes = self.episodes.iter();
        Ok((
            PyArray1::from_iter(py, episodes.clone().map(Episode::reward)),
            PyArray1::from_iter(py, episodes.clone().map(Episode::is_over)),
            PyArray1::from_iter(py, episodes.map(|episode| episode.is_forfeited)),
        ))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observations<'py>> {
        let (size, count) = (self.rules.size(), self.episodes.len());
        let (mut planes, mut masks) = (vec![0; count * 2 * size.cells()], Vec::new());
        for (episode, planes) in self.episodes.iter().zip(planes.chunks_exact_mut(2 * size.cells())) {
            let (position, is_over) = (episode.moves.position(), episode.is_over());
            let own = if position.to_move() == episode.learner { 1 } else { -1 };
            for (cell, sign) in position.signs().enumerate() {
                (planes[cell], planes[size.cells() + cell]) = (i8::from(sign == own), i8::from(sign == -own));
            }
            // A mask of no column would make a policy's probabilities undefined.
            masks.extend(
                size.columns().map(|column| i8::from(is_over || position.height(column) < size.height())),
            );
        }
        Ok((
            PyArray1::from_vec(py, planes).reshape([count, 2, size.height(), size.width()])?,
            PyArray1::from_vec(py, masks).reshape([count, size.width()])?,
        ))
    }

    fn positions(&self) -> Vec<Position> {
        self.episodes.iter().map(|episode| Position { moves: episode.moves, keeps_order: true }).collect()
    }
}

impl Games {
    fn new_episode(&mut self) -> Episode {
        self.next_seed = self.next_seed.wrapping_add(1);
        let learner = self.side.unwrap_or_else(|| [Player::First, Player::Second][self.dice.below(2)]);
        Episode { moves: Moves::start(self.rules), learner, seed: self.next_seed, is_forfeited: false }
    }

    /// All are checked before any is played.
    fn columns(&self, actions: &[i64]) -> PyResult<Vec<Column>> {
        let (size, games) = (self.rules.size(), self.episodes.len());
        if actions.len() != games {
            return Err(value_error(format_args!("there are {games} games, but {} actions", actions.len())));
        }
        let column = |&action: &i64| {
            let column = usize::try_from(action).ok().and_then(|index| size.column(index));
            let last = size.width() - 1;
            column.ok_or_else(|| value_error(format_args!("{action} is not an action; they are 0 to {last}")))
        };
        actions.iter().map(column).collect()
    }

    fn let_engine_move(&mut self, py: Python<'_>) -> PyResult<()> {
        let waiting: Vec<_> = self.episodes.iter_mut().filter(|episode| episode.awaits_engine()).collect();
        let turns: Vec<_> = waiting.iter().map(|episode| (episode.moves.position(), episode.seed)).collect();
        for (episode, column) in waiting.into_iter().zip(self.mover.get().choose_each(py, &turns)?) {
            episode.moves.try_push(column).map_err(value_error)?;
        }
        Ok(())
    }
}
