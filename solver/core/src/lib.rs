//! Perfect play for four-in-a-row games.

pub mod connect4;
pub mod crab;
mod limits;
pub mod play;
mod sys;
mod verdict;

pub use limits::{Cancel, Limits};
pub use verdict::{Outcome, Player, Status};
