//! Where a request's search runs: on a server's threads, or on the thread that asks.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod threads;

use fourfold::Cancel;

use crate::problem::Problem;

/// A thread that asks with no server in between.
#[derive(Clone, Debug)]
pub struct Caller {
    /// Stops its search.
    pub cancel: Cancel,
    /// Whether no other thread is asking, so that its search may use all the solver's threads.
    pub is_alone: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Pool {
    Caller(Caller),
    #[cfg(not(target_family = "wasm"))]
    Threads(std::sync::Arc<threads::Pool>),
}

/// The right to run one search.
#[derive(Debug)]
pub(crate) enum Slot {
    Caller(Caller),
    #[cfg(not(target_family = "wasm"))]
    Thread(threads::Slot),
}

#[cfg_attr(target_family = "wasm", expect(clippy::unused_async, clippy::unnecessary_wraps))]
impl Pool {
    /// A slot, if one is free now. A caller's own thread always is.
    pub(crate) fn free_slot(&self) -> Option<Slot> {
        match self {
            Self::Caller(caller) => Some(Slot::Caller(caller.clone())),
            #[cfg(not(target_family = "wasm"))]
            Self::Threads(pool) => pool.free_slot().map(Slot::Thread),
        }
    }

    /// A slot, unless the queue is full or the wait is too long.
    pub(crate) async fn queue_for_slot(&self) -> Option<Slot> {
        match self {
            Self::Caller(_) => self.free_slot(),
            #[cfg(not(target_family = "wasm"))]
            Self::Threads(pool) => pool.queue_for_slot().await.map(Slot::Thread),
        }
    }

    /// A slot for a search that ends in moments. It waits only for others of its kind, and is never refused.
    pub(crate) async fn slot_for_short_search(&self) -> Slot {
        match self {
            Self::Caller(caller) => Slot::Caller(caller.clone()),
            #[cfg(not(target_family = "wasm"))]
            Self::Threads(pool) => Slot::Thread(pool.slot_for_short_search().await),
        }
    }
}

#[cfg_attr(target_family = "wasm", expect(clippy::unused_async))]
impl Slot {
    /// Whether no other search ran when it was given.
    pub(crate) fn is_alone(&self) -> bool {
        match self {
            Self::Caller(caller) => caller.is_alone,
            #[cfg(not(target_family = "wasm"))]
            Self::Thread(slot) => slot.is_alone,
        }
    }

    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(Cancel) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        match self {
            Self::Caller(caller) => Ok(job(caller.cancel)),
            #[cfg(not(target_family = "wasm"))]
            Self::Thread(slot) => slot.run(job).await,
        }
    }
}
