//! What both games share: a game with its history, opponents of every strength, and matches between them.
//!
//! ```
//! use fourfold::Limits;
//! use fourfold::connect4::sized::{Moves, Solver};
//! use fourfold::play::{History, Opponent, SizedOracle};
//!
//! let solver = Solver::builder().build()?;
//! let mut opponent = Opponent::new("greedy".parse()?, SizedOracle::new(&solver), 7);
//! let game = History::from("112233".parse::<Moves>()?);
//! assert_eq!(opponent.choose(&game, &Limits::none())?.number(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod connect4;
mod crab;
mod engine;
mod error;
mod game;
mod history;
mod level;
mod montecarlo;
mod opponent;
mod rating;

pub use arena::{
    Arena, Contestant, EngineSummary, Fault, Finish, ForfeitSummary, GameRecord, GameSummary, MatchReport,
    MatchSummary, Performance, Seat, share_interval,
};
#[cfg(feature = "learn")]
pub(crate) use connect4::middling_move;
pub use connect4::{
    Choices, Connect4Oracle, Puzzle, PuzzleError, Puzzler, Sample, SampleError, Sampler, SizedOracle,
};
pub use crab::CrabOracle;
pub use engine::{Effort, Engine, ParseEngineError};
pub use error::EngineError;
pub use game::Game;
pub use history::{Ending, History, RefusedMove, ReplayError};
pub use level::Level;
pub use opponent::{Opponent, Oracle};
pub use rating::{Rater, Rating, RungSummary};

pub use crate::dice::Dice;
