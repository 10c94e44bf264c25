//! How every row of one file is read.

use super::columns::USUAL;
use super::error::RowError;
use super::lines::Line;
use super::row::{Field, Parsed};
use super::table::Table;
use super::{columns, json, list};
use crate::connect4::notation::{Arrangement, Form, Given, Notation, Remedy};
use crate::connect4::rules::{Moves, Numbering};

/// What the user has said about a file, and what its beginning has settled.
///
/// Aligned away from its `Arc`'s count, which changes with every row while other threads read the layout.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(super) struct Layout {
    pub form: Form,
    pub column: Option<String>,
    /// Without one, each line starts with its position, or is a JSON object that has it under `key`.
    pub table: Option<Table>,
    pub key: Option<String>,
    /// Under a header of one name, spaced moves cannot be a position and its score.
    pub is_one_column: bool,
    /// The first rows of a list have shown that what follows the position is no other.
    pub has_more_columns: bool,
    /// The arrangement of the boards that have the first one's notation.
    pub boards: Option<(Notation, Arrangement)>,
}

impl Layout {
    pub(super) fn parse<'a>(&'a self, line: &'a Line) -> Parsed<'a> {
        let text = line.trimmed();
        let mut record = match &self.table {
            Some(table) => table.parse(text, self),
            None if let Some(plain) = list::parse_plain(text, self) => return plain,
            None if text.trim_start().starts_with('{') => json::parse(text, self),
            None => list::parse(text.trim(), self),
        };
        let (named, wanted) = (record.field("size").and_then(|text| text.parse().ok()), self.form.size);
        if let Some(found) = named.filter(|&found| found != wanted) {
            record.moves = Err(RowError::OtherSize { found, wanted });
        } else if line.text.is_none() {
            record.moves = Err(RowError::TooLong);
        }
        record
    }

    pub(super) fn read(&self, text: &str) -> Result<Given, RowError> {
        // Both are ways to make a spreadsheet keep digits as text.
        let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        match formula.unwrap_or_else(|| text.trim_matches(['\'', '"'])).trim() {
            "" => Err(RowError::Layout("the position is missing; write - for the empty board".to_owned())),
            text if let Some(given) = self.read_plain(text) => Ok(given),
            text => {
                Ok(self.form_of(|first| first == Notation::detect_on(text, self.form.size)).read(text)?)
            }
        }
    }

    pub(super) fn form_of(&self, is_like: impl Fn(Notation) -> bool) -> Form {
        let settled = self.boards.filter(|&(first, _)| is_like(first));
        Form { arrangement: settled.map(|(_, settled)| settled).or(self.form.arrangement), ..self.form }
    }

    /// The short way for the usual case: legal moves, run together.
    pub(super) fn read_plain(&self, text: &str) -> Option<Given> {
        let Form { size, notation, numbering, .. } = self.form;
        (!text.is_empty() && notation.is_none_or(Notation::keeps_order)).then_some(())?;
        Some(Given::new(&Moves::parse(text, size, numbering).ok()?, Notation::Moves, numbering))
    }

    /// Under the name `moves`, a list in brackets is the columns played.
    pub(super) fn read_field(&self, field: &Field<'_>) -> Result<Given, RowError> {
        self.read(&field.value).or_else(|error| {
            let as_moves = Form { notation: Some(Notation::Moves), ..self.form }.read(&field.value);
            let is_list = field.value.starts_with('[') && as_moves.is_ok()
                || error.remedy() == Some(Remedy::ReadAs(Notation::Moves));
            if is_list && field.is_moves() && self.form.notation.is_none() {
                Ok(as_moves?)
            } else {
                Err(error)
            }
        })
    }

    /// How unlikely `text` is to be a position by chance: 0 if it is none in either numbering, 1 if it may be a
    /// score or a short word, else about its number of moves.
    pub(super) fn weight(&self, text: &str) -> usize {
        let from_zero = Form { numbering: Numbering::FromZero, ..self.form };
        match self.read(text).or_else(|error| from_zero.read(text).map_err(|_| error.remedy())) {
            Err(Some(Remedy::SayTurn(_) | Remedy::NameArrangement)) => usize::MAX,
            Err(_) => 0,
            Ok(_) if self.is_score(text) || text.len() < 4 && self.is_letters(text) => 1,
            Ok(given) if !given.notation.keeps_order() || text.contains(['?', '[']) => usize::MAX,
            Ok(given) => given.moves.columns().len().max(1),
        }
    }

    /// Also `-2.0`, and the `-1000` of a full column.
    pub(super) fn is_score(&self, text: &str) -> bool {
        let number = text.strip_suffix(".0").unwrap_or(text);
        number == "-1000" || number.parse().is_ok_and(|score| self.form.size.score(score).is_some())
    }

    /// Whether `text` is a position written as letters, which may be a word such as `age` or `cafe`.
    pub(super) fn is_letters(&self, text: &str) -> bool {
        let text = text.trim_matches(['"', '\'']);
        text.starts_with(char::is_alphabetic) && self.read_plain(text).is_some()
    }

    /// Which of `names` the user named, alone or as `FIRST..LAST`; else the first of the usual ones.
    pub(super) fn named(&self, names: &[impl AsRef<str>]) -> Option<Vec<usize>> {
        let find = |name: &str| columns::find(names, name);
        self.column
            .as_deref()
            .map_or_else(|| Some(vec![USUAL.into_iter().find_map(find)?]), |name| span(name, find))
    }

    /// The indices of the columns, if the user gave their numbers.
    pub(super) fn numbered(&self) -> Option<Vec<usize>> {
        span(self.column.as_ref()?, |number| number.parse::<u16>().ok()?.checked_sub(1).map(usize::from))
    }
}

fn span(text: &str, find: impl Fn(&str) -> Option<usize>) -> Option<Vec<usize>> {
    let range = || text.split_once("..").and_then(|(first, last)| find(first.trim()).zip(find(last.trim())));
    let (first, last) = find(text).map(|at| (at, at)).or_else(range)?;
    Some(if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() })
}
