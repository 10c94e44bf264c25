//! Files of positions as people save them: lists, CSV, TSV, JSON Lines and the UCI data file.
//!
//! ```
//! use fourfold::connect4::reader::{Entry, Reader};
//!
//! let file = "My openings\r\nmoves;score\r\n\"4453\";-2";
//! for entry in Reader::new(file.as_bytes()) {
//!     if let Entry::Row(row) = entry? {
//!         let record = row.parse();
//!         assert_eq!((row.line(), record.field("score")), (3, Some("-2")));
//!         assert_eq!(record.moves?, "4453".parse()?);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod error;
mod json;
mod lines;
mod list;
mod preamble;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod title;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

pub use self::error::{MAX_ROW, ReadError, RowError};
use self::lines::{Line, Lines};
use self::preamble::{Preamble, Step};
pub use self::row::{Field, Record, Row};
use self::row::{Layout, Options, Shape};
use super::{Notation, Numbering, Size};

/// What a [`Reader`] finds. Comments give nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A line that should hold a position.
    Row(Row),
    /// A line with nothing on it but spaces or separators.
    Blank,
    /// Something to tell the user, such as that a title was skipped. It names the line.
    Note(String),
}

/// Yields the [entries](Entry) of a file in order, in constant memory. It ends after an error.
///
/// It buffers its input, and does not wait for more while it holds a complete row,
/// so a program can answer line by line over a pipe.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    options: Options,
    preamble: Preamble,
    /// Known from the first row on.
    layout: Option<Arc<Layout>>,
    columns: Vec<String>,
    ready: VecDeque<Entry>,
    guessed_column: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, working out its encoding, its layout and each position's notation.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            options: Options::default(),
            preamble: Preamble::default(),
            layout: None,
            columns: Vec::new(),
            ready: VecDeque::new(),
            guessed_column: false,
            ended: false,
        }
    }

    /// Reads positions on a board of `size`, for [`Row::parse_sized`].
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.options.size = size;
        self
    }

    /// Reads every position in `notation`, if one is given.
    #[must_use]
    pub fn notation(mut self, notation: Option<Notation>) -> Self {
        self.options.notation = notation;
        self
    }

    /// Reads moves in `numbering`.
    #[must_use]
    pub fn numbering(mut self, numbering: Numbering) -> Self {
        self.options.numbering = numbering;
        self
    }

    /// Takes positions from the column or JSON key of this name, or from the column of this number, from 1.
    #[must_use]
    pub fn column(mut self, name: Option<&str>) -> Self {
        self.options.column = name.map(|name| name.trim().to_owned());
        self
    }

    /// The names of the [fields](Record::fields), once the first row or the end has been read.
    /// A plain list has none; JSON Lines have the first row's.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Whether the column of positions was picked by what its first row holds, as a [note](Entry::Note) says.
    pub fn guessed_column(&self) -> bool {
        self.guessed_column
    }

    /// Reads one line, and queues what it gives.
    fn advance(&mut self) -> Result<(), ReadError> {
        let Some(line) = self.lines.next()? else {
            self.ended = true;
            if self.layout.is_none() {
                self.columns = self.preamble.finish()?;
            }
            return Ok(());
        };
        self.ready.extend(self.lines.take_note().map(Entry::Note));
        // What starts with a digit is a row, and millions do.
        let unusual = line.text.as_deref().filter(|text| !text.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(text) = unusual.map(lines::trim) {
            if lines::is_blank(text) {
                // The gap under a title belongs to the title.
                if self.layout.is_some() || !self.preamble.awaits_header() {
                    self.ready.push_back(Entry::Blank);
                }
                return Ok(());
            }
            if self.preamble.is_header(text) {
                self.ready.push_back(Entry::Note(format!("line {}: skipped a repeated header", line.number)));
                return Ok(());
            }
            let is_header = self.layout.is_none() && title::heads_row_numbers(text);
            if lines::is_comment(text) && !is_header && !self.preamble.is_row_with_hash(text, &self.options) {
                return Ok(());
            }
        }
        match self.layout.clone() {
            Some(layout) => self.push_row(line, layout),
            None => self.start(line),
        }
    }

    /// Handles a line above which there is no row.
    fn start(&mut self, line: Line) -> Result<(), ReadError> {
        let (shape, note) = match self.preamble.examine(&line, &self.options)? {
            Step::Skip(note) => (None, Some(note)),
            Step::Start(shape, note) => (Some(shape), note),
        };
        let is_guess = note.is_some();
        self.ready.extend(note.map(|note| Entry::Note(format!("line {}: {note}", line.number))));
        let Some(shape) = shape else { return Ok(()) };
        self.guessed_column = is_guess;
        let layout = Arc::new(Layout { shape, options: self.options.clone() });
        self.layout = Some(Arc::clone(&layout));
        self.push_row(line, layout)?;
        if let Some(Entry::Row(row)) = self.ready.back() {
            self.columns = row
                .parse_sized()
                .fields
                .iter()
                .filter_map(|field| field.name.as_deref())
                .map(From::from)
                .collect();
        }
        Ok(())
    }

    fn push_row(&mut self, mut line: Line, layout: Arc<Layout>) -> Result<(), ReadError> {
        if let Shape::Table(table) = &layout.shape {
            table.complete(&mut line, &mut self.lines)?;
        }
        self.ready.push_back(Entry::Row(Row::new(line, layout)));
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            if let Err(error) = self.advance() {
                self.ended = true;
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
