//! From a row to the text of its answer.

use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::bail;
use fourfold::Player;
use fourfold::connect4::Search;
use fourfold::connect4::reader::{Row, RowError};
use fourfold_terminal::with_remedy;

use super::format::Formatter;
use crate::scores::Wanted;

pub(super) struct Answerer {
    pub formatter: Formatter,
    pub wanted: Wanted,
    pub first_player: bool,
    pub bad_rows: Mutex<BadRows>,
}

/// How many rows held no position, and the line and message of the first.
#[derive(Default)]
pub(super) struct BadRows(u64, Option<(u64, String)>);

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
        let record = row.parse();
        let answer = match &record.moves {
            Err(error) => Err(self.count_bad_row(row.line(), error)),
            Ok(moves) => {
                let scores = self.wanted.solve(search, moves.position())?;
                let turned = self.first_player && moves.position().to_move() == Player::Second;
                Ok(if turned { scores.for_the_other_side() } else { scores })
            }
        };
        Ok(self.formatter.write(text, &record, &answer)?)
    }

    /// Returns the message that stands in the row's place.
    fn count_bad_row(&self, line: u64, error: &RowError) -> String {
        let message = format!("line {line}: {}", with_remedy(error));
        let BadRows(count, first) = &mut *self.bad_rows.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        if first.as_ref().is_none_or(|(earliest, _)| line < *earliest) {
            *first = Some((line, message.clone()));
        }
        message
    }

    pub(super) fn verdict(self) -> anyhow::Result<ExitCode> {
        match self.bad_rows.into_inner().unwrap_or_else(PoisonError::into_inner) {
            BadRows(_, None) => Ok(ExitCode::SUCCESS),
            BadRows(1, Some((_, message))) => bail!("1 row has no score: {message}"),
            BadRows(count, Some((_, message))) => {
                bail!("{count} rows have no score; the first is on {message}")
            }
        }
    }
}
