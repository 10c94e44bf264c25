//! From a row to the text of its answer.

use std::sync::Once;
use std::time::Duration;

use fourfold::Player;
use fourfold::connect4::reader::Row;
use fourfold::connect4::sized::{Bounds, Position, Search, SolveError};
use fourfold_terminal::input::assumption;
use fourfold_terminal::{note, with_remedy};

use super::bad_rows::BadRows;
use super::format::{Answer, Formatter, Unscored};
use crate::scores::Wanted;

pub(super) struct Answerer {
    pub formatter: Formatter,
    pub wanted: Wanted,
    pub first_player: bool,
    pub time_limit: Option<Duration>,
    pub bad_rows: BadRows,
    pub turn_note: Once,
}

impl Answerer {
    /// Adds the answer to `text`. A blank line has no `row`.
    pub(super) fn answer(
        &self,
        search: &mut Search<'_>,
        row: Option<&Row>,
        text: &mut Vec<u8>,
    ) -> anyhow::Result<()> {
        let Some(row) = row else {
            text.push(b'\n');
            return Ok(());
        };
        let record = row.parse_sized();
        if let Some(side) = record.assumed_turn {
            self.turn_note.call_once(|| {
                note(format_args!("on line {} and wherever else {}", row.line(), assumption(side)));
            });
        }
        let answer = match &record.moves {
            Err(error) => {
                Err(Unscored { message: self.bad_rows.count(row.line(), &with_remedy(error)), bounds: None })
            }
            Ok(moves) => self.solve(search, moves.position(), row.line())?,
        };
        Ok(self.formatter.write(text, &record, &answer)?)
    }

    fn solve(&self, search: &mut Search<'_>, position: Position, line: u64) -> Result<Answer, SolveError> {
        let solved = match self.time_limit {
            Some(time) => search.within(time, |search| self.wanted.solve(search, position)),
            None => self.wanted.solve(search, position),
        };
        let is_negated = self.first_player && position.to_move() == Player::Second;
        // A slow row is interrupted and asked again, which is not its own time running out.
        let ran_out_of_time = self.time_limit.is_some() && !search.was_stopped();
        match solved {
            Err(SolveError::Stopped { bounds: Bounds { low, high }, .. }) if ran_out_of_time => {
                let (low, high) = if is_negated { (-high, -low) } else { (low, high) };
                let cause = format!("the time ran out; the score is from {low} to {high}");
                let message = self.bad_rows.count(line, &cause);
                Ok(Err(Unscored { message, bounds: Some(Bounds { low, high }) }))
            }
            solved => solved.map(|scores| Ok(if is_negated { scores.for_the_other_side() } else { scores })),
        }
    }
}
