//! Reading a list of moves or a board, in the notation that is named or detected.

use super::caption::{self, Captioned};
use super::cells::{CellSource, Cells};
use super::error::NotationError;
use super::form::{Form, Given};
use super::kind::Notation;
use super::printed::Printed;
use super::remedy::Remedy;
use super::side::{Alphabet, Symbol};
use super::stated::StatedRules;
use super::turns::take_turns;
use super::{annotations, coded, detect, move_list, printed};
use crate::connect4::rules::{Numbering, Size};

impl Form {
    pub(super) fn read_unlinked(self, text: &str) -> Result<Given, NotationError> {
        let text = &*printed::plain(text);
        self.read_bare(text).or_else(|error| {
            if let Some(read) = self.read_captioned(text) {
                return read;
            }
            match annotations::strip(text)? {
                Some(moves) if self.notation_of(&moves) == Notation::Moves => {
                    let given = self.read_bare(&moves)?;
                    Ok(Given { is_swapped: annotations::starts_with_second_colour(text), ..given })
                }
                _ => Err(error),
            }
        })
    }

    /// `None` unless `text` is a board with captions. Words between moves may hide some, so those get none.
    fn read_captioned(self, text: &str) -> Option<Result<Given, NotationError>> {
        let Captioned { board, turn } = caption::split(text, self.size)?;
        let read = |form: Self| form.read_bare(printed::trim(&board));
        if self.notation_of(printed::trim(&board)) == Notation::Moves {
            return None;
        }
        let unsaid = read(self);
        let Some(turn) = turn.filter(|_| self.turn.is_none()) else { return Some(unsaid) };
        // A caption may call a side by a name that the board does not use.
        let is_unknown =
            unsaid.as_ref().is_ok_and(|given| !given.sides.is_some_and(|sides| sides.contains(&turn)));
        Some(if is_unknown { unsaid } else { read(Self { turn: Some(turn), ..self }) })
    }

    fn notation_of(self, text: &str) -> Notation {
        self.notation.unwrap_or_else(|| detect::notation(text, self.size))
    }

    fn read_bare(self, text: &str) -> Result<Given, NotationError> {
        match self.notation_of(text) {
            Notation::Moves => {
                let moves = move_list::read(text, self.rules(), self.numbering)?;
                Ok(Given::new(&moves, Notation::Moves, self.numbering))
            }
            Notation::U128 => {
                let board = coded::read_u128(text, self.rules())?;
                let given = take_turns(board, Alphabet::CONNECT_RUST.sides, false, self, Notation::U128)?;
                // Its bits are for the first player and the second, whatever their colours.
                Ok(Given { sides: None, assumed_turn: None, ..given })
            }
            notation => self.read_board(text, notation),
        }
    }

    fn read_board(self, text: &str, notation: Notation) -> Result<Given, NotationError> {
        if text.starts_with('{') {
            let mut stated = StatedRules::default();
            stated.note_object(text);
            stated.check(self.rules())?;
        }
        let text = match notation {
            _ if text.starts_with('{') => printed::board_in_object(text)
                .ok_or_else(|| notation.malformed("the object has no list named `board` or `observation`"))?,
            Notation::Uci => coded::without_uci_class(text),
            _ => text,
        };
        // `kaggle` and `uci` are lists, in which a line may end anywhere.
        let is_flat = self.notation.is_some_and(|named| named != Notation::Grid) && !printed::is_list(text);
        let Printed { words, mut shape, has_brackets } = if is_flat {
            Printed::flat(text)
        } else {
            Printed::read(text, self.size).map_err(|cause| notation.malformed(cause))?
        };
        let is_column = |word: &&str| word.parse().is_ok_and(|label: usize| label <= Size::MAX_WIDTH);
        if text.matches('[').count() == 1 && words.len() < self.size.cells() && words.iter().all(is_column) {
            // Such a list is a program's, and most count from 0. So it is read only if the user says so.
            if self.numbering == Numbering::FromZero && self.notation.is_none() {
                return Self { notation: Some(Notation::Moves), ..self }.read_unlinked(text);
            }
            let cause =
                format!("it needs {} cells, and looks more like the columns played", self.size.cells());
            return Err(notation.malformed(cause).with_remedy(Some(Remedy::ReadAs(Notation::Moves))));
        }
        if shape.is_empty() {
            shape.push(words.len());
        }
        self.read_words(
            &words,
            &shape,
            if has_brackets { CellSource::List } else { CellSource::Drawing },
            notation,
        )
    }

    /// Reads a board from a word for each cell.
    #[cfg(feature = "reader")]
    pub(in crate::connect4) fn read_cells(self, words: &[&str]) -> Result<Given, NotationError> {
        let is_uci = words.iter().all(|word| matches!(word.as_bytes(), b"x" | b"o" | b"b"));
        let notation = if is_uci { Notation::Uci } else { Notation::Kaggle };
        self.read_words(words, &[words.len()], CellSource::List, notation)
    }

    fn read_words(
        self,
        words: &[&str],
        shape: &[usize],
        source: CellSource,
        notation: Notation,
    ) -> Result<Given, NotationError> {
        // A column of a table may have a decimal comma, or a typographer's minus.
        let symbol = |word: &&str| {
            Symbol::named(word).or_else(|| Symbol::named(&printed::plain(word).replace(',', ".")))
        };
        let symbols: Vec<_> = words.iter().map(|word| symbol(word).unwrap_or(Symbol::Unknown)).collect();
        Cells { symbols: &symbols, shape, source, notation, spelling: &|index| words[index].to_owned() }
            .read(self)
    }
}
