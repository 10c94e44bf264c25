//! The history and the oracle in the standard board's own types.

use super::oracle::SizedOracle;
use crate::Limits;
use crate::connect4::rules::{self, Column};
use crate::connect4::standard::{Moves, Position, Solver};
use crate::grade::Accuracy;
use crate::play::{Dice, Effort, EngineError, History, Level, Oracle};

impl History<Position> {
    /// The columns played, if the game began on the empty board.
    pub fn to_moves(&self) -> Option<Moves> {
        self.sized().to_moves()?.to_standard()
    }

    fn sized(&self) -> History<rules::Position> {
        History::replay(self.start().into(), self.moves().iter().copied()).expect("the rules are the same")
    }
}

/// Perfect play from a [`Solver`]. It remembers the scores it finds, and clones share what it remembers.
#[derive(Clone, Debug)]
pub struct Connect4Oracle<'a>(SizedOracle<'a>);

impl<'a> Connect4Oracle<'a> {
    /// Searches on all the solver's threads.
    pub fn new(solver: &'a Solver) -> Self {
        Self(SizedOracle::new(solver.sized()))
    }

    /// Stays on the calling thread, for callers that run a game on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self(self.0.single_threaded())
    }

    /// How well the first and the second player chose in `game`, leaving out its first `skipped` moves.
    /// Quicker than a [review](crate::connect4::Search::review), because it does not look for better moves.
    pub fn accuracy(
        &self,
        game: &History<Position>,
        skipped: usize,
        limits: &Limits,
    ) -> Result<[Accuracy; 2], EngineError> {
        self.0.accuracy(&game.sized(), skipped, limits)
    }
}

impl Oracle for Connect4Oracle<'_> {
    type Game = Position;

    fn best_move(
        &mut self,
        game: &History<Position>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Column, EngineError> {
        self.0.best_move(&game.sized(), effort, limits, dice)
    }

    fn level_move(
        &mut self,
        level: Level,
        game: &History<Position>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<Column, EngineError> {
        self.0.level_move(level, &game.sized(), effort, limits, dice)
    }

    fn guessed(&self) -> bool {
        self.0.guessed()
    }
}
