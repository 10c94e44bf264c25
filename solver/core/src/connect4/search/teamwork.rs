//! Several threads on one question, after Jean-Christophe Weill's ABDADA.
//!
//! Every thread searches the whole tree and shares the main table. A node's first move usually decides it,
//! so all threads follow that one. A later move that another thread is busy with is put off until last, by
//! when the table usually has its answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::choices::Choices;
use super::negamax::Searcher;
use super::node::Node;
use super::role::Role;
use super::table::Hash;
use super::watch::Stopped;
use crate::connect4::WIDTH;
use crate::sys::Cpu;

/// The positions that some thread is searching. It is only a hint: a wrong one costs time, never exactness.
pub(super) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(super) fn for_threads(threads: usize) -> Self {
        Self((0..(256 * threads).next_power_of_two()).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, hash: Hash) -> &AtomicU64 {
        &self.0[(hash.0 >> 32) as usize & (self.0.len() - 1)]
    }

    fn contains(&self, hash: Hash) -> bool {
        self.slot(hash).load(Relaxed) == hash.0
    }

    fn mark(&self, hash: Hash, is_busy: bool) {
        self.slot(hash).store(if is_busy { hash.0 } else { 0 }, Relaxed);
    }
}

impl<C: Cpu> Searcher<'_, C> {
    /// Tries the queued moves of `node`, leaving those that other threads are busy with until last.
    #[inline(always)]
    pub(super) fn divide<R: Role>(
        &mut self,
        node: &Node,
        choices: &mut Choices,
        mut best: i32,
        target: i32,
    ) -> Result<i32, Stopped> {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (mut queue, mut len) = ([0; 2 * WIDTH], 0);
                while let Some(number) = choices.take_best() {
                    queue[len] = number;
                    len += 1;
                }
                let (mut turn, may_wait) = (0, 1..len);
                while turn < len && best < target {
                    let number = queue[turn];
                    if may_wait.contains(&turn)
                        && self.watch.busy.is_some_and(|busy| busy.contains(choices.hashes[number]))
                    {
                        queue[len] = number;
                        len += 1;
                    } else {
                        best = best.max(self.descend_in_company::<R>(node, choices, number, target)?);
                    }
                    turn += 1;
                }
                Ok(best)
            },
        )
    }

    /// As [`descend`](Self::descend), but takes another thread's answer if that comes first.
    #[inline(always)]
    fn descend_in_company<R: Role>(
        &mut self,
        node: &Node,
        choices: &Choices,
        number: usize,
        target: i32,
    ) -> Result<i32, Stopped> {
        let hash = choices.hashes[number];
        if let Some(bound) = self.main.read(hash).answer(1 - target) {
            return Ok(-bound);
        }
        self.watch.busy.inspect(|busy| busy.mark(hash, true));
        self.watch.shared_path.push((hash, 1 - target));
        let result = self.descend::<R>(node, choices.get(number), hash, target);
        self.watch.shared_path.pop();
        self.watch.busy.inspect(|busy| busy.mark(hash, false));

        let here = self.watch.shared_path.len();
        match self.watch.overtaken.take_if(|(place, _)| *place == here) {
            Some((_, bound)) => Ok(-bound),
            None => result,
        }
    }
}
