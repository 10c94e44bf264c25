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
    /// The lines go on for so many of the coach's moves. With none left, the table has no answers.
    Draw { moves_left: usize },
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

impl Fate {
    /// Draws and losses take turns, so that the commonest of both have the short codes.
    pub(super) fn of_value(value: usize, shallowest: usize) -> Self {
        match value % 2 {
            0 => Self::Draw { moves_left: value / 2 },
            _ => Self::Loss(shallowest + value - 1),
        }
    }

    pub(super) fn value(self, shallowest: usize) -> usize {
        match self {
            Self::Draw { moves_left } => 2 * moves_left,
            Self::Loss(plies) => plies - shallowest + 1,
        }
    }

    /// Whether the table knows the best answer to each move.
    pub(super) fn is_followed(self) -> bool {
        self != Self::Draw { moves_left: 0 }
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
                let is_loss = matches!(Fate::of_value(entry.value, self.shallowest()), Fate::Loss(_));
                keys.extend(is_loss.then_some(entry.key));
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
        if self.fate(position)?.is_some_and(Fate::is_followed) || self.is_within_reach(position) {
            return Ok(Some(Coverage::EveryMove));
        }
        Ok(self.fates_before(position)?.into_iter().any(Fate::is_followed).then_some(Coverage::BestMove))
    }

    /// If a drawn line comes to `position`: how many moves it has left after the coach's move there. Other
    /// moves may lead to the lines too, but to a place that is further on, or further back.
    pub(in crate::crab) fn moves_left_after(&self, position: Position) -> Result<Option<usize>, TableError> {
        if self.key(position) == self.key(self.start()) {
            return Ok(self.followed_plies().map(|plies| plies / 2));
        }
        let one_fewer = |fate| match fate {
            Fate::Draw { moves_left } => moves_left.checked_sub(1),
            Fate::Loss(_) => None,
        };
        Ok(self.fates_before(position)?.into_iter().filter_map(one_fewer).max())
    }

    /// Those of the positions in the lines from which a move leads to `position`.
    fn fates_before(&self, position: Position) -> Result<Vec<Fate>, TableError> {
        let mut parents = Vec::new();
        // A game stops at the first four.
        if self.followed_plies().is_some() && !has_four(position.mover) {
            each_slide_back(position.other, position.empty(), |from, to| {
                let mover = position.other ^ from ^ to;
                parents.push(Position { mover, other: position.mover, to_move: !position.to_move });
            });
        }
        parents.into_iter().filter_map(|parent| self.fate(parent).transpose()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Entry, List, Pages, format};
    use super::*;
    use crate::crab::{Board, Caveat, Solver, Verdict};

    /// The CRC-32 of the opening table of the release 7b2e735, which is in format 1.
    const RELEASED_CHECKSUM: u32 = 0xa6bb_543d;

    /// The built-in table, with only the entries of its lines that are `kept`, or with no lines.
    fn built_in_with(kept: Option<fn(&Entry) -> bool>) -> Vec<u8> {
        let table = Table::from_static(fourfold_tables::CRAB).unwrap();
        let entries = |list: List| {
            let mut entries = Vec::new();
            let keep = |entry| {
                entries.push(entry);
                Ok(())
            };
            table.each_entry(list, keep).unwrap();
            entries
        };
        let lines = kept.zip(table.0.header.lines).map(|(kept, lines)| {
            let mut pages = Pages::new(1 << 16);
            pages.extend(entries(lines.list).into_iter().filter(kept));
            (lines.followed_plies, pages)
        });
        let losses = vec![Pages::smallest(&entries(table.0.header.losses))];
        format::assemble(table.census(), table.shallowest(), table.reach(), losses, lines).concat()
    }

    #[test]
    fn without_its_lines_it_is_the_released_table_which_warns_of_a_long_win() {
        let released = built_in_with(None);
        assert_eq!(crc32fast::hash(&released), RELEASED_CHECKSUM);
        let solver =
            Solver::builder().build().unwrap().with_tables(Table::from_bytes("released", released)).unwrap();
        let analysis = solver.analyze(&Board::start().replay("1L2R4L2L2D3D").unwrap().board);
        assert_eq!((analysis.verdict, analysis.caveat), (Verdict::Win { plies: 29 }, Some(Caveat::LongWin)));
    }

    #[test]
    fn lines_with_holes_fail_their_check() {
        let without_last_draws: fn(&Entry) -> bool = |entry| entry.value != 0;
        let without_shortest_losses: fn(&Entry) -> bool = |entry| entry.value != 1;
        for kept in [without_last_draws, without_shortest_losses] {
            let table = Table::from_bytes("holed", built_in_with(Some(kept))).unwrap();
            assert!(matches!(table.verify(300, |_| ()), Err(TableError::Damaged { .. })));
        }
    }
}
