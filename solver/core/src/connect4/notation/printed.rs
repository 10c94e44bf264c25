//! Taking the cells out of a board as it is drawn, or as a program prints an array.

use std::borrow::Cow;

use super::side::Symbol;
use crate::connect4::rules::Size;

/// Fewer numbers or letters in order may be cells, and not the labels of rows or columns.
const LEAST_LABELS: usize = 4;

/// The words that stand in cells, in the order of the text.
#[derive(Debug)]
pub(super) struct Printed<'a> {
    pub words: Vec<&'a str>,
    /// The length of each axis, from the outermost.
    pub shape: Vec<usize>,
    pub has_brackets: bool,
}

/// Pasted text may carry a byte-order mark or a zero-width space, which nobody can see to remove.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// What a phone or a chat program made of the text, undone; and every drawn line as `|` or `=`.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let change = |c| match c {
        '\u{fe0f}' | '\u{20e3}' | '\u{200b}' | '\u{feff}' => None,
        '−' | '–' => Some('-'),
        '‘' | '’' | '“' | '”' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('='),
        _ => Some(c),
    };
    text.replace('…', "...").replace('—', "--").chars().filter_map(change).collect()
}

/// Whether `text` starts as a list does, also within `array(` or `tensor(`.
pub(in crate::connect4) fn is_list(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.').starts_with("([")
        || text.starts_with(['[', '('])
}

/// The list that an observation holds as its board.
pub(super) fn board_in_object(text: &str) -> Option<&str> {
    let value_of = |key: &str| {
        text.match_indices(key).find_map(|(at, _)| {
            let after = text[at + key.len()..].strip_prefix(['"', '\''])?.trim_start().strip_prefix(':')?;
            Some(after.trim_start()).filter(|value| text[..at].ends_with(['"', '\'']) && is_list(value))
        })
    };
    let value = value_of("board").or_else(|| value_of("observation"))?;
    let mut depth = 0;
    let end = value.find(|c| {
        depth += i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'));
        depth == 0 && matches!(c, ']' | ')')
    });
    Some(end.map_or(value, |end| &value[..=end]))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Open,
    Close,
    Word(&'a str),
    /// Spaces between two bars or brackets, which are a cell if the row needs one.
    Gap,
}

#[inline]
fn is_mark(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '/' | '"' | '\'' | '[' | ']' | '(' | ')')
}

fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    const PYTHON: [&str; 8] = ["np.", "numpy.", "torch.", "array", "Array", "tensor", "dtype=", "device="];
    std::iter::from_fn(move || {
        loop {
            let first = text.chars().next()?;
            let (piece, rest) = text.split_at(text.find(is_mark).unwrap_or(text.len()).max(first.len_utf8()));
            let after_spaces = rest.trim_start_matches(' ');
            text = rest;
            match first {
                '"' | '\'' if after_spaces.starts_with(first) => {
                    text = &after_spaces[1..];
                    return Some(Token::Word(""));
                }
                // The closing quote goes with its word, so that it is not taken to open an empty one.
                '"' | '\'' => {
                    let (word, after) = rest.split_at(rest.find(is_mark).unwrap_or(rest.len()));
                    if let Some(after) = after.strip_prefix(first) {
                        text = after;
                        if !word.starts_with("cuda:") {
                            return Some(Token::Word(word));
                        }
                    }
                }
                '|' if rest.starts_with(' ') && after_spaces.starts_with('|') => return Some(Token::Gap),
                '[' | '(' if rest.starts_with(' ') && after_spaces.starts_with([']', ')']) => {
                    text = &after_spaces[1..];
                    return Some(Token::Gap);
                }
                '[' | '(' => return Some(Token::Open),
                ']' | ')' => return Some(Token::Close),
                _ if is_mark(first)
                    || piece.len() > "np.".len() && PYTHON.iter().any(|start| piece.starts_with(start)) => {}
                _ => return Some(Token::Word(piece)),
            }
        }
    })
}

/// The words of `text`, without brackets or quotes.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|token| match token {
        Token::Word(word) => Some(word),
        Token::Gap => Some(""),
        Token::Open | Token::Close => None,
    })
}

/// The cells of a word: itself, or each of its characters.
pub(super) fn cells_of(word: &str) -> impl Iterator<Item = &str> {
    let is_one = Symbol::named(word).is_some();
    word.split_inclusive(move |_| !is_one).chain(word.is_empty().then_some(""))
}

