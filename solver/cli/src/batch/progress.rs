//! The progress bar of a batch.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use fourfold::connect4::sized::Progress;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::input::InputFile;
use crate::working::{QUIET_TIME, REMINDER_TIME, Reminder};

pub(super) struct RowProgress {
    bar: ProgressBar,
    input_size: Option<u64>,
    is_typed: bool,
    read: AtomicU64,
    /// The number of rows, estimated from the file's size until all are read.
    expected: AtomicU64,
}

impl RowProgress {
    pub(super) fn new(input: &InputFile) -> Self {
        let template = match input.size {
            Some(_) => "{wide_bar} {human_pos} of {human_len} rows, {eta} left",
            None => "{spinner} {human_pos} rows answered in {elapsed}. Ctrl-C stops.",
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::hidden().with_style(style),
            input_size: input.size,
            is_typed: input.is_terminal,
            read: AtomicU64::new(0),
            expected: AtomicU64::new(0),
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub(super) fn rows_read(&self) -> u64 {
        self.read.load(Relaxed)
    }

    pub(super) fn count_row(&self) {
        self.read.fetch_add(1, Relaxed);
    }

    /// The rows read so far took up these `bytes`.
    pub(super) fn count_bytes(&self, bytes: u64) {
        if let Some(size) = self.input_size
            && bytes > 0
        {
            self.expected.store((self.rows_read() as f64 * size as f64 / bytes as f64) as u64, Relaxed);
        }
    }

    pub(super) fn count_end(&self) {
        self.expected.store(0, Relaxed);
    }

    /// A progress callback that shows the bar on a terminal once the work has lasted half a second. If
    /// the rows have no time limit, it says so when one takes long.
    pub(super) fn callback(&self, has_time_limit: bool) -> impl FnMut(Progress) + Send {
        let (mut since, mut shown) = (Instant::now(), false);
        let (mut answered_before, mut waiting_since) = (0, Instant::now());
        move |progress| {
            let (read, answered) = (self.rows_read(), progress.answered as u64);
            if answered != answered_before || answered == read {
                (answered_before, waiting_since) = (answered, Instant::now());
            } else if !has_time_limit && waiting_since.elapsed() >= REMINDER_TIME {
                Reminder::TimeLimitForEachRow.give(&self.bar);
            }
            self.bar.update(|bar| {
                bar.set_len(self.expected.load(Relaxed).max(read));
                bar.set_pos(answered);
            });
            if self.is_typed && answered == read {
                // It is the user's turn, and the bar would draw over what they type.
                self.hide();
                (since, shown) = (Instant::now(), false);
            } else if !shown && since.elapsed() >= QUIET_TIME {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
                shown = true;
            }
        }
    }

    pub(super) fn hide(&self) {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        self.bar.reset();
    }
}
