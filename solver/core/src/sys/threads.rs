//! Threads, where the system gives any.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{iter, panic, thread};

/// Unoptimised, the search takes up to 200 KiB of stack for each ply, rather than 2.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 32 << 20 } else { 2 << 20 };

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Calls `help` with each of `numbers` on a thread of its own, and meanwhile `lead` on this one, with the
/// count of helpers that started. The system may refuse some, or as a browser does, all: the work must get
/// done without them. The helpers' results come in the order in which they finish.
pub(crate) fn with_helpers<H: Send, L>(
    mut numbers: impl Iterator<Item = usize>,
    help: impl Fn(usize) -> H + Sync,
    lead: impl FnOnce(usize) -> L,
) -> (L, Vec<H>) {
    let (results, mut own) = (Mutex::new(Vec::new()), None);
    let help = |number| {
        let result = help(number);
        lock(&results).push(result);
    };
    run_threads(&mut numbers, &help, Box::new(|helpers| own = Some(lead(helpers))));
    (own.expect("the lead has run"), results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Not generic, since the code that starts a thread is long and would be compiled for each caller.
fn run_threads(
    numbers: &mut dyn Iterator<Item = usize>,
    help: &(dyn Fn(usize) + Sync),
    lead: Box<dyn FnOnce(usize) + '_>,
) {
    thread::scope(|scope| {
        let start = |number| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || help(number)).ok()
        };
        let helpers: Vec<_> = numbers.map_while(start).collect();
        lead(helpers.len());
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}

/// Does the tasks numbered below `tasks` on up to `threads`, each with a worker of its own, until one fails.
/// Now and then, this thread tells `report` how many have been taken up.
pub(crate) fn share_out<W, E: Send>(
    (tasks, threads): (usize, usize),
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, usize) -> Result<(), E> + Sync,
    report: &mut dyn FnMut(usize),
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let take_tasks = |report: &mut dyn FnMut(usize)| {
        let mut worker = new_worker();
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&task| task < tasks);
        let done = iter::from_fn(take).try_for_each(|task| work(&mut worker, task).map(|()| report(task)));
        done.inspect_err(|_| next.store(tasks, Relaxed))
    };
    let (own, others) =
        with_helpers(1..threads.min(tasks), |_| take_tasks(&mut |_| ()), |_| take_tasks(report));
    own.and(others.into_iter().collect())
}

/// A panic is reported when its thread is joined; until then the others need the lock to wind down.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
