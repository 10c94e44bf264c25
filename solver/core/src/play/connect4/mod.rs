//! Connect Four as a [`Game`](super::Game), on any board and in the standard board's own types.

mod game;
mod level;
mod many;
mod oracle;
mod puzzle;
mod sample;
mod standard;
mod tactics;

pub(super) use self::level::keep_best_in_sight;
#[cfg(feature = "learn")]
pub(crate) use self::level::middling_move;
pub use self::many::Choices;
pub use self::oracle::SizedOracle;
pub use self::puzzle::{Puzzle, PuzzleError, Puzzler};
pub use self::sample::{Sample, SampleError, Sampler};
pub use self::standard::Connect4Oracle;
