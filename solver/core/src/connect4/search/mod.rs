//! The live search: it answers "is the score at least this?". docs/search.md explains how.

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]
#![allow(
    clippy::needless_range_loop,
    reason = "plain loops over lanes unroll; iterator adapters may not be inlined"
)]

mod busy;
mod choices;
mod engine;
mod follow_up;
mod kernel;
mod lines;
mod negamax;
mod node;
mod order;
mod queue;
mod reserve;
mod role;
mod settings;
mod table;
mod teamwork;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
mod watch;
mod weights;

pub(super) use self::engine::{Engine, Question};
pub use self::kernel::{Kernel, ParseKernelError};
pub(super) use self::node::evident_bounds;
