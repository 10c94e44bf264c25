//! Going on without a book or a table whose file was overwritten.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::sys::lock;

type Report = Box<dyn FnOnce() + Send>;

/// Whether a solver may do without a file, and whether it does.
#[derive(Default)]
pub(crate) struct SetAside {
    /// Present from when it is allowed until it is done.
    report: Mutex<Option<Report>>,
    is_done: AtomicBool,
}

impl SetAside {
    pub(crate) fn allow(&self, report: impl FnOnce() + Send + 'static) {
        *lock(&self.report) = Some(Box::new(report));
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done.load(Relaxed)
    }

    /// Sets the file aside if that is allowed, and tells whether it is. Only the first call reports it.
    pub(crate) fn attempt(&self) -> bool {
        let mut allowed = lock(&self.report);
        if let Some(report) = allowed.take() {
            self.is_done.store(true, Relaxed);
            drop(allowed);
            report();
        }
        self.is_done()
    }
}
