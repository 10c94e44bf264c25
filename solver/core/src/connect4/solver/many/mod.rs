//! One question about each of many items, on all threads, with the answers in order.

mod feed;
mod pool;
mod queue;

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use self::feed::{Feed, Stream};
use self::pool::{Outbox, StopOnDrop, WorkerPool};
use self::queue::{Queue, RUN};
use crate::connect4::rules::{Bounds, Rules, Score, Size};
use crate::connect4::solver::SolveError;
use crate::connect4::solver::asking::{PROGRESS_INTERVAL, Progress, Search};
use crate::sys;

impl Search<'_> {
    /// Asks `question` about each of `items`, and gives the answers to `answered` in order.
    ///
    /// Each thread takes its own items, and the last slow one gets all threads. To that end a search may be
    /// cut short and `question` asked again, so it should have no side effects. The first error ends the
    /// work, and so does cancelling; `answered` has then had the answers of some of the first items.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Position, Solver};
    ///
    /// let solver = Solver::builder().build()?;
    /// let positions: [Position; 2] = ["112233".parse()?, "55466554422442623".parse()?];
    /// let mut best = Vec::new();
    /// let mut search = solver.search(Limits::none());
    /// search.ask_each(&positions, |search, &position| search.best_move(position), |column| {
    ///     best.push(column.number());
    /// })?;
    /// assert_eq!(best, [4, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ask_each<T: Sync, A: Send, E: From<SolveError> + Send>(
        &mut self,
        items: &[T],
        question: impl Fn(&mut Search<'_>, &T) -> Result<A, E> + Sync,
        mut answered: impl FnMut(A) + Send,
    ) -> Result<(), E> {
        if self.threads == 1 || items.len() == 1 {
            for run in items.chunks(RUN) {
                if self.limits.is_cancelled() {
                    return Err(cancelled().into());
                }
                for item in run {
                    answered(question(self, item)?);
                    self.progress.answered += 1;
                }
                self.reporter.tell(self.progress);
            }
            return Ok(());
        }
        let queue = Queue::new();
        queue.add(items);
        queue.close();
        let add_answer = |search: &mut Search<'_>, item: &T, answers: &mut Vec<A>| {
            question(search, item).map(|answer| answers.push(answer))
        };
        self.work_through(&queue, self.threads.min(items.len()), add_answer, |answers| {
            answers.into_iter().for_each(&mut answered);
            Ok(())
        })
    }

    /// As [`ask_each`](Self::ask_each), for items that are still arriving.
    ///
    /// `question` adds its answer to a list, in any number of pieces, such as the bytes of a line. `deliver`
    /// gets the pieces of whole answers, in order, as soon as all earlier ones are delivered.
    ///
    /// ```
    /// use fourfold::Limits;
    /// use fourfold::connect4::sized::{Position, SolveError, Solver, Stream};
    ///
    /// let (stream, feed) = Stream::with_feed();
    /// std::thread::spawn(move || feed.push("112233".parse::<Position>().unwrap(), 0));
    /// let mut text = Vec::new();
    /// Solver::builder().build()?.search(Limits::none()).ask_stream(
    ///     stream,
    ///     |search, &position, line| Ok(line.extend(format!("{}\n", search.score(position)?).bytes())),
    ///     |lines| Ok::<(), SolveError>(text.extend(lines)),
    /// )?;
    /// assert_eq!(text, b"18\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[expect(clippy::needless_pass_by_value, reason = "dropping the stream tells its feed")]
    pub fn ask_stream<T: Send + Sync, A: Send, E: From<SolveError> + Send>(
        &mut self,
        stream: Stream<T>,
        question: impl Fn(&mut Search<'_>, &T, &mut Vec<A>) -> Result<(), E> + Sync,
        deliver: impl FnMut(Vec<A>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.work_through(&stream.0, self.threads, question, deliver)
    }

    /// The calling thread only reports, so that it is never long in doing so.
    fn work_through<T, C: Deref<Target = [T]> + Clone + Send, A: Send, E: From<SolveError> + Send>(
        &mut self,
        queue: &Queue<C>,
        workers: usize,
        question: impl Fn(&mut Search<'_>, &T, &mut Vec<A>) -> Result<(), E> + Sync,
        deliver: impl FnMut(Vec<A>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Self { solver, limits, threads, reporter, progress: before, .. } = self;
        let (outbox, nodes) = (Outbox::new(deliver), AtomicU64::new(0));
        let pool = WorkerPool { solver, limits, threads: *threads, workers, queue, question, outbox, nodes };
        let progress = || Progress {
            nodes: before.nodes + pool.nodes.load(Relaxed),
            answered: before.answered + queue.await_delivered(0),
        };
        let watch = |helpers| {
            if helpers == 0 {
                return pool.work();
            }
            let _guard = StopOnDrop(queue);
            while !queue.await_end(PROGRESS_INTERVAL) && !pool.limits.is_cancelled() {
                reporter.tell(progress());
            }
            Ok(())
        };
        let (own, others) = sys::with_helpers(0..workers, |_| pool.work(), watch);
        let after = progress();
        self.asked += u64::from(after.nodes > self.progress.nodes);
        self.progress = after;
        others.into_iter().collect::<Result<(), E>>().and(own)?;
        if queue.is_done() { Ok(()) } else { Err(cancelled().into()) }
    }
}

/// Nothing is known about the items that were not reached.
fn cancelled() -> SolveError {
    let highest = Size::all()
        .flat_map(|size| Rules::new(size, *Rules::CONNECT.start()))
        .map(Rules::max_score)
        .fold(Score::DRAW, Score::max);
    SolveError::Stopped { bounds: Bounds { low: -highest, high: highest }, best_guess: None }
}
