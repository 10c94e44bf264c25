//! The lines above the first row, which settle the layout of the rest.

use std::borrow::Cow;

use super::error::excerpt;
use super::lines::{self, Line};
use super::row::{Options, Shape};
use super::table::{Delimiter, Table};
use super::{ReadError, list, title};

/// After this many lines of text the file is not a file of positions, and each further line is an error.
const MOST_TITLES: usize = 20;

pub(super) enum Step {
    /// The line is no row, for this reason.
    Skip(String),
    /// The line is the first row. The note tells of any guess.
    Start(Shape, Option<String>),
}

#[derive(Debug, Default)]
pub(super) struct Preamble {
    skipped: usize,
    /// The last line skipped. It may be a header with names that say nothing.
    last: Option<String>,
    /// The last line that names the column of positions.
    header: Option<(String, Table)>,
}

impl Preamble {
    pub(super) fn awaits_header(&self) -> bool {
        self.skipped > 0 && self.header.is_none()
    }

    pub(super) fn is_header(&self, text: &str) -> bool {
        self.header.as_ref().is_some_and(|(header, _)| header == text)
    }

    /// Under a header, `#1,4453` is a row whose first field starts as a comment does. `# 1,4453` is a comment.
    pub(super) fn is_row_with_hash(&self, text: &str, options: &Options) -> bool {
        let position = self.header.as_ref().and_then(|(_, table)| table.field(text));
        text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(' '))
            && position.is_some_and(|field| !field.is_empty() && options.read(&field).is_ok())
    }

    pub(super) fn examine(&mut self, line: &Line, options: &Options) -> Result<Step, ReadError> {
        let text = lines::trim(line.text.as_deref().unwrap_or_default());
        if text == "[" || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) {
            return Err(ReadError::Unsupported(
                "one JSON array; put each item on a line of its own, as `jq -c '.[]'` does",
            ));
        }
        if let Some(note) = self.skip(text, options) {
            let may_be_row = |text: &str| title::starts_with_letters(text, options);
            if self.header.is_none() && may_be_row(text) && self.last.as_deref().is_some_and(may_be_row) {
                let cause = "the lines start with letters that may be positions or words".to_owned();
                return Err(ReadError::Column { line: line.number, cause });
            }
            self.skipped += 1;
            self.last = Some(text.to_owned());
            return Ok(Step::Skip(note));
        }
        match &self.header {
            Some((_, table)) if table.names.len() == 1 && options.column.is_none() => {
                Ok(Step::Start(Shape::OneColumn, None))
            }
            Some((_, table)) => Ok(Step::Start(Shape::Table(table.clone()), None)),
            None if text.starts_with('{') => Ok(Step::Start(Shape::List, None)),
            None => self
                .without_header(text, options)
                .map_err(|cause| ReadError::Column { line: line.number, cause }),
        }
    }

    /// The names of the columns of a file that has no rows.
    pub(super) fn finish(&self) -> Result<Vec<String>, ReadError> {
        match &self.header {
            Some((_, table)) => Ok(table.names.clone()),
            None if self.skipped > 0 => Err(ReadError::NoPositions),
            None => Ok(Vec::new()),
        }
    }

    /// Why `text` is no row, if it is none.
    fn skip(&mut self, text: &str, options: &Options) -> Option<String> {
        let in_position_column = match (&self.header, options.column_index()) {
            (Some((_, table)), _) => table.field(text),
            (None, Some(index)) => Delimiter::first_in(text).fields(text).into_iter().nth(index),
            (None, None) => None,
        };
        let is_row = in_position_column.is_some_and(|field| !title::starts_with_a_word(&field, options));
        if is_row || self.skipped == MOST_TITLES {
            return None;
        }
        if let Some(table) = title::header(text, options).filter(|_| options.column_index().is_none()) {
            let note = format!(
                "skipped the header; positions are in column {}",
                excerpt(&table.names[table.position])
            );
            self.header = Some((text.to_owned(), table));
            return Some(note);
        }
        let is_title = title::is_title(text, options) || (self.skipped > 0 && title::is_rule(text));
        (is_title && self.header.is_none()).then(|| format!("skipped {} as a title or header", excerpt(text)))
    }

    /// The layout of a file in which no line names the column of positions, given its first row.
    fn without_header(&self, text: &str, options: &Options) -> Result<Step, String> {
        let above = self.last.as_deref().unwrap_or_default();
        let delimiter = Delimiter::first_in(text);
        let (names, values) = (delimiter.fields(above), delimiter.split(text).values);
        let fits = (delimiter.fields(text).len()..=values.len()).contains(&names.len());
        if let Some(index) = options.column_index() {
            let names = if fits { names } else { vec![Cow::from(""); values.len()] };
            if index >= names.len() {
                return Err(format!("there is no column {}; the row has {}", index + 1, names.len()));
            }
            return Ok(Step::Start(Shape::Table(Table::new(delimiter, &names, index)), None));
        }
        if let Some(name) = &options.column {
            let found = self.last.as_deref().map_or_else(|| "missing".to_owned(), excerpt);
            return Err(format!("there is no column {}; the header is {found}", excerpt(name)));
        }
        if !fits || names.len() < 2 || list::is_list_of_cells(text, options) {
            return Ok(Step::Start(Shape::List, None));
        }
        // The line above may be a header after all. A small number is more likely a score.
        let holds_position = |&index: &usize| list::is_position_but_no_score(&values[index], options);
        let index = if delimiter == Delimiter::SPACES {
            let usual = options.find_column(&names.iter().map(|name| &**name));
            let Some(index) = usual.filter(|&index| index > 0).filter(holds_position) else {
                return Ok(Step::Start(Shape::List, None));
            };
            index
        } else {
            let mut holders = (0..names.len()).filter(holds_position);
            let only = holders.next().filter(|_| holders.next().is_none());
            only.ok_or_else(|| {
                format!("the header {} does not tell where the positions are", excerpt(above))
            })?
        };
        let note = format!("took column {} for the positions", excerpt(&names[index]));
        Ok(Step::Start(Shape::Table(Table::new(delimiter, &names, index)), Some(note)))
    }
}
