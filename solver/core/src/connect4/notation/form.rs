//! Reading a position: what the user has said about it, and what came of it.

use serde::Serialize;

use super::arrangement::Arrangement;
use super::cells::{Cells, Origin};
use super::error::NotationError;
use super::kind::Notation;
use super::printed::Printed;
use super::remedy::Remedy;
use super::side::{Alphabet, Side, Symbol};
use super::turns::take_turns;
use super::{coded, detect, link, move_list, printed, trim};
use crate::connect4::rules::{Moves, Numbering, Size};

/// How positions are written. What is left open is told from each text, or is an error if it cannot be.
///
/// ```
/// use fourfold::connect4::sized::{Form, Side};
///
/// let (board, mut form) = ("..RR.../.RYYY..", Form::default());
/// assert_eq!(form.read(board)?.assumed_turn, Some(Side::Red));
/// form.turn = Some(Side::Yellow);
/// assert_eq!(form.read(board)?.sides, Some([Side::Yellow, Side::Red]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// The board. It is never guessed.
    pub size: Size,
    /// The notation.
    pub notation: Option<Notation>,
    /// The number of the first column.
    pub numbering: Numbering,
    /// Whose move it is on a board. A list of moves tells that itself.
    pub turn: Option<Side>,
    /// The order of a board's cells.
    pub arrangement: Option<Arrangement>,
}

/// A position, and how it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Given {
    /// Unless the notation [keeps the order](Notation::keeps_order), one of the games that reach the board,
    /// always the same one.
    pub moves: Moves,
    /// The notation that it was read in.
    pub notation: Notation,
    /// The numbering in force.
    pub numbering: Numbering,
    /// The order that a board's cells were in.
    pub arrangement: Option<Arrangement>,
    /// What a board calls the first player and the second.
    pub sides: Option<[Side; 2]>,
    /// The side that usually moves second, such as `o` or Yellow, moved first.
    pub is_swapped: bool,
    /// The colour that was taken to be on move, where the board leaves that open. Tell the user.
    pub assumed_turn: Option<Side>,
}

impl Given {
    pub(in crate::connect4) const fn new(moves: &Moves, notation: Notation, numbering: Numbering) -> Self {
        Self {
            moves: *moves,
            notation,
            numbering,
            arrangement: None,
            sides: None,
            is_swapped: false,
            assumed_turn: None,
        }
    }

    /// A view of `answer`, which must serialize as an object, with `assumed_turn` added if there is one.
    pub fn with_turn<T: Serialize>(&self, answer: T) -> impl Serialize + use<T> {
        #[derive(Serialize)]
        struct WithTurn<T> {
            #[serde(flatten)]
            answer: T,
            #[serde(skip_serializing_if = "Option::is_none")]
            assumed_turn: Option<Side>,
        }
        WithTurn { answer, assumed_turn: self.assumed_turn }
    }

    /// The side that is on move, as the board calls it.
    pub fn turn(&self) -> Option<Side> {
        self.sides.map(|sides| sides[self.moves.position().to_move() as usize])
    }
}

impl Form {
    /// Any form of a position on a board of `size`, with columns from 1.
    pub const fn new(size: Size) -> Self {
        Self { size, notation: None, numbering: Numbering::FromOne, turn: None, arrangement: None }
    }

    /// Reads a list of moves, a link to one, or a board.
    pub fn read(self, text: &str) -> Result<Given, NotationError> {
        let text = trim(text);
        if link::is_link(text) { link::read(text, self) } else { self.read_unlinked(text) }
    }

    pub(super) fn read_unlinked(self, text: &str) -> Result<Given, NotationError> {
        let text = &*printed::plain(text);
        match self.notation.unwrap_or_else(|| detect::notation(text, self.size)) {
            Notation::Moves => {
                let moves = move_list::read(text, self.size, self.numbering)?;
                Ok(Given::new(&moves, Notation::Moves, self.numbering))
            }
            Notation::U128 => {
                take_turns(
                    coded::read_u128(text, self.size)?,
                    Alphabet::CONNECT_RUST.sides,
                    false,
                    self,
                    Notation::U128,
                )
                // Its bits are for the first player and the second, whatever their colours.
                .map(|given| Given { sides: None, assumed_turn: None, ..given })
            }
            notation => self.read_board(text, notation),
        }
    }

