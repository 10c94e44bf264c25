//! The standard board's own types. Each wraps the type for any board, and holds no rule of its own.

mod analysis;
mod book;
mod moves;
mod position;
mod review;
mod solver;

pub use self::analysis::Analysis;
pub use self::book::{Book, Draft};
pub use self::moves::Moves;
pub use self::position::Position;
pub use self::review::Review;
pub use self::solver::{Search, Solver, SolverBuilder};
