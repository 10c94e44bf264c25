//! How every row of one file is read.

use std::borrow::Cow;
use std::collections::HashSet;

use super::delimiter::Delimiter;
use super::error::RowError;
use super::names::{USUAL_NAMES, find_name};
use super::record::Field;
use crate::connect4::notation::{Arrangement, Form, Given, Notation, Remedy};
use crate::connect4::rules::Moves;

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub delimiter: Delimiter,
    pub names: Vec<String>,
    /// The index of the position's column, or those of its cells.
    pub source: Vec<usize>,
}

impl Table {
    /// An empty name becomes `column_N`, and a repeated one gets its number too.
    pub(super) fn new(delimiter: Delimiter, header: &[Cow<'_, str>], source: Vec<usize>) -> Self {
        let mut seen = HashSet::new();
        let names = (1..).zip(header).map(|(number, name)| {
            let mut name = if name.is_empty() { format!("column_{number}") } else { name.trim().to_owned() };
            while !seen.insert(name.clone()) {
                name = format!("{name}_{number}");
            }
            name
        });
        Self { delimiter, names: names.collect(), source }
    }
}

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
    pub(super) fn read(&self, text: &str) -> Result<Given, RowError> {
        // Both are ways to make a spreadsheet keep digits as text.
        let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        match formula.unwrap_or_else(|| text.trim_matches(['\'', '"'])).trim() {
            "" => Err(RowError::Layout("the position is missing; write - for the empty board".to_owned())),
            text if let Some(given) = self.read_plain(text) => Ok(given),
            text => Ok(self
                .form_of(|first| first == Notation::detect_on(text, self.form.size))
                .read_field(text)?),
        }
    }

    pub(super) fn form_of(&self, is_like: impl Fn(Notation) -> bool) -> Form {
        let settled = self.boards.filter(|&(first, _)| is_like(first));
        Form { arrangement: settled.map(|(_, settled)| settled).or(self.form.arrangement), ..self.form }
    }

    /// The short way for the usual case: legal moves, run together.
    pub(super) fn read_plain(&self, text: &str) -> Option<Given> {
        let Form { notation, numbering, .. } = self.form;
        if text.is_empty() || !notation.is_none_or(Notation::keeps_order) {
            return None;
        }
        Some(Given::new(
            &Moves::parse_with_rules(text, self.form.rules(), numbering).ok()?,
            Notation::Moves,
            numbering,
        ))
    }

    /// Under the name `moves`, a list in brackets is the columns played.
    pub(super) fn read_field(&self, field: &Field<'_>) -> Result<Given, RowError> {
        self.read(&field.value).or_else(|error| {
            let as_moves = Form { notation: Some(Notation::Moves), ..self.form }.read_field(&field.value);
            let is_list = field.value.starts_with('[') && as_moves.is_ok()
                || error.remedy() == Some(Remedy::ReadAs(Notation::Moves));
            if is_list && field.is_moves() && self.form.notation.is_none() {
                Ok(as_moves?)
            } else {
                Err(error)
            }
        })
    }

    /// Also `-2.0`, and the `-1000` of a full column.
    pub(super) fn is_score(&self, text: &str) -> bool {
        let number = text.strip_suffix(".0").unwrap_or(text);
        number == "-1000" || number.parse().is_ok_and(|score| self.form.rules().score(score).is_some())
    }

    /// Whether `text` is a position written as letters, which may be a word such as `age` or `cafe`.
    pub(super) fn is_letters(&self, text: &str) -> bool {
        let text = text.trim_matches(['"', '\'']);
        text.starts_with(char::is_alphabetic) && self.read_plain(text).is_some()
    }

    /// Which of `names` the user named, alone or as `FIRST..LAST`; else the first of the usual ones.
    pub(super) fn named(&self, names: &[impl AsRef<str>]) -> Option<Vec<usize>> {
        let find = |name: &str| find_name(names, name);
        match &self.column {
            Some(name) => span(name, find),
            None => Some(vec![USUAL_NAMES.into_iter().find_map(find)?]),
        }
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