impl<'a> Printed<'a> {
    /// The error is what is wrong with the rows.
    pub(super) fn read(text: &'a str, size: Size) -> Result<Self, String> {
        // The short way for Kaggle's list, of which files have millions.
        if let Some(list) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let words: Vec<_> = list.split(',').map(str::trim_ascii).collect();
            if words.iter().all(|word| matches!(word.as_bytes(), b"0" | b"1" | b"2" | b"-1")) {
                return Ok(Self { shape: vec![words.len()], words, has_brackets: true });
            }
        }
        // `[x][o][ ]` is a drawing.
        let is_drawn =
            text.contains("[ ]") || text.contains("( )") || text.contains("][") && !text.starts_with("[[");
        if is_list(text) && !is_drawn { Self::nested(text, size) } else { Self::drawn(text, size) }
    }

    /// The words of `text` as one list.
    pub(super) fn flat(text: &'a str) -> Self {
        let words: Vec<_> = words(text).collect();
        Self { shape: vec![words.len()], words, has_brackets: false }
    }

    fn nested(text: &'a str, size: Size) -> Result<Self, String> {
        let cut_short = || "its brackets do not match; it may be cut short".to_owned();
        // The shapes of the items of each list that is still open. Rows in brackets need none round them all.
        let mut open = vec![Vec::new()];
        let mut words = Vec::new();
        for token in tokens(text) {
            let shape = match token {
                Token::Open => {
                    open.push(Vec::new());
                    continue;
                }
                Token::Close if open.len() == 1 => return Err(cut_short()),
                Token::Close => shape_of(&open.pop().ok_or_else(cut_short)?)?,
                Token::Word(word) if is_run(word, size) => {
                    words.extend(cells_of(word));
                    vec![word.chars().count()]
                }
                Token::Word(word) => {
                    words.push(word);
                    Vec::new()
                }
                Token::Gap => continue,
            };
            open.last_mut().ok_or_else(cut_short)?.push(shape);
        }
        let [outermost] = &open[..] else { return Err(cut_short()) };
        Ok(Self { words, shape: shape_of(outermost)?, has_brackets: true })
    }

    fn drawn(text: &'a str, size: Size) -> Result<Self, String> {
        let (width, height) = (size.width(), size.height());
        let mut rows: Vec<_> = text.split(['/', '\n', '\r']).map(|line| row(line, size)).collect();
        let is_line = |row: &[&str], marks: &[&str]| row.iter().all(|cell| marks.contains(cell));
        // A line as long as a row may be one, of empty cells.
        let may_be_row = |row: &[&str]| row.len() == width && (is_line(row, &["-"]) || is_line(row, &["_"]));
        let is_border = |row: &[&str]| is_line(row, &["-", "_", "+", "="]) && row.len() != size.cells();
        rows.retain(|row| (may_be_row(row) || !is_border(row)) && !names_columns(row));
        if rows.iter().filter(|row| !may_be_row(row)).count() == height {
            rows.retain(|row| !may_be_row(row));
        }
        if has_row_numbers(&rows, width) {
            rows = rows.into_iter().map(|row| row[1..].to_vec()).collect();
        }
        let first = rows.first().map_or(0, Vec::len);
        let is_regular = rows.iter().all(|row| row.len() == first);
        match rows.iter().position(|row| row.len() != width) {
            Some(row) if !is_regular => {
                Err(format!("row {} from the top needs {width} cells, but has {}", row + 1, rows[row].len()))
            }
            _ if rows.len() == 1 => {
                Ok(Self { shape: vec![first], words: rows.concat(), has_brackets: false })
            }
            _ => Ok(Self { shape: vec![rows.len(), first], words: rows.concat(), has_brackets: false }),
        }
    }
}

/// The shape of a list whose items have these. An axis of length 1 is none.
fn shape_of(items: &[Vec<usize>]) -> Result<Vec<usize>, String> {
    let first = items.first().map_or(&[][..], Vec::as_slice);
    if let Some(odd) = items.iter().position(|item| item.iter().ne(first)) {
        let [first, found] = [first, &items[odd]].map(|shape| shape.iter().product::<usize>());
        return Err(format!("its lists differ: item 1 has {first} cells, and item {} has {found}", odd + 1));
    }
    Ok(if items.len() == 1 { first.to_vec() } else { [&[items.len()], first].concat() })
}

/// Whether `word` is a row, a column or a board of symbols run together.
fn is_run(word: &str, size: Size) -> bool {
    word.len() > 1
        && [size.width(), size.height(), size.cells()].contains(&word.chars().count())
        && Symbol::named(word).is_none()
}

fn row(line: &str, size: Size) -> Vec<&str> {
    // Where commas set the cells apart, `0.5` is a wrong cell and not three.
    let is_cell = |word: &str| line.contains(',') && !is_run(word, size);
    let mut cells = Vec::new();
    for word in words(line) {
        if is_cell(word) { cells.push(word) } else { cells.extend(cells_of(word)) }
    }
    if cells.len() > size.width() && line.contains('|') {
        cells.retain(|cell| !cell.is_empty());
    }
    cells
}

/// Whether `row` is the numbers or letters of the columns.
fn names_columns(row: &[&str]) -> bool {
    let text = row.concat().to_ascii_lowercase();
    text.len() >= LEAST_LABELS
        && ["0123456789101112", "123456789101112", "abcdefghijkl"].iter().any(|all| all.starts_with(&text))
}

fn has_row_numbers(rows: &[Vec<&str>], width: usize) -> bool {
    let number = |row: &Vec<&str>| if row.len() == width + 1 { row[0].parse::<u8>().ok() } else { None };
    let numbers: Option<Vec<_>> = rows.iter().map(number).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() >= LEAST_LABELS
            && (numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b))
    })
}
