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
    let mut leader = prover(&question.limits, 0);
    root.deepen(&mut leader, question.depth.min(SOLO_DEPTH));

    let goes_on = root.goes_on(question.depth) && !question.limits.reached();
    let helps = |table: &&Table| {
        goes_on
            && !table.is_set_aside()
            && table.shallowest() <= question.depth.min(table.census().horizon())
            && table.covers(board.position())
    };
    let table = tables.iter().find(helps);
    let go_on = |root: &mut Root, prover: &mut Prover| {
        if let Some(table) = table {
            root.settle(prover, table).err()
        } else {
            root.deepen(prover, question.depth);
            None
        }
    };

    // The other threads ask the same questions but try moves in other orders, so they divide the work through
    // the cache. Only the leader's answers are used.
    let shared_start = root.clone();
    let help = |thread| {
        let mut helper = prover(&question.limits, thread);
        go_on(&mut shared_start.clone(), &mut helper);
        helper.finish()
    };
    let (damage, helper_nodes) = sys::with_helpers(1..if goes_on { threads } else { 1 }, help, |_| {
        let damage = go_on(&mut root, &mut leader);
        finished.store(true, Ordering::Relaxed);
        damage
    });
    if table.zip(damage.as_ref()).is_some_and(|(table, damage)| table.set_aside_for(damage)) {
        return analyze(board, question, cache, tables, threads);
    }
    (root.into_analysis(unlimited.finish() + leader.finish() + helper_nodes.iter().sum::<u64>()), damage)
}
