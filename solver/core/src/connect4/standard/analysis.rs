//! Everything that is known about a position on the standard board.

use serde::{Serialize, Serializer};

use super::moves::Moves;
use crate::connect4::rules::{Bounds, Column, Numbering, PerColumn, Score, Size, WIDTH};
use crate::connect4::solver::{self, Source};

/// The score of a position and of each of its columns; only bounds, where a limit ended the search.
/// It serializes as the JSON that docs/reference/cli.md describes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The game so far.
    pub moves: Moves,
    /// What is proven about the position's score.
    pub bounds: Bounds,
    /// What is proven about the score of playing each column; `None` where it cannot be played.
    pub column_bounds: [Option<Bounds>; WIDTH],
    /// Whether a search was needed.
    pub source: Source,
    /// Best play to the end, if it was asked for and found within the limits.
    pub line: Option<Vec<Column>>,
}

impl Analysis {
    /// Whether every score is known exactly.
    pub fn is_exact(&self) -> bool {
        self.sized().is_exact()
    }

    /// The position's score, if the analysis [is exact](Self::is_exact).
    pub fn score(&self) -> Option<Score> {
        self.sized().score()
    }

    /// Each column's score, if the analysis [is exact](Self::is_exact).
    pub fn columns(&self) -> Option<[Option<Score>; WIDTH]> {
        self.sized().columns().map(standard)
    }

    /// How many more discs are dropped under best play, if the analysis [is exact](Self::is_exact).
    pub fn plies_left(&self) -> Option<usize> {
        self.sized().plies_left()
    }

    /// The columns proven to be as good as any, from left to right.
    pub fn best(&self) -> Vec<Column> {
        self.sized().best()
    }

    /// The column with the best bounds; in an exact analysis, the best move. `None` once the game is over.
    pub fn best_guess(&self) -> Option<Column> {
        self.sized().best_guess()
    }

    /// A view that serializes with its columns in `numbering`.
    pub fn numbered(&self, numbering: Numbering) -> impl Serialize + use<> {
        self.sized().numbered(numbering)
    }

    /// Who wins and how soon, as far as it is proven. See [`Score::verdict`].
    pub fn verdict(&self) -> String {
        self.sized().verdict()
    }

    /// What playing `column` leads to, as far as it is proven. See [`Score::column_verdict`].
    pub fn column_verdict(&self, column: Column) -> String {
        self.sized().column_verdict(column)
    }

    pub(super) fn of(analysis: solver::Analysis) -> Self {
        let solver::Analysis { moves, bounds, column_bounds, source, line, .. } = analysis;
        Self { moves: Moves::of(&moves), bounds, column_bounds: standard(column_bounds), source, line }
    }

    fn sized(&self) -> solver::Analysis {
        let Self { moves, bounds, source, .. } = *self;
        let mut column_bounds = PerColumn::filled(Size::STANDARD, None);
        column_bounds.copy_from_slice(&self.column_bounds);
        solver::Analysis {
            moves: moves.into(),
            bounds,
            column_bounds,
            source,
            line: self.line.clone(),
            guess: None,
        }
    }
}

/// For values that are known to be the standard board's.
pub(super) fn standard<T: Copy>(values: PerColumn<T>) -> [T; WIDTH] {
    std::array::from_fn(|index| values[index])
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sized().serialize(serializer)
    }
}
