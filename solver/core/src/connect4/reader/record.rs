//! What a row holds: its position and its fields.

use std::borrow::Cow;

use super::error::RowError;
use crate::connect4::notation::{Given, Side};
use crate::connect4::rules::Moves;

/// What a [`Row`](super::row::Row) holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a, M = crate::connect4::standard::Moves> {
    /// The position, or why there is none.
    pub moves: Result<M, RowError>,
    /// The position as it was written.
    pub text: Cow<'a, str>,
    /// Every field of a table or JSON object; in a list, what follows the position.
    pub fields: Vec<Field<'a>>,
    /// Whether the moves are those that were played, and not just one way to reach a board.
    pub keeps_order: bool,
    /// The colour that was taken to be on move, where a board leaves that open.
    pub assumed_turn: Option<Side>,
    /// The side that usually moves second, such as `o` or Yellow, moved first.
    pub is_swapped: bool,
}

pub(super) type Parsed<'a> = Record<'a, Moves>;

impl<'a> Parsed<'a> {
    pub(super) fn new(given: Result<Given, RowError>, text: Cow<'a, str>, fields: Vec<Field<'a>>) -> Self {
        let (keeps_order, assumed_turn) =
            given.as_ref().map_or((false, None), |given| (given.notation.keeps_order(), given.assumed_turn));
        let is_swapped = given.as_ref().is_ok_and(|given| given.is_swapped);
        Self { moves: given.map(|given| given.moves), text, fields, keeps_order, assumed_turn, is_swapped }
    }
}

impl Record<'_, Moves> {
    /// Its moves, if they are those that were played.
    pub fn game(&self) -> Result<Moves, RowError> {
        let moves = self.moves.clone()?;
        let is_digit =
            |field: &Field<'_>| field.name.is_none() && matches!(field.value.as_bytes(), [b'0'..=b'9']);
        if !self.keeps_order {
            Err(RowError::NoOrder)
        } else if moves.columns().len() == 1
            && self.fields.get(..2).is_some_and(|next| next.iter().all(is_digit))
        {
            Err(RowError::Layout(
                "these look like spaced moves, with a word among them that is no move".to_owned(),
            ))
        } else {
            Ok(moves)
        }
    }

    /// How many of its first moves the players did not choose, as the list of a match says.
    pub fn opening_plies(&self) -> usize {
        self.field("opening_plies").and_then(|plies| plies.parse().ok()).unwrap_or(0)
    }
}

impl<M> Record<'_, M> {
    /// The value of the field that has this name, in any letter case.
    pub fn field(&self, name: &str) -> Option<&str> {
        let named =
            |field: &&Field<'_>| field.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        self.fields.iter().find(named).map(|field| &*field.value)
    }

    /// The values of all fields but the position, in order. In a `MOVES SCORE` line, the first is the score.
    pub fn rest(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| !field.is_position).map(|field| &*field.value)
    }
}

/// One value in a row.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field<'a> {
    /// Its column or key. The words of a list have none.
    pub name: Option<Cow<'a, str>>,
    /// Its text, without quotes or stray spaces.
    pub value: Cow<'a, str>,
    /// Its JSON as it was written, in JSON Lines.
    pub json: Option<&'a str>,
    /// Whether the position was taken from it.
    pub is_position: bool,
}

impl<'a> Field<'a> {
    pub(super) fn new(name: Option<&'a str>, value: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.map(Cow::from), value: value.into(), json: None, is_position: false }
    }

    pub(super) fn is_moves(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("moves"))
    }
}
