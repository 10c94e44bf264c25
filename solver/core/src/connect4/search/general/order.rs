//! Which move to try first: a weighted sum of features, none of which names a row or a column by number.
//!
//! As on the standard board, a feature is a set of cells or of lines, and counts once for each byte of it
//! that is not empty.

use super::geometry::{Geometry, Place};
use super::history::Records;
use super::node::{Move, Node};
use super::parameters::{CELL_FEATURES, LINE_FEATURES};
use crate::connect4::rules::{Cells, LineLength};
use crate::connect4::search::line_set::{LINE_WORDS, LineSet};
use crate::connect4::search::role::Role;
use crate::sys::{Cpu, LANES, Lanes, Weight};

/// What all the moves of a node have in common.
pub(super) struct Context<const N: usize> {
    /// The cells above the opponent's threats.
    shadowed: Cells<N>,
    /// The lines that need none of the cells that tend to go to the mover, and to the opponent.
    avoiding_own: LineSet,
    avoiding_other: LineSet,
}

impl<const N: usize> Context<N> {
    #[inline(always)]
    pub(super) fn of<R: Role>(geometry: &Geometry<N, impl LineLength>, node: &Node<N>) -> Self {
        let (mut needing, mut playable) = ([<LineSet>::NONE; 2], geometry.shape.playable(node.occupied()));
        while !playable.is_empty() {
            let later = &geometry.place(playable.first()).later;
            for rows in 0..2 {
                for word in 0..LINE_WORDS.min(N + 1) {
                    needing[rows].0[word] |= later[rows].0[word];
                }
            }
            playable = playable.without_first();
        }
        let avoiding = |rows: bool| !needing[usize::from(rows)];
        let shadowed = geometry.shape.and_above(node.opponent.threats).shl(1);
        Self { shadowed, avoiding_own: avoiding(R::FIRST), avoiding_other: avoiding(!R::FIRST) }
    }

    /// What the move in each lane is worth, below 2¹⁴.
    #[inline(always)]
    pub(super) fn rank<R: Role, C: Cpu>(
        &self,
        cpu: C,
        geometry: &Geometry<N, impl LineLength>,
        node: &Node<N>,
        records: &Records,
        [a, b, c, d]: [&Place<N>; LANES],
        (moves, leaks): (Move<N, C::Lanes>, C::Lanes),
    ) -> C::Lanes {
        let weights = &geometry.weights[R::INDEX];
        let place =
            |place: &Place<N>| u64::from(place.weight[R::INDEX]) + u64::from(records.of(place.record));
        let mut rank = cpu.lanes([place(a), place(b), place(c), place(d)])
            + weigh(self.cell_features(geometry, node, moves, leaks), &weights.cells);
        geometry.each_line_word(
            #[inline(always)]
            |word| {
                let here =
                    cpu.lanes([a.through.0[word], b.through.0[word], c.through.0[word], d.through.0[word]]);
                let above = cpu.lanes([a.above.0[word], b.above.0[word], c.above.0[word], d.above.0[word]]);
                rank = rank + weigh(self.line_features(node, word, here, above), &weights.lines);
            },
        );
        rank
    }

    #[inline(always)]
    fn cell_features<L: Lanes>(
        &self,
        geometry: &Geometry<N, impl LineLength>,
        node: &Node<N>,
        moves: Move<N, L>,
        leaks: L,
    ) -> [L; CELL_FEATURES] {
        let Move { cell, threats, replies } = moves;
        let all = |cells| cell.splat(cells);
        let next = geometry.shape.playable(cell | all(node.occupied()));
        // Threats that are not blocked at once, and not above one of the opponent's.
        let lasting = threats & !(next | all(self.shadowed));
        [
            (lasting & !all(geometry.top_rows)).folded(),
            (lasting & all(geometry.top_rows)).folded(),
            (threats & next).folded(),
            // A threat just above a playable cell keeps the opponent out of that column.
            (threats & next.shl(1)).folded(),
            replies.folded(),
            // Playing under one's own threat spoils it.
            (cell & all(node.mover.threats.shr(1))).folded(),
            (cell & all(node.mover.discs.shl(1))).folded(),
            (cell.shl(2) & threats).folded(),
            leaks,
        ]
    }

    #[inline(always)]
    fn line_features<L: Lanes>(&self, node: &Node<N>, word: usize, here: L, above: L) -> [L; LINE_FEATURES] {
        let (own, other) = (node.mover.started.0[word], node.opponent.started.0[word]);
        let all = |lines| here.splat(lines);
        let (built, blocked) = (here & all(own & !other), here & all(!own));
        [
            built,
            built & all(self.avoiding_other.0[word]),
            blocked,
            blocked & all(node.opponent.advanced.0[word]),
            blocked & all(self.avoiding_own.0[word]),
            // The opponent's lines that the move brings within reach.
            above & all(other & !own),
        ]
    }
}

#[inline(always)]
fn weigh<L: Lanes, const COUNT: usize>(features: [L; COUNT], weights: &[Weight; COUNT]) -> L {
    let mut sums = features[0].splat(0);
    for feature in 0..COUNT {
        sums = sums.add_where_byte_nonzero(features[feature], &weights[feature]);
    }
    sums.sum_bytes()
}
