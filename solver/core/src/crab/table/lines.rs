//! The coach's lines: the positions that its own moves lead to, past the reach of an opening table.
//!
//! Each has the opponent to move, and the table knows the coach's best answer to every reply: it is a win
//! that a search finds, or else a move to another such position. So a win is followed down to where the
//! search takes over, and a draw up to a number of plies from the start.

use super::{Table, TableError};
use crate::crab::Position;
use crate::crab::bitboard::{each_slide_back, has_four};

/// How a position of the coach's lines stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::crab) enum Fate {
    /// A draw at the end of a line. The table does not know the answers to its moves.
    LastDraw,
    Draw,
    /// In so many plies.
    Loss(usize),
}

/// How much a table knows of a position, once a search has ruled out the short wins and losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::crab) enum Coverage {
    EveryMove,
    /// The position is a reply to one of the coach's lines.
    BestMove,
}

/// The values that come before those of the losses.
const DRAW_VALUES: usize = 2;

impl Fate {
    pub(super) fn of_value(value: usize, shallowest: usize) -> Self {
        match value {
            0 => Self::LastDraw,
            1 => Self::Draw,
            _ => Self::Loss(shallowest + 2 * (value - DRAW_VALUES)),
        }
    }

    pub(super) fn value(self, shallowest: usize) -> usize {
        match self {
            Self::LastDraw => 0,
            Self::Draw => 1,
            Self::Loss(plies) => (plies - shallowest) / 2 + DRAW_VALUES,
        }
    }
}

impl Table {
    /// For an opening table with the coach's lines: it knows a best move in every position of up to so many
    /// plies that the coach's own moves can lead to, and how to finish every win that it announces.
    pub fn followed_plies(&self) -> Option<usize> {
        self.0.header.lines.map(|lines| lines.followed_plies)
    }

    /// How many positions the coach's lines have, a position and its images counting as one.
    pub fn line_positions(&self) -> u64 {
        self.0.header.lines.map_or(0, |lines| lines.list.entries)
    }

    /// A seeded sample of the lost positions of the coach's lines, with Red to move.
    #[cfg(feature = "tuning")]
    pub fn sample_losses(&self, count: usize) -> Result<Vec<crate::crab::Board>, TableError> {
        self.check_crabs()?;
        let mut keys = Vec::new();
        if let Some(lines) = self.0.header.lines {
            self.each_entry(lines.list, |entry| {
                keys.extend((entry.value >= DRAW_VALUES).then_some(entry.key));
                Ok(())
            })?;
        }
        let mut dice = crate::dice::Dice::new(1);
        let mut boards = Vec::new();
        while boards.len() < count && !keys.is_empty() {
            let position =
                self.position(keys.swap_remove(dice.below(keys.len()))).map_err(|fault| self.error(fault))?;
            boards.extend(crate::crab::Board::parse(&position.rows(), position.to_move));
        }
        Ok(boards)
    }

    /// Whether it can lead the way to the end of every win that it proves.
    pub(in crate::crab) fn finishes_wins(&self) -> bool {
        self.reach().is_none() || self.followed_plies().is_some()
    }

    /// If `position` is in the coach's lines.
    pub(in crate::crab) fn fate(&self, position: Position) -> Result<Option<Fate>, TableError> {
        let Some(lines) = self.0.header.lines else { return Ok(None) };
        Ok(self.look_up(lines.list, position)?.map(|value| Fate::of_value(value, self.shallowest())))
    }

    pub(in crate::crab) fn coverage(&self, position: Position) -> Result<Option<Coverage>, TableError> {
        Ok(if self.is_followed(position)? || self.is_within_reach(position) {
            Some(Coverage::EveryMove)
        } else {
            self.is_reply(position)?.then_some(Coverage::BestMove)
        })
    }

    /// Whether the coach's lines begin at `position`, or some move from one of theirs leads to it.
    pub(in crate::crab) fn is_reply(&self, position: Position) -> Result<bool, TableError> {
        // A game stops at the first four.
        if self.followed_plies().is_none() || has_four(position.mover) {
            return Ok(false);
        }
        let mut parents = Vec::new();
        each_slide_back(position.other, position.empty(), |from, to| {
            let mover = position.other ^ from ^ to;
            parents.push(Position { mover, other: position.mover, to_move: !position.to_move });
        });
        for parent in parents {
            if self.is_followed(parent)? {
                return Ok(true);
            }
        }
        Ok(self.key(position) == self.key(self.start()))
    }

    /// Whether it knows the best answer to each move in `position`.
    fn is_followed(&self, position: Position) -> Result<bool, TableError> {
        Ok(self.fate(position)?.is_some_and(|fate| fate != Fate::LastDraw))
    }
}
