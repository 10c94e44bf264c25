//! The proof search.
//!
//! Everything rests on one question, which `proof` answers: can this side force a win within so many moves?
//! Its answer does not depend on the path to a position, so the `cache` may keep it for good. `root` asks it
//! of each move at growing depths, until a table can tell the rest, and `advice` chooses among the moves that
//! neither win nor lose.

mod advice;
mod cache;
mod key;
mod proof;
mod root;

use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use self::advice::drawing_move;
pub(super) use self::cache::Cache;
pub(super) use self::proof::Prover;
use self::root::Root;
use super::{Analysis, Board, Position, Table, TableError};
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

/// The analysis, and the damage if one of the `tables` failed. The analysis then owes nothing to a table.
/// If the table can be set aside instead, the analysis is that of the others.
pub(super) fn analyze(
    board: &Board,
    question: &Question,
    cache: &Cache,
    tables: &[Table],
    threads: usize,
) -> (Analysis, Option<TableError>) {
    let finished = AtomicBool::new(false);
    let prover = |limits: &Limits, thread| Prover::new(cache, limits.clone(), &finished, thread);
    let mut root = Root::new(board, question);
    let mut unlimited = prover(&Limits::none(), 0);
    root.deepen(&mut unlimited, question.depth.min(CERTAIN_DEPTH));

    // A table is of no use without the search that goes with it, so no limit but a cancellation cuts that
    // short. Past the table, that same search finishes the wins that the table has led to.
    let mut untimed = prover(&question.limits.only_cancel(), 0);
    let is_usable = |table: &&Table| {
        !table.is_set_aside() && table.shallowest() <= question.depth.min(table.census().horizon())
    };
    let usable = tables.iter().filter(is_usable);
    let short_wins = usable.clone().map(|table| table.shallowest() - 1).max();
    root.deepen(&mut untimed, short_wins.unwrap_or(0));
    let mut leader = prover(&question.limits, 0);
    let mut damage = None;
    for table in usable.filter(|_| root.goes_on(question.depth)).collect::<Vec<_>>() {
        match root.settle(&mut untimed, &mut leader, table) {
            Ok(false) => continue,
            Ok(true) => {}
            Err(error) if table.set_aside_for(&error) => {
                return analyze(board, question, cache, tables, threads);
            }
            Err(error) => damage = Some(error),
        }
        break;
    }

    root.deepen(&mut leader, question.depth.min(SOLO_DEPTH));
    let goes_on = damage.is_none() && root.goes_on(question.depth) && !question.limits.reached();
    // The other threads ask the same questions but try moves in other orders, so they divide the work through
    // the cache. Only the leader's answers are used.
    let shared_start = root.clone();
    let help = |thread| {
        let mut helper = prover(&question.limits, thread);
        shared_start.clone().deepen(&mut helper, question.depth);
        helper.finish()
    };
    let ((), helper_nodes) = sys::with_helpers(1..if goes_on { threads } else { 1 }, help, |_| {
        if goes_on {
            root.deepen(&mut leader, question.depth);
        }
        finished.store(true, Ordering::Relaxed);
    });
    let nodes = unlimited.finish() + untimed.finish() + leader.finish() + helper_nodes.iter().sum::<u64>();
    (root.into_analysis(nodes, short_wins.is_some()), damage)
}
