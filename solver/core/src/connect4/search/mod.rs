//! The live search: it answers "is the score at least this?". docs/internals/search.md explains how.
//!
//! `general` is the search for any size. `engine` starts it or `standard`, whose parts are the files that assume 7x6.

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
mod general;
mod history;
mod inputs;
#[cfg(feature = "tuning")]
mod lessons;
mod lines;
mod negamax;
mod network;
mod node;
mod order;
mod question;
mod queue;
mod reserve;
mod role;
mod second_look;
mod settings;
mod standard;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod threats;
#[cfg(feature = "tuning")]
pub mod tuning;
mod watch;
mod weights;

pub(super) use self::engine::{Engine, evident_bounds};
pub(super) use self::general::{FollowUp, appeal};
pub(super) use self::question::Question;
pub use crate::kernel::{Kernel, ParseKernelError};
