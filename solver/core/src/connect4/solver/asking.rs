//! A series of questions under one set of limits, and the two sources of every answer: book and search.

use std::fmt;
use std::time::{Duration, Instant};

use super::Solver;
use crate::Limits;
use crate::connect4::search::{Question, evident_bounds};
use crate::connect4::{BookError, Bounds, Position, Score, Source};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// How far a [`Search`] has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The positions searched so far.
    pub nodes: u64,
}

type Report<'a> = Box<dyn FnMut(Progress) + Send + 'a>;

/// A series of questions to a [`Solver`] under one set of [`Limits`].
///
/// The book still answers after the limits are reached, so a search with no time at all is a book look-up.
pub struct Search<'a> {
    solver: &'a Solver,
    limits: Limits,
    threads: usize,
    report: Option<(Report<'a>, Instant)>,
    nodes: u64,
    /// How many questions needed a search.
    asked: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(solver: &'a Solver, limits: Limits) -> Self {
        Self { solver, limits, threads: solver.threads, report: None, nodes: 0, asked: 0 }
    }

    /// Stays on the calling thread, for callers that run a search on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// Calls `report` on the calling thread about 20 times a second while a search runs.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { report: Some((Box::new(report), Instant::now())), ..self }
    }

    /// The positions searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether any question so far needed a search.
    pub fn source(&self) -> Source {
        self.source_since(0)
    }

    pub(super) fn asked(&self) -> u64 {
        self.asked
    }

    pub(super) fn source_since(&self, asked: u64) -> Source {
        if self.asked == asked { Source::Book } else { Source::Search }
    }

    pub(super) fn may_be_stopped(&self) -> bool {
        self.limits.are_set()
    }

    /// What the book and the rules say without a search.
    pub(super) fn known(&self, position: Position) -> Result<Bounds, BookError> {
        let in_book = self.solver.book.as_ref().map(|book| book.score(position)).transpose()?.flatten();
        Ok(in_book
            .or_else(|| Score::of_finished(position))
            .map_or_else(|| evident_bounds(position), Bounds::from))
    }

    /// Searches whether the score is at least `target`, which lies above `bounds.low` and within `bounds`.
    /// Returns the narrower bounds, or `None` if the limits were reached.
    pub(super) fn ask(&mut self, position: Position, bounds: Bounds, target: Score) -> Option<Bounds> {
        self.asked += 1;
        if self.limits.reached() {
            return None;
        }
        let Self { solver, limits, threads, report, nodes, .. } = self;
        let mut tick = |more: u64| {
            if let Some((report, last)) =
                report.as_mut().filter(|(_, last)| last.elapsed() >= PROGRESS_INTERVAL)
            {
                report(Progress { nodes: *nodes + more });
                *last = Instant::now();
            }
        };
        let reply = solver.engine.ask(Question { position, target }, *threads, limits, &mut tick);
        *nodes += reply.nodes;
        let bound = reply.bound?;
        Some(if bound >= target { Bounds { low: bound, ..bounds } } else { Bounds { high: bound, ..bounds } })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", &self.limits)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}
