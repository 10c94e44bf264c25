//! What either search is asked, what it works with, and what it answers.

use super::appeal::Evaluate;
use super::busy::Busy;
use super::store::Store;
use super::technique::Techniques;
use crate::connect4::rules::{Position, Score};

/// Is the score of `position` at least `target`? The next two plies must not be enough to tell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub position: Position,
    pub target: Score,
}

pub(crate) struct Reply {
    /// A lower bound on the score if it reaches the target, else an upper bound. `None` if stopped.
    pub bound: Option<Score>,
    pub nodes: u64,
}

/// What one thread has for one question.
pub(crate) struct Workspace<'a> {
    pub techniques: Techniques,
    pub evaluate: Evaluate<'a>,
    pub main: &'a Store,
    pub near: &'a Store,
    /// Given the nodes so far, says whether to stop.
    pub should_stop: &'a mut dyn FnMut(u64) -> bool,
    /// What the other threads are searching, if there are any.
    pub busy: Option<&'a Busy>,
}
