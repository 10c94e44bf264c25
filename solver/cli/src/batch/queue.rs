//! The rows that are read but not yet written, and which worker gets which.

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fourfold::Cancel;
use fourfold::connect4::reader::Row;

/// Rows change hands this many at a time, so that book look-ups do not queue for the lock.
const RUN: usize = 512;
/// Reading pauses this many bytes ahead of writing. It bounds memory, and it is how far the other
/// workers can go on past one slow row: about 50,000 short rows.
const WINDOW: usize = 8 << 20;
/// The bytes that a row or its answer takes beyond its text.
const OVERHEAD: usize = 128;

pub(super) struct Job {
    /// Its place among the answers, from 0.
    pub index: u64,
    /// `None` for a blank line.
    pub row: Option<Row>,
    /// Its share of the [`WINDOW`].
    weight: usize,
}

/// Jobs that follow each other.
pub(super) type Run = VecDeque<Job>;

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub read: u64,
    pub written: u64,
    /// A number of rows and the bytes of input that they took, to estimate how many there are in all.
    pub sample: (u64, u64),
    pub closed: bool,
}

#[derive(Default)]
struct State {
    /// By the index of the first job, so that the earliest rows are always answered first.
    runs: BTreeMap<u64, Run>,
    waiting: usize,
    weight: usize,
    /// The workers that hold a run, or have not yet asked for one.
    busy: usize,
    counts: Counts,
    /// Written jobs, for the reading thread to free: memory freed by another thread costs several times more.
    spent: Vec<Vec<Job>>,
    /// Stops a search on one thread when the others have nothing left to do.
    regroup: Cancel,
}

impl State {
    fn add(&mut self, run: Run) {
        if let Some(first) = run.front() {
            self.waiting += run.len();
            self.runs.insert(first.index, run);
        }
    }

    fn has_one_job_left(&self) -> bool {
        self.busy == 1 && self.waiting == 0
    }

    fn is_done(&self) -> bool {
        self.counts.closed && self.counts.written == self.counts.read
    }
}

pub(super) struct Queue {
    workers: usize,
    /// The index of the next job, and the jobs not yet released. Only the reading thread uses it.
    staged: Mutex<(u64, Run)>,
    state: Mutex<State>,
    work: Condvar,
    room: Condvar,
    end: Condvar,
    stopped: Cancel,
}

