//! Sharing work among the cores.

use std::num::NonZero;
use std::thread;

/// The answers, in the order of the `items`.
pub(crate) fn on_all_cores<I: Sync, T: Send>(items: &[I], answer: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let share = items.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get)).max(1);
    let answer = &answer;
    thread::scope(|scope| {
        let start = |items| scope.spawn(move || <[I]>::iter(items).map(answer).collect::<Vec<_>>());
        let threads: Vec<_> = items.chunks(share).map(start).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a search does not panic")).collect()
    })
}
