//! Searches off the async threads: so many at a time, and so many waiting.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use fourfold::Cancel;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::problem::Problem;
use crate::settings::Settings;

#[derive(Debug)]
pub(crate) struct Pool {
    size: usize,
    running: Arc<Semaphore>,
    running_short: Arc<Semaphore>,
    waiting: Semaphore,
    longest_wait: Duration,
}

/// A job without its types, so that tokio's code for a task is compiled once, and not for every job.
type BoxedJob = Box<dyn FnOnce(Cancel) -> Box<dyn Any + Send> + Send>;

/// The right to run one search on the pool.
#[derive(Debug)]
pub(crate) struct Slot {
    permit: OwnedSemaphorePermit,
    /// Whether no other search ran when it was given.
    pub is_alone: bool,
}

impl Pool {
    pub(crate) fn new(settings: &Settings) -> Self {
        let size = settings.searches.get().min(Semaphore::MAX_PERMITS);
        Self {
            size,
            running: Arc::new(Semaphore::new(size)),
            running_short: Arc::new(Semaphore::new(size)),
            waiting: Semaphore::new(settings.queue.min(Semaphore::MAX_PERMITS)),
            longest_wait: settings.time_limit,
        }
    }

    /// A slot, if one is free now. It never passes those who wait.
    pub(crate) fn free_slot(&self) -> Option<Slot> {
        Arc::clone(&self.running).try_acquire_owned().ok().map(|permit| self.slot(permit))
    }

    /// A slot, unless the queue is full or the wait is too long.
    pub(crate) async fn queue_for_slot(&self) -> Option<Slot> {
        if let Some(slot) = self.free_slot() {
            return Some(slot);
        }
        let _place = self.waiting.try_acquire().ok()?;
        let turn = tokio::time::timeout(self.longest_wait, Arc::clone(&self.running).acquire_owned());
        Some(self.slot(turn.await.ok()?.ok()?))
    }

    pub(crate) async fn slot_for_short_search(&self) -> Slot {
        let permit = Arc::clone(&self.running_short).acquire_owned().await.expect("it is never closed");
        Slot { permit, is_alone: false }
    }

    fn slot(&self, permit: OwnedSemaphorePermit) -> Slot {
        Slot { permit, is_alone: self.running.available_permits() + 1 == self.size }
    }
}

impl Slot {
    /// Runs `job` on a thread of its own. Dropping the future, as a closed connection does, sets the job's
    /// [`Cancel`]; the slot stays taken until the job has returned.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(Cancel) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let result = self.run_boxed(Box::new(|cancel| Box::new(job(cancel)))).await?;
        Ok(*result.downcast().expect("it is the job's own result"))
    }

    async fn run_boxed(self, job: BoxedJob) -> Result<Box<dyn Any + Send>, Problem> {
        let guard = CancelOnDrop(Cancel::new());
        let cancel = guard.0.clone();
        let search = tokio::task::spawn_blocking(move || {
            let _permit = self.permit;
            job(cancel)
        });
        search.await.map_err(Problem::failed)
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
