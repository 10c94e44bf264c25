//! Connect Crab, the mini-game of *Lost in Play*: the rules, a proof search, and the [`Table`]s that make it
//! perfect.
//!
//! A [`Board`] has numbered crabs, for people. A [`Position`] has none, for search and to spot repetition.
//!
//! ```
//! use fourfold::Limits;
//! use fourfold::crab::{Board, Colour, Solver, Verdict};
//!
//! let board = Board::parse("B..RBR/.....B/.....B/....BR/RB..../R.R...", Colour::Red)?;
//! let solver = Solver::builder().build()?;
//! let analysis = solver.search(Limits::none()).depth(9).analyze(&board);
//! assert_eq!(analysis.verdict, Verdict::Win { plies: 5 });
//! assert_eq!(analysis.best.unwrap().to_string(), "Ψ5 right, 1 cell");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bitboard;
mod board;
mod cell;
mod census;
mod colour;
mod index;
mod moves;
mod notation;
mod position;
#[cfg(any(unix, windows))]
pub mod retrograde;
mod search;
mod solver;
mod table;
mod words;

pub use analysis::{Analysis, Caveat, Verdict};
pub use board::{Board, BoardError, IllegalMove};
pub use cell::{Cell, Direction};
pub use census::Census;
pub use colour::{Colour, ColourError};
pub use moves::{Crab, Move, MoveError, Slide};
pub use notation::{MovesError, Replay};
pub use position::Position;
pub use solver::{Search, SetupError, Solver, SolverBuilder};
pub use table::{CutStep, Table, TableError};
pub use words::{Count, Voice};

/// The number of rows, and of columns.
pub const SIZE: usize = 6;
/// The number of crabs of each colour.
pub const CRABS: usize = 6;
/// The ways to turn or mirror the board, counting the one that leaves it as it is.
pub(crate) const SYMMETRIES: usize = 8;
