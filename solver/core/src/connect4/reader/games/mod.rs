//! Records in which a game is not one row. They are read whole, and each game becomes a row of JSON.

mod arena;
mod move_rows;

use std::collections::VecDeque;

use serde_json::{Map, Value};

use self::move_rows::MoveRows;
use super::error::ReadError;
use super::lines::Line;

/// The size of the largest such record.
pub(super) const MAX_BYTES: usize = 64 << 20;
const TOO_LARGE: &str = "a record of games of over 64 MiB; split it, or write each game on one line";

/// One game of such a record.
pub(super) struct Game {
    /// The number of its first line.
    pub line: u64,
    /// `moves` is among them.
    pub fields: Map<String, Value>,
    /// Why its moves cannot be trusted.
    pub fault: Option<String>,
}

/// The lines of a file that seems to be such a record.
pub(super) struct Gathering {
    /// `None` for the list of a match.
    move_rows: Option<MoveRows>,
    pub lines: VecDeque<Line>,
    bytes: usize,
}

impl Gathering {
    /// For a file that starts with `lines`, where the user may have named the `column` of the moves.
    pub(super) fn of(lines: &VecDeque<Line>, column: Option<&str>) -> Option<Self> {
        let is_match = lines.iter().any(|line| arena::starts_list(line.trimmed()));
        let move_rows = if is_match { None } else { Some(MoveRows::of(lines, column)?) };
        Some(Self { move_rows, lines: VecDeque::new(), bytes: 0 })
    }

    pub(super) fn add(&mut self, lines: VecDeque<Line>) -> Result<(), ReadError> {
        self.bytes +=
            lines.iter().map(|line| line.text.as_ref().map_or(MAX_BYTES, String::len)).sum::<usize>();
        self.lines.extend(lines);
        if self.bytes > MAX_BYTES { Err(ReadError::Unsupported(TOO_LARGE)) } else { Ok(()) }
    }

    /// `None` if the whole file shows that it is no such record.
    pub(super) fn games(&self) -> Option<Vec<Game>> {
        match &self.move_rows {
            Some(move_rows) => move_rows.games(&self.lines),
            None => arena::games(&self.lines),
        }
    }
}
