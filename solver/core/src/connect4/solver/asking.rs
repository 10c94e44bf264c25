//! A series of questions under one set of limits, and the two sources of every answer: book and search.

use std::fmt;
use std::time::Duration;

use super::Solver;
use super::analysis::Source;
use super::dispatch::evident_bounds;
use crate::Limits;
use crate::connect4::opening_book::{Book, BookError};
use crate::connect4::rules::{Bounds, Position, Score};
use crate::connect4::search::Question;
use crate::sys::Moment;

pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// How far a [`Search`] has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The positions searched so far.
    pub nodes: u64,
    /// The items answered so far by [`Search::ask_each`] or [`Search::ask_stream`].
    pub answered: usize,
}

type Report<'a> = Box<dyn FnMut(Progress) + Send + 'a>;

/// Who hears of the progress, and when they last did.
pub(super) struct Reporter<'a>(Option<(Report<'a>, Moment)>);

impl Reporter<'_> {
    pub(super) fn tell(&mut self, progress: Progress) {
        if let Some((report, last)) = self.0.as_mut().filter(|(_, last)| last.elapsed() >= PROGRESS_INTERVAL)
        {
            report(progress);
            *last = Moment::now();
        }
    }
}

/// How much of the limits a question may take.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// One of so many equal parts of what is left.
    OneIn(u32),
    Nodes(u64),
}

/// A series of questions to a [`Solver`] under one set of [`Limits`].
///
/// The book still answers after the limits are reached, so a search with no time at all is a book look-up.
pub struct Search<'a> {
    pub(super) solver: &'a Solver,
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) reporter: Reporter<'a>,
    pub(super) progress: Progress,
    /// Whether the limits have cut any question short.
    pub(super) was_stopped: bool,
    /// How many questions needed a search.
    pub(super) asked: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(solver: &'a Solver, limits: Limits) -> Self {
        Self {
            solver,
            limits,
            threads: solver.threads,
            reporter: Reporter(None),
            progress: Progress { nodes: 0, answered: 0 },
            was_stopped: false,
            asked: 0,
        }
    }

    /// Stays on the calling thread, for callers that run a search on each core themselves.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// Calls `report` on the calling thread about 20 times a second while a search runs.
    #[must_use]
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { reporter: Reporter(Some((Box::new(report), Moment::now()))), ..self }
    }

    /// Asks `question` with at most `time` for it alone.
    pub fn within<T>(&mut self, time: Duration, question: impl FnOnce(&mut Self) -> T) -> T {
        self.under(self.limits.clone().with_time(time), question)
    }

    /// Asks `question` with a `part` of the limits.
    pub(crate) fn within_part<T>(&mut self, part: Part, question: impl FnOnce(&mut Self) -> T) -> T {
        let (time, nodes) = match part {
            Part::OneIn(parts) => (
                self.limits.time_left().map(|time| time / parts),
                self.limits.nodes_left().map(|nodes| nodes / u64::from(parts)),
            ),
            Part::Nodes(nodes) => (None, Some(nodes)),
        };
        self.under(self.limits.within(time).with_part_of_nodes(nodes), question)
    }

    fn under<T>(&mut self, shorter: Limits, question: impl FnOnce(&mut Self) -> T) -> T {
        let was_stopped = self.was_stopped;
        let own = std::mem::replace(&mut self.limits, shorter);
        let answer = question(self);
        self.limits = own;
        self.was_stopped = was_stopped || (self.was_stopped && self.limits.reached());
        answer
    }

    /// The positions searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.progress.nodes
    }

    /// Whether the limits of the whole search have cut a question short. A time given to [`Self::within`]
    /// does not count. Under [`Self::ask_each`] and [`Self::ask_stream`], such a question may be asked again.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    /// Whether any question so far needed a search.
    pub fn source(&self) -> Source {
        self.source_since(0)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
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

    /// For work other than the exact search's.
    pub(super) fn count_nodes(&mut self, nodes: u64) {
        self.limits.spend(nodes);
        self.progress.nodes += nodes;
        self.reporter.tell(self.progress);
    }

    /// What the book and the rules say without a search.
    pub(super) fn known(&self, position: Position) -> Result<Bounds, BookError> {
        for book in &self.solver.books {
            if let Some(score) = book.score_unless_set_aside(position)? {
                return Ok(score.into());
            }
        }
        let mut bounds = position.final_score().map_or_else(|| evident_bounds(position), Bounds::from);
        // A position is worth at least each of its moves, so one that is in a book sets a floor under the
        // next.
        let is_open = bounds.low < bounds.high;
        let just_before = |book: &&Book| is_open && book.depth() + 1 == position.ply();
        for book in self.solver.books.iter().filter(just_before) {
            for parent in position.parents() {
                if let Some(score) = book.score_unless_set_aside(parent)? {
                    bounds.low = bounds.low.max(-score).min(bounds.high);
                }
            }
        }
        Ok(bounds)
    }

    /// Searches whether the score is at least `target`, which lies above `bounds.low` and within `bounds`.
    /// Returns the narrower bounds, or `None` if the limits were reached.
    pub(super) fn ask(&mut self, position: Position, bounds: Bounds, target: Score) -> Option<Bounds> {
        debug_assert!(
            bounds.low < target && target <= bounds.high,
            "{bounds:?} answer whether it reaches {target}"
        );
        self.asked += 1;
        if self.limits.reached() {
            self.was_stopped = true;
            return None;
        }
        let Self { solver, limits, threads, reporter, progress, .. } = self;
        let mut tick = |more: u64| reporter.tell(Progress { nodes: progress.nodes + more, ..*progress });
        let reply = solver.dispatcher.ask(Question { position, target }, *threads, limits, &mut tick);
        self.progress.nodes += reply.nodes;
        self.was_stopped |= reply.bound.is_none();
        let bound = reply.bound?;
        Some(if bound >= target { Bounds { low: bound, ..bounds } } else { Bounds { high: bound, ..bounds } })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("limits", &self.limits)
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
