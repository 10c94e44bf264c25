//! The numbers that `batch` and `pons` give for a position.

use std::io::{self, Write};

use fourfold::Outcome;
use fourfold::connect4::sized::{PerColumn, Position, Score, Search, SolveError};

/// Pons's mark for a column that cannot be played.
const UNPLAYABLE: &str = "-1000";

/// Which numbers are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub columns: bool,
    pub signs_only: bool,
}

/// Scores, or their signs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scores {
    pub position: i8,
    pub columns: Option<PerColumn<Option<i8>>>,
}

impl Wanted {
    pub(crate) fn solve(self, search: &mut Search<'_>, position: Position) -> Result<Scores, SolveError> {
        let columns = match (self.columns, self.signs_only) {
            (false, _) => None,
            (true, false) => Some(search.column_scores(position)?.map(|score| score.map(Score::get))),
            (true, true) => Some(search.column_outcomes(position)?.map(|outcome| outcome.map(Outcome::sign))),
        };
        let position = match columns.and_then(|columns| columns.iter().copied().max()?) {
            Some(best) => best,
            None if self.signs_only => search.outcome(position)?.sign(),
            None => search.score(position)?.get(),
        };
        Ok(Scores { position, columns })
    }
}

impl Scores {
    pub(crate) fn for_the_other_side(self) -> Self {
        let columns = self.columns.map(|columns| columns.map(|score| Some(-score?)));
        Self { position: -self.position, columns }
    }

    pub(crate) fn outcome(self) -> Outcome {
        match self.position {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        }
    }

    /// Writes the score, or else the columns' scores, each after a space.
    pub(crate) fn write_spaced(self, out: &mut impl Write) -> io::Result<()> {
        let Some(columns) = self.columns else { return write!(out, " {}", self.position) };
        columns.iter().try_for_each(|score| match score {
            Some(score) => write!(out, " {score}"),
            None => write!(out, " {UNPLAYABLE}"),
        })
    }
}
