//! The moves that make a position that cannot be won hardest for the other side.

use super::SolveError;
use super::asking::Search;
use crate::Outcome;
use crate::connect4::rules::{Column, Lines, Position, Score, Size};

/// A good player sees a loss that is so many plies away.
const SEEN_PLIES: usize = 8;

/// How hard a column is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resistance {
    /// The column.
    pub column: Column,
    /// What it leads to with best play, which no other column betters.
    pub outcome: Outcome,
    /// How many replies keep the other side's win or draw.
    pub right: usize,
}

impl Search<'_> {
    /// Where the side to move cannot win: the columns that keep its outcome and leave the fewest right
    /// replies, or one more where those are harder to see. All leave as many. Unlike a best move, they may
    /// lose sooner.
    ///
    /// A column counts only if it sets a trap: some wrong reply is not plainly wrong, and the right ones do
    /// not plainly win. So a threat that anyone would block does not.
    pub fn hardest_columns(&mut self, position: Position) -> Result<Vec<Resistance>, SolveError> {
        let outcome = self.outcome(position)?;
        if outcome == Outcome::Win {
            return Ok(Vec::new());
        }
        let mut traps = Vec::new();
        for (column, next) in position.children() {
            let gives_up_the_draw = outcome == Outcome::Draw && !self.move_reaches(next, Score::DRAW)?;
            if !gives_up_the_draw && !self.wins_within(next, SEEN_PLIES - 1)? {
                let trap = self.trap(next, outcome)?;
                traps.extend(trap.map(|(right, ease)| (ease, Resistance { column, outcome, right })));
            }
        }
        let fewest = traps.iter().map(|(_, trap)| trap.right).min().unwrap_or_default();
        traps.retain(|(_, trap)| trap.right <= fewest + 1);
        let Some((least, right)) = traps.iter().map(|(ease, trap)| (*ease, trap.right)).min() else {
            return Ok(Vec::new());
        };
        // Near equals are kept, for variety.
        Ok(traps
            .into_iter()
            .filter(|&(ease, trap)| trap.right == right && ease <= 2 * least)
            .map(|(_, trap)| trap)
            .collect())
    }

    /// If a move to `next` with this `outcome` sets a trap: its right replies, and how easy they are to see.
    /// Each counts half for every wrong one that is tempting and looks better.
    fn trap(&mut self, next: Position, outcome: Outcome) -> Result<Option<(usize, u32)>, SolveError> {
        let looks = Lines::of(next.rules()).looks(next);
        let (mut right, mut tempting) = (Vec::new(), Vec::new());
        for (column, reply) in next.children() {
            if !self.at_least(reply, Score(outcome.sign() + 1))? {
                right.push(looks[column.index()]);
            } else if !self.wins_within(reply, SEEN_PLIES / 2 - 1)? {
                tempting.push(looks[column.index()]);
            }
        }
        let ease = |look| 1 << (Size::MAX_WIDTH - tempting.iter().filter(|&wrong| wrong > look).count());
        Ok((!tempting.is_empty()).then(|| (right.len(), right.iter().map(ease).sum())))
    }

    /// Whether the side to move can force a win within `plies`.
    pub(crate) fn wins_within(&mut self, position: Position, plies: usize) -> Result<bool, SolveError> {
        position.win_within(plies).map_or(Ok(false), |target| self.at_least(position, target))
    }
}
