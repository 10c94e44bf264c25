//! The items that are waiting for their answers, and which worker gets which.

use std::collections::BTreeMap;
use std::mem;
use std::ops::{Deref, Range};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::Cancel;
use crate::sys::lock;

/// Items change hands this many at a time, so that book look-ups do not queue for the lock.
pub(super) const RUN: usize = 512;

/// Items that follow each other. They are named by their places among all the items, from 0.
pub(super) struct Run<C> {
    /// A slice that holds them, and the place of its first item.
    chunk: (C, usize),
    pub places: Range<usize>,
}

impl<T, C: Deref<Target = [T]> + Clone> Run<C> {
    pub(super) fn item(&self, place: usize) -> &T {
        &self.chunk.0[place - self.chunk.1]
    }

    /// Keeps the first `count` items, and returns the rest.
    pub(super) fn split_off(&mut self, count: usize) -> Self {
        let (middle, end) = (self.places.end.min(self.places.start + count), self.places.end);
        self.places.end = middle;
        Self { chunk: self.chunk.clone(), places: middle..end }
    }
}

struct State<C> {
    /// By their first places, so that the earliest items are always answered first.
    runs: BTreeMap<usize, Run<C>>,
    waiting: usize,
    added: usize,
    delivered: usize,
    closed: bool,
    /// The workers that hold a run.
    busy: usize,
    /// Stops a search on one thread when the others have nothing left to do.
    regroup: Cancel,
}

impl<C> State<C> {
    fn put(&mut self, run: Run<C>) {
        if !run.places.is_empty() {
            self.waiting += run.places.len();
            self.runs.insert(run.places.start, run);
        }
    }

    fn has_one_job_left(&self) -> bool {
        self.busy == 1 && self.waiting == 0
    }

    fn is_done(&self) -> bool {
        self.closed && self.delivered == self.added
    }
}

pub(super) struct Queue<C> {
    state: Mutex<State<C>>,
    work: Condvar,
    delivery: Condvar,
    end: Condvar,
    stopped: Cancel,
}

impl<C> Queue<C> {
    pub(super) fn new() -> Self {
        let (runs, regroup) = (BTreeMap::new(), Cancel::new());
        Self {
            state: Mutex::new(State {
                runs,
                waiting: 0,
                added: 0,
                delivered: 0,
                closed: false,
                busy: 0,
                regroup,
            }),
            work: Condvar::new(),
            delivery: Condvar::new(),
            end: Condvar::new(),
            stopped: Cancel::new(),
        }
    }

    /// No more items will come.
    pub(super) fn close(&self) {
        lock(&self.state).closed = true;
        self.wake_all();
    }

    /// Stops the workers and their searches.
    pub(super) fn stop(&self) {
        self.stopped.cancel();
        lock(&self.state).regroup.cancel();
        self.wake_all();
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.is_cancelled()
    }

    pub(super) fn is_done(&self) -> bool {
        lock(&self.state).is_done()
    }

    fn wake_all(&self) {
        self.work.notify_all();
        self.delivery.notify_all();
        self.end.notify_all();
    }

    /// Lets any worker have these items.
    pub(super) fn hand_back(&self, run: Run<C>) {
        if !run.places.is_empty() {
            lock(&self.state).put(run);
            self.work.notify_one();
        }
    }

    /// For a worker about to start a long search: whether it may use all threads, and what stops it.
    pub(super) fn terms_for_slow_item(&self) -> (bool, Cancel) {
        let state = lock(&self.state);
        let alone = state.has_one_job_left();
        (alone, if alone || self.is_stopped() { self.stopped.clone() } else { state.regroup.clone() })
    }

    /// Records that the first `count` items have had their answers delivered.
    pub(super) fn set_delivered(&self, count: usize) {
        let mut state = lock(&self.state);
        state.delivered = count;
        self.delivery.notify_one();
        if state.is_done() {
            self.wake_all();
        }
    }

    /// Waits until at least `count` items are delivered, or the work is stopped. Returns how many are.
    pub(super) fn await_delivered(&self, count: usize) -> usize {
        let behind = |state: &mut State<C>| state.delivered < count && !self.is_stopped();
        self.delivery.wait_while(lock(&self.state), behind).unwrap_or_else(PoisonError::into_inner).delivered
    }

    /// Waits for the work to be over, but no longer than `time`. Tells whether it is.
    pub(super) fn await_end(&self, time: Duration) -> bool {
        let going = |state: &mut State<C>| !state.is_done() && !self.is_stopped();
        let waited = self.end.wait_timeout_while(lock(&self.state), time, going);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }
}

impl<T, C: Deref<Target = [T]> + Clone> Queue<C> {
    /// Returns the place after the last of the items.
    pub(super) fn add(&self, items: C) -> usize {
        let mut state = lock(&self.state);
        let places = state.added..state.added + items.len();
        state.added = places.end;
        state.put(Run { chunk: (items, places.start), places });
        self.work.notify_one();
        state.added
    }

    /// Waits for the earliest items that nobody holds, and takes a fair share for one of so many `workers`.
    pub(super) fn take(&self, workers: usize) -> Option<Run<C>> {
        let idle = |state: &mut State<C>| state.waiting == 0 && !state.is_done() && !self.is_stopped();
        let mut state = self.work.wait_while(lock(&self.state), idle).unwrap_or_else(PoisonError::into_inner);
        if self.is_stopped() {
            return None;
        }
        let (_, mut run) = state.runs.pop_first()?;
        let share = state.waiting.div_ceil(workers).min(RUN);
        state.waiting -= run.places.len();
        state.put(run.split_off(share));
        state.busy += 1;
        if state.waiting > 0 {
            self.work.notify_one();
        }
        Some(run)
    }

    /// The calling worker has answered or handed back all that it took.
    pub(super) fn end_turn(&self) {
        let mut state = lock(&self.state);
        state.busy -= 1;
        if state.has_one_job_left() {
            mem::take(&mut state.regroup).cancel();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue_of(items: &[u8]) -> Queue<&[u8]> {
        let queue = Queue::new();
        queue.add(items);
        queue.close();
        queue
    }

    #[test]
    fn items_are_shared_out_and_those_handed_back_go_first() {
        let queue = queue_of(&[0; 8]);
        let mut first = queue.take(4).unwrap();
        assert_eq!(queue.take(4).unwrap().places, 2..4);
        queue.hand_back(first.split_off(1));
        assert_eq!(queue.take(4).unwrap().places, 1..2);
        assert_eq!(queue.take(4).unwrap().places, 4..5);
    }

    #[test]
    fn the_last_search_is_restarted_on_all_threads() {
        let queue = queue_of(&[0; 2]);
        assert_eq!([(); 2].map(|()| queue.take(2).unwrap().places), [0..1, 1..2]);
        let (alone, narrow) = queue.terms_for_slow_item();
        assert!(!alone && !narrow.is_cancelled());
        queue.end_turn();
        let (alone, wide) = queue.terms_for_slow_item();
        assert!(narrow.is_cancelled() && alone && !wide.is_cancelled());
        queue.stop();
        assert!(wide.is_cancelled() && queue.take(2).is_none());
    }
}
