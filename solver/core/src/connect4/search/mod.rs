//! The live search: it answers "is the score at least this?". docs/internals/search.md explains how.
//!
//! `standard` is the search that is tuned for 7x6, and `general` is the one for any size. The files here are
//! what the two share. `training` collects the data that the standard search's network learns from.

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]
#![allow(
    clippy::needless_range_loop,
    reason = "plain loops over lanes unroll; iterator adapters may not be inlined"
)]

mod appeal;
mod busy;
pub(crate) mod general;
mod line_set;
#[cfg(test)]
mod minimax;
mod question;
mod reserve;
mod role;
pub(crate) mod standard;
mod store;
mod tables;
mod technique;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub(crate) mod training;
mod watch;

pub(crate) use self::appeal::Evaluate;
pub(crate) use self::busy::Busy;
pub(crate) use self::question::{Question, Reply, Workspace};
pub(crate) use self::store::Store;
pub(crate) use self::tables::Tables;
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub, reason = "the tuner switches them off"))]
pub use self::technique::Technique;
pub(crate) use self::technique::Techniques;
