//! The columns played: run together, set apart, as squares, or with move numbers.

use super::board::Board;
use super::error::NotationError;
use super::kind::Notation;
use super::remedy::Remedy;
use super::spreadsheet::{KEPT_DIGITS, ends_in_padding, has_exponent, has_point_zero, whole_digits};
use super::{annotations, coded, order};
use crate::connect4::rules::{Moves, Numbering, Rules, Size};

/// The length of a square such as `a10`.
const LONGEST_MOVE: usize = 3;

pub(super) fn read(text: &str, rules: Rules, numbering: Numbering) -> Result<Moves, NotationError> {
    let error = match Moves::parse_with_rules(text, rules, numbering) {
        Ok(moves) => return Ok(moves),
        Err(error) => error,
    };
    let is_game = |board: Board| board.occupied() != 0 && order::replay(board, numbering).is_ok();
    let is_from_one = numbering == Numbering::FromOne;
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    // A short number may be a board as a u128 too, but is far more likely zero-based moves.
    if text.len() > KEPT_DIGITS && coded::read_u128(text, rules).is_ok_and(is_game) {
        Err(NotationError::LooksLikeU128(error))
    } else if is_from_one && let Some(digits) = whole_digits(text) {
        Ok(Moves::parse_with_rules(&digits, rules, numbering)?)
    } else if has_exponent(text) || has_point_zero(text) || (is_from_one && ends_in_padding(text)) {
        Err(NotationError::Rounded(text.to_owned()))
    } else if is_annotated(list) {
        play(without_numbers(list)?.into_iter().flat_map(squares), rules, numbering)
    } else if text.contains(is_separator) || text.starts_with('[') {
        read_spaced(&words(list).collect::<Vec<_>>(), rules, numbering)
    } else {
        Err(error.into())
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).map(|word| word.trim_matches(['"', '\''])).filter(|word| !word.is_empty())
}

fn malformed(cause: String) -> NotationError {
    Notation::Moves.malformed(cause)
}

/// Whether `text` starts with a square, a move number or a move with its colour.
pub(in crate::connect4) fn is_annotated(text: &str) -> bool {
    let first = words(text).next().unwrap_or_default();
    // NumPy writes a cell as `1.` too.
    let is_cell = |word: &str| word.starts_with("0.") || word.starts_with('.') || word.starts_with("-1.");
    match numbered(first) {
        Some((number, rest)) => {
            let moves = annotations::without_ending(text);
            number == 1 && rest.len() <= LONGEST_MOVE && !words(moves).any(is_cell) && !moves.contains('/')
        }
        None => {
            matches!(first.as_bytes(), [b'a'..=b'l' | b'A'..=b'L', b'1'..=b'9', ..])
                || annotations::has_colours(text)
        }
    }
}

/// The move number that `word` starts with, as `2.` or `2)`, and the move that is joined to it.
fn numbered(word: &str) -> Option<(usize, &str)> {
    let (number, rest) = word
        .split_once(['.', ')'])
        .filter(|(_, rest)| annotations::without_marks(rest).chars().all(char::is_alphanumeric))?;
    Some((number.parse().ok()?, rest))
}

/// The moves of `text`. Its numbers must count every move, or every second one, so that none is missing.
fn without_numbers(text: &str) -> Result<Vec<&str>, NotationError> {
    let mut moves = Vec::new();
    let mut last_number = 0;
    let mut moves_per_number = 2;
    for word in words(text) {
        let Some((number, joined)) = numbered(word) else {
            moves.push(word);
            continue;
        };
        if number == 2 && moves.len() == 1 {
            moves_per_number = 1;
        }
        if number != last_number + 1 || moves.len() != last_number * moves_per_number {
            return Err(malformed(format!(
                "the number {number} comes after {} moves; one is missing, or one too many",
                moves.len()
            )));
        }
        last_number = number;
        if !joined.is_empty() {
            moves.push(joined);
        }
    }
    match moves.get(last_number * moves_per_number) {
        Some(extra) if last_number > 0 => {
            Err(malformed(format!("{extra:.20} follows the last numbered move")))
        }
        _ if moves.is_empty() => Err(malformed("no move follows the number".to_owned())),
        _ => Ok(moves),
    }
}

