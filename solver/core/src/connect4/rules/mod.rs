//! The rules of the game on a board of any size, and what a position is worth.

mod bits;
mod cells;
mod column;
mod error;
mod lines;
mod moves;
mod per_column;
mod position;
mod rule_set;
mod score;
mod shape;
mod size;
mod words;

pub(crate) use self::cells::Cells;
pub use self::column::{Column, Numbering};
pub use self::error::{ColumnError, IllegalMove, MovesError};
pub(crate) use self::lines::Lines;
pub use self::moves::Moves;
pub use self::per_column::PerColumn;
pub use self::position::Position;
pub use self::rule_set::{Rules, RulesError, RulesFields};
pub(crate) use self::score::WIN_BASE;
pub use self::score::{Bounds, Score};
pub(crate) use self::shape::{Four, LineLength, Shape};
pub use self::size::{CELLS, HEIGHT, Size, SizeError, WIDTH};
pub(crate) use self::words::{SIDES, column_verdict, either, verdict};
