//! What the user has said about a position, and what came of reading it.

use serde::Serialize;

use super::arrangement::Arrangement;
use super::error::NotationError;
use super::kind::Notation;
use super::side::Side;
use crate::connect4::rules::{Moves, Numbering, Rules, Size};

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
#[derive(Clone, Copy, Debug, Default, Eq)]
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
    /// They hold but for their size, since `size` may have been set since.
    pub(in crate::connect4) rules: Rules,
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

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        let parts = |form: &Self| (form.rules(), form.notation, form.numbering, form.turn, form.arrangement);
        parts(self) == parts(other)
    }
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
        WithTurn { answer, assumed_turn: self.assumed_turn }
    }

    /// The schema of what [`with_turn`](Self::with_turn) makes of a `T`. It has the name of `T`'s.
    #[cfg(feature = "schema")]
    pub fn schema_with_turn<T: schemars::JsonSchema>(
        generator: &mut schemars::SchemaGenerator,
    ) -> schemars::Schema {
        generator.subschema_for::<WithTurn<T>>()
    }

    /// The side that is on move, as the board calls it.
    pub fn turn(&self) -> Option<Side> {
        self.sides.map(|sides| sides[self.moves.position().to_move() as usize])
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "{T}"))]
struct WithTurn<T> {
    #[serde(flatten)]
    answer: T,
    /// The colour taken to be on move, where a board leaves that open and the request has no `turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>", extend("enum" = ["red", "blue"])))]
    assumed_turn: Option<Side>,
}

impl Form {
    /// Any form of a position on a board of `size` where four in a row win, with columns from 1.
    pub const fn new(size: Size) -> Self {
        let rules = Rules::four_on(size);
        Self { size, notation: None, numbering: Numbering::FromOne, turn: None, arrangement: None, rules }
    }

    /// The same for a game with these `rules`, and so on their board.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { size: rules.size(), rules, ..self }
    }

    /// The rules of the game. They are never guessed.
    pub fn rules(self) -> Rules {
        self.rules.with_size(self.size)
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
        let meanings = readings.iter().filter_map(|(each, boards)| Some((*each, boards[at]?)));
        usual.ok_or_else(|| NotationError::Ambiguous(meanings.collect()))
    }
}
