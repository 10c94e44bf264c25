//! Answering on every core, so that neither a million look-ups nor one hard position leaves a core idle.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::queue::{Queue, Run};
use crate::Limits;
use crate::connect4::solver::Solver;
use crate::connect4::solver::analysis::Source;
use crate::connect4::solver::asking::Search;
use crate::sys::{Moment, lock};

/// A worker that has searched this long delivers what it has and hands back the rest of its run.
const TURN: Duration = Duration::from_millis(2);
/// If one item keeps it this long, it does the same before going on with that item. The search table
/// remembers the work done, so starting again costs little.
const SLOW_ITEM_TIME: Duration = Duration::from_millis(20);

/// Gives answers to `deliver` in the order of their items, whichever are finished first.
pub(super) struct Outbox<A, D> {
    deliver: D,
    next: usize,
    /// By the place of their first item: the place after their last, and the answers.
    early: BTreeMap<usize, (usize, Vec<A>)>,
}

impl<A, D> Outbox<A, D> {
    pub(super) fn new(deliver: D) -> Mutex<Self> {
        Mutex::new(Self { deliver, next: 0, early: BTreeMap::new() })
    }
}

/// What the workers share. The items come in `Chunk`s, a `Question` makes the pieces of an `Answer` for each,
/// and `Deliver` takes those in order.
pub(super) struct WorkerPool<'a, Chunk, Question, Answer, Deliver> {
    pub solver: &'a Solver,
    pub limits: &'a Limits,
    /// How many threads one search may use.
    pub threads: usize,
    pub workers: usize,
    pub queue: &'a Queue<Chunk>,
    pub question: Question,
    pub outbox: Mutex<Outbox<Answer, Deliver>>,
    pub nodes: AtomicU64,
}

/// Stops the other workers when one ends, so that neither an error nor a panic leaves them waiting.
pub(super) struct StopOnDrop<'a, C>(pub &'a Queue<C>);

impl<C> Drop for StopOnDrop<'_, C> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl<Item, Chunk, Question, Answer, Deliver, E> WorkerPool<'_, Chunk, Question, Answer, Deliver>
where
    Chunk: Deref<Target = [Item]> + Clone,
    Question: Fn(&mut Search<'_>, &Item, &mut Vec<Answer>) -> Result<(), E>,
    Deliver: FnMut(Vec<Answer>) -> Result<(), E>,
{
    /// Works until the queue is done or stopped.
    pub(super) fn work(&self) -> Result<(), E> {
        let _guard = StopOnDrop(self.queue);
        while let Some(run) = self.queue.take(self.workers)
            && !self.limits.is_cancelled()
        {
            if let Some(slow) = self.take_turn(run)? {
                self.answer_slow_item(&slow)?;
            }
            self.queue.end_turn();
        }
        Ok(())
    }

    /// Answers the first items of `run`. Returns the one that proved slow, if any.
    fn take_turn(&self, mut run: Run<Chunk>) -> Result<Option<Run<Chunk>>, E> {
        let start = Moment::now();
        let mut search = self.solver.search(self.limits.clone().with_time(SLOW_ITEM_TIME)).single_threaded();
        let (mut answers, mut answered, mut outcome) = (Vec::new(), 0, Ok(true));
        for place in run.places.clone() {
            outcome = self.answer(&mut search, run.item(place), &mut answers);
            answered += usize::from(matches!(outcome, Ok(true)));
            if !matches!(outcome, Ok(true)) || (search.source() == Source::Search && start.elapsed() > TURN) {
                break;
            }
        }
        self.nodes.fetch_add(search.nodes(), Relaxed);
        let mut slow = run.split_off(answered);
        self.queue.hand_back(slow.split_off(usize::from(!matches!(outcome, Ok(true)))));
        self.deliver(run.places, answers)?;
        outcome.map(|finished| (!finished).then_some(slow))
    }

    /// Answers a slow item: on this thread while the others have work, and on all once they have none.
    fn answer_slow_item(&self, slow: &Run<Chunk>) -> Result<(), E> {
        let (mut answers, nodes) = (Vec::new(), &self.nodes);
        while !self.queue.is_stopped() {
            let (alone, stop) = self.queue.terms_for_slow_item();
            let counted = AtomicU64::new(0);
            let count = |so_far: u64| nodes.fetch_add(so_far - counted.swap(so_far, Relaxed), Relaxed);
            let search = self.solver.search(self.limits.clone().with_interrupt(stop));
            let mut search = if alone && self.threads > 1 { search } else { search.single_threaded() }
                .on_progress(|progress| _ = count(progress.nodes));
            let outcome = self.answer(&mut search, slow.item(slow.places.start), &mut answers);
            count(search.nodes());
            if outcome? {
                return self.deliver(slow.places.clone(), answers);
            }
        }
        Ok(())
    }

    /// Adds the item's answer to `answers`, or returns false if the pool itself cut its search short.
    fn answer(&self, search: &mut Search<'_>, item: &Item, answers: &mut Vec<Answer>) -> Result<bool, E> {
        let before = answers.len();
        let outcome = (self.question)(search, item, answers);
        // A question may make do with bounds, so an answer does not show that the search ran to its end.
        let interrupted = search.was_stopped && !self.limits.reached();
        if interrupted || outcome.is_err() {
            answers.truncate(before);
        }
        if interrupted { Ok(false) } else { outcome.map(|()| true) }
    }

    fn deliver(&self, places: Range<usize>, answers: Vec<Answer>) -> Result<(), E> {
        if places.is_empty() {
            return Ok(());
        }
        let outbox = &mut *lock(&self.outbox);
        outbox.early.insert(places.start, (places.end, answers));
        while let Some((end, due)) = outbox.early.remove(&outbox.next) {
            (outbox.deliver)(due)?;
            outbox.next = end;
            self.queue.set_delivered(end);
        }
        Ok(())
    }
}
