//! When a search has to stop early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Stops searches from another thread. Clones share one flag, which stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this flag.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A deadline and a [`Cancel`] flag, both optional.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Limits {
    /// No limits: a search runs until it has its answer.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops `time` from now, or at an earlier deadline if one is set.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self }
    }

    /// Stops when `cancel` is set.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn are_set(&self) -> bool {
        self.deadline.is_some() || self.cancel.is_some()
    }

    /// Whether the deadline has passed or the flag is set. Reads the clock, so keep it out of hot loops.
    pub fn reached(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled) || self.time_left() == Some(Duration::ZERO)
    }
}
