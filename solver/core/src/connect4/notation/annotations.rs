//! What a record of a game has beside its moves: marks, colours, dashes and the result.

use super::error::NotationError;
use super::kind::Notation;

/// The words that may close a record, in any number.
const ENDINGS: [&str; 15] = [
    "1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*", "draw", "drawn", "resign", "resigns", "resigned", "wins",
    "won", "red", "yellow",
];
/// A good move, a bad one, a threat and a win.
const MARKS: [char; 4] = ['!', '?', '+', '#'];
const ARROWS: [char; 3] = ['-', '>', '→'];
/// Two numbers with a dash between them may be a result or a range.
const LEAST_JOINED_MOVES: usize = 3;
/// The letters that may stand before a column for its side. None of them is a column's own.
const COLOURS: [char; 8] = ['R', 'Y', 'X', 'O', 'r', 'y', 'x', 'o'];

/// The words that may stand before each column, as in `[col 3]`.
const COLUMN_WORDS: [&str; 2] = ["col", "column"];

/// The moves of `text` with their numbers, and with nothing else. `None` if it has no annotation.
pub(super) fn strip(text: &str) -> Result<Option<String>, NotationError> {
    let record = without_ending(text);
    if let Some(columns) = worded_columns(record) {
        return Ok(Some(columns.join(" ")));
    }
    let joined: Vec<_> = record.split(ARROWS).map(str::trim).collect();
    let is_joined =
        joined.len() >= LEAST_JOINED_MOVES && joined.iter().all(|word| is_move(without_marks(word)));
    let words: Vec<_> = if is_joined { joined } else { words(record).collect() };
    let mut moves: Vec<_> = words.iter().map(|word| without_marks(word)).collect();
    if has_colours(record) {
        remove_colours(&mut moves)?;
    }
    let is_changed = is_joined || record.len() < text.len() || moves != words;
    Ok((is_changed && !moves.is_empty()).then(|| moves.join(" ")))
}

/// The columns of a record that has a word before each. Without brackets it could be the header of a table.
fn worded_columns(record: &str) -> Option<Vec<&str>> {
    let words: Vec<_> = words(record.strip_prefix('[')?)
        .flat_map(|word| word.split(['[', ']']))
        .filter(|word| !word.is_empty())
        .collect();
    let (moves @ [_, ..], []) = words.as_chunks() else { return None };
    let is_column_word = |word: &str| COLUMN_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    moves.iter().map(|&[word, column]| (is_column_word(word) && is_move(column)).then_some(column)).collect()
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// `text` without the result or the resignation that closes it.
pub(super) fn without_ending(text: &str) -> &str {
    let mut rest = text;
    while let Some(last) = words(rest).next_back() {
        let word = last.trim_matches(['(', ')', '{', '}', '.']).to_lowercase();
        // A resignation may have a move's number.
        let is_spare_number = rest.len() < text.len() && last.ends_with(['.', ')']) && is_move(&word);
        if !ENDINGS.contains(&&*word) && !is_spare_number {
            break;
        }
        rest = rest[..rest.rfind(last).unwrap_or(0)].trim_end_matches([' ', ',', '\t']);
    }
    rest
}

pub(super) fn without_marks(word: &str) -> &str {
    Some(word.trim_end_matches(MARKS)).filter(|rest| !rest.is_empty()).unwrap_or(word)
}

fn is_move(word: &str) -> bool {
    (1..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The colour and the column of a word such as `R4`.
fn coloured(word: &str) -> Option<(char, &str)> {
    let column = word.strip_prefix(COLOURS)?.trim_start_matches(':');
    without_marks(column).parse::<u8>().ok().and(Some((word.chars().next()?.to_ascii_lowercase(), column)))
}

/// Whether `text` starts with a move of each colour.
pub(super) fn has_colours(text: &str) -> bool {
    let mut moves = words(text).filter(|word| !word.ends_with(['.', ')'])).map(coloured);
    matches!((moves.next(), moves.next()), (Some(Some((one, _))), Some(Some((other, _)))) if one != other)
}

/// Whether the first move of `text` is Yellow's or O's.
pub(super) fn starts_with_second_colour(text: &str) -> bool {
    has_colours(text) && matches!(words(text).find_map(coloured), Some(('y' | 'o', _)))
}

fn remove_colours(words: &mut [&str]) -> Result<(), NotationError> {
    let mut colours = Vec::new();
    for word in words {
        let Some((colour, column)) = coloured(word) else { continue };
        if colours.len() >= 2 && colour != colours[colours.len() % 2] {
            let at = colours.len() + 1;
            let cause = format!("move {at} is {word}, but it is not that side's turn; a move is missing");
            return Err(Notation::Moves.malformed(cause));
        }
        colours.push(colour);
        *word = column;
    }
    Ok(())
}
