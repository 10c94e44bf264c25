//! Perfect play for four-in-a-row games: an exact solver for [Connect Four](connect4::sized), a proof search
//! and tables for [Connect Crab](crab), [opponents and matches](play) for both, and a [trainer](learn).
//!
//! ```
//! use fourfold::connect4::sized::Solver;
//!
//! let solver = Solver::builder().build()?;
//! let best = solver.best_move("226744515337".parse()?)?;
//! assert_eq!(best.number(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The first few moves of a game take seconds to search. To answer them at once, give the builder the book
//! from the `fourfold-tables` crate: `.books([Book::from_static(fourfold_tables::CONNECT4)?])`.
//!
//! A search can have a limit in time or in nodes, be cancelled from another thread, and report its progress:
//!
//! ```
//! use std::time::Duration;
//!
//! use fourfold::connect4::sized::{Position, Size, SolveError, Solver};
//! use fourfold::{Cancel, Limits};
//!
//! let (solver, cancel) = (Solver::builder().build()?, Cancel::new());
//! let limits = Limits::none().with_time(Duration::from_millis(20)).with_cancel(cancel.clone());
//! let mut search = solver.search(limits).on_progress(|progress| eprintln!("{} nodes", progress.nodes));
//! match search.score(Position::new(Size::STANDARD)) {
//!     Ok(score) => assert_eq!(score.get(), 1),
//!     Err(SolveError::Stopped { bounds, .. }) => assert!(bounds.low.get() <= 1 && bounds.high.get() >= 1),
//!     Err(other) => return Err(other.into()),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod connect4;
pub mod crab;
mod dice;
mod frame;
mod grade;
mod kernel;
#[cfg(feature = "learn")]
pub mod learn;
mod limits;
pub mod play;
mod schema;
mod short_sort;
mod storage;
mod sys;
mod time;
mod verdict;

pub use kernel::{Kernel, ParseKernelError};
pub use limits::{Cancel, Limits};
pub use sys::free_memory;
pub use time::{ParseTimeError, parse_time};
pub use verdict::{Outcome, Player, Status};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
