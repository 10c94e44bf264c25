//! Several threads on one question, after Jean-Christophe Weill's ABDADA.
//!
//! Every thread searches the whole tree and shares the main table. A node's first move usually decides it,
//! so all threads follow that one. A later move that another thread is busy with is put off until last, by
//! when the table usually has its answer.

use std::collections::VecDeque;

use super::choices::Choices;
use super::negamax::Searcher;
use super::node::{Move, Node};
use super::queue::{Next, Queue};
use super::role::Role;
use super::table::Slot;
use super::watch::Stopped;
use crate::sys::Cpu;

impl<C: Cpu> Searcher<'_, C> {
    /// Tries the queued moves of `node`, leaving those that other threads are busy with until last.
    #[inline(always)]
    pub(super) fn divide<R: Role, const VECTORS: usize>(
        &mut self,
        node: &Node,
        choices: &Choices<C, VECTORS>,
        mut queue: Queue<C::Lanes, VECTORS>,
        target: i32,
    ) -> Result<i32, Stopped> {
        let mut moves = VecDeque::new();
        let best = loop {
            match queue.next() {
                Next::Try(number) => moves.push_back(choices.get(number)),
                Next::NoneAbove(bound) => break bound,
            }
        };
        self.cpu.run(
            #[inline(always)]
            || self.take_turns::<R>(node, moves, best, target),
        )
    }

    #[inline(always)]
    fn take_turns<R: Role>(
        &mut self,
        node: &Node,
        mut moves: VecDeque<Move>,
        mut best: i32,
        target: i32,
    ) -> Result<i32, Stopped> {
        let may_wait = 1..moves.len();
        for turn in 0.. {
            let Some(played) = moves.pop_front().filter(|_| best < target) else { break };
            let slot = self.main.slot(node.hash_after(played.cell));
            if may_wait.contains(&turn) && self.watch.busy.is_some_and(|busy| busy.contains(slot.hash)) {
                moves.push_back(played);
            } else {
                best = best.max(self.descend_in_company::<R>(node, played, slot, target)?);
            }
        }
        Ok(best)
    }

    /// As [`descend`](Self::descend), but takes another thread's answer if that comes first.
    #[inline(always)]
    fn descend_in_company<R: Role>(
        &mut self,
        node: &Node,
        played: Move,
        slot: Slot,
        target: i32,
    ) -> Result<i32, Stopped> {
        let hash = slot.hash;
        if let Some(bound) = slot.read().answer(1 - target) {
            return Ok(-bound);
        }
        self.watch.busy.inspect(|busy| busy.mark(hash, true));
        self.watch.shared_path.push((hash, 1 - target));
        let result = self.descend::<R>(node, played, slot, target);
        self.watch.shared_path.pop();
        self.watch.busy.inspect(|busy| busy.mark(hash, false));

        let here = self.watch.shared_path.len();
        match self.watch.overtaken.take_if(|(place, _)| *place == here) {
            Some((_, bound)) => Ok(-bound),
            None => result,
        }
    }
}
