//! Wins that a few moves prove, by the rules alone.

use crate::Status;
use crate::connect4::rules::{Column, Position, Size};
use crate::connect4::solver::Memo;

/// The most moves of the winner's in a forcing run.
const LONGEST_RUN: usize = 8;
/// The most forcing moves in an attack.
const LONGEST_FINISH: usize = 5;
/// The most moves in an attack that threaten nothing.
pub(super) const MOST_QUIET_MOVES: usize = 2;
/// The search for an attack is given up after so many positions.
const MOST_POSITIONS: u32 = 20_000;
/// The moves that an attack has left, as one number, take so many bits.
const MOVES_LEFT_BITS: usize = ((MOST_QUIET_MOVES + 1) * (LONGEST_FINISH + 1)).ilog2() as usize + 1;
const MOST_DISCS: usize = 2 * (MOST_QUIET_MOVES + LONGEST_FINISH);
const _: () = assert!(1 + MOVES_LEFT_BITS + 2 * MOST_DISCS + Size::MAX_WIDTH <= u64::BITS as usize);

/// Whether the side to move faces a win in one.
pub(super) fn is_threatened(position: Position) -> bool {
    position.open_threats_of(!position.to_move()) != 0
}

/// The shortest line in which the side to move has to block again and again, until it has no safe move.
/// It has at most `moves` of each side, and is empty if there is no safe move now.
pub(super) fn forcing_run(lost: Position, moves: usize) -> Option<Vec<Column>> {
    (0..=moves.min(LONGEST_RUN)).find_map(|moves| run_within(lost, moves))
}

fn run_within(lost: Position, moves: usize) -> Option<Vec<Column>> {
    let Some((block, next)) = lost.safe_moves().next() else {
        return (lost.status() == Status::Playing).then(Vec::new);
    };
    if moves == 0 || !is_threatened(lost) {
        return None;
    }
    next.safe_moves()
        .find_map(|(threat, lost)| Some([vec![block, threat], run_within(lost, moves - 1)?].concat()))
}

/// Whether the other side wins with at most `moves` more, all in `column` but for the blocks that it has to
/// make.
pub(super) fn filling_wins(lost: Position, column: Column, moves: usize) -> bool {
    let goes_on = |(_, next): (Column, Position)| {
        let mut filling = next.safe_moves().filter(|&(played, _)| played == column || is_threatened(next));
        moves > 0 && filling.any(|(_, lost)| filling_wins(lost, column, moves - 1))
    };
    lost.status() == Status::Playing && lost.safe_moves().all(goes_on)
}

/// The search for an attack: a few quiet moves, and then a forcing run.
pub(super) struct Attack<'a> {
    root: Position,
    known: Memo<'a>,
    /// How many positions are searched to the end.
    finished: u32,
}

impl<'a> Attack<'a> {
    pub(super) fn new(lost: Position, known: Memo<'a>) -> Self {
        Self { root: lost, known, finished: 0 }
    }

    /// Whether the side to move loses to a forcing run after at most `quiet` moves that threaten nothing.
    pub(super) fn wins(&mut self, quiet: usize) -> bool {
        debug_assert!(quiet <= MOST_QUIET_MOVES);
        self.wins_within(self.root, quiet, LONGEST_FINISH)
    }

    /// In bits: a `1`; the moves that are left; and for each column, `10` or `11` for each disc since the
    /// root, and a `0`.
    fn key(&self, position: Position, quiet: usize, threats: usize) -> u64 {
        let mut key = 1 << MOVES_LEFT_BITS | (quiet * (LONGEST_FINISH + 1) + threats) as u64;
        for column in position.size().columns() {
            for row in self.root.height(column)..position.height(column) {
                let is_movers = position.mover() & position.size().cell(column, row) != 0;
                key = key << 2 | 0b10 | u64::from(is_movers);
            }
            key <<= 1;
        }
        key
    }

    fn wins_within(&mut self, lost: Position, quiet: usize, threats: usize) -> bool {
        if self.finished > MOST_POSITIONS {
            return false;
        }
        let key = self.key(lost, quiet, threats);
        if let Some(wins) = self.known.get(key) {
            return wins;
        }
        let finished_before = self.finished;
        let mut is_answered = |(_, next): (Column, Position)| {
            let (forcing, others): (Vec<_>, Vec<_>) = next
                .safe_moves()
                .map(|(_, lost)| lost)
                .partition(|&lost| is_threatened(lost) || lost.safe_moves().next().is_none());
            (threats > 0 && forcing.into_iter().any(|lost| self.wins_within(lost, quiet, threats - 1)))
                || (quiet > 0 && others.into_iter().any(|lost| self.wins_within(lost, quiet - 1, threats)))
        };
        let wins = lost.status() == Status::Playing && lost.safe_moves().all(&mut is_answered);
        self.finished += 1;
        self.known.insert(key, wins, self.finished - finished_before);
        wins
    }
}
