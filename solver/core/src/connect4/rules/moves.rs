//! A game so far on a board of any size: the columns played, in order.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::column::{Column, Numbering};
use super::error::{IllegalMove, MovesError};
use super::position::Position;
use super::rule_set::Rules;
use super::size::Size;

/// A legal sequence of moves from the start. It prints and serializes as its columns: `4453`, or
/// `ddec` on a board too wide for digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moves {
    /// Beyond the moves played, always the first column, so that equal games compare equal.
    columns: [Column; Size::MAX_CELLS],
    position: Position,
}

impl Moves {
    /// No moves yet, in the game where four in a row win.
    pub const fn new(size: Size) -> Self {
        Self::start(Rules::four_on(size))
    }

    /// No moves yet.
    pub const fn start(rules: Rules) -> Self {
        Self { columns: [Column::ALL[0]; Size::MAX_CELLS], position: Position::start(rules) }
    }

    /// The caller vouches that `columns` lead to `position`.
    pub(crate) fn from_parts(columns: &[Column], position: Position) -> Self {
        let mut moves = Self { position, columns: [Column::ALL[0]; Size::MAX_CELLS] };
        moves.columns[..columns.len()].copy_from_slice(columns);
        moves
    }

    /// Reads a letter from `a` per move, or a digit where the board [has digits](Size::has_digits_for).
    /// Where it has not, a number is one move. `-` and the empty string are the empty board.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Moves, Numbering};
    ///
    /// let size = "10x6".parse()?;
    /// assert_eq!(Moves::parse("0945", size, Numbering::FromZero)?.to_string(), "ajef");
    /// assert!(Moves::parse("1945", size, Numbering::FromOne).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, size: Size, numbering: Numbering) -> Result<Self, MovesError> {
        Self::parse_with_rules(text, size.into(), numbering)
    }

    /// As [`parse`](Self::parse), for a game with any `rules`.
    pub fn parse_with_rules(text: &str, rules: Rules, numbering: Numbering) -> Result<Self, MovesError> {
        let mut moves = Self::start(rules);
        if rules.discs_at_start() == 0 && moves.fill_unwon(text, numbering).is_some() {
            Ok(moves)
        } else {
            Self::parse_move_by_move(text, rules, numbering)
        }
    }

    /// The short way for the usual text. If the last position has no line, no earlier one had.
    fn fill_unwon(&mut self, text: &str, numbering: Numbering) -> Option<()> {
        let (rules, size) = (self.rules(), self.size());
        let first = match text.bytes().next()? {
            b'a'.. => b'a',
            _ => size.has_digits_for(numbering).then_some(b'0' + numbering.label(Column::ALL[0]) as u8)?,
        };
        let (mut heights, mut mover, mut opponent) = ([0; Size::MAX_WIDTH], 0, 0);
        for (byte, played) in text.bytes().zip(self.columns.get_mut(..text.len())?) {
            *played = size.column(byte.wrapping_sub(first).into())?;
            let row = Some(heights[played.index()]).filter(|&row| row < size.height())?;
            heights[played.index()] += 1;
            (mover, opponent) = (opponent, mover | size.cell(*played, row));
        }
        self.position = Position::from_bitboards(rules, mover, mover | opponent);
        (!rules.has_line(mover) && !rules.has_line(opponent)).then_some(())
    }

    fn parse_move_by_move(text: &str, rules: Rules, numbering: Numbering) -> Result<Self, MovesError> {
        let (mut moves, size) = (Self::start(rules), rules.size());
        let first_letter = match text.bytes().next() {
            _ if text == "-" => return Ok(moves),
            Some(b'a'..=b'l') => Some('a'),
            Some(b'A'..=b'L') => Some('A'),
            Some(b'0'..=b'9') if text.len() > 1 && !size.has_digits_for(numbering) => {
                let lone = text
                    .parse()
                    .ok()
                    .filter(|number| text.len() == 2 && (10..=Size::MAX_WIDTH).contains(number));
                return moves
                    .push_label(lone.ok_or(MovesError::RunTogether { size, numbering })?, numbering)
                    .map(|()| moves);
            }
            _ => None,
        };
        for (at, found) in (1..).zip(text.chars()) {
            let column = match first_letter {
                Some(first) => size.column((found as usize).wrapping_sub(first as usize)),
                None => found.to_digit(10).and_then(|label| size.column_called(label as usize, numbering)),
            };
            let column = column.ok_or(if size == Size::STANDARD && first_letter.is_none() {
                MovesError::NotAColumn { at, found, numbering }
            } else {
                MovesError::NotOnBoard { at, found, size, numbering }
            })?;
            moves.try_push(column).map_err(|illegal| MovesError::illegal(at, illegal, size, numbering))?;
        }
        Ok(moves)
    }

    /// Plays the column that is called `found`.
    pub(crate) fn push_label(&mut self, found: usize, numbering: Numbering) -> Result<(), MovesError> {
        let (at, size) = (self.columns().len() + 1, self.size());
        let column =
            size.column_called(found, numbering).ok_or(match char::from_digit(found as u32, 10) {
                Some(found) if size == Size::STANDARD => MovesError::NotAColumn { at, found, numbering },
                Some(found) => MovesError::NotOnBoard { at, found, size, numbering },
                None => MovesError::PastTheEdge { at, found, size, numbering },
            })?;
        self.try_push(column).map_err(|illegal| MovesError::illegal(at, illegal, size, numbering))
    }

    /// The rules of the game.
    pub const fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.position.size()
    }

    /// The board after the last move.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The columns played, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns[..self.position.ply()]
    }

    /// Plays one more move, or changes nothing.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Column, Moves};
    ///
    /// let mut moves: Moves = "44".parse()?;
    /// moves.try_push(Column::ALL[4])?;
    /// assert_eq!(moves.to_string(), "445");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_push(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.position = self.position.try_play(column)?;
        self.columns[self.position.ply() - 1] = column;
        Ok(())
    }

    /// The game with one more move, which is known to be legal.
    pub(crate) fn with(mut self, column: Column) -> Self {
        self.columns[self.position.ply()] = column;
        self.position = self.position.play_unchecked(column);
        self
    }

    /// The game as it stood after `plies` moves, or all of it if it is shorter.
    ///
    /// ```
    /// use fourfold::connect4::sized::Moves;
    ///
    /// assert_eq!("4453".parse::<Moves>()?.prefix(2).to_string(), "44");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn prefix(&self, plies: usize) -> Self {
        let columns = &self.columns()[..plies.min(self.position.ply())];
        Self::from_parts(
            columns,
            columns.iter().copied().fold(Position::start(self.rules()), Position::play_unchecked),
        )
    }

    /// The same game with left and right swapped. Where the sides were filled at the start, it is a game on
    /// the empty board whose first moves fill them.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let (left, right) = (Column(0), Column(self.size().width() as u8 - 1));
        let filling = [left, right, right, left].into_iter().cycle().take(self.rules().discs_at_start());
        let mut image = Self::from_parts(&[], self.position.mirrored());
        for (mirrored, column) in image.columns.iter_mut().zip(filling.chain(self.columns().iter().copied()))
        {
            *mirrored = Column(right.0 - column.0);
        }
        image
    }

    /// The columns as digits in `numbering` where the board has them, else as letters; the empty string for
    /// the empty board.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Moves, Numbering};
    ///
    /// assert_eq!("4453".parse::<Moves>()?.to_text(Numbering::FromZero), "3342");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self, numbering: Numbering) -> String {
        self.size().write_columns(self.columns(), numbering)
    }
}

impl Size {
    /// `columns` as a list of moves on this board is written.
    pub fn write_columns(self, columns: &[Column], numbering: Numbering) -> String {
        let has_digits = self.has_digits_for(numbering);
        let symbol = |&column: &Column| {
            if has_digits { char::from(b'0' + numbering.label(column) as u8) } else { column.letter() }
        };
        columns.iter().map(symbol).collect()
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    /// Reads the columns played on the standard board, 1 to 7.
    fn from_str(text: &str) -> Result<Self, MovesError> {
        Self::parse(text, Size::STANDARD, Numbering::FromOne)
    }
}

impl FromStr for Position {
    type Err = MovesError;

    /// Reads the columns played on the standard board, 1 to 7.
    fn from_str(text: &str) -> Result<Self, MovesError> {
        text.parse().map(|moves: Moves| moves.position)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Numbering::FromOne))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({}: {self})", self.rules())
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
