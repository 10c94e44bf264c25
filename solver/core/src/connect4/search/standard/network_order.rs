//! Far from the horizon, the network puts a node's moves in a better order than the weighted sum did.

use super::choices::Choices;
use super::history::History;
use super::inputs::SearchFeatures;
use super::network::Network;
use super::node::{Move, Node};
use super::queue::Queue;
use super::table::Slot;
use crate::connect4::search::appeal::{Evaluate, added_ranks};
use crate::connect4::search::role::Role;
use crate::sys::Lanes;

#[derive(Clone, Copy)]
pub(super) struct NetworkOrder<'a> {
    pub network: &'a Network,
    pub history: &'a History,
    /// If the evaluator is to be asked too.
    pub evaluate: Option<Evaluate<'a>>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tuning"), expect(dead_code, reason = "only training reads it"))]
pub(crate) struct RatedMove {
    pub played: Move,
    pub features: SearchFeatures,
    pub rating: i32,
}

impl NetworkOrder<'_> {
    /// Reorders the moves in `queue` that are still to be searched, and shows each to `observe`.
    #[inline(always)]
    pub(super) fn apply<R: Role, L: Lanes<N>, const N: usize, const VECTORS: usize>(
        self,
        node: &Node,
        choices: &Choices<L, N, VECTORS>,
        slots: &[[Slot; N]; VECTORS],
        queue: &mut Queue<L, N, VECTORS>,
        target: i32,
        mut observe: impl FnMut(RatedMove),
    ) {
        let mut contenders = queue.open();
        if contenders & contenders.wrapping_sub(1) == 0 {
            return;
        }
        let (network, ranked) = (self.network, *queue);
        let records = self.history.records::<R>(node);
        let sums = network.look_at::<R>(node, target);
        let added = self.evaluate.map(|evaluate| added_ranks(evaluate, node.position()));
        while contenders != 0 {
            let number = contenders.trailing_zeros() as usize;
            contenders &= contenders - 1;
            let (vector, lane) = (number / N % VECTORS, number % N);
            let played = choices.get(number);
            // The entry is for the opponent. Another thread may have settled it meanwhile.
            let (low, high) = slots[vector][lane].read().bounds();
            let gap = |points: i32| (points as u32).min(3) as u8;
            let cell = played.cell.trailing_zeros();
            let record = |situation: usize| (records[situation] >> (cell / 8 % 8 * 8)) as u8;
            let features = SearchFeatures {
                rank: ranked.rank(number) as u16 + added.as_ref().map_or(0, |added| added[cell as usize / 8]),
                leaks: choices.leaks[vector].as_array()[lane].count_ones() as u8,
                bounds: 4 * gap(-low - target) + gap(target - 1 + high),
                recency: u8::from(cell == self.history.played(node.ply) + 1)
                    | u8::from(cell == self.history.played(node.ply + 1)) << 1
                    | u8::from(cell == self.history.played(node.ply + 3)) << 2,
                records: [record(0), record(1), record(2), record(3)],
            };
            let rating = network.rate::<R>(sums, node, played, features);
            queue.promote(number, rating);
            observe(RatedMove { played, features, rating });
        }
    }
}
