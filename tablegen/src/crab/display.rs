//! Showing how far a run is.

use std::time::{Duration, Instant};

use fourfold::crab::retrograde::Progress;
use fourfold_terminal::say;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const REDRAW_EVERY: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;

/// A bar for the present pass on a terminal, and everywhere a line for each level.
pub(super) struct Reporter {
    bar: ProgressBar,
    levels_logged: usize,
    start: Instant,
    drawn: Instant,
}

impl Reporter {
    pub(super) fn new(levels_done: usize, start: Instant) -> anyhow::Result<Self> {
        if let Some(last) = levels_done.checked_sub(1) {
            say(format_args!("Resuming: the work folder has all positions that end within {last} plies."));
        }
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}")?;
        let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, levels_logged: levels_done, start, drawn: start })
    }

    pub(super) fn show(&mut self, progress: Progress) {
        self.log_levels(progress.counts, progress.time_left);
        if self.drawn.elapsed() >= REDRAW_EVERY {
            self.drawn = Instant::now();
            self.bar.set_position((progress.share * BAR_STEPS as f64) as u64);
            self.bar.set_message(format!("{}{}", progress.stage, to_go(progress.time_left)));
        }
    }

    pub(super) fn log_levels(&mut self, counts: &[u64], time_left: Option<Duration>) {
        for (plies, &count) in counts.iter().enumerate().skip(self.levels_logged) {
            let (count, seconds) = (HumanCount(count), self.start.elapsed().as_secs());
            let line = format!("Ply {plies}: {count} positions, after {seconds} s{}.", to_go(time_left));
            self.bar.suspend(|| say(line));
            self.levels_logged += 1;
        }
    }
}

fn to_go(time_left: Option<Duration>) -> String {
    time_left.map(|time| format!("; about {} to go", HumanDuration(time))).unwrap_or_default()
}
