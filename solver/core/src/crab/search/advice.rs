//! Choosing among moves that have the same verdict. Nothing here is a proof.

use std::cmp::Reverse;

use super::proof::{Prover, Stopped};
use crate::crab::Position;
use crate::crab::bitboard::promise;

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
