//! What all requests share, and the one way in which they get a search.

use std::sync::Arc;
use std::time::Duration;

use fourfold::connect4::sized::{Search, SolveError, Solver};
use fourfold::{Cancel, Limits, crab};

use crate::pool::Pool;
use crate::problem::Problem;
use crate::recent::{Recent, RecentAnswers, Reuse};
use crate::settings::Settings;

/// How long a page may be held back in the hope of showing it complete.
const GLANCE: Duration = Duration::from_millis(150);

/// The [share](Attempt::share) that is all of an attempt's time.
pub(crate) const ALL_TENTHS: u32 = 10;

/// Each request carries one, as an extension. Clones share the solvers.
#[derive(Clone, Debug)]
pub(crate) struct App {
    pub connect4: Arc<Solver>,
    pub crab: Arc<crab::Solver>,
    pub settings: Settings,
    pub recent: Arc<RecentAnswers>,
    pub pool: Pool,
}

/// How long a request waits for its answer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patience {
    /// A moment, and only if a core is free.
    Glance,
    /// Its turn in the queue, and then a search of this long.
    Wait(Duration),
}

impl Patience {
    /// Whether the request asks for no search at all.
    fn is_zero(self) -> bool {
        matches!(self, Self::Wait(Duration::ZERO))
    }
}

/// What one attempt at an answer may use.
#[derive(Debug)]
pub(crate) struct Attempt<'a> {
    pub app: &'a App,
    pub time: Duration,
    /// Whether no longer attempt can follow.
    pub is_last: bool,
    pub all_threads: bool,
    cancel: Cancel,
}

/// Whether asking again would tell more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The answer is complete, or has had all its time.
    Ended,
    /// A glance was not enough.
    Paused,
    /// The queue is full.
    Refused,
}

/// The best answer so far.
#[derive(Debug)]
pub(crate) struct Found<T> {
    pub value: T,
    pub progress: Progress,
}

impl App {
    pub(crate) fn new(connect4: Solver, crab: crab::Solver, mut settings: Settings, pool: Pool) -> Self {
        settings.move_time = settings.move_time.min(settings.time_limit);
        Self {
            connect4: connect4.into(),
            crab: crab.into(),
            settings,
            recent: RecentAnswers::new().into(),
            pool,
        }
    }

    /// Runs `job` with no time at all, which is a look-up in the book and never queues.
    /// If its answer is not `complete`, runs it again as a search.
    pub(crate) async fn find<T: Send + 'static>(
        self: &Arc<Self>,
        patience: Patience,
        job: impl Fn(&Attempt) -> Result<T, Problem> + Send + 'static,
        complete: impl Fn(&T) -> bool,
    ) -> Result<Found<T>, Problem> {
        let value = job(&self.attempt_without_time(patience, Cancel::new()))?;
        self.search_on(value, patience, job, complete).await
    }

    /// The same for a `job` that searches a little even with no time, as the use of Crab's table does. That
    /// would hold up an async thread, so it runs beside the queue.
    pub(crate) async fn find_with_short_search<T: Send + 'static>(
        self: &Arc<Self>,
        patience: Patience,
        job: impl Fn(&Attempt) -> Result<T, Problem> + Send + 'static,
        complete: impl Fn(&T) -> bool,
    ) -> Result<Found<T>, Problem> {
        let app = Arc::clone(self);
        let short_search = move |cancel| (job(&app.attempt_without_time(patience, cancel)), job);
        let (value, job) = self.pool.slot_for_short_search().await.run(short_search).await?;
        self.search_on(value?, patience, job, complete).await
    }

    fn attempt_without_time(&self, patience: Patience, cancel: Cancel) -> Attempt<'_> {
        Attempt { app: self, time: Duration::ZERO, is_last: patience.is_zero(), all_threads: false, cancel }
    }

    /// Runs `job` as a search, unless the `value` that it gave with no time is all there is to get.
    async fn search_on<T: Send + 'static>(
        self: &Arc<Self>,
        value: T,
        patience: Patience,
        job: impl Fn(&Attempt) -> Result<T, Problem> + Send + 'static,
        complete: impl Fn(&T) -> bool,
    ) -> Result<Found<T>, Problem> {
        if patience.is_zero() || complete(&value) {
            return Ok(Found { value, progress: Progress::Ended });
        }
        let (time, waits) = match patience {
            Patience::Glance => (GLANCE.min(self.settings.time_limit), false),
            Patience::Wait(time) => (time, true),
        };
        let slot = if waits { self.pool.queue_for_slot().await } else { self.pool.free_slot() };
        let Some(slot) = slot else {
            return Ok(Found { value, progress: if waits { Progress::Refused } else { Progress::Paused } });
        };
        let (app, all_threads) = (Arc::clone(self), slot.is_alone());
        let search = move |cancel| job(&Attempt { app: &app, time, is_last: waits, all_threads, cancel });
        let value = slot.run(search).await??;
        Ok(Found {
            progress: if waits || complete(&value) { Progress::Ended } else { Progress::Paused },
            value,
        })
    }

    /// The same for a `question` whose answer may be among the `recent` ones.
    pub(crate) async fn recall_or_find<Q: PartialEq, A: Clone + Send + 'static>(
        self: &Arc<Self>,
        recent: &Recent<Q, A>,
        question: Q,
        (patience, reuse): (Patience, Reuse),
        job: impl Fn(&Attempt) -> Result<A, Problem> + Send + 'static,
    ) -> Result<Found<A>, Problem> {
        if let Some(value) = recent.get(&question, reuse) {
            return Ok(Found { value, progress: Progress::Ended });
        }
        let found = self.find(patience, job, recent.is_complete).await?;
        if found.progress == Progress::Ended {
            recent.offer(question, &found.value, reuse);
        }
        Ok(found)
    }
}

impl<'a> Attempt<'a> {
    /// Limits of `tenths` of the time, from now.
    pub(crate) fn share(&self, tenths: u32) -> Limits {
        Limits::none().with_time(self.time / ALL_TENTHS * tenths).with_cancel(self.cancel.clone())
    }

    pub(crate) fn limits(&self) -> Limits {
        self.share(ALL_TENTHS)
    }

    pub(crate) fn connect4(&self) -> Search<'a> {
        self.connect4_within(self.limits())
    }

    pub(crate) fn connect4_within(&self, limits: Limits) -> Search<'a> {
        let search = self.app.connect4.search(limits);
        if self.all_threads { search } else { search.single_threaded() }
    }
}

impl<T> Found<T> {
    /// For the API, which has no use for an answer that was denied its search.
    pub(crate) fn or_busy(self) -> Result<T, Problem> {
        if self.progress == Progress::Refused { Err(Problem::Busy) } else { Ok(self.value) }
    }
}

/// `None` if the search was stopped.
pub(crate) fn unless_stopped<T>(result: Result<T, SolveError>) -> Result<Option<T>, Problem> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(SolveError::Stopped { .. }) => Ok(None),
        Err(cause) => Err(Problem::failed(cause)),
    }
}
