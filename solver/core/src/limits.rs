//! When a search has to stop early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::sys::Moment;

/// Stops searches from another thread. Clones share one flag, which stays set.
///
/// ```
/// use fourfold::{Cancel, Limits};
///
/// let cancel = Cancel::new();
/// let limits = Limits::none().with_cancel(cancel.clone());
/// cancel.cancel();
/// assert!(limits.reached());
/// ```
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

/// A deadline, a number of nodes and a [`Cancel`] flag, all optional. Clones share all three.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Moment>,
    /// The count of the whole search, and that of each part of it that is under way.
    nodes_left: Vec<Arc<AtomicU64>>,
    cancel: Option<Cancel>,
    /// The library's own flag, beside the caller's.
    interrupt: Option<Cancel>,
}

impl Limits {
    /// No limits: a search runs until it has its answer.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops `time` from now, or at an earlier deadline if one is set.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let limits = fourfold::Limits::none().with_time(Duration::from_millis(250));
    /// assert!(limits.time_left() <= Some(Duration::from_millis(250)));
    /// ```
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        let deadline = [self.deadline, Moment::from_now(time)].into_iter().flatten().min();
        Self { deadline, ..self }
    }

    /// A copy that also stops `time` from now, if there is one.
    pub(crate) fn within(&self, time: Option<Duration>) -> Self {
        if let Some(time) = time { self.clone().with_time(time) } else { self.clone() }
    }

    /// Stops once `nodes` more positions have been searched, or fewer if fewer are left. In Monte Carlo
    /// search a playout counts as a node.
    ///
    /// Unlike a time, this stops a new solver of one thread at the same place on every machine. Each thread
    /// may go past it by a few hundred nodes, and in Connect Crab by some thousands.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Position, Size, SolveError, Solver};
    ///
    /// let solver = Solver::builder().threads(1).build()?;
    /// let mut search = solver.search(Limits::none().with_nodes(10_000));
    /// assert!(matches!(search.score(Position::new(Size::STANDARD)), Err(SolveError::Stopped { .. })));
    /// assert!((10_000..10_500).contains(&search.nodes()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        let nodes = self.nodes_left().map_or(nodes, |left| left.min(nodes));
        Self { nodes_left: vec![Arc::new(nodes.into())], ..self }
    }

    /// Also stops after so many `nodes`, if there are some. They still count against the whole.
    pub(crate) fn with_part_of_nodes(mut self, nodes: Option<u64>) -> Self {
        self.nodes_left.extend(nodes.map(|nodes| Arc::new(nodes.into())));
        self
    }

    /// Stops when `cancel` is set.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// A copy with no deadline and no count of nodes.
    pub(crate) fn only_cancel(&self) -> Self {
        Self { deadline: None, nodes_left: Vec::new(), ..self.clone() }
    }

    pub(crate) fn with_interrupt(self, interrupt: Cancel) -> Self {
        Self { interrupt: Some(interrupt), ..self }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(Moment::time_left)
    }

    /// The nodes that may still be searched, if they are limited.
    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes_left.iter().map(|left| left.load(Ordering::Relaxed)).min()
    }

    /// Takes `nodes` from those that are left.
    pub(crate) fn spend(&self, nodes: u64) {
        for left in &self.nodes_left {
            left.update(Ordering::Relaxed, Ordering::Relaxed, |left| left.saturating_sub(nodes));
        }
    }

    pub(crate) fn are_set(&self) -> bool {
        self.deadline.is_some() || !self.nodes_left.is_empty() || self.cancel.is_some()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        [&self.cancel, &self.interrupt].into_iter().flatten().any(Cancel::is_cancelled)
    }

    /// Whether the deadline has passed, the nodes are spent or the flag is set. Reads the clock, so keep it
    /// out of hot loops.
    pub fn reached(&self) -> bool {
        self.is_cancelled() || self.nodes_left() == Some(0) || self.time_left() == Some(Duration::ZERO)
    }
}
