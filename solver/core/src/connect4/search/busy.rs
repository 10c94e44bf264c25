//! Several threads on one question, after Jean-Christophe Weill's ABDADA.
//!
//! Every thread searches the whole tree and shares the main table. A node's first move usually decides it,
//! so all threads follow that one. A later move that another thread is busy with is put off until last, by
//! when the table usually has its answer.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Within so many plies of the attacker's last chance, a subtree is too small for threads to divide.
pub(super) const UNDIVIDED_PLIES: i32 = 18;
/// So many plies below the root hold thousands of subtrees; dividing deeper only costs.
pub(super) const DIVIDED_PLIES: i32 = 10;

/// The hashes of the positions that some thread is searching. It is only a hint: a wrong one costs time,
/// never exactness.
pub(crate) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(crate) fn for_threads(threads: usize) -> Self {
        Self((0..(256 * threads).next_power_of_two()).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.0[(hash >> 32) as usize & (self.0.len() - 1)]
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub(super) fn mark(&self, hash: u64, is_busy: bool) {
        self.slot(hash).store(if is_busy { hash } else { 0 }, Relaxed);
    }
}

/// Searches `moves` until one reaches `target`, leaving those that are busy until last. Returns the greatest
/// of their bounds and `best`, and the move that reached `target`.
#[inline(always)]
pub(super) fn take_turns<M: Copy, E>(
    mut moves: VecDeque<M>,
    mut best: i32,
    target: i32,
    is_busy: impl Fn(M) -> bool,
    mut search: impl FnMut(M) -> Result<i32, E>,
) -> Result<(i32, Option<M>), E> {
    let may_wait = 1..moves.len();
    for turn in 0.. {
        let Some(played) = moves.pop_front() else { break };
        if may_wait.contains(&turn) && is_busy(played) {
            moves.push_back(played);
            continue;
        }
        best = best.max(search(played)?);
        if best >= target {
            return Ok((best, Some(played)));
        }
    }
    Ok((best, None))
}
