//! A row of a file, of any kind.

use std::sync::Arc;

use super::error::RowError;
use super::layout::Layout;
use super::lines::Line;
use super::record::{Field, Parsed, Record};
use super::{json, list, table};
use crate::connect4::notation::{Remedy, StatedRules};
use crate::connect4::rules::{Moves, Rules};

const CONFIGURATION_NAMES: [&str; 3] = ["configuration", "config", "conf"];

/// A row that has been read but not yet parsed, so that the parsing can be done on any thread.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) line: Line,
    pub(super) layout: Arc<Layout>,
    /// For a game that was put together from several lines: why those do not make one.
    pub(super) fault: Option<String>,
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
        let Record { moves, text, fields, keeps_order, assumed_turn, is_swapped } = self.parse_sized();
        let moves = moves.and_then(|moves| moves.to_standard().ok_or(RowError::NotStandard));
        Record { moves, text, fields, keeps_order, assumed_turn, is_swapped }
    }

    /// Its position and fields, under the reader's rules. It is an error if its fields state others.
    pub fn parse_sized(&self) -> Record<'_, Moves> {
        let mut record = parse_line(&self.line, &self.layout);
        if let Some(fault) = &self.fault {
            record.moves = Err(RowError::Layout(fault.clone()));
        }
        record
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
    if let Err(error) = check_rules(&record.fields, layout.form.rules()) {
        record.moves = Err(error);
    } else if line.text.is_none() {
        record.moves = Err(RowError::TooLong);
    }
    record
}

/// A rule may be a field of the row, or one of its configuration: nested, or flattened as
/// `configuration.rows`.
fn check_rules(fields: &[Field<'_>], wanted: Rules) -> Result<(), RowError> {
    let is_configuration =
        |name: &str| CONFIGURATION_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known));
    let mut stated = StatedRules::default();
    for field in fields.iter().filter(|field| !field.is_position) {
        let Some(name) = field.name.as_deref() else { continue };
        match name.split_once('.') {
            Some((outer, inner)) if is_configuration(outer) => stated.note(inner, &field.value),
            _ if is_configuration(name) => stated.note_object(&field.value),
            _ => stated.note(name, &field.value),
        }
    }
    stated.check(wanted).map_err(|error| match error.remedy() {
        Some(Remedy::OtherSize(Some(found))) => RowError::OtherSize { found, wanted: wanted.size() },
        _ => error.into(),
    })
}
