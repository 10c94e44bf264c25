//! Connect Four on the standard board: the rules, the opening book and the exact solver.

mod analysis;
pub(crate) mod bitboard;
pub mod book;
mod column;
mod moves;
mod notation;
mod position;
pub mod reader;
mod remedy;
mod review;
mod score;
mod search;
mod solver;
pub(crate) mod threats;
mod words;

pub use analysis::{Analysis, Source};
pub use book::{Book, BookError};
pub use column::Column;
pub use moves::{Moves, MovesError, Numbering};
pub use notation::{Notation, NotationError, Unreachable};
pub use position::{IllegalMove, Position};
pub use remedy::Remedy;
pub use review::{Assessment, Review, ReviewedMove};
pub use score::{Bounds, Score};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use search::tuning;
pub use search::{Kernel, ParseKernelError};
pub use solver::{Feed, Progress, Search, SetupError, SolveError, Solver, SolverBuilder, Stream};

pub use crate::grade::{Accuracy, Grade};

/// The number of columns.
pub const WIDTH: usize = 7;
/// The number of rows.
pub const HEIGHT: usize = 6;
/// The number of cells, and so of plies in the longest game.
pub const CELLS: usize = WIDTH * HEIGHT;
