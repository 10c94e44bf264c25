//! Where in a text its mistake is.

use std::ops::Range;

use super::error::{NotationError, Unreachable};
use super::form::Form;
use super::kind::Notation;
use super::printed;
use super::side::Symbol;

/// A longer text is no position that anyone typed.
const LONGEST_TYPED: usize = 2000;

impl Form {
    /// The bytes of `text` that keep it from being [read](Self::read), if the fault is in one place.
    ///
    /// ```
    /// use fourfold::connect4::sized::Form;
    ///
    /// assert_eq!(Form::default().mistake_in("44x3"), Some(2..3));
    /// assert_eq!(Form::default().mistake_in("1. d1 d3 2. e1"), Some(6..8));
    /// assert_eq!(Form::default().mistake_in("...o.../..oxx./"), Some(8..14));
    /// ```
    pub fn mistake_in(self, text: &str) -> Option<Range<usize>> {
        if text.len() > LONGEST_TYPED {
            return None;
        }
        let error = self.read(text).err()?;
        match (self.notation.unwrap_or_else(|| Notation::detect_on(text, self.size)), error) {
            (Notation::Moves, NotationError::Moves(_) | NotationError::Malformed { .. }) => {
                self.first_bad_move(text)
            }
            (Notation::Grid, NotationError::Malformed { .. }) => self.odd_row(text),
            (Notation::Grid, NotationError::Unreachable(Unreachable::Floating { row, .. })) => rows(text)
                .filter(|(_, cells)| cells.len() == self.size.width() && !cells.contains(&Symbol::Unknown))
                .nth_back(row)
                .map(|(place, _)| place),
            _ => None,
        }
    }

    /// What follows the longest start that is a game: a character, or a word where the moves are set apart.
    fn first_bad_move(self, text: &str) -> Option<Range<usize>> {
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let is_spaced = text.trim().contains(is_gap);
        let pieces = spans(text, move |c| !is_spaced || is_gap(c), !is_spaced);
        let as_moves = Self { notation: Some(Notation::Moves), ..self };
        pieces
            .filter(|piece| !text[piece.clone()].trim().is_empty())
            .rfind(|piece| as_moves.read(&text[..piece.start]).is_ok())
    }

    fn odd_row(self, text: &str) -> Option<Range<usize>> {
        let is_odd = |cells: &[Symbol]| {
            let known = cells.iter().filter(|&&cell| cell != Symbol::Unknown).count();
            // A frame, or the numbers of the columns, is mostly not cells.
            2 * known > cells.len() && (known < cells.len() || known != self.size.width())
        };
        rows(text).find(|(_, cells)| is_odd(cells)).map(|(place, _)| place)
    }
}

/// The places of the pieces of `text` that end at such a character, with it or without.
fn spans(
    text: &str,
    is_end: impl Fn(char) -> bool + Copy,
    keeps_end: bool,
) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let mut start = 0;
    let span = |piece: &str| {
        let kept = if keeps_end { piece } else { piece.trim_end_matches(is_end) };
        start += piece.len();
        start - piece.len()..start - piece.len() + kept.len()
    };
    text.split_inclusive(is_end).map(span).collect::<Vec<_>>().into_iter()
}

fn rows(text: &str) -> impl DoubleEndedIterator<Item = (Range<usize>, Vec<Symbol>)> {
    spans(text, |c| matches!(c, '/' | '\n' | '\r'), false).map(|place| {
        let line = printed::plain(&text[place.clone()]);
        let cells = printed::words(&line)
            .flat_map(printed::cells_of)
            .map(|cell| Symbol::named(cell).unwrap_or(Symbol::Unknown))
            .collect();
        (place, cells)
    })
}