/// A panic is reported when its thread is joined; until then the others need the lock to wind down.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    pub(super) fn new(workers: usize) -> Self {
        Self {
            workers,
            staged: Mutex::default(),
            state: Mutex::new(State { busy: workers, ..State::default() }),
            work: Condvar::new(),
            room: Condvar::new(),
            end: Condvar::new(),
            stopped: Cancel::new(),
        }
    }

    /// Adds a row, which the workers see after the next [`release`](Self::release).
    pub(super) fn stage(&self, row: Option<Row>, extra_bytes: usize) {
        let mut staged = lock(&self.staged);
        let (next, run) = &mut *staged;
        let weight = row.as_ref().map_or(0, Row::size) + extra_bytes + OVERHEAD;
        run.push_back(Job { index: *next, row, weight });
        *next += 1;
        if run.len() == RUN || run.len() * weight >= WINDOW / 16 {
            drop(staged);
            self.release(None);
        }
    }

    /// Gives the staged rows to the workers, and waits until there is room for more.
    pub(super) fn release(&self, bytes_read: Option<u64>) {
        let run = mem::take(&mut lock(&self.staged).1);
        let weight: usize = run.iter().map(|job| job.weight).sum();
        let mut state = lock(&self.state);
        state.weight += weight;
        state.counts.read += run.len() as u64;
        if let Some(bytes) = bytes_read {
            state.counts.sample = (state.counts.read, bytes);
        }
        state.add(run);
        self.work.notify_one();
        let waited = self.room.wait_while(state, |state| state.weight > WINDOW);
        let spent = mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).spent);
        drop(spent);
    }

    /// No more rows will come.
    pub(super) fn close(&self) {
        self.release(None);
        lock(&self.state).counts.closed = true;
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

    fn wake_all(&self) {
        self.work.notify_all();
        self.end.notify_all();
    }

    /// Waits for the earliest rows that nobody holds, and takes a fair share of them.
    pub(super) fn take(&self) -> Option<Run> {
        let mut state = lock(&self.state);
        state.busy -= 1;
        if state.has_one_job_left() {
            mem::take(&mut state.regroup).cancel();
        }
        let idle = |state: &mut State| state.waiting == 0 && !state.is_done() && !self.is_stopped();
        let mut state = self.work.wait_while(state, idle).unwrap_or_else(PoisonError::into_inner);
        let (_, mut run) = state.runs.pop_first().filter(|_| !self.is_stopped())?;
        let share = state.waiting.div_ceil(self.workers).min(run.len());
        state.waiting -= run.len();
        state.add(run.split_off(share));
        state.busy += 1;
        if state.waiting > 0 {
            self.work.notify_one();
        }
        Some(run)
    }

    /// Lets any worker have these rows.
    pub(super) fn hand_back(&self, run: Run) {
        if !run.is_empty() {
            lock(&self.state).add(run);
            self.work.notify_one();
        }
    }

    /// For a worker about to start a long search: whether it may use all threads, and what stops it.
    pub(super) fn terms(&self) -> (bool, Cancel) {
        let state = lock(&self.state);
        let alone = state.has_one_job_left();
        (alone, if alone || self.is_stopped() { self.stopped.clone() } else { state.regroup.clone() })
    }

    /// Frees the room of rows whose answers are written.
    pub(super) fn written(&self, jobs: Vec<Job>) {
        let weight: usize = jobs.iter().map(|job| job.weight).sum();
        let mut state = lock(&self.state);
        state.counts.written += jobs.len() as u64;
        state.weight -= weight;
        state.spent.push(jobs);
        if state.weight <= WINDOW {
            self.room.notify_one();
        }
        if state.is_done() {
            self.wake_all();
        }
    }

    /// The counts after `time`, or `None` as soon as the work is over.
    pub(super) fn watch(&self, time: Duration) -> Option<Counts> {
        let going = |state: &mut State| !state.is_done() && !self.is_stopped();
        let waited = self.end.wait_timeout_while(lock(&self.state), time, going);
        let (state, timeout) = waited.unwrap_or_else(PoisonError::into_inner);
        timeout.timed_out().then_some(state.counts)
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    fn queue_of(rows: usize, workers: usize) -> Queue {
        let queue = Queue::new(workers);
        (0..rows).for_each(|_| queue.stage(None, 0));
        queue.close();
        queue
    }

    fn indices(run: Option<Run>) -> Vec<u64> {
        run.into_iter().flatten().map(|job| job.index).collect()
    }

    #[test]
    fn rows_are_shared_out_and_those_handed_back_go_first() {
        let queue = queue_of(8, 4);
        let mut first = queue.take().unwrap();
        assert_eq!(indices(queue.take()), [2, 3]);
        first.pop_front();
        queue.hand_back(first);
        assert_eq!(indices(queue.take()), [1]);
        assert_eq!(indices(queue.take()), [4]);
    }

    #[test]
    fn the_last_search_is_restarted_on_all_threads() {
        let queue = queue_of(2, 2);
        assert_eq!((indices(queue.take()), indices(queue.take())), (vec![0], vec![1]));
        let (alone, narrow) = queue.terms();
        assert!(!alone && !narrow.is_cancelled());
        thread::scope(|scope| {
            let other = scope.spawn(|| queue.take());
            while !narrow.is_cancelled() {
                thread::yield_now();
            }
            let (alone, wide) = queue.terms();
            let stopped = wide.is_cancelled();
            queue.stop();
            assert!(alone && !stopped && other.join().unwrap().is_none());
        });
    }
}
