//! A game as it is played: its moves, with undo and redo, and how it ends.

use thiserror::Error;

use super::Game;
use crate::{Player, Status};

/// A position that occurs this often draws the game.
const DRAWING_OCCURRENCES: usize = 3;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side has four in a row.
    Won(Player),
    /// A draw: the side to move has no move. In Connect Four, the board is full.
    NoMoves,
    /// A draw: the position has occurred for the third time.
    Repetition,
}

impl Ending {
    /// The side that won, unless it is a draw.
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Won(winner) => Some(winner),
            Self::NoMoves | Self::Repetition => None,
        }
    }

    const fn words(self) -> &'static str {
        match self {
            Self::Won(_) => "won",
            Self::NoMoves => "drawn",
            Self::Repetition => "drawn by repetition",
        }
    }
}

/// Why a move was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RefusedMove {
    /// The game has an [`Ending`].
    #[error("the game is over")]
    GameOver,
    /// The rules do not allow it here.
    #[error("that move is not legal here")]
    Illegal,
}

/// Why a list of moves is not a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The list goes on after the end.
    #[error("the game was {} at move {plies}; remove the moves after it", ending.words())]
    #[non_exhaustive]
    PlayedOn {
        /// How many moves the game lasted.
        plies: usize,
        /// How it ended.
        ending: Ending,
    },
    /// The move with this number, from 1, is against the rules.
    #[error("move {0} is not legal")]
    Illegal(usize),
}

/// The moves played from a start position. Moves taken back are kept until a different one is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// The start, then the position after each of `moves`.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    /// How many of `moves` stand; the rest can be redone.
    played: usize,
}

impl<G: Game> History<G> {
    /// A game with no moves yet.
    pub fn new(start: G) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    /// The game of `moves` from `start`.
    ///
    /// ```
    /// use fourfold::crab::Board;
    /// use fourfold::play::{Ending, History};
    ///
    /// let to_and_fro = Board::start().replay(&"3U 3U 3D 3D ".repeat(2))?.moves;
    /// let game = History::replay(Board::start(), to_and_fro)?;
    /// assert_eq!(game.ending(), Some(Ending::Repetition));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(start: G, moves: impl IntoIterator<Item = G::Move>) -> Result<Self, ReplayError> {
        let mut game = Self::new(start);
        for (plies, chosen) in moves.into_iter().enumerate() {
            game.play(chosen).map_err(|_| match game.ending() {
                Some(ending) => ReplayError::PlayedOn { plies, ending },
                None => ReplayError::Illegal(plies + 1),
            })?;
        }
        Ok(game)
    }

    /// The position before the first move.
    pub fn start(&self) -> G {
        self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> G {
        self.positions[self.played]
    }

    /// Every position so far, from the start to the present one.
    pub fn positions(&self) -> &[G] {
        &self.positions[..=self.played]
    }

    /// The moves that led from the start to the present position.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves[..self.played]
    }

    /// The moves taken back, in the order in which [`redo`](Self::redo) plays them.
    pub fn undone(&self) -> &[G::Move] {
        &self.moves[self.played..]
    }

    /// How often `position` has occurred so far, with the same side to move.
    pub(crate) fn occurrences(&self, position: G) -> usize {
        let identity = position.identity();
        self.positions().iter().filter(|earlier| earlier.identity() == identity).count()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        match position.status() {
            Status::Won => position.winner().map(Ending::Won),
            Status::Drawn => Some(Ending::NoMoves),
            Status::Playing => {
                (self.occurrences(position) >= DRAWING_OCCURRENCES).then_some(Ending::Repetition)
            }
        }
    }

    /// Plays a move, or changes nothing.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), RefusedMove> {
        if self.ending().is_some() {
            return Err(RefusedMove::GameOver);
        }
        let next = self.position().after(chosen).ok_or(RefusedMove::Illegal)?;
        if self.undone().first() != Some(&chosen) {
            self.moves.truncate(self.played);
            self.positions.truncate(self.played + 1);
            self.moves.push(chosen);
            self.positions.push(next);
        }
        self.played += 1;
        Ok(())
    }

    /// Takes back the last move and returns it, unless the game is at its start.
    ///
    /// ```
    /// use fourfold::connect4::sized::Moves;
    /// use fourfold::play::History;
    ///
    /// let mut game = History::from("445".parse::<Moves>()?);
    /// assert_eq!(game.undo().map(|column| column.number()), Some(5));
    /// assert_eq!(game.position(), "44".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<G::Move> {
        self.played = self.played.checked_sub(1)?;
        Some(self.moves[self.played])
    }

    /// Plays again the move last taken back and returns it, if there is one.
    pub fn redo(&mut self) -> Option<G::Move> {
        let next = *self.undone().first()?;
        self.played += 1;
        Some(next)
    }
}
