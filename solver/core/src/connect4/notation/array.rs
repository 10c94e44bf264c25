//! Boards as a program holds them: arrays of numbers.

use super::arrangement::Arrangement;
use super::board::Board;
use super::cells::{CellSource, Cells};
use super::error::NotationError;
use super::form::{Form, Given};
use super::kind::Notation;
use super::side::Symbol;
use super::{board, order};
use crate::connect4::rules::Position;

/// The arrangement of many boards is settled from this many.
const SAMPLE_ARRAYS: usize = 100;

/// Reads arrays of one shape by the rule for [any list of cells](Form::read), but takes them to start with
/// the top row wherever gravity allows that.
///
/// ```
/// use fourfold::connect4::sized::{Arrays, Form};
///
/// let cells: [i8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0];
/// let arrays = Arrays::new(Form::new("4x4".parse()?), &[4, 4]);
/// assert_eq!(arrays.read(&cells)?.moves.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arrays {
    form: Form,
    shape: Vec<usize>,
    /// The arrays are whole boards from the top row.
    is_usual: bool,
}

impl Arrays {
    /// For arrays whose axes have these lengths, from the outermost.
    pub fn new(form: Form, shape: &[usize]) -> Self {
        let size = form.size;
        let shape: Vec<_> = shape.iter().copied().filter(|&length| length != 1).collect();
        let is_whole = shape == [size.height(), size.width()] || shape == [size.cells()];
        let is_usual = is_whole
            && form.turn.is_none()
            && form.notation.is_none()
            && form.arrangement.is_none_or(|given| given == Arrangement::RowsDown);
        Self { form, shape, is_usual }
    }

    /// How many numbers an array has.
    pub fn cells(&self) -> usize {
        self.shape.iter().product()
    }

    /// The same with one arrangement for all arrays: the one that the first of those in `cells` have.
    pub fn settled_by<N: Copy + Into<f64>>(self, cells: &[N]) -> Result<Self, NotationError> {
        let sample = || cells.chunks_exact(self.cells().max(1)).take(SAMPLE_ARRAYS);
        let read = |form| {
            let arrays = Self::new(form, &self.shape);
            sample().map(|cells| arrays.read(cells).ok().map(|given| given.moves)).collect()
        };
        let arrangement = match self.form.arrangement {
            None => self.form.arrangement_of_all(read)?,
            given => given,
        };
        Ok(Self::new(Form { arrangement, ..self.form }, &self.shape))
    }

    /// Reads one array, with its last axis varying the fastest.
    pub fn read<N: Copy + Into<f64>>(&self, cells: &[N]) -> Result<Given, NotationError> {
        let symbols: Vec<_> =
            cells.iter().map(|&cell| Symbol::of_number(cell.into()).unwrap_or(Symbol::Unknown)).collect();
        let spelling = |index: usize| cells[index].into().to_string();
        let shape = if cells.len() == self.cells() { &self.shape[..] } else { &[cells.len()] };
        Cells {
            symbols: &symbols,
            shape,
            source: CellSource::Array,
            notation: Notation::Kaggle,
            spelling: &spelling,
        }
        .read(self.form)
    }

    /// The position of [`read`](Self::read), which is many times quicker to find than a game that reaches it.
    pub fn position(&self, cells: &[i8]) -> Result<Position, NotationError> {
        self.usual_position(cells).map_or_else(|| self.read(cells).map(|given| given.moves.position()), Ok)
    }

    fn usual_position(&self, cells: &[i8]) -> Option<Position> {
        let size = self.form.size;
        if !self.is_usual || size.cells() != cells.len() {
            return None;
        }
        let (lowest, highest) =
            cells.iter().fold((0, 0), |(low, high), &cell| (cell.min(low), cell.max(high)));
        // The cells must be 0, 1 and 2, or 0, 1 and -1.
        if lowest < -1 || highest > 2 + lowest {
            return None;
        }
        // The second bit of a cell is set in 2 and in -1, and the first in 1 and in -1.
        let (mut odd, mut second) = (0u128, 0u128);
        for column in (0..size.width()).rev() {
            // First bits gather in the lower half, and second bits in the upper.
            let mut bits = 0u64;
            for row in cells.chunks_exact(size.width()) {
                bits = bits << 1 | (row[column] as u64 & 1) | (row[column] as u64 & 2) << 31;
            }
            odd = odd << size.stride() | u128::from(bits as u32);
            second = second << size.stride() | u128::from(bits >> 32);
        }
        let board = Board { rules: self.form.rules(), first: odd & !second, second };
        let is_swapped = lowest < 0 && board.second.count_ones() > board.first.count_ones();
        order::quick_position(if is_swapped { board.swapped() } else { board })
    }
}

impl Position {
    /// The cells from the top row: 1 for the side to move, -1 for the other, and 0 where there is no disc.
    pub fn signs(self) -> impl Iterator<Item = i8> {
        board::by_rows(self.size())
            .map(move |cell| i8::from(self.mover() & cell != 0) - i8::from(self.opponent() & cell != 0))
    }
}
