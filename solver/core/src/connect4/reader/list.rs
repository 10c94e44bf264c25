//! Rows that start with their position.

use std::borrow::Cow;

use super::row::Options;
use super::table::{Delimiter, unnamed};
use super::{Field, Record, RowError, lines};
use crate::connect4::sized::{Moves, Notation, notation};

/// Two lone digits are a position and its score, as in Pons's files. This many are spaced moves.
const SPACED: usize = 3;

/// The short way for the usual row: two or more legal moves, then the end or a space.
pub(super) fn parse_plain<'a>(text: &'a str, options: &Options) -> Option<Record<'a, Moves>> {
    let (position, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    // On a wide board two digits may be one column.
    let has_digits = options.size.has_digits_for(options.numbering);
    let is_plain = position.len() > 1 && has_digits && (rest.is_empty() || rest.starts_with(' '));
    if !is_plain || !options.notation.is_none_or(Notation::keeps_order) {
        return None;
    }
    match Moves::parse(position, options.size, options.numbering) {
        Ok(moves) => {
            Some(Record { moves: Ok(moves), text: position.into(), fields: loose(lines::trim(rest)) })
        }
        Err(_) => None,
    }
}

fn loose(text: &str) -> Vec<Field<'_>> {
    words(text).map(|word| Field::new(None, word)).collect()
}

pub(super) fn parse<'a>(text: &'a str, one_column: bool, options: &Options) -> Record<'a, Moves> {
    let Some(end) = text.find(is_separator) else { return Record::new(text.into(), Vec::new(), options) };
    let split_at = |end| {
        let (position, rest) = text.split_at(end);
        Record::new(position.into(), loose(rest), options)
    };
    if text.starts_with('[') {
        return split_at(text.rfind(']').map_or(text.len(), |bracket| bracket + 1));
    }
    if is_list_of_cells(text, options) {
        return parse_cells(text, options);
    }
    // A decimal comma separates nothing.
    let number = text.find(|c: char| c == ';' || c.is_whitespace()).unwrap_or(text.len());
    if number > end && notation::has_exponent(&text[..number]) {
        return split_at(number);
    }
    // Moves with commas between them, and then a space.
    if text[number..].starts_with(' ')
        && !text[..number].ends_with(',')
        && lone_columns(&text[..number], options) >= SPACED
    {
        return split_at(number);
    }
    let delimiter = text.find([',', ';', '\t']);
    let spaced_field = delimiter.is_some_and(|at| lone_columns(&text[..at], options) >= SPACED);
    let before_comment = text.split('#').next().unwrap_or(text);
    match lone_columns(before_comment, options) {
        2.. if one_column => split_at(before_comment.trim_end().len()),
        SPACED.. if !spaced_field => Record::bad(text, spaced_moves()),
        _ if spaced_field || text.starts_with('"') || text[end..].starts_with([',', ';']) => {
            parse_fields(text, options)
        }
        _ => split_at(end),
    }
}

/// Whether the whole line is one board, with separators between its cells.
pub(super) fn is_list_of_cells(text: &str, options: &Options) -> bool {
    let notation = || options.notation.unwrap_or_else(|| Notation::detect_on(text, options.size));
    text.len() > options.size.cells()
        && matches!(notation(), Notation::Uci | Notation::Kaggle)
        && words(text).count() > options.size.cells() / 2
}

/// The cells are the words of one character. In the UCI file a class follows them.
fn parse_cells<'a>(text: &'a str, options: &Options) -> Record<'a, Moves> {
    let cells =
        text.split_inclusive(is_separator).take_while(|piece| piece.trim_matches(is_padding).len() <= 1);
    let (board, rest) = text.split_at(cells.map(str::len).sum());
    let values = Delimiter::first_in(text).fields(rest);
    let mut fields = numbered(values, options.size.cells() + 1);
    if let Some(first) = fields.first_mut() {
        first.name = Some("class".into());
    }
    Record::new(board.into(), fields, options)
}

fn is_padding(c: char) -> bool {
    c == '"' || is_separator(c)
}

/// Fields named as the columns of a table with no header are.
fn numbered<'a>(values: impl IntoIterator<Item = Cow<'a, str>>, first: usize) -> Vec<Field<'a>> {
    let field = |(number, value)| Field { name: Some(unnamed(number).into()), ..Field::new(None, value) };
    (first..).zip(values).map(field).collect()
}

/// A row of a table that has no header.
fn parse_fields<'a>(text: &'a str, options: &Options) -> Record<'a, Moves> {
    let mut values = Delimiter::first_in(text).fields(text).into_iter();
    let position = values.next().unwrap_or_default();
    let mut record = Record::new(position, numbered(values, 2), options);
    // `1,4453` is more likely a row number and a position, and `112,233` a number with a thousands comma.
    let is_rival = |(index, value): (usize, &str)| {
        (record.text.len() < SPACED || (index == 0 && value.len() >= SPACED))
            && is_position_but_no_score(value, options)
    };
    if record.rest().enumerate().any(is_rival) {
        record.moves = Err(RowError::UnclearColumn);
    }
    record
}

pub(super) fn is_position_but_no_score(field: &str, options: &Options) -> bool {
    let could_be_score =
        field.len() <= 2 && field.parse().map_or(true, |number| options.size.score(number).is_some());
    !could_be_score && options.is_evident_position(field)
}

fn spaced_moves() -> RowError {
    RowError::Layout(
        "a line of lone columns looks like spaced moves, but a position ends at the first space or comma; \
         run the moves together, as in 4453 or ddec, or put them in quotes"
            .to_owned(),
    )
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// How many words `text` has if each could name one column, else 0.
fn lone_columns(text: &str, options: &Options) -> usize {
    let names_one = |word: &str| match word.as_bytes() {
        [b'0'..=b'9' | b'a'..=b'l' | b'A'..=b'L'] => true,
        [b'1', b'0'..=b'2'] => !options.size.has_digits_for(options.numbering),
        _ => false,
    };
    words(text).try_fold(0, |count, word| names_one(word).then_some(count + 1)).unwrap_or(0)
}
