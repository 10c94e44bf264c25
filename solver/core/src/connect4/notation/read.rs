//! Reading any text that gives a position, be it a link or not.

use super::error::NotationError;
use super::form::{Form, Given};
use super::kind::Notation;
use super::printed::trim;
use super::{detect, link, printed};
use crate::connect4::rules::Size;

impl Form {
    /// Reads a list of moves, a link to one, or a board.
    pub fn read(self, text: &str) -> Result<Given, NotationError> {
        self.read_field(text)
            .or_else(|error| link::among_words(text).map_or(Err(error), |link| link::read(link, self)))
    }

    /// The same, but not a link within a sentence. In a file that is a title or a remark.
    pub(in crate::connect4) fn read_field(self, text: &str) -> Result<Given, NotationError> {
        let text = trim(text);
        if link::is_link(text) { link::read(text, self) } else { self.read_unlinked(text) }
    }
}

impl Notation {
    /// The notation that `text` has the form of on a board of `size`. Never [`U128`](Self::U128), which looks
    /// like moves.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Notation, Size};
    ///
    /// assert_eq!(Notation::detect_on("4 4 5 3", Size::STANDARD), Notation::Moves);
    /// ```
    pub fn detect_on(text: &str, size: Size) -> Self {
        let text = trim(text);
        if link::is_link(text) { Self::Moves } else { detect::notation(&printed::plain(text), size) }
    }
}
