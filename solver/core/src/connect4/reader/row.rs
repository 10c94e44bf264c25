//! A row of a file, and what it holds.

use std::borrow::Cow;
use std::sync::Arc;

use super::lines::{self, Line};
use super::table::Table;
use super::{RowError, json, list};
use crate::connect4::sized::{Moves, Notation, Numbering, Size};

/// The columns and keys that hold the position unless the user names another. The earlier name wins.
pub(super) const USUAL_NAMES: [&str; 7] =
    ["moves", "position", "pos", "board", "grid", "sequence", "observation"];

/// What the user has said about the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub size: Size,
    pub notation: Option<Notation>,
    pub numbering: Numbering,
    pub column: Option<String>,
}

impl Options {
    pub(super) fn read(&self, text: &str) -> Result<Moves, RowError> {
        if let Some(moves) = self.read_plain(text) {
            return Ok(moves);
        }
        // Both are ways to make a spreadsheet keep digits as text.
        let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        match formula.unwrap_or_else(|| text.trim_matches(['\'', '"'])).trim() {
            "" => Err(RowError::Layout("the position is missing; write - for the empty board".to_owned())),
            text => Ok(Moves::read(text, self.size, self.notation, self.numbering)?),
        }
    }

    /// The short way for the usual case: legal moves, run together.
    pub(super) fn read_plain(&self, text: &str) -> Option<Moves> {
        let may_be_moves = !text.is_empty() && self.notation.is_none_or(Notation::keeps_order);
        may_be_moves.then(|| Moves::parse(text, self.size, self.numbering).ok()).flatten()
    }

    /// Whether `text` can only be meant as a position. Letters may be a word, such as `age` or `cafe`.
    pub(super) fn is_evident_position(&self, text: &str) -> bool {
        self.read(text).is_ok() && !self.is_letters(text)
    }

    /// Whether `text` is a position written as letters.
    pub(super) fn is_letters(&self, text: &str) -> bool {
        let text = text.trim_matches(['"', '\'']);
        text.starts_with(char::is_alphabetic) && self.read_plain(text).is_some()
    }

    /// Which of `names` holds the position.
    pub(super) fn find_column<'a>(&self, names: &(impl Iterator<Item = &'a str> + Clone)) -> Option<usize> {
        let find = |wanted: &str| {
            let exact = names.clone().position(|name| name == wanted);
            exact.or_else(|| names.clone().position(|name| name.to_lowercase() == wanted.to_lowercase()))
        };
        self.column.as_deref().map_or_else(|| USUAL_NAMES.into_iter().find_map(find), find)
    }

    /// The index of the column, if the user gave its number.
    pub(super) fn column_index(&self) -> Option<usize> {
        self.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// Each line is a JSON object, or starts with its position.
    List,
    /// As `List`, under a header of one name, so that spaced moves cannot be a position and its score.
    OneColumn,
    Table(Table),
}

/// Aligned away from its `Arc`'s count, which changes with every row while other threads read the layout.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct Layout {
    pub shape: Shape,
    pub options: Options,
}

/// A row that has been read but not yet parsed, so that the parsing can be done on any thread.
#[derive(Clone, Debug)]
pub struct Row {
    line: Line,
    layout: Arc<Layout>,
}

impl Row {
    pub(super) fn new(line: Line, layout: Arc<Layout>) -> Self {
        Self { line, layout }
    }

    /// The number of its first line, from 1.
    pub fn line(&self) -> u64 {
        self.line.number
    }

    /// The length of its text in bytes.
    pub fn size(&self) -> usize {
        self.line.text.as_ref().map_or(0, String::len)
    }

    /// Its position and fields, on the standard board.
    pub fn parse(&self) -> Record<'_> {
        let Record { moves, text, fields } = self.parse_sized();
        Record {
            moves: moves.and_then(|moves| moves.to_standard().ok_or(RowError::NotStandard)),
            text,
            fields,
        }
    }

    /// Its position and fields, on a board of the reader's [size](super::Reader::size).
    /// It is an error if a field called `size` names another.
    pub fn parse_sized(&self) -> Record<'_, Moves> {
        let Layout { shape, options } = &*self.layout;
        if !matches!(shape, Shape::Table(_))
            && let Some(record) = self.line.text.as_deref().and_then(|text| list::parse_plain(text, options))
        {
            return record;
        }
        let (mut record, wanted) = (self.split(), options.size);
        let named = record.field("size").and_then(|text| text.parse().ok());
        if let Some(found) = named.filter(|&found| found != wanted) {
            record.moves = Err(RowError::OtherSize { found, wanted });
        }
        record
    }

    fn split(&self) -> Record<'_, Moves> {
        let (Layout { shape, options }, text) = (&*self.layout, self.line.text.as_deref());
        match (text.map(lines::trim), shape) {
            (None, Shape::Table(table)) => {
                Record { moves: Err(RowError::TooLong), ..table.parse("", options) }
            }
            (None, _) => Record::bad("", RowError::TooLong),
            (Some(text), Shape::Table(table)) => table.parse(text, options),
            (Some(text), _) if text.trim_start().starts_with('{') => json::parse(text, options),
            (Some(text), _) => list::parse(text.trim(), matches!(shape, Shape::OneColumn), options),
        }
    }
}

/// What a [`Row`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a, M = crate::connect4::Moves> {
    /// The position, or why there is none.
    pub moves: Result<M, RowError>,
    /// The position as it was written.
    pub text: Cow<'a, str>,
    /// Every field of a table or JSON object; in a list, what follows the position.
    pub fields: Vec<Field<'a>>,
}

impl<'a> Record<'a, Moves> {
    pub(super) fn new(text: Cow<'a, str>, fields: Vec<Field<'a>>, options: &Options) -> Self {
        Self { moves: options.read(&text), text, fields }
    }

    pub(super) fn bad(text: &'a str, error: RowError) -> Self {
        Self { moves: Err(error), text: text.into(), fields: Vec::new() }
    }
}

impl<M> Record<'_, M> {
    /// The value of the field that has this name, in any letter case.
    pub fn field(&self, name: &str) -> Option<&str> {
        let named =
            |field: &&Field<'_>| field.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        self.fields.iter().find(named).map(|field| &*field.value)
    }

    /// The values of all fields but the position, in order. In a `MOVES SCORE` line, the first is the score.
    pub fn rest(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| !field.is_position).map(|field| &*field.value)
    }
}

/// One value in a row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field<'a> {
    /// Its column or key. The words of a list have none.
    pub name: Option<Cow<'a, str>>,
    /// Its text, without quotes or stray spaces.
    pub value: Cow<'a, str>,
    /// Its JSON as it was written, in JSON Lines.
    pub json: Option<&'a str>,
    /// Whether the position was taken from it.
    pub is_position: bool,
}

impl<'a> Field<'a> {
    pub(super) fn new(name: Option<&'a str>, value: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.map(Cow::from), value: value.into(), json: None, is_position: false }
    }
}
