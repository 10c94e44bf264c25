//! The proof search.
//!
//! Everything rests on one question, which `proof` answers: can this side force a win within so many moves?
//! Its answer does not depend on the path to a position, so the `table` may keep it for good. `root` asks it
//! of each move at growing depths, and `advice` chooses among the moves that stay undecided.

mod advice;
mod key;
mod proof;
mod root;
mod table;

use std::sync::atomic::{AtomicBool, Ordering};

use self::proof::Prover;
use self::root::Root;
pub(super) use self::table::Table;
use super::{Analysis, Board, Position};
use crate::{Limits, sys};

/// This many plies take microseconds, so no limit applies to them.
const CERTAIN_DEPTH: usize = 4;
/// This many plies take less time than starting threads does.
const SOLO_DEPTH: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub limits: Limits,
    pub depth: usize,
    pub earlier: Vec<Position>,
    pub every_move: bool,
}

pub(super) fn analyze(board: &Board, question: &Question, table: &Table, threads: usize) -> Analysis {
    let finished = AtomicBool::new(false);
    let prover = |limits: &Limits, thread| Prover::new(table, limits.clone(), &finished, thread);
    let mut root = Root::new(board, question);

    let mut unlimited = prover(&Limits::none(), 0);
    root.deepen(&mut unlimited, question.depth.min(CERTAIN_DEPTH));
    let mut leader = prover(&question.limits, 0);
    root.deepen(&mut leader, question.depth.min(SOLO_DEPTH));

    // The other threads ask the same questions but try moves in other orders, so they divide the work through
    // the table. Only the leader's answers are used.
    let helpers = if root.goes_on(question.depth) && !question.limits.reached() { threads - 1 } else { 0 };
    let shared_start = root.clone();
    let help = |thread| {
        let mut helper = prover(&question.limits, thread);
        shared_start.clone().deepen(&mut helper, question.depth);
        helper.finish()
    };
    let ((), helper_nodes) = sys::with_helpers(1..=helpers, help, |_| {
        root.deepen(&mut leader, question.depth);
        finished.store(true, Ordering::Relaxed);
    });
    root.into_analysis(unlimited.finish() + leader.finish() + helper_nodes.iter().sum::<u64>())
}
