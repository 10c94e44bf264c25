//! Showing that the program has not hung, during work that reports no progress of its own.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::working::{REMINDER_TIME, Reminder};

const QUIET_TIME: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`, with a spinner on a terminal once it has lasted half a second, and later the `reminder`.
pub(super) fn with_spinner<T>(
    message: &'static str,
    reminder: Option<Reminder>,
    work: impl FnOnce() -> T,
) -> T {
    let (working, done) = mpsc::channel::<()>();
    let start = Instant::now();
    thread::scope(|scope| {
        scope.spawn(move || {
            if done.recv_timeout(QUIET_TIME) == Err(RecvTimeoutError::Timeout) {
                let spinner = ProgressBar::new_spinner().with_message(message);
                while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    spinner.tick();
                    if let Some(reminder) = reminder.filter(|_| start.elapsed() >= REMINDER_TIME) {
                        reminder.give(&spinner);
                    }
                }
                spinner.finish_and_clear();
            }
        });
        let _dropped_when_done = working;
        work()
    })
}
