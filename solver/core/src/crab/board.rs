//! The rules, on a board with numbered crabs.

use std::fmt;

use super::bitboard::{self, Bits};
use super::{CRABS, Cell, Colour, Crab, Direction, Move, Position, Slide};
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

    /// Numbers the six red and the six blue crabs in reading order.
    pub(super) fn numbered(crabs: [Bits; 2], to_move: Colour) -> Self {
        let mut cells = [[Cell::from_bit(bitboard::BOARD); CRABS]; 2];
        for (cells, crabs) in cells.iter_mut().zip(crabs) {
            for (cell, bit) in cells.iter_mut().zip(bitboard::each(crabs)) {
                *cell = Cell::from_bit(bit);
            }
        }
        let position = Position { mover: crabs[to_move as usize], waiter: crabs[!to_move as usize], to_move };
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
