//! Writing answers in the order of their rows, whichever is finished first.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;

use anyhow::Context;

use super::files::Destination;
use super::progress::Progress;
use super::queue::{Job, Queue, lock};

/// The answers to jobs that follow each other.
#[derive(Default)]
pub(super) struct Answers {
    first: u64,
    count: u64,
    weight: usize,
    text: Vec<u8>,
}

impl Answers {
    /// Counts `job` as answered, and returns the text to add its answer to.
    pub(super) fn add(&mut self, job: &Job) -> &mut Vec<u8> {
        self.first = job.index - self.count;
        self.count += 1;
        self.weight += job.weight;
        &mut self.text
    }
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
        if answers.count == 0 {
            return Ok(());
        }
        let pending = &mut *lock(&self.pending);
        pending.early.insert(answers.first, answers);
        while let Some(due) = pending.early.remove(&pending.next) {
            self.write(pending, &due.text)?;
            pending.next += due.count;
            queue.written(due.count, due.weight);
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
