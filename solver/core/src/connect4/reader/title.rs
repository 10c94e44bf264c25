//! Telling a title or a header from a row, even from a row with a mistyped position.

use super::list::{self, words};
use super::row::Options;
use super::table::{Delimiter, Table};

/// A word in lower case that stands alone is more likely a slip than a title, unless it has one of these.
const STEMS: [&str; 9] = ["move", "pos", "board", "game", "seq", "open", "state", "input", "line"];

/// Whether `text` reads as words rather than as an attempt at a position.
pub(super) fn is_title(text: &str, options: &Options) -> bool {
    if !starts_with_a_word(text, options) || has_position_field(text, options) {
        return false;
    }
    let is_lone_lower_case = words(text).count() == 1 && text.bytes().all(|byte| byte.is_ascii_lowercase());
    !is_lone_lower_case || STEMS.iter().any(|stem| text.contains(stem))
}

/// The table that `text` is the header of, if it names the column of positions.
pub(super) fn header(text: &str, options: &Options) -> Option<Table> {
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '{') || has_position_field(text, options) {
        return None;
    }
    // Unasked, words set apart by spaces are a title: `Opening moves`.
    let spaces = options.column.is_some().then_some(Delimiter::SPACES);
    let tables = spaces.into_iter().chain(Delimiter::MARKS).filter_map(|delimiter| {
        let names = delimiter.fields(text);
        let position = options.find_column(&names.iter().map(|name| name.trim()))?;
        Some((delimiter != Delimiter::SPACES, Table::new(delimiter, &names, position)))
    });
    tables.max_by_key(|(marked, table)| (*marked, table.names.len())).map(|(_, table)| table)
}

/// `#,moves` is a header, though it starts as a comment does.
pub(super) fn heads_row_numbers(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.starts_with([',', ';', '\t']))
}

/// A line of dashes or equals signs, as drawn under a title.
pub(super) fn is_rule(text: &str) -> bool {
    text.len() > 2 && text.chars().all(|c| matches!(c, '-' | '='))
}

pub(super) fn starts_with_a_word(text: &str, options: &Options) -> bool {
    let is_empty_board = words(text).next().is_some_and(|word| word.trim_matches(['"', '\'']) == "-");
    if is_empty_board || text.starts_with(['{', '[']) || list::is_list_of_cells(text, options) {
        return false;
    }
    // `ddec` and `ddec -2` are rows, but `age,game` is more likely a header.
    if starts_with_letters(text, options) && !words(text).skip(1).any(is_word) {
        return false;
    }
    let mut words = words(text).filter(|word| word.contains(char::is_alphanumeric));
    // A short name such as `C4` or `a1` counts if a real word follows it.
    let is_short_name =
        |word: &str| matches!(word.trim_matches('"').as_bytes(), [letter, _] if letter.is_ascii_alphabetic());
    words.next().is_some_and(|first| is_word(first) || (is_short_name(first) && words.any(is_word)))
}

/// Whether the first word of `text` is a position written as letters.
pub(super) fn starts_with_letters(text: &str, options: &Options) -> bool {
    words(text).next().is_some_and(|word| options.is_letters(word))
}

/// Mostly letters, and not the letters of a board.
fn is_word(word: &str) -> bool {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (letters, digits) = (count(char::is_alphabetic), count(char::is_numeric));
    let cells = count(|c| "xoryb./XORYB".contains(c));
    let starts_as_data = word.starts_with(|c: char| c.is_ascii_digit() || c == '#');
    letters >= 2 && letters > digits && !starts_as_data && 4 * cells <= 3 * word.chars().count()
}

/// A number of one or two digits says little: `Version,2`.
fn has_position_field(text: &str, options: &Options) -> bool {
    let fields = || Delimiter::MARKS.into_iter().flat_map(|delimiter| delimiter.fields(text));
    fields().any(|field| field.len() > 2 && options.is_evident_position(&field))
}