    fn read_board(self, text: &str, notation: Notation) -> Result<Given, NotationError> {
        let text = match notation {
            _ if text.starts_with('{') => printed::board_in_object(text)
                .ok_or_else(|| notation.malformed("the object has no list named `board` or `observation`"))?,
            Notation::Uci => coded::without_uci_class(text),
            _ => text,
        };
        let Printed { words, mut shape, has_brackets } = match Printed::read(text, self.size) {
            // These two are lists, in which a line may end anywhere.
            _ if self.notation.is_some_and(|named| named != Notation::Grid) && !printed::is_list(text) => {
                Printed::flat(text)
            }
            printed => printed.map_err(|cause| notation.malformed(cause))?,
        };
        let is_column = |word: &&str| word.parse().is_ok_and(|label: usize| label <= Size::MAX_WIDTH);
        if text.matches('[').count() == 1 && words.len() < self.size.cells() && words.iter().all(is_column) {
            // Such a list is a program's, and most count from 0. So it is read only if the user has said that.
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
        self.read_words(&words, &shape, if has_brackets { Origin::List } else { Origin::Drawing }, notation)
    }

    /// Reads a board from a word for each cell.
    #[cfg(feature = "reader")]
    pub(in crate::connect4) fn read_cells(self, words: &[&str]) -> Result<Given, NotationError> {
        let is_uci = words.iter().all(|word| matches!(word.as_bytes(), b"x" | b"o" | b"b"));
        self.read_words(
            words,
            &[words.len()],
            Origin::List,
            if is_uci { Notation::Uci } else { Notation::Kaggle },
        )
    }

    fn read_words(
        self,
        words: &[&str],
        shape: &[usize],
        origin: Origin,
        notation: Notation,
    ) -> Result<Given, NotationError> {
        // A column of a table may have a decimal comma, or a typographer's minus.
        let symbol = |word: &&str| {
            Symbol::named(word).or_else(|| Symbol::named(&printed::plain(word).replace(',', ".")))
        };
        let symbols: Vec<_> = words.iter().map(|word| symbol(word).unwrap_or(Symbol::Strange)).collect();
        Cells { symbols: &symbols, shape, origin, notation, spelling: &|index| words[index].to_owned() }
            .read(self)
    }

    /// The one arrangement of boards that come together, as in a file. `read` gives them all in a form.
    /// It is the one under which the most are positions; `None` if none is, or if it makes no difference.
    pub(in crate::connect4) fn arrangement_of_all(
        self,
        read: impl Fn(Self) -> Vec<Option<Moves>>,
    ) -> Result<Option<Arrangement>, NotationError> {
        let under = |&each: &Arrangement| (each, read(Self { arrangement: Some(each), ..self }));
        let mut readings: Vec<_> = Arrangement::ALL.iter().map(under).collect();
        let most = readings.iter().map(|(_, boards)| boards.iter().flatten().count()).max().unwrap_or(0);
        readings.retain(|(_, boards)| most > 0 && boards.iter().flatten().count() == most);
        let Some((first, boards)) = readings.first() else { return Ok(None) };
        let differs = |&at: &usize| readings.iter().any(|(_, other)| other[at] != boards[at]);
        let Some(at) = (0..boards.len()).find(differs) else {
            return Ok((readings.len() == 1).then_some(*first));
        };
        // By themselves, boards in a named notation have its arrangement.
        let alone = read(self);
        let usual = readings.iter().find(|(_, boards)| *boards == alone).map(|(usual, _)| Some(*usual));
        let rivals = readings.iter().filter_map(|(each, boards)| Some((*each, boards[at]?)));
        usual.ok_or_else(|| NotationError::Ambiguous(rivals.collect()))
    }
}