/// `d1d2` as `d1` and `d2`.
fn squares(word: &str) -> impl Iterator<Item = &str> {
    let starts = word.match_indices(|c: char| c.is_ascii_alphabetic()).map(|(at, _)| at).filter(|&at| at > 0);
    let mut start = 0;
    starts.chain([word.len()]).map(move |end| &word[std::mem::replace(&mut start, end)..end])
}

/// Plays a number, a letter or a square for each word. A square's row must be the one that the disc falls to.
fn play<'a>(
    words: impl Iterator<Item = &'a str>,
    rules: Rules,
    numbering: Numbering,
) -> Result<Moves, NotationError> {
    let (mut moves, size) = (Moves::start(rules), rules.size());
    let mut first_is_square = None;
    for (at, word) in (1..).zip(words) {
        let columns = size.columns_in_words(numbering);
        let no_column = || {
            malformed(format!(
                "move {at} is \"{:.20}\", which is not a column; {columns}",
                word.escape_debug().to_string()
            ))
        };
        let (letter, row) = match word.as_bytes() {
            [letter, ..] if letter.is_ascii_alphabetic() => word.split_at(1),
            _ if first_is_square == Some(true) => return Err(no_column()),
            _ => {
                moves.push_label(label(word).ok_or_else(no_column)?, numbering)?;
                continue;
            }
        };
        if *first_is_square.get_or_insert(!row.is_empty()) == row.is_empty() {
            return Err(malformed(format!(
                "move {at} is {word:.20}, but either all moves are squares or none is"
            )));
        }
        let wider = letter
            .starts_with(|c: char| matches!(c.to_ascii_lowercase(), 'a'..='l'))
            .then_some(Remedy::OtherSize(None));
        let column = size.column_named(letter, numbering).ok_or_else(|| no_column().with_remedy(wider))?;
        moves.push_label(numbering.label(column), numbering)?;
        let reached = moves.position().height(column);
        if !row.is_empty() && row != reached.to_string() {
            return Err(malformed(format!(
                "move {at} is {word:.20}, but a disc in that column falls to {letter}{reached}; \
                 rows count from 1 at the bottom"
            )));
        }
    }
    Ok(moves)
}

fn label(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&label: &usize| label <= Size::MAX_WIDTH && label.to_string() == word)
}

fn read_spaced(words: &[&str], rules: Rules, numbering: Numbering) -> Result<Moves, NotationError> {
    let has_digits = rules.size().has_digits_for(numbering);
    let starts_with_digit = words.first().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    // `44 53 2` has a word for each turn of both sides. But `44 12` may be two moves and their score.
    let are_pairs = has_digits
        && words.split_last().is_some_and(|(last, rest)| {
            let is_score = rest.len() == 1 && last.parse().is_ok_and(|score| rules.score(score).is_some());
            rest.iter().all(|word| word.len() == 2)
                && last.len() <= 2
                && !is_score
                && words.iter().any(|word| label(word).is_none())
        });
    if !are_pairs && (words.iter().all(|word| label(word).is_some()) || starts_with_digit && !has_digits) {
        return play(words.iter().copied(), rules, numbering);
    }
    let moves = Moves::parse_with_rules(&words.concat(), rules, numbering)?;
    // `4453 2` may be five moves, or four and their score.
    match words.iter().position(|word| word.len() > 1) {
        Some(before) if !are_pairs => Err(malformed(format!(
            "from move {} on, some moves are run together and some are set apart; write 4453 or 4 4 5 3",
            before + 1
        ))),
        _ => Ok(moves),
    }
}
