//! Connect Four: the rules, the opening book and the exact solver.
//!
//! Start at [`sized`], which has the types for any board. The programs, the pages and the Python and
//! JavaScript packages all use those. [`Position`], [`Moves`], [`Solver`] and [`Book`] here are the same for
//! the standard board alone, with arrays of seven columns.

// Each of these uses only those above it.
pub(crate) mod rules;

mod notation;

#[cfg(feature = "reader")]
pub mod reader;

// The name `book` is taken by a public path.
#[path = "book/mod.rs"]
pub(crate) mod opening_book;

mod evaluation;

mod search;

pub(crate) mod solver;

pub(crate) mod coach;

pub(crate) mod standard;

pub mod sized;

pub use self::coach::{Assessment, ReviewedMove};
pub use self::notation::{
    Arrangement, Notation, NotationError, ParseArrangementError, ParseSideError, Remedy, Side, Unreachable,
};
pub use self::opening_book::BookError;
pub use self::rules::{
    Bounds, CELLS, Column, ColumnError, HEIGHT, IllegalMove, MovesError, Numbering, Score, Size, SizeError,
    WIDTH,
};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use self::solver::tuning;
pub use self::solver::{Progress, SetupError, SolveError, Source};
pub use self::standard::{Analysis, Book, Moves, Position, Review, Search, Solver, SolverBuilder};
pub use crate::grade::{Accuracy, Grade};
pub use crate::kernel::{Kernel, ParseKernelError};

pub mod book {
    //! The opening book in the standard board's own types.

    pub use super::opening_book::{BookError, Estimate};
    pub use super::standard::{Book, Draft};
}
