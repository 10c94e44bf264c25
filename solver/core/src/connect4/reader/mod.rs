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

// Each file uses only those before it:
//
// - `error`, `record`: what comes of a row.
// - `delimiter`, `lines`: cutting a row into fields, and a file into rows.
// - `names`: what the names of columns tell.
// - `layout`, `weight`: how one file's positions are read, and how surely a text is one.
// - `table`, `json`, `list`, `row`: parsing each kind of row, and a row of any kind.
// - `columns`, `title`, `preamble`, `evidence`: settling the layout from the start of a file.
// - `games`, `players`: records in which a game is not one row, and who played a game.

mod columns;
mod delimiter;
mod error;
mod evidence;
mod games;
mod json;
mod layout;
mod lines;
mod list;
mod names;
mod players;
mod preamble;
mod record;
mod row;
mod table;
mod title;
mod weight;

use std::collections::VecDeque;
use std::io::Read;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, io, iter, mem};

pub use encoding_rs::Encoding;

pub use self::error::{MAX_ROW, ReadError, RowError};
use self::error::{NOT_TEXT, excerpt};
use self::games::{Game, Gathering};
use self::layout::Layout;
use self::lines::{Line, Lines};
pub use self::players::{PlayerFinder, UnknownPlayer};
use self::preamble::Preamble;
pub use self::record::{Field, Record};
pub use self::row::Row;
use self::row::parse_line;
use crate::connect4::notation::{Form, Notation, Remedy};
use crate::connect4::rules::Numbering;

/// The layout is settled from at most this many rows.
const SAMPLE_ROWS: usize = 500;
/// A binary format shows itself this early in a file.
const SIGNATURE_CHARS: usize = 8;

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
/// It settles the layout from what its first read of a row brings, up to 64 KiB. It does not wait for more
/// while it holds a complete row, so a program can answer line by line over a pipe.
pub struct Reader<R> {
    lines: Lines<R>,
    preamble: Preamble,
    layout: Arc<Layout>,
    /// From the first row on.
    is_settled: bool,
    columns: Vec<String>,
    ready: VecDeque<(Entry, Option<Remedy>)>,
    remedy: Option<Remedy>,
    /// It is only ever handed on, and an `io::Error` would keep a reader from being `UnwindSafe`.
    failure: AssertUnwindSafe<Option<ReadError>>,
    is_numbering_proven: bool,
    has_noted_encoding: bool,
    content: Content,
}

/// What a reader takes its file for.
enum Content {
    /// Each row stands by itself.
    Rows,
    /// Its first lines will tell.
    Games,
    /// A record in which a game is not one row.
    Gathered(Gathering),
}

impl Reader<io::Empty> {
    /// The entries of `text`, in the place of this reader's input. A program that reads only so needs no
    /// tables of encodings.
    pub fn read_text(mut self, text: &str) -> impl Iterator<Item = Result<Entry, ReadError>> + use<> {
        self.lines.ended = true;
        let lines = self.lines.split(text);
        if let Err(error) = self.take_all(lines) {
            self.fail(error);
        }
        self.ready.into_iter().map(|(entry, _)| Ok(entry)).chain(self.failure.0.map(Err))
    }
}

