//! Choosing among moves that have the same verdict. Nothing here is a proof.

use std::cmp::Reverse;

use super::proof::{Prover, Stopped};
use crate::crab::bitboard::promise;
use crate::crab::{Position, Table, TableError};

/// The most own moves that a trap may take to spring.
const LONGEST_TRAP: usize = 6;

/// How attractive a move is. The fields are compared in order, and greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Appeal {
    /// How near the move brings a draw by repetition.
    repetition: Reverse<usize>,
    /// The share, in thousandths, of the opponent's plausible replies that lose by force.
    traps: usize,
    /// Own lines in the making, less the opponent's.
    lines: i32,
}

impl Appeal {
    /// What can be seen without a search in the move that leads to `after`.
    pub(super) fn new(after: Position, earlier: &[Position]) -> Self {
        let visits = |position| earlier.iter().filter(|&&seen| seen == position).count();
        let opponent_can_draw = after.successors().any(|reply| visits(reply) >= 2);
        Self {
            repetition: Reverse(visits(after) + usize::from(opponent_can_draw)),
            traps: 0,
            lines: 2 * promise(after.other, after.mover) - promise(after.mover, after.other),
        }
    }

    /// Whether the move draws by repetition, or lets the opponent do so after repeating a position.
    pub(super) fn risks_repetition(self) -> bool {
        self.repetition.0 >= 2
    }

    /// Counts the traps, at a depth where all moves' together cost less than the proof at `plies` does.
    pub(super) fn refined(self, prover: &mut Prover, after: Position, plies: usize) -> Result<Self, Stopped> {
        let moves = (plies / 2).saturating_sub(2).clamp(2, LONGEST_TRAP);
        self.with_traps(after, |reply| prover.mover_wins(reply, moves))
    }

    /// Counts the traps: the replies after which `wins` holds for the side that is then to move.
    pub(super) fn with_traps<E>(
        self,
        after: Position,
        mut wins: impl FnMut(Position) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let (mut plausible, mut losing) = (0, 0);
        // Any opponent sees a win in one coming, so a reply that allows it is not worth hoping for.
        for reply in after.successors().filter(|reply| !reply.can_win_at_once()) {
            plausible += 1;
            losing += usize::from(reply.winner().is_none() && wins(reply)?);
        }
        Ok(Self { traps: (1000 * losing).checked_div(plausible).unwrap_or(1000), ..self })
    }
}

/// For the coach's lines: the position after its move in one that is not won, `plies` from the start. `None`
/// if no move draws. It avoids the positions that are `known`, since going back to one makes no progress.
/// The `full` table is complete, and the prover has no limits.
pub(in crate::crab) fn drawing_move(
    prover: &mut Prover,
    full: &Table,
    position: Position,
    plies: usize,
    is_known: impl Fn(Position) -> bool,
) -> Result<Option<Position>, TableError> {
    let searched_moves = full.shallowest() / 2;
    // Each level has several times the positions of the one before, and fewer games come to each.
    let (trap_moves, counts_long_traps) = match plies {
        0..=6 => (searched_moves, true),
        7..=8 => (5, true),
        9..=10 => (4, true),
        _ => (3, false),
    };
    let mut wins = |position, moves, also_long| {
        Ok(prover.wins_within(position, moves) || (also_long && full.win(position)?.is_some()))
    };
    let mut ranked = Vec::new();
    for after in position.successors() {
        if !wins(after, trap_moves, counts_long_traps)? {
            let appeal = Appeal::new(after, &[])
                .with_traps(after, |reply| wins(reply, trap_moves, counts_long_traps))?;
            let ends_game = after.successors().len() == 0;
            ranked.push(((ends_game, is_known(after), Reverse(appeal), after.sides()), after));
        }
    }
    ranked.sort_unstable_by_key(|&(rank, _)| rank);
    for (_, after) in ranked {
        if !wins(after, searched_moves, true)? {
            return Ok(Some(after));
        }
    }
    Ok(None)
}
