//! Showing that a long search is still working.

use std::time::{Duration, Instant};

use fourfold::connect4::sized::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressFinish};

const QUIET_TIME: Duration = Duration::from_millis(500);

/// A progress callback that shows a spinner on a terminal once the search has lasted half a second.
/// The spinner is wiped when the callback is dropped, so drop the search before printing its answer.
pub(crate) fn spinner() -> impl FnMut(Progress) + Send {
    let start = Instant::now();
    let mut spinner = None;
    move |progress| {
        if start.elapsed() >= QUIET_TIME {
            let spinner = spinner
                .get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
            let (nodes, seconds) = (HumanCount(progress.nodes), start.elapsed().as_secs());
            spinner.set_message(format!("Searching: {nodes} positions in {seconds} s. Ctrl-C stops."));
            spinner.tick();
        }
    }
}
