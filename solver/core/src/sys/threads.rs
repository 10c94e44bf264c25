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
/// done without them.
pub(crate) fn with_helpers<H: Send, L>(
    numbers: impl Iterator<Item = usize>,
    help: impl Fn(usize) -> H + Sync,
    lead: impl FnOnce(usize) -> L,
) -> (L, Vec<H>) {
    let help = &help;
    thread::scope(|scope| {
        let start = |number| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || help(number)).ok()
        };
        let helpers: Vec<_> = numbers.map_while(start).collect();
        let own = lead(helpers.len());
        let results =
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|p| panic::resume_unwind(p)));
        (own, results.collect())
    })
}

/// Does the tasks numbered below `tasks` on up to `threads`, each with a worker of its own, until one fails. Now and
/// then, this thread tells `report` how many have been taken up.
pub(crate) fn share_out<W, E: Send>(
    (tasks, threads): (usize, usize),
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, usize) -> Result<(), E> + Sync,
    report: &mut dyn FnMut(usize),
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let labour = |report: &mut dyn FnMut(usize)| {
        let mut worker = new_worker();
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|&task| task < tasks);
        let done = iter::from_fn(take).try_for_each(|task| work(&mut worker, task).map(|()| report(task)));
        done.inspect_err(|_| next.store(tasks, Relaxed))
    };
    let (own, others) = with_helpers(1..threads.min(tasks), |_| labour(&mut |_| ()), |_| labour(report));
    others.into_iter().fold(own, Result::and)
}

/// A panic is reported when its thread is joined; until then the others need the lock to wind down.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
