//! Long work without the interpreter's lock, that still stops at Ctrl-C.

use std::sync::{OnceLock, mpsc};
use std::time::Duration;
use std::{panic, thread};

use fourfold::connect4::sized::{Progress, Search, Solver};
use fourfold::{Cancel, Limits};
use fourfold_terminal::flags::time_limits;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);

/// Cancels work when a signal's handler raises, and keeps the exception.
#[derive(Default)]
struct SignalWatch {
    cancel: Cancel,
    raised: OnceLock<PyErr>,
}

impl SignalWatch {
    fn poll(&self, also: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if let Err(raised) = Python::attach(|py| py.check_signals().and_then(|()| also(py))) {
            let _ = self.raised.set(raised);
            self.cancel.cancel();
        }
    }

    fn limits(&self, time: Option<Duration>) -> Limits {
        time_limits(time).with_cancel(self.cancel.clone())
    }

    fn end<T>(self, result: T) -> PyResult<T> {
        self.raised.into_inner().map_or(Ok(result), Err)
    }
}

/// Asks `question` on this thread, so a book's answer costs no other. `progress` hears how many items are
/// answered.
pub(crate) fn search<T: Send>(
    py: Python<'_>,
    solver: &Solver,
    time: Option<Duration>,
    progress: Option<&Py<PyAny>>,
    question: impl FnOnce(&mut Search<'_>) -> T + Send,
) -> PyResult<T> {
    let watch = SignalWatch::default();
    let tell = |py: Python<'_>, answered| {
        progress.map_or(Ok(()), |progress| progress.call1(py, (answered,)).map(drop))
    };
    let on_progress = |now: Progress| watch.poll(|py| tell(py, now.answered));
    let answer = py.detach(|| question(&mut solver.search(watch.limits(time)).on_progress(on_progress)));
    watch.end(answer)
}

/// Does `work`, which reports no progress, on another thread. Python handles signals only on its main one.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    time: Option<Duration>,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    py.check_signals()?;
    let watch = SignalWatch::default();
    let result = py.detach(|| {
        thread::scope(|scope| {
            let limits = watch.limits(time);
            let (alive, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work(&limits)
            })?;
            while ended.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                watch.poll(|_| Ok(()));
            }
            Ok::<_, PyErr>(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    });
    watch.end(result?)
}
