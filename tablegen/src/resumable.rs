//! What the long jobs on Connect Four share: their root, their books, and running until they are done or interrupted.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use fourfold::Cancel;
use fourfold::connect4::sized::{Book, BookError, Moves, Numbering, Remedy, Rules};
use fourfold_terminal::{map_book, with_remedy};

/// How often a log, which cannot show the progress bar, gets a line.
pub(crate) const LOG_INTERVAL: Duration = Duration::from_mins(5);

/// Reads `--from`.
pub(crate) fn parse_root(text: &str, rules: Rules) -> Result<Moves, String> {
    Moves::parse_with_rules(text, rules, Numbering::FromOne).map_err(|error| {
        // The other remedy is a flag that these commands do not have.
        let is_for_rules = matches!(error.remedy(), Some(Remedy::OtherSize(_) | Remedy::LongerLine));
        format!("bad --from: {}", if is_for_rules { with_remedy(&error) } else { error.to_string() })
    })
}

/// SIGHUP is left alone, so that `nohup` works.
#[cfg(unix)]
pub(crate) fn cancel_on_signal() -> anyhow::Result<Cancel> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).context("cannot watch for Ctrl-C")?;
    let cancel = Cancel::new();
    let watcher = cancel.clone();
    thread::spawn(move || signals.forever().for_each(|_| watcher.cancel()));
    Ok(cancel)
}

/// Here the handler of `signal_hook` would crash the program.
#[cfg(windows)]
pub(crate) fn cancel_on_signal() -> anyhow::Result<Cancel> {
    let cancel = Cancel::new();
    let watcher = cancel.clone();
    ctrlc::set_handler(move || watcher.cancel()).context("cannot watch for Ctrl-C")?;
    Ok(cancel)
}

/// Runs `job` on another thread, and calls `watch` after each `interval` until it ends. If `watch` fails, the
/// job is told to `cancel`.
pub(crate) fn run_watched<T: Send>(
    job: impl FnOnce() -> T + Send,
    cancel: &Cancel,
    interval: Duration,
    mut watch: impl FnMut() -> anyhow::Result<()>,
) -> anyhow::Result<T> {
    let (finished, wait) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || finished.send(job()).is_ok());
        loop {
            match wait.recv_timeout(interval) {
                Err(RecvTimeoutError::Timeout) => watch().inspect_err(|_| cancel.cancel())?,
                result => return Ok(result?),
            }
        }
    })
}

/// Tells when something is due again.
pub(crate) struct Every {
    interval: Duration,
    last: Instant,
}

impl Every {
    pub(crate) fn new(interval: Duration) -> Self {
        Self { interval, last: Instant::now() }
    }

    pub(crate) fn is_due(&mut self) -> bool {
        let is_due = self.last.elapsed() >= self.interval;
        if is_due {
            self.last = Instant::now();
        }
        is_due
    }
}

pub(crate) fn map_books(paths: &[PathBuf], rules: Rules) -> Result<Vec<Book>, BookError> {
    paths.iter().map(|path| map_book(path)?.for_rules(rules)).collect()
}
