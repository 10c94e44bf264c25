//! Feeding the rows of the input to the solver.

use std::io::{self, Read};
use std::sync::Arc;

use fourfold::connect4::reader::{Entry, ReadError, Reader, Row};
use fourfold::connect4::sized::Feed;
use fourfold_terminal::input::advised;
use fourfold_terminal::note;

use super::progress::RowProgress;

/// A row, or `None` for a blank line.
type SharedFeed = Arc<Feed<Option<Row>>>;

/// However the reading ends, dropping this lets the rows read so far be answered, and then ends the work.
pub(super) struct Reading {
    pub reader: Reader<FlushingInput>,
    keeps_blanks: bool,
    feed: SharedFeed,
    progress: Arc<RowProgress>,
}

impl Reading {
    /// `set_up` tells the reader what the user has said about the file.
    pub(super) fn new(
        bytes: Box<dyn Read + Send>,
        set_up: impl FnOnce(FlushingInput) -> Reader<FlushingInput>,
        keeps_blanks: bool,
        feed: Feed<Option<Row>>,
        progress: Arc<RowProgress>,
    ) -> Self {
        let feed = Arc::new(feed);
        let input =
            FlushingInput { bytes, count: 0, feed: Arc::clone(&feed), progress: Arc::clone(&progress) };
        Self { reader: set_up(input), keeps_blanks, feed, progress }
    }

    /// Returns false at the end of the input.
    pub(super) fn one_row(&mut self) -> Result<bool, ReadError> {
        while let Some(entry) = self.reader.next().transpose()? {
            let row = match entry {
                Entry::Row(row) => Some(row),
                Entry::Blank if self.keeps_blanks => None,
                Entry::Note(text) => {
                    self.progress.suspend(|| note(advised(&text, &self.reader)));
                    continue;
                }
                _ => continue,
            };
            // An answer may repeat the names of the columns.
            let names: usize = self.reader.columns().iter().map(String::len).sum();
            let bytes = row.as_ref().map_or(0, Row::size) + names;
            self.progress.count_row();
            self.feed.push(row, bytes);
            return Ok(true);
        }
        self.progress.count_end();
        Ok(false)
    }

    pub(super) fn all_rows(mut self) -> Result<(), ReadError> {
        while !self.feed.is_stopped() && self.one_row()? {}
        Ok(())
    }
}

/// Releases the rows read so far before each read, which may wait for a program that waits for their answers.
pub(crate) struct FlushingInput {
    bytes: Box<dyn Read + Send>,
    count: u64,
    feed: SharedFeed,
    progress: Arc<RowProgress>,
}

impl Read for FlushingInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.count_bytes(self.count);
        self.feed.flush();
        self.bytes.read(buffer).inspect(|&length| self.count += length as u64)
    }
}
