//! What the network learns from: in the midst of a real search, each move of a node is tried first in turn.

mod collector;
mod example;

pub(crate) use self::collector::Collector;
pub use self::example::{Example, MoveCost, MoveRows};
