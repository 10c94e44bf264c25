//! Answering every row of a file, in order and on all cores, with a progress bar.

use std::sync::Arc;
use std::thread;

use anyhow::Context;
use fourfold::Limits;
use fourfold::connect4::reader::{Reader, Row};
use fourfold::connect4::sized::{Search, Solver, Stream};
use fourfold_terminal::note;

use super::input::InputFile;
use super::progress::RowProgress;
use super::reading::{FlushingInput, Reading};

pub(crate) struct RowSource {
    name: String,
    reading: Reading,
    stream: Stream<Option<Row>>,
    progress: Arc<RowProgress>,
}

impl RowSource {
    /// Reads as far as the first row. A blank line is a row of `None` if it `keeps_blanks`.
    pub(crate) fn start(
        input: InputFile,
        set_up: impl FnOnce(FlushingInput) -> Reader<FlushingInput>,
        keeps_blanks: bool,
    ) -> anyhow::Result<Self> {
        let (stream, feed) = Stream::with_feed();
        let progress = Arc::new(RowProgress::new(&input));
        let mut reading = Reading::new(input.bytes, set_up, keeps_blanks, feed, Arc::clone(&progress));
        if !reading.one_row().with_context(|| input.name.clone())? {
            note(format_args!("{} has no rows", input.name));
        }
        Ok(Self { name: input.name, reading, stream, progress })
    }

    pub(super) fn reader(&self) -> &Reader<FlushingInput> {
        &self.reading.reader
    }

    /// `answer` adds the pieces of a row's answer to a list, and `deliver` gets those of whole rows.
    pub(crate) fn answer<A: Send>(
        self,
        solver: &Solver,
        has_time_limit: bool,
        answer: impl Fn(&mut Search<'_>, Option<&Row>, &mut Vec<A>) -> anyhow::Result<()> + Sync,
        is_for_terminal: bool,
        mut deliver: impl FnMut(Vec<A>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let Self { name, reading, stream, progress } = self;
        // Not a scoped thread: after a failure it may wait on its input for ever.
        let reading = thread::Builder::new().spawn(move || reading.all_rows())?;
        let ended = solver.search(Limits::none()).on_progress(progress.callback(has_time_limit)).ask_stream(
            stream,
            |search, row, pieces| answer(search, row.as_ref(), pieces),
            |pieces| if is_for_terminal { progress.suspend(|| deliver(pieces)) } else { deliver(pieces) },
        );
        progress.hide();
        ended?;
        reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).context(name)
    }
}
