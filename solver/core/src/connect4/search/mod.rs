//! The live search: it answers "is the score at least this?". docs/search.md explains how.

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]

mod choices;
mod engine;
mod follow_up;
mod kernel;
mod lines;
mod negamax;
mod node;
mod order;
mod reserve;
mod role;
mod settings;
mod table;
pub(crate) mod tactics;
mod teamwork;
mod threats;
#[cfg(feature = "tuning")]
pub mod tuning;
mod watch;
mod weights;

pub(super) use self::engine::{Engine, Question};
pub use self::kernel::Kernel;
pub(super) use self::node::evident_bounds;
