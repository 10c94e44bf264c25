//! Answering rows on every core, so that neither a million look-ups nor one hard position leaves a core idle.

use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use fourfold::connect4::reader::RowError;
use fourfold::connect4::{Search, SolveError, Solver, Source};
use fourfold::{Limits, Player};

use super::format::Formatter;
use super::output::{Answers, Output};
use super::queue::{Job, Queue, Run, lock};
use crate::scores::Wanted;

/// A worker that has searched this long writes what it has and hands back the rest of its run.
const TURN: Duration = Duration::from_millis(2);
/// If one row keeps it this long, it does the same before going on with that row. The search table
/// remembers the work done, so starting again costs little.
const PATIENCE: Duration = Duration::from_millis(20);

pub(super) struct Worker<'a> {
    pub solver: &'a Solver,
    pub queue: &'a Queue,
    pub output: &'a Output,
    pub formatter: &'a Formatter,
    pub wanted: Wanted,
    pub first_player: bool,
    pub bad_rows: BadRows,
}

/// How many rows held no position, and the line and message of the first.
#[derive(Default)]
pub(super) struct BadRows(Mutex<(u64, Option<(u64, String)>)>);

impl BadRows {
    /// Returns the message that stands in the row's place.
    fn add(&self, line: u64, error: &RowError) -> String {
        let message = format!("line {line}: {error}");
        let (count, first) = &mut *lock(&self.0);
        *count += 1;
        if first.as_ref().is_none_or(|(earliest, _)| line < *earliest) {
            *first = Some((line, message.clone()));
        }
        message
    }

    pub(super) fn verdict(&self) -> anyhow::Result<ExitCode> {
        match &*lock(&self.0) {
            (_, None) => Ok(ExitCode::SUCCESS),
            (1, Some((_, message))) => bail!("1 row has no score: {message}"),
            (count, Some((_, message))) => bail!("{count} rows have no score; the first is on {message}"),
        }
    }
}

/// Stops the other workers when one ends, so that neither an error nor a panic leaves them waiting.
struct StopOnDrop<'a>(&'a Queue);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Worker<'_> {
    /// Works until the queue is closed and empty, and calls `meanwhile` on this thread.
    pub(super) fn run_on_all_threads(&self, meanwhile: impl FnOnce()) -> anyhow::Result<()> {
        thread::scope(|scope| {
            let _guard = StopOnDrop(self.queue);
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || self.run());
            let threads: Result<Vec<_>, _> = (0..self.solver.threads()).map(spawn).collect();
            let threads = threads.context("cannot start that many threads; give a smaller --threads")?;
            meanwhile();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn run(&self) -> anyhow::Result<()> {
        let _guard = StopOnDrop(self.queue);
        while let Some(run) = self.queue.take() {
            if let Some(slow) = self.take_turn(run)? {
                self.see_through(slow)?;
            }
        }
        Ok(())
    }

    /// Answers the first rows of `run`. Returns the row that it ran out of patience with, if any.
    fn take_turn(&self, mut run: Run) -> anyhow::Result<Option<Job>> {
        let start = Instant::now();
        let mut search = self.solver.search(Limits::none().with_time(PATIENCE)).single_threaded();
        let mut answers = Answers { jobs: Vec::with_capacity(run.len()), text: Vec::new() };
        let slow = loop {
            let Some(job) = run.pop_front() else { break Ok(None) };
            match self.answer(&job, &mut search, &mut answers.text) {
                Ok(true) => answers.jobs.push(job),
                unanswered => break unanswered.map(|_| Some(job)),
            }
            if search.source() == Source::Search && start.elapsed() > TURN {
                break Ok(None);
            }
        };
        // They may wait long for an earlier row.
        answers.jobs.shrink_to_fit();
        self.queue.hand_back(run);
        self.output.deliver(answers, self.queue)?;
        slow
    }

    /// Answers a slow row: on this thread while the others have work, and on all once they have none.
    fn see_through(&self, job: Job) -> anyhow::Result<()> {
        let mut text = Vec::new();
        while !self.queue.is_stopped() {
            let (alone, stop) = self.queue.terms();
            let search = self.solver.search(Limits::none().with_cancel(stop));
            if self.answer(&job, &mut if alone { search } else { search.single_threaded() }, &mut text)? {
                return self.output.deliver(Answers { jobs: vec![job], text }, self.queue);
            }
        }
        Ok(())
    }

    /// Adds the job's answer to `text`, or returns false if the search was stopped.
    fn answer(&self, job: &Job, search: &mut Search<'_>, text: &mut Vec<u8>) -> anyhow::Result<bool> {
        let Some(row) = &job.row else {
            text.push(b'\n');
            return Ok(true);
        };
        let record = row.parse();
        let answer = match &record.moves {
            Err(error) => Err(self.bad_rows.add(row.line(), error)),
            Ok(moves) => match self.wanted.solve(search, moves.position()) {
                Err(SolveError::Stopped { .. }) => return Ok(false),
                Ok(scores) if self.first_player && moves.position().to_move() == Player::Second => {
                    Ok(scores.for_the_other_side())
                }
                scores => Ok(scores?),
            },
        };
        self.formatter.write(text, &record, &answer)?;
        Ok(true)
    }
}
