//! Writing answers in the order of their rows, whichever is finished first.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;

use anyhow::Context;

use super::files::Destination;
use super::progress::Progress;
use super::queue::{Job, Queue, lock};

/// The answers to jobs that follow each other.
pub(super) struct Answers {
    pub jobs: Vec<Job>,
    pub text: Vec<u8>,
}

struct Pending {
    sink: Box<dyn Write + Send>,
    next: u64,
    early: BTreeMap<u64, Answers>,
}

pub(super) struct Output {
    name: String,
    /// The progress bar, if it shares a terminal with the answers.
    progress: Option<Progress>,
    pending: Mutex<Pending>,
}

impl Output {
    pub(super) fn start(
        destination: &Destination,
        header: &[u8],
        progress: Progress,
    ) -> anyhow::Result<Self> {
        let name = destination.name();
        let sink = destination.open().with_context(|| format!("cannot write {name}; check the path"))?;
        let pending = Mutex::new(Pending { sink, next: 0, early: BTreeMap::new() });
        let output = Self { name, progress: destination.is_terminal().then_some(progress), pending };
        output.write(&mut lock(&output.pending), header)?;
        Ok(output)
    }

    /// Writes `answers` as soon as all earlier ones are written.
    pub(super) fn deliver(&self, answers: Answers, queue: &Queue) -> anyhow::Result<()> {
        let Some(first) = answers.jobs.first() else { return Ok(()) };
        let pending = &mut *lock(&self.pending);
        pending.early.insert(first.index, answers);
        while let Some(due) = pending.early.remove(&pending.next) {
            self.write(pending, &due.text)?;
            pending.next += due.jobs.len() as u64;
            queue.written(due.jobs);
        }
        Ok(())
    }

    /// Whole rows go out at once and nothing is held back, so a run that is killed keeps them.
    fn write(&self, pending: &mut Pending, text: &[u8]) -> anyhow::Result<()> {
        let mut write = || pending.sink.write_all(text).and_then(|()| pending.sink.flush());
        let result = match &self.progress {
            Some(progress) => progress.aside(write),
            None => write(),
        };
        result.with_context(|| format!("cannot write {}", self.name))
    }
}
