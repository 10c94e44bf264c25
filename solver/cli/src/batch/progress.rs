//! The progress bar of a batch.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::files::Input;
use super::queue::{Counts, Queue};

const TICK: Duration = Duration::from_millis(100);
const QUIET_TIME: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) struct Progress {
    bar: ProgressBar,
    input_size: Option<u64>,
    is_typed: bool,
}

impl Progress {
    pub(super) fn new(input: &Input) -> Self {
        let template = match input.size {
            Some(_) => "{wide_bar} {human_pos} of {human_len} rows, {eta} left",
            None => "{spinner} {human_pos} rows answered in {elapsed}. Ctrl-C stops.",
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::hidden().with_style(style),
            input_size: input.size,
            is_typed: input.is_terminal,
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Shows the bar on a terminal once the work has lasted half a second, and returns when it is over.
    pub(super) fn follow(&self, queue: &Queue) {
        let (mut since, mut shown) = (Instant::now(), false);
        while let Some(counts) = queue.watch(TICK) {
            self.bar.update(|bar| {
                bar.set_len(self.total(counts));
                bar.set_pos(counts.written);
            });
            if self.is_typed && counts.written == counts.read {
                // It is the user's turn, and the bar would draw over what they type.
                self.hide();
                (since, shown) = (Instant::now(), false);
            } else if !shown && since.elapsed() >= QUIET_TIME {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
                shown = true;
            }
        }
        self.hide();
    }

    fn hide(&self) {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        self.bar.reset();
    }

    /// The number of rows, estimated from the file's size until all are read.
    fn total(&self, Counts { read, sample: (rows, bytes), closed, .. }: Counts) -> u64 {
        let size = self.input_size.filter(|_| !closed && bytes > 0);
        size.map_or(read, |size| read.max((rows as f64 * size as f64 / bytes as f64) as u64))
    }
}
