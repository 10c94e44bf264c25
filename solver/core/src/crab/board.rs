//! The rules, on a board with numbered crabs.

use std::fmt;

use thiserror::Error;

use super::bitboard::{self, Bits};
use super::{CRABS, Cell, Colour, Crab, Direction, Move, Position, SIZE, Slide};
use crate::Status;

/// A [`Position`] whose crabs carry numbers, which they keep as they move.
/// It displays as six rows joined by `/`, without the numbers or the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    position: Position,
    /// By colour, then by crab.
    cells: [[Cell; CRABS]; 2],
}

impl Default for Board {
    fn default() -> Self {
        Self::start()
    }
}

impl Board {
    /// The board at the start of a game, with red to move.
    pub fn start() -> Self {
        Self::numbered([0x0012_0040_0200_4800, 0x0048_0002_4000_1200], Colour::Red)
    }

    /// The board with these crabs, given in rows from the top. Each side's are numbered in reading order.
    ///
    /// ```
    /// use fourfold::crab::{Board, Colour};
    ///
    /// let mut cells = Board::start().cells();
    /// cells[0].swap(0, 1);
    /// let board = Board::from_cells(cells, Colour::Red)?;
    /// assert!(board.to_string().starts_with(".BRB.R/"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_cells(rows: [[Option<Colour>; SIZE]; SIZE], to_move: Colour) -> Result<Self, BoardError> {
        let crabs = Colour::ALL.map(|colour| {
            let own = Cell::all().filter(|cell| rows[cell.row()][cell.column()] == Some(colour));
            own.fold(0, |crabs, cell| crabs | cell.bit())
        });
        let [red, blue] = crabs.map(|crabs| crabs.count_ones() as usize);
        if (red, blue) != (CRABS, CRABS) {
            return Err(BoardError::Crabs { red, blue });
        }
        if crabs.into_iter().all(bitboard::has_four) {
            return Err(BoardError::TwoWinners);
        }
        Ok(Self::numbered(crabs, to_move))
    }

    /// Whose crab is on each cell, in rows from the top.
    pub fn cells(&self) -> [[Option<Colour>; SIZE]; SIZE] {
        let colour = |row, column| Some(self.at(Cell::new(row, column)?)?.0);
        std::array::from_fn(|row| std::array::from_fn(|column| colour(row, column)))
    }

    /// The same crabs with the same numbers, and `to_move` to move.
    ///
    /// ```
    /// use fourfold::crab::{Board, Colour};
    ///
    /// assert_eq!(Board::start().with_turn(Colour::Blue).to_move(), Colour::Blue);
    /// ```
    #[must_use]
    pub fn with_turn(&self, to_move: Colour) -> Self {
        Self { cells: self.cells, ..Self::numbered(self.sets(), to_move) }
    }

    /// The same position with each side's crabs numbered afresh in reading order, as its text would be read.
    ///
    /// ```
    /// use fourfold::crab::Board;
    ///
    /// let board = Board::start().play("1D".parse()?)?;
    /// assert_eq!(board.renumbered(), Board::parse(&board.to_string(), board.to_move())?);
    /// assert_ne!(board.renumbered(), board);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn renumbered(&self) -> Self {
        Self::numbered(self.sets(), self.to_move())
    }

    /// The board under one of the [`SYMMETRIES`](super::SYMMETRIES), 0 being none, and numbered afresh.
    pub(crate) fn turned(&self, symmetry: usize) -> Self {
        Self::numbered(self.sets().map(|crabs| bitboard::image(crabs, symmetry)), self.to_move())
    }

    /// The red crabs and the blue ones.
    fn sets(&self) -> [Bits; 2] {
        self.cells.map(|cells| cells.iter().fold(0, |crabs, cell| crabs | cell.bit()))
    }

    /// Numbers the six red and the six blue crabs in reading order.
    fn numbered(crabs: [Bits; 2], to_move: Colour) -> Self {
        let mut cells = [[Cell::from_bit(bitboard::BOARD); CRABS]; 2];
        for (cells, crabs) in cells.iter_mut().zip(crabs) {
            for (cell, bit) in cells.iter_mut().zip(bitboard::each(crabs)) {
                *cell = Cell::from_bit(bit);
            }
        }
        let position = Position { mover: crabs[to_move as usize], other: crabs[!to_move as usize], to_move };
        Self { position, cells }
    }

    /// The same board without its numbers.
    pub const fn position(&self) -> Position {
        self.position
    }

    /// Whose turn it is.
    pub const fn to_move(&self) -> Colour {
        self.position.to_move
    }

    /// See [`Position::status`].
    pub fn status(&self) -> Status {
        self.position.status()
    }

    /// The side with four in a row.
    pub fn winner(&self) -> Option<Colour> {
        self.position.winner()
    }

    /// Where crabs 1 to 6 of `colour` stand.
    pub const fn crabs(&self, colour: Colour) -> [Cell; CRABS] {
        self.cells[colour as usize]
    }

    /// The crab on `cell`.
    pub fn at(&self, cell: Cell) -> Option<(Colour, Crab)> {
        Colour::ALL.into_iter().find_map(|colour| {
            let index = self.crabs(colour).iter().position(|&own| own == cell)?;
            Some((colour, Crab::ALL[index]))
        })
    }

    /// Every legal move with its path, by crab and then up, down, left, right; none once the game is over.
    ///
    /// ```
    /// use fourfold::crab::Board;
    ///
    /// assert_eq!(Board::start().slides().next().unwrap().to_string(), "Ψ1 down, 4 cells");
    /// ```
    pub fn slides(&self) -> impl Iterator<Item = Slide> + use<> {
        let board = *self;
        let crabs = Crab::ALL.into_iter().filter(move |_| board.winner().is_none());
        let tries = crabs.flat_map(move |crab| Direction::ALL.map(|direction| board.push(crab, direction)));
        tries.filter(|slide| slide.to != slide.from)
    }

    /// The moves of [`slides`](Self::slides).
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.slides().map(Slide::as_move)
    }

    /// Where `chosen` leads, or why it cannot be played.
    pub fn slide(&self, chosen: Move) -> Result<Slide, IllegalMove> {
        if self.status() != Status::Playing {
            return Err(IllegalMove::GameOver);
        }
        let slide @ Slide { colour, crab, direction, .. } = self.push(chosen.crab, chosen.direction);
        if slide.to != slide.from {
            return Ok(slide);
        }
        Err(match slide.from.neighbour(direction).and_then(|cell| self.at(cell)) {
            Some(by) => IllegalMove::Blocked { colour, crab, direction, by },
            None => IllegalMove::AtEdge { colour, crab, direction },
        })
    }

    /// The board after `chosen`.
    ///
    /// ```
    /// use fourfold::crab::{Board, Colour};
    ///
    /// let board = Board::start().play("1 down".parse()?)?;
    /// assert_eq!(board.to_move(), Colour::Blue);
    /// assert!(Board::start().play("1 up".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, chosen: Move) -> Result<Self, IllegalMove> {
        self.slide(chosen).map(|slide| self.after(slide))
    }

    /// The board after one of its own [`slides`](Self::slides).
    pub(super) fn after(mut self, slide: Slide) -> Self {
        self.cells[slide.colour as usize][slide.crab.index()] = slide.to;
        self.position = self.position.after(self.position.mover ^ slide.from.bit() ^ slide.to.bit());
        self
    }

    /// Pushes a crab as far as it goes, which may be nowhere.
    fn push(&self, crab: Crab, direction: Direction) -> Slide {
        let colour = self.to_move();
        let from = self.crabs(colour)[crab.index()];
        let to = Cell::from_bit(bitboard::slide(from.bit(), direction, self.position.empty()));
        Slide { colour, crab, direction, from, to }
    }
}

