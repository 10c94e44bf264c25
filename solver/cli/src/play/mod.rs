//! A game in the terminal, against an engine or between two people.

pub(crate) mod connect4;
pub(crate) mod memory;
pub(crate) mod options;
mod session;

use fourfold::play::{Game, History};
use fourfold::{Limits, Player};

pub(crate) use self::session::{HELP, play};
use crate::working::Reminder;

/// What differs between the two games: how each looks, reads a move and gives a hint.
pub(crate) trait GameView {
    type Game: Game;

    /// How to type a move, as the end of a sentence that starts with "Type".
    fn instructions(&self) -> String;

    /// What wins if it is not four in a row, to start a sentence.
    fn unusual_line(&self) -> Option<String> {
        None
    }

    /// A side's name, in plain text.
    fn side(&self, player: Player) -> String;

    /// The board, with the last move and any winning line marked.
    fn draw(&self, game: &History<Self::Game>) -> String;

    /// The legal move that `line` names, or a sentence on why it names none.
    fn read_move(&self, position: Self::Game, line: &str) -> Result<<Self::Game as Game>::Move, String>;

    /// A legal move in words.
    fn describe(&self, position: Self::Game, chosen: <Self::Game as Game>::Move) -> String;

    /// A sentence on what to play, in a game that is not over.
    fn hint(&self, game: &History<Self::Game>, limits: Limits) -> anyhow::Result<String>;

    /// Why the game, which is not over, stands as it does.
    fn why(&self, game: &History<Self::Game>, limits: Limits) -> anyhow::Result<String> {
        self.hint(game, limits)
    }

    /// The moves of a finished game, and whatever else there is to say about it.
    fn summary(&self, game: &History<Self::Game>, limits: Limits) -> anyhow::Result<String>;

    /// The command that brings `game` back, without the flags for its players.
    fn command(&self, game: &History<Self::Game>) -> String;

    /// What to say if the engine thinks for long.
    fn reminder(&self) -> Option<Reminder> {
        None
    }

    /// How many of the first moves only set up the board, and cannot be taken back.
    fn set_up_moves(&self) -> usize {
        0
    }
}
