//! Rows of delimited fields.
//!
//! The fields are split here rather than by the `csv` crate, which takes a quote after a space for text
//! and lets one stray quote swallow every later row.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Read;

use super::lines::{self, Line, Lines};
use super::row::Options;
use super::{Field, MAX_ROW, ReadError, Record, RowError};
use crate::connect4::sized::Moves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Delimiter(char);

pub(super) struct Split<'a> {
    pub values: Vec<Cow<'a, str>>,
    /// The last field's quote is still open.
    open: bool,
    /// Text follows a closing quote.
    sloppy: bool,
}

impl Delimiter {
    /// Any run of spaces.
    pub(super) const SPACES: Self = Self(' ');
    pub(super) const MARKS: [Self; 3] = [Self('\t'), Self(';'), Self(',')];

    /// The first mark outside quotes, else spaces.
    pub(super) fn first_in(text: &str) -> Self {
        let mut outside_quotes = text.split('"').step_by(2).flat_map(str::chars).map(Self);
        outside_quotes.find(|mark| Self::MARKS.contains(mark)).unwrap_or(Self::SPACES)
    }

    pub(super) fn split(self, text: &str) -> Split<'_> {
        let mut split = Split { values: Vec::new(), open: false, sloppy: false };
        let mut rest = Some(text);
        while let Some(text) = rest {
            let text =
                text.trim_start_matches(|c: char| c.is_whitespace() && (c != self.0 || self == Self::SPACES));
            let (quoted, tail) = text.strip_prefix('"').map_or((None, text), |inside| {
                let end = closing_quote(inside);
                split.open = end.is_none();
                end.map_or((Some(inside), ""), |end| (Some(&inside[..end]), &inside[end + 1..]))
            });
            let (bare, next) =
                tail.split_once(self.0).map_or((tail, None), |(bare, next)| (bare, Some(next)));
            rest = next;
            split.sloppy |= quoted.is_some() && !bare.trim().is_empty();
            split.values.push(match quoted {
                None => bare.trim().into(),
                Some(quoted) if bare.is_empty() && !quoted.contains('"') => quoted.into(),
                Some(quoted) => (quoted.replace("\"\"", "\"") + bare.trim_end()).into(),
            });
        }
        split
    }

    /// The fields, without the empty ones at the end.
    pub(super) fn fields(self, text: &str) -> Vec<Cow<'_, str>> {
        let mut values = self.split(text).values;
        while values.pop_if(|value| value.is_empty()).is_some() {}
        values
    }
}

/// Where the first quote is that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// What a column with no name is called.
pub(super) fn unnamed(number: usize) -> String {
    format!("column_{number}")
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    delimiter: Delimiter,
    pub names: Vec<String>,
    /// The index of the position's column.
    pub position: usize,
}

impl Table {
    /// An empty name becomes `column_N`, and a repeated one gets its number too.
    pub(super) fn new(delimiter: Delimiter, header: &[Cow<'_, str>], position: usize) -> Self {
        let mut seen = HashSet::new();
        let names = (1..).zip(header).map(|(number, name)| {
            let mut name = if name.is_empty() { unnamed(number) } else { name.trim().to_owned() };
            while !seen.insert(name.clone()) {
                name = format!("{name}_{number}");
            }
            name
        });
        Self { delimiter, names: names.collect(), position }
    }

    pub(super) fn field<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        self.delimiter.split(text).values.into_iter().nth(self.position)
    }

    pub(super) fn parse<'a>(&'a self, text: &'a str, options: &Options) -> Record<'a, Moves> {
        let Split { values, open, .. } = self.delimiter.split(text);
        let count = values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1);
        let padded = values.into_iter().chain(std::iter::repeat(Cow::from("")));
        let mut fields: Vec<_> =
            self.names.iter().zip(padded).map(|(name, value)| Field::new(Some(name), value)).collect();
        fields[self.position].is_position = true;
        let mut record = Record::new(fields[self.position].value.clone(), fields, options);
        if open {
            record.moves = Err(RowError::Layout("a quote is never closed; close it or remove it".to_owned()));
        } else if count > self.names.len() {
            record.moves = Err(RowError::Layout(format!(
                "the row has {count} fields, but the table has {}; put quotes round a field that holds {:?}",
                self.names.len(),
                self.delimiter.0
            )));
        }
        record
    }

    /// Adds to `line` the lines that its open quote takes in, provided that they make a proper row.
    /// Otherwise the quote was a slip, and those lines stay rows of their own.
    pub(super) fn complete<R: Read>(&self, line: &mut Line, lines: &mut Lines<R>) -> Result<(), ReadError> {
        let is_open = |text: &&String| text.contains('"') && self.delimiter.split(lines::trim(text)).open;
        let Some(mut joined) = line.text.as_ref().filter(is_open).cloned() else { return Ok(()) };
        let mut taken = Vec::new();
        while let Some(next) = lines.next()? {
            let more = next.text.clone().filter(|more| joined.len() + more.len() < MAX_ROW);
            taken.push(next);
            let Some(more) = more else { break };
            joined.extend(["\n", &more]);
            if closing_quote(&more).is_some() {
                let split = self.delimiter.split(lines::trim(&joined));
                if split.sloppy || split.values.iter().skip(self.names.len()).any(|extra| !extra.is_empty()) {
                    break;
                }
                if !split.open {
                    line.text = Some(joined);
                    return Ok(());
                }
            }
        }
        lines.put_back(taken);
        Ok(())
    }
}
