//! A row of a file, of any kind.

use std::sync::Arc;

use super::error::RowError;
use super::layout::Layout;
use super::lines::Line;
use super::record::{Parsed, Record};
use super::{json, list, table};
use crate::connect4::rules::Moves;

/// A row that has been read but not yet parsed, so that the parsing can be done on any thread.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) line: Line,
    pub(super) layout: Arc<Layout>,
}

impl Row {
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
        let Record { moves, text, fields, keeps_order, assumed_turn } = self.parse_sized();
        let moves = moves.and_then(|moves| moves.to_standard().ok_or(RowError::NotStandard));
        Record { moves, text, fields, keeps_order, assumed_turn }
    }

    /// Its position and fields, on a board of the reader's size. It is an error if a field called `size`
    /// names another.
    pub fn parse_sized(&self) -> Record<'_, Moves> {
        parse_line(&self.line, &self.layout)
    }
}

pub(super) fn parse_line<'a>(line: &'a Line, layout: &'a Layout) -> Parsed<'a> {
    let text = line.trimmed();
    let mut record = match &layout.table {
        Some(table) => table::parse(text, table, layout),
        None if let Some(plain) = list::parse_plain(text, layout) => return plain,
        None if text.trim_start().starts_with('{') => json::parse(text, layout),
        None => list::parse(text.trim(), layout),
    };
    let named = record.field("size").and_then(|text| text.parse().ok());
    let wanted = layout.form.size;
    if let Some(found) = named.filter(|&found| found != wanted) {
        record.moves = Err(RowError::OtherSize { found, wanted });
    } else if line.text.is_none() {
        record.moves = Err(RowError::TooLong);
    }
    record
}
