//! Rows that start with their position.

use std::borrow::Cow;

use super::delimiter::Delimiter;
use super::error::RowError;
use super::layout::Layout;
use super::record::{Field, Parsed, Record};
use super::weight::{self, NOT_A_SCORE, SURE};
use crate::connect4::notation::syntax;

/// Two lone digits are a position and its score, as in Pons's files. This many are spaced moves.
const LEAST_SPACED_MOVES: usize = 3;
const LOOKS_SPACED: &str = "a line of lone columns looks like spaced moves, but a position ends at \
                            the first space or comma; run the moves together, as in 4453 or ddec, \
                            or put them in quotes";
const ONE_ROW: &str = "this is one row of a board; put a whole board on each line, with / after each row";

/// The short way for the usual row: two or more legal moves, then the end, or a space and a score.
pub(super) fn parse_plain<'a>(text: &'a str, layout: &Layout) -> Option<Parsed<'a>> {
    let (position, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let score = rest.strip_prefix(' ').filter(|score| layout.is_score(score));
    // On a wide board two digits may be one column.
    let are_digits = position.len() > 1 && layout.form.size.has_digits_for(layout.form.numbering);
    if !are_digits || !rest.is_empty() && score.is_none() {
        return None;
    }
    let given = layout.read_plain(position)?;
    Some(Record::new(Ok(given), position.into(), Vec::from_iter(score.map(|score| Field::new(None, score)))))
}

pub(super) fn parse<'a>(text: &'a str, layout: &Layout) -> Parsed<'a> {
    let cells = layout.form.size.cells();
    let Some((position, fields)) = split(text, layout) else {
        return Record::new(Err(RowError::Layout(LOOKS_SPACED.to_owned())), text.into(), Vec::new());
    };
    let may_be_position = |text: &str| {
        weight::of(text, layout) >= NOT_A_SCORE
            && !layout.is_letters(text)
            && !words(text).all(|word| layout.is_score(word))
    };
    let rest = text.get(position.len()..).unwrap_or_default().trim();
    let may_start_position = |next: &Field<'_>| {
        !layout.has_more_columns && may_be_position(&next.value)
            || fields.len() > 1 && next.name.is_none() && may_be_position(rest)
    };
    // Three brackets open a list of at least two rows.
    let is_one_row =
        !position.contains('/') && position.chars().count() < cells && position.matches('[').count() < 3;
    let given = match layout.read(&position) {
        Err(_) if cells_end(text, layout).is_some() && words(&position).count() > cells => {
            Err(RowError::UnclearCells)
        }
        // What was taken for the position may be an id, or one of the first two cells.
        _ if position.len() < SURE
            && words(rest).filter(|word| syntax::is_cell(word)).count() >= cells - 2 =>
        {
            Err(RowError::UnclearCells)
        }
        Err(error) if error.remedy().is_some() => Err(error),
        // `1,4453` is more likely a row number and a position, and `112,233` a number with a thousands comma.
        _ if position.len() < SURE && fields.first().is_some_and(may_start_position) => {
            Err(RowError::UnclearColumn)
        }
        Ok(given) if given.arrangement.is_some() && is_one_row => Err(RowError::Layout(ONE_ROW.to_owned())),
        given => given,
    };
    Record::new(given, position, fields)
}

type Split<'a> = (Cow<'a, str>, Vec<Field<'a>>);

/// The position that `text` starts with, and what follows it. `None` if all of it may be moves too.
fn split<'a>(text: &'a str, layout: &Layout) -> Option<Split<'a>> {
    let data = text.split(" #").next().unwrap_or(text).trim_end();
    let is_all_of_it = || lone_columns(data, layout) > 1 || layout.read(data).is_ok();
    let is_letter = |word: &&str| word.len() == 1 && layout.is_letters(word);
    let position = if syntax::is_list(text) {
        &text[..data.rfind([']', ')']).map_or(text.len(), |at| at + 1)]
    } else if let Some((cells, rest)) = cells_end(text, layout).map(|end| text.split_at(end)) {
        let mut fields = numbered(layout.form.size.cells() + 1, Delimiter::of(&[text]).fields(rest));
        // In the UCI file a class follows the cells.
        if let Some(first) = fields.first_mut() {
            first.name = Some("class".into());
        }
        return Some((cells.into(), fields));
    } else if layout.is_one_column && !data.contains('\t') && is_all_of_it() {
        data
    } else if syntax::is_annotated(text) || words(text).take(2).filter(is_letter).count() == 2 {
        spread_moves(data, layout)
    } else {
        return split_after_one_field(text, data, layout);
    };
    Some(with_words(position, text))
}

