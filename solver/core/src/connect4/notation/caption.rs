//! The words that people put above and below a board.

use super::side::{Side, Symbol};
use crate::connect4::rules::Size;

/// What follows a side's name in a caption that says whose move it is.
const TURN_WORDS: [&[&str]; 4] = [&["to", "move"], &["to", "play"], &["s", "turn"], &["s", "move"]];

/// A text of several lines, with its captions set apart.
pub(super) struct Captioned {
    pub board: String,
    /// The side that a caption says is on move.
    pub turn: Option<Side>,
}

/// `None` unless `text` has words on its first or last lines, and something else too.
pub(super) fn split(text: &str, size: Size) -> Option<Captioned> {
    let is_board = |line: &&str| !is_caption(line, size);
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let first = lines.iter().position(is_board)?;
    let last = lines.iter().rposition(is_board)?;
    let captions = [&lines[..first], &lines[last + 1..]].concat();
    let turn = captions.iter().find_map(|caption| turn_in(caption));
    (!captions.is_empty()).then(|| Captioned { board: lines[first..=last].join("\n"), turn })
}

/// Whether `line` has a word, and no row of cells beside it. A row may have any one letter for the empty cells.
fn is_caption(line: &str, size: Size) -> bool {
    let is_cells = |word: &&str| word.chars().all(|c| c == '|' || Symbol::of_char(c).is_some());
    let cells = line.split_whitespace().filter(is_cells).flat_map(str::chars).filter(|&c| c != '|').count();
    let is_word = |word: &str| {
        let mut others = word.chars().filter(|&c| Symbol::of_char(c).is_none());
        word.chars().all(char::is_alphabetic)
            && Symbol::named(word).is_none()
            && others.next().is_some_and(|first| others.any(|other| other != first))
    };
    let mut words = line.split_whitespace().map(|word| word.trim_matches(['*', ':', ',', '.', '!', '?']));
    cells < size.width() && words.any(is_word)
}

fn turn_in(caption: &str) -> Option<Side> {
    let caption = caption.to_ascii_lowercase();
    let is_mark = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && c != '-';
    let words: Vec<_> = caption.split(is_mark).filter(|word| !word.is_empty()).collect();
    words.windows(3).find(|words| TURN_WORDS.contains(&&words[1..])).and_then(|words| words[0].parse().ok())
}
