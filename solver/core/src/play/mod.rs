//! What both games share: a game with its history, opponents of every strength, and matches between them.

mod connect4;
mod game;
mod history;

pub use game::Game;
pub use history::{Ending, History, RefusedMove};