/// The squares, letters or numbered moves that `data` starts with.
fn spread_moves<'a>(data: &'a str, layout: &Layout) -> &'a str {
    let field = until(data, &[',', ';', '\t']);
    let is_a_column = field.contains(' ') && !data[field.len()..].starts_with(", ");
    let moves = if is_a_column { field } else { until(data, &[';', '\t']) }.trim_end();
    let last = words(moves).next_back().unwrap_or_default();
    // After numbers, a score that could be a move is one.
    let is_score = layout.is_score(last) && (moves.contains(char::is_alphabetic) || last.starts_with('-'));
    if is_score { moves.strip_suffix(last).unwrap_or(moves) } else { moves }
}

/// `data` is `text` without its comment.
fn split_after_one_field<'a>(text: &'a str, data: &str, layout: &Layout) -> Option<Split<'a>> {
    let (word, after) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
    let (field, commas) = (until(text, &[',', ';', '\t']), until(text, &[' ', ';', '\t']));
    let is_spaced = |text| lone_columns(text, layout) >= LEAST_SPACED_MOVES;
    let is_quoted = text.starts_with('"');
    // A decimal comma separates nothing, and nor do commas between moves that a space follows.
    let ends_at_a_space = !commas.ends_with(',') && text[commas.len()..].starts_with(' ');
    if syntax::has_exponent(commas) || is_spaced(commas) && ends_at_a_space {
        return Some(with_words(commas, text));
    }
    let is_spaced_field = is_spaced(field) && field.len() < data.len();
    let are_pairs = || !is_quoted && words(data).count() >= LEAST_SPACED_MOVES && layout.read(data).is_ok();
    let is_unclear = if is_spaced(data) { !is_spaced_field } else { are_pairs() };
    if is_unclear {
        return None;
    }
    let starts_with_a_name = || field.len() < text.len() && weight::of(word, layout) == 0;
    Some(if is_quoted || is_spaced_field || after.starts_with([',', ';']) || starts_with_a_name() {
        let mark = Delimiter::MARKS.into_iter().find(|mark| after.starts_with(mark.0) && !is_quoted);
        let mut values = mark.unwrap_or_else(|| Delimiter::of(&[text])).fields(text);
        (if values.is_empty() { text.into() } else { values.remove(0) }, numbered(2, values))
    } else if after.starts_with('\t') {
        let values = Delimiter('\t').fields(after).into_iter().filter(|value| !value.is_empty());
        (word.into(), values.map(|value| Field::new(None, value)).collect())
    } else {
        with_words(word, text)
    })
}

fn until<'a>(text: &'a str, ends: &[char]) -> &'a str {
    text.split(ends).next().unwrap_or(text)
}

fn with_words<'a>(position: &'a str, text: &'a str) -> Split<'a> {
    (position.into(), words(&text[position.len()..]).map(|word| Field::new(None, word)).collect())
}

/// Fields named as the columns of a table with no header are.
fn numbered(first: usize, values: Vec<Cow<'_, str>>) -> Vec<Field<'_>> {
    let field =
        |(number, value)| Field { name: Some(format!("column_{number}").into()), ..Field::new(None, value) };
    (first..).zip(values).map(field).collect()
}

/// Where the cells end, if the line starts with a board that has a separator after each.
pub(super) fn cells_end(text: &str, layout: &Layout) -> Option<usize> {
    // Beside `1` and `2`, `-1` is a label.
    let label = words(text).any(|word| word == "2").then_some("-1");
    let is_cell = |word: &str| word == "/" || syntax::is_cell(word) && Some(word) != label;
    let is_padding = |c| c == '"' || is_separator(c);
    let pieces =
        text.split_inclusive(is_separator).take_while(|piece| is_cell(piece.trim_matches(is_padding)));
    let cells = &text[..pieces.map(str::len).sum()];
    let least = if cells.contains('/') { layout.form.size.width() } else { layout.form.size.cells() / 2 };
    (words(cells).count() > least).then_some(cells.len())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// How many words `text` has if each could name one column, else 0.
fn lone_columns(text: &str, layout: &Layout) -> usize {
    let names_one = |word: &str| match word.as_bytes() {
        [b'0'..=b'9' | b'a'..=b'l' | b'A'..=b'L'] => true,
        [b'1', b'0'..=b'2'] => !layout.form.size.has_digits_for(layout.form.numbering),
        _ => false,
    };
    if words(text).all(names_one) { words(text).count() } else { 0 }
}
