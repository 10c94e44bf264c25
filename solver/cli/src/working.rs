//! Showing that a long search is still working, and how to limit it.

use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use fourfold::connect4::sized::Progress;
use fourfold_terminal::note;
use indicatif::{HumanCount, ProgressBar, ProgressFinish};

/// Work that is done sooner shows no spinner or bar.
pub(crate) const QUIET_TIME: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
/// After so long without an answer, a user may want to know of the flag that limits the search.
pub(crate) const REMINDER_TIME: Duration = Duration::from_secs(3);

/// A note that names the flag which would limit a search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reminder {
    TimeLimit,
    TimeLimitForEachRow,
    MoveTime,
}

impl Reminder {
    /// Writes it above `bar`, unless this process has already given one.
    pub(crate) fn give(self, bar: &ProgressBar) {
        static GIVEN: Once = Once::new();
        let text = match self {
            Self::TimeLimit => "this search has no time limit and may take long; --time-limit sets one",
            Self::TimeLimitForEachRow => "a row is taking long; --time-limit sets a limit for each",
            Self::MoveTime => "without an opening book, moves may take long; --move-time limits each",
        };
        GIVEN.call_once(|| bar.suspend(|| note(text)));
    }
}

/// A progress callback that shows a spinner on a terminal once the search has lasted half a second, and later
/// gives the `reminder`. The spinner is wiped when the callback is dropped, so drop the search before
/// printing its answer.
pub(crate) fn spinner(reminder: Option<Reminder>) -> impl FnMut(Progress) + Send {
    let start = Instant::now();
    let mut spinner = None;
    move |progress| {
        if start.elapsed() >= QUIET_TIME {
            let spinner = spinner
                .get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
            let (nodes, seconds) = (HumanCount(progress.nodes), start.elapsed().as_secs());
            spinner.set_message(format!("Searching: {nodes} positions in {seconds} s. Ctrl-C stops."));
            spinner.tick();
            if let Some(reminder) = reminder
                && start.elapsed() >= REMINDER_TIME
            {
                reminder.give(spinner);
            }
        }
    }
}

/// Runs `work`, and gives the `reminder` if `bar` stands still for long.
pub(crate) fn with_reminder<T>(reminder: Option<Reminder>, bar: &ProgressBar, work: impl FnOnce() -> T) -> T {
    let Some(reminder) = reminder else { return work() };
    watched(work, |lasts| {
        let mut position = bar.position();
        while lasts(REMINDER_TIME) {
            if bar.position() == position {
                reminder.give(bar);
            }
            position = bar.position();
        }
    })
}

/// Runs `work` that reports no progress of its own, with a spinner on a terminal once it has lasted half a
/// second, and later the `reminder`.
pub(crate) fn with_spinner<T>(
    message: &'static str,
    reminder: Option<Reminder>,
    work: impl FnOnce() -> T,
) -> T {
    let start = Instant::now();
    watched(work, |lasts| {
        if !lasts(QUIET_TIME) {
            return;
        }
        let spinner = ProgressBar::new_spinner().with_message(message);
        while lasts(TICK) {
            spinner.tick();
            if let Some(reminder) = reminder
                && start.elapsed() >= REMINDER_TIME
            {
                reminder.give(&spinner);
            }
        }
        spinner.finish_and_clear();
    })
}

/// Runs `work`, and `watch` on another thread. That gets a function which waits for up to a time, and tells
/// whether the work has lasted so long.
fn watched<T>(work: impl FnOnce() -> T, watch: impl FnOnce(&dyn Fn(Duration) -> bool) + Send) -> T {
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || watch(&|time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout)));
        let _dropped_when_done = working;
        work()
    })
}