/// Why a text, or a set of cells, is not a board. Rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are not six rows.
    #[error("a board has 6 rows, but this has {0}; join the rows with /, as in {start}",
        start = Board::start())]
    Rows(usize),
    /// A row does not have six cells.
    #[error("a row has 6 cells, but row {row} has {cells}; write . for each empty cell")]
    RowLength {
        /// Which row.
        row: usize,
        /// How many it has.
        cells: usize,
    },
    /// A character stands for nothing.
    #[error("row {row} of the board has {found:?}; write R for red, B for blue and . for an empty cell")]
    Character {
        /// Which row.
        row: usize,
        /// The character.
        found: char,
    },
    /// A side does not have six crabs.
    #[error("each side has 6 crabs, but this board has {red} red and {blue} blue; check it against the game")]
    Crabs {
        /// How many are red.
        red: usize,
        /// How many are blue.
        blue: usize,
    },
    /// Both sides have four in a row.
    #[error("both sides have four in a row, but a game ends with its first winner; check the board")]
    TwoWinners,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is won or drawn.
    GameOver,
    /// The crab stands at that edge of the board.
    AtEdge {
        /// The side to move.
        colour: Colour,
        /// The crab that cannot move.
        crab: Crab,
        /// Where it cannot go.
        direction: Direction,
    },
    /// Another crab stands next to it on that side.
    Blocked {
        /// The side to move.
        colour: Colour,
        /// The crab that cannot move.
        crab: Crab,
        /// Where it cannot go.
        direction: Direction,
        /// The crab in its way.
        by: (Colour, Crab),
    },
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::GameOver => f.write_str("the game is over"),
            Self::AtEdge { colour, crab, direction } => {
                write!(f, "{}{crab} is already at the {} edge", colour.symbol(), direction.edge())
            }
            Self::Blocked { colour, crab, direction, by: (owner, other) } => {
                let (own, others) = (colour.symbol(), owner.symbol());
                write!(f, "{own}{crab} cannot move {direction}: {others}{other} is in the way")
            }
        }
    }
}

impl std::error::Error for IllegalMove {}
