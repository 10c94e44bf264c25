//! Telling a title, a header or a comment from a row, even from a row with a mistyped position.

use super::delimiter::Delimiter;
use super::layout::{Layout, Table};
use super::list::{self, words};
use super::names::{STEMS, cell_columns, is_numeric};
use super::weight::{self, NOT_A_WORD, NOT_A_YEAR};
use crate::connect4::notation::syntax;

/// Whether `text` reads as words rather than as an attempt at a position.
pub(super) fn is_title(text: &str, layout: &Layout) -> bool {
    // A lone word that is one letter from being moves is more likely a typo, unless it names a column.
    let is_name =
        || STEMS.iter().chain(&["line", "data"]).any(|stem| text.contains(stem)) || is_numeric(text);
    let is_typo = text.bytes().all(|byte| byte.is_ascii_lowercase())
        && text.matches(|c| c > 'g').count() < 2
        && !is_name();
    starts_with_a_word(text, layout) && !has_position_field(text, layout) && !is_typo
}

/// The table that `text` is the header of, if it names the column of positions or the columns of cells.
pub(super) fn header(text: &str, layout: &Layout) -> Option<Table> {
    let is_data =
        text.starts_with(|c: char| c.is_ascii_digit() || c == '{') || has_position_field(text, layout);
    // Unasked, words set apart by spaces are a title: `Opening moves`.
    let delimiters: &[_] = if layout.column.is_some() { &Delimiter::ALL } else { &Delimiter::MARKS };
    let tables = delimiters.iter().filter_map(|&delimiter| {
        let names = delimiter.fields(text);
        let cells = cell_columns(&names, layout.form.size.cells());
        let source = match layout.column {
            _ if is_data && cells.is_none() => None,
            Some(_) => layout.named(&names).or_else(|| cells.and(layout.numbered())),
            None => cells.or_else(|| layout.named(&names)),
        }?;
        source.iter().all(|&at| at < names.len()).then(|| Table::new(delimiter, &names, source))
    });
    tables.max_by_key(|table| (table.delimiter != Delimiter::SPACES, table.names.len()))
}

/// `#`, `//` or the fence of a Markdown code block, unless it is data that starts so.
pub(super) fn is_comment(text: &str, header: &str, layout: &Layout) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('#') else {
        return ["//", "```"].iter().any(|start| text.trim_start().starts_with(start));
    };
    // Such as `#N/A` or `#SPILL!`, in any language: a spreadsheet's mark for lost data.
    let mark = if rest.starts_with(' ') { "" } else { words(rest).next().unwrap_or_default() };
    let is_lost = ["N/A", "NV"].contains(&mark) || mark.ends_with(['!', '?']) && mark == mark.to_uppercase();
    let is_position = |field: &str| weight::of(field, layout) > 0 && !layout.is_score(field);
    let is_row = || {
        fills(text, header)
            || Delimiter::of(&[text]).fields(text).iter().skip(1).any(|field| is_position(field))
                && text.contains([',', ';', '\t'])
    };
    !is_lost && (rest.starts_with(' ') || !rest.starts_with([',', ';', '\t']) && !is_row())
}

/// Whether `text` has a field for each of several names in `header`.
pub(super) fn fills(text: &str, header: &str) -> bool {
    let mark = Delimiter::of(&[header]);
    let (names, fields) = (mark.fields(header).len(), mark.split(text).map_or(0, |all| all.len()));
    mark != Delimiter::SPACES && names > 1 && fields >= names
}

pub(super) fn starts_with_a_word(text: &str, layout: &Layout) -> bool {
    let first = words(text).next().unwrap_or_default();
    // `ddec` and `ddec -2` are rows, but `age,game` is more likely a header.
    let is_position = first.trim_matches(['"', '\'']) == "-"
        || syntax::is_link(first)
        || layout.is_letters(first) && !words(text).skip(1).any(is_word);
    if is_position
        || text.starts_with('{')
        || syntax::is_list(text)
        || list::cells_end(text, layout).is_some()
    {
        return false;
    }
    let mut words = words(text).filter(|word| word.contains(char::is_alphanumeric));
    // A short name such as `C4` or `a1` counts if a real word follows it.
    let is_short_name =
        |word: &str| matches!(word.trim_matches('"').as_bytes(), [letter, _] if letter.is_ascii_alphabetic());
    words.next().is_some_and(|first| is_word(first) || (is_short_name(first) && words.any(is_word)))
}

/// Mostly letters, and at least a quarter of it is not the symbols of a board.
fn is_word(word: &str) -> bool {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (letters, digits) = (count(char::is_alphabetic), count(char::is_numeric));
    let cells = count(|c| "xoryb._-/XORYB".contains(c));
    let starts_as_data = word.starts_with(|c: char| c.is_ascii_digit() || c == '#');
    letters >= 2 && letters > digits && !starts_as_data && 4 * cells <= 3 * word.chars().count()
}

/// A number of one or two digits says little: `Version,2`. Letters may be a word, such as `cafe`.
fn has_position_field(text: &str, layout: &Layout) -> bool {
    let mut fields = Delimiter::MARKS.into_iter().flat_map(|delimiter| delimiter.fields(text));
    fields.any(|field| {
        let weight = weight::of(&field, layout);
        if layout.is_letters(&field) {
            weight >= NOT_A_WORD
        } else {
            weight >= NOT_A_YEAR || field.len() > 2 && layout.read(&field).is_ok()
        }
    })
}