impl<R: Read> Reader<R> {
    /// Reads `input`, working out its layout and each position's notation.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            preamble: Preamble::default(),
            layout: Arc::default(),
            is_settled: false,
            columns: Vec::new(),
            ready: VecDeque::new(),
            remedy: None,
            failure: AssertUnwindSafe(None),
            is_numbering_proven: false,
            has_noted_encoding: false,
            content: Content::Rows,
        }
    }

    /// Reads games, and so also the records in which a game is not one row: a table with a row for each move,
    /// and the list of a match. Those are read whole before their first game is given, and may have 64 MiB.
    #[must_use]
    pub fn games(mut self) -> Self {
        self.content = Content::Games;
        self.lines.longest = games::MAX_BYTES;
        self
    }

    /// Reads every position in `form`. For a size other than the standard one, use [`Row::parse_sized`].
    #[must_use]
    pub fn form(mut self, form: Form) -> Self {
        Arc::make_mut(&mut self.layout).form = form;
        self
    }

    /// Reads every position in `notation`, if one is given.
    #[must_use]
    pub fn notation(mut self, notation: Option<Notation>) -> Self {
        Arc::make_mut(&mut self.layout).form.notation = notation;
        self
    }

    /// Reads moves in `numbering`.
    #[must_use]
    pub fn numbering(mut self, numbering: Numbering) -> Self {
        Arc::make_mut(&mut self.layout).form.numbering = numbering;
        self
    }

    /// Takes positions from the column or JSON key of this name, or from the column of this number, from 1.
    /// `FIRST..LAST` are the columns of a board's cells.
    #[must_use]
    pub fn column(mut self, name: Option<&str>) -> Self {
        Arc::make_mut(&mut self.layout).column = name.map(|name| name.trim().to_owned());
        self
    }

    /// Reads text in `encoding` instead of UTF-8. A byte-order mark overrules either.
    #[must_use]
    pub fn encoding(mut self, encoding: &'static Encoding) -> Self {
        self.lines.decode_as(encoding);
        self
    }

    /// The names of the [fields](Record::fields), once the first row or the end has been read.
    /// A plain list has none; JSON Lines have the first row's.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Which of the [columns](Self::columns) holds the positions, if one does.
    pub fn position_column(&self) -> Option<&str> {
        if let Some(key) = &self.layout.key {
            return Some(key);
        }
        let source = match &self.layout.table {
            Some(table) => table.source.clone(),
            None => self.layout.named(&self.columns)?,
        };
        if let [at] = source[..] { Some(&self.columns[at]) } else { None }
    }

    /// What would overrule the choice that the last entry, a [note](Entry::Note), tells of.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    /// Queues what `lines`, the next of the file, give.
    fn take_all(&mut self, mut lines: VecDeque<Line>) -> Result<(), ReadError> {
        let is_late = self.is_settled;
        for line in &mut lines {
            if let Some(json) = json::from_python(line.trimmed()) {
                line.text = Some(json);
            }
        }
        let mut lines = self.gather(lines)?;
        while let Some(line) = lines.pop_front() {
            self.take(line, &lines)?;
        }
        match &self.preamble.header {
            _ if self.is_settled || !self.lines.ended => {}
            Some(table) => self.columns.clone_from(&table.names),
            None if self.preamble.skipped > 0 => return Err(ReadError::NoPositions),
            None => {}
        }
        if !self.is_numbering_proven && self.layout.form.numbering == Numbering::FromOne {
            let rows = self
                .ready
                .iter()
                .filter_map(|(entry, _)| if let Entry::Row(row) = entry { Some(&row.line) } else { None });
            let last = (self.is_settled && !is_late).then(|| self.lines.unfinished());
            self.is_numbering_proven = evidence::counts_from_one(rows.chain(&last), &self.layout, is_late)?;
        }
        Ok(())
    }

    /// Holds back the lines of a record in which a game is not one row, and at its end queues its games.
    /// Returns the lines that are rows by themselves.
    fn gather(&mut self, mut lines: VecDeque<Line>) -> Result<VecDeque<Line>, ReadError> {
        if matches!(self.content, Content::Games) && !lines.iter().all(Line::is_blank) {
            let gathering = Gathering::of(&lines, self.layout.column.as_deref());
            self.content = gathering.map_or(Content::Rows, Content::Gathered);
        }
        if let Content::Gathered(gathering) = &mut self.content {
            gathering.add(mem::take(&mut lines))?;
            match self.lines.ended.then(|| gathering.games()) {
                Some(Some(games)) => self.queue_games(games),
                Some(None) => lines = mem::take(&mut gathering.lines),
                None => {}
            }
        }
        if matches!(self.content, Content::Rows) {
            self.lines.longest = MAX_ROW;
        }
        for line in &mut lines {
            line.text.take_if(|text| text.len() > MAX_ROW);
        }
        Ok(lines)
    }

    fn queue_games(&mut self, games: Vec<Game>) {
        let form = Form { notation: Some(Notation::Moves), ..self.layout.form };
        self.layout = Arc::new(Layout { form, key: Some("moves".to_owned()), ..Layout::default() });
        self.is_settled = true;
        for Game { line, fields, fault } in games {
            let line = Line { number: line, text: serde_json::to_string(&fields).ok() };
            self.ready.push_back((Entry::Row(Row { line, layout: Arc::clone(&self.layout), fault }), None));
        }
    }

    fn fail(&mut self, error: ReadError) {
        self.ready.retain(|(entry, _)| matches!(entry, Entry::Note(_)));
        self.lines.ended = true;
        *self.failure = Some(error);
    }

    fn note(&mut self, line: &Line, text: &str, remedy: Option<Remedy>) {
        self.ready.push_back((Entry::Note(format!("line {}: {text}", line.number)), remedy));
    }

    fn is_comment(&self, text: &str) -> bool {
        title::is_comment(text, &self.preamble.last, &self.layout)
    }

    fn take(&mut self, line: Line, later: &VecDeque<Line>) -> Result<(), ReadError> {
        let text = line.trimmed();
        let is_binary = |c: char| c.is_ascii_control() && !"\t\n\x1b".contains(c);
        if line.number == 1 && text.chars().take(SIGNATURE_CHARS).any(is_binary) {
            return Err(ReadError::Unsupported(NOT_TEXT));
        } else if line.is_blank() {
            // The gap under a title belongs to the title.
            let is_gap = !self.is_settled && self.preamble.header.is_none() && self.preamble.skipped > 0;
            if !is_gap {
                self.ready.push_back((Entry::Blank, None));
            }
        } else if self.preamble.is_header(text) {
            self.note(&line, "skipped a repeated header", None);
        } else if self.is_comment(text) {
            if title::fills(text, &self.preamble.last) {
                self.note(&line, "skipped as a comment, though it has a row's fields", None);
            }
        } else {
            if !self.has_noted_encoding && !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER) {
                self.has_noted_encoding = true;
                self.note(
                    &line,
                    "some letters cannot be decoded, and come out as \u{fffd}",
                    Some(Remedy::NameEncoding),
                );
            }
            if !self.is_settled {
                self.start(&line, later)?;
            }
            if self.is_settled {
                let row = Row { line, layout: Arc::clone(&self.layout), fault: None };
                self.ready.push_back((Entry::Row(row), None));
            }
        }
        Ok(())
    }

    /// Skips a line above the first row, or settles the layout if it is that row.
    fn start(&mut self, line: &Line, later: &VecDeque<Line>) -> Result<(), ReadError> {
        let text = line.trimmed();
        let unclear = |cause| ReadError::Column { line: line.number, cause };
        if text == "[" || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) {
            return Err(ReadError::Unsupported(
                "one JSON array; put each item on a line of its own, as `jq -c '.[]'` does",
            ));
        }
        if let Some(what) = self.preamble.skip(text, &self.layout).map_err(unclear)? {
            self.note(line, &format!("skipped {} as {what}", excerpt(text)), None);
            return Ok(());
        }

        let is_row = |line: &&Line| {
            !line.is_blank() && !self.is_comment(line.trimmed()) && !self.preamble.is_header(line.trimmed())
        };
        let last = self.lines.unfinished();
        let sample: Vec<_> =
            iter::once(line).chain(later.iter().chain([&last]).filter(is_row)).take(SAMPLE_ROWS).collect();
        let mut layout = Layout::clone(&self.layout);
        if let Some(name) = self.preamble.settle(&sample, &mut layout).map_err(unclear)? {
            self.note(
                line,
                &format!("took column {} for the positions", excerpt(&name)),
                Some(Remedy::NameColumn),
            );
        }
        layout.boards = evidence::arrangement(&sample, &layout).map_err(ReadError::Arrangement)?;
        self.columns = parse_line(line, &layout)
            .fields
            .into_iter()
            .filter_map(|field| field.name)
            .map(From::from)
            .collect();
        self.layout = Arc::new(layout);
        self.is_settled = true;
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.lines.ended {
            if let Err(error) = self.lines.next_piece().and_then(|lines| self.take_all(lines)) {
                self.fail(error);
            }
        }
        let Some((entry, remedy)) = self.ready.pop_front() else { return self.failure.take().map(Err) };
        self.remedy = remedy;
        Some(Ok(entry))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("layout", &self.layout).finish_non_exhaustive()
    }
}
