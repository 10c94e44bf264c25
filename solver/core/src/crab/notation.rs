//! Boards and lists of moves as text.

use std::array;
use std::fmt;

use thiserror::Error;

use super::{Board, BoardError, Cell, Colour, IllegalMove, Move, MoveError, Position, SIZE};

/// How much of a bad move an error quotes.
const QUOTED_CHARACTERS: usize = 20;

/// Why a list of moves cannot be played. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MovesError {
    /// Part of the text is not a move.
    #[error("move {number} is {text:?}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// Which move.
        number: usize,
        /// The start of its text.
        text: String,
        /// What is wrong with it.
        cause: MoveError,
    },
    /// A move is against the rules.
    #[error("move {number} is {chosen}, but {cause}; {}", way_out(legal))]
    #[non_exhaustive]
    Illegal {
        /// Which move.
        number: usize,
        /// The move.
        chosen: Move,
        /// What is wrong with it.
        cause: IllegalMove,
        /// What could have been played.
        legal: Vec<Move>,
    },
}

fn way_out(legal: &[Move]) -> String {
    if legal.is_empty() {
        return "end the list before it".to_owned();
    }
    format!("the legal moves there are {}", Move::list(legal))
}

/// A list of moves, played out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The board at the end.
    pub board: Board,
    /// The moves.
    pub moves: Vec<Move>,
    /// The position before each move, for [`Search::earlier`](super::Search::earlier).
    pub earlier: Vec<Position>,
}

impl Board {
    /// Reads six rows of `R`, `B` and `.` from the top, and numbers each side's crabs in reading order.
    ///
    /// Rows are joined by `/` or line breaks, or else by spaces or nothing at all. Letter case does not
    /// matter, and `Ψ` and `Θ` may stand for `R` and `B`.
    ///
    /// ```
    /// use fourfold::crab::{Board, Colour};
    ///
    /// assert_eq!(Board::parse("B.RB.R/....../R....B/B....R/....../R.BR.B", Colour::Red)?, Board::start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, to_move: Colour) -> Result<Self, BoardError> {
        let rows = split_rows(text);
        if rows.len() != SIZE {
            return Err(BoardError::Rows(rows.len()));
        }
        for (index, characters) in rows.iter().enumerate() {
            let row = index + 1;
            if let Some(&found) = characters.iter().find(|&&c| c != '.' && Colour::from_char(c).is_none()) {
                return Err(BoardError::Character { row, found });
            }
            if characters.len() != SIZE {
                return Err(BoardError::RowLength { row, cells: characters.len() });
            }
        }
        let cells = array::from_fn(|row| array::from_fn(|column| Colour::from_char(rows[row][column])));
        Self::from_cells(cells, to_move)
    }

    /// Plays a list of moves such as `1D 4R`, `1d,4r` or `1 down 4 right`. Repetition does not end it.
    ///
    /// ```
    /// use fourfold::crab::Board;
    ///
    /// let board = Board::start().replay("1D 4R")?.board;
    /// assert_eq!(board.to_string(), "B..B.R/....../R....B/....BR/..R.../R.BR.B");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, moves: &str) -> Result<Replay, MovesError> {
        let mut replay = Replay { board: *self, moves: Vec::new(), earlier: Vec::new() };
        for (text, number) in split_moves(moves).zip(1..) {
            let board = replay.board;
            let chosen = text.parse().map_err(|cause| MovesError::Unreadable {
                number,
                text: text.chars().take(QUOTED_CHARACTERS).collect(),
                cause,
            })?;
            replay.board = board.play(chosen).map_err(|cause| MovesError::Illegal {
                number,
                chosen,
                cause,
                legal: board.legal_moves().collect(),
            })?;
            replay.moves.push(chosen);
            replay.earlier.push(board.position());
        }
        Ok(replay)
    }
}

fn split_rows(text: &str) -> Vec<Vec<char>> {
    let cells = |row: &str| row.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
    let rows: Vec<_> = text.split(['/', '\n']).map(cells).filter(|row| !row.is_empty()).collect();
    match rows.as_slice() {
        [_] if text.split_whitespace().count() == SIZE => text.split_whitespace().map(cells).collect(),
        [all] if all.len() == SIZE * SIZE => all.chunks(SIZE).map(<[char]>::to_vec).collect(),
        _ => rows,
    }
}

/// Cuts the text before each number, so that spaces within and between moves do not matter.
fn split_moves(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut rest = text.trim_matches(is_gap);
    std::iter::from_fn(move || {
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let next = after_number.trim_start_matches(|c: char| !c.is_ascii_digit());
        let first = &rest[..rest.len() - next.len()];
        rest = next;
        (!first.is_empty()).then(|| first.trim_matches(is_gap))
    })
}

impl Position {
    /// Six rows joined by `/`.
    pub(super) fn rows(self) -> String {
        let letter = |cell: Cell| match cell.bit() {
            bit if self.mover & bit != 0 => self.to_move.letter(),
            bit if self.other & bit != 0 => (!self.to_move).letter(),
            _ => '.',
        };
        let letters: Vec<_> = Cell::all().map(letter).collect();
        letters.chunks(SIZE).map(String::from_iter).collect::<Vec<_>>().join("/")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position().rows())
    }
}
