//! The search that is tuned for the standard board.

mod bitboard;
mod choices;
mod follow_up;
mod history;
pub(super) mod inputs;
mod lines;
pub(super) mod negamax;
pub(crate) mod network;
pub(super) mod network_order;
pub(super) mod node;
pub(crate) mod order;
mod queue;
pub(super) mod table;
#[cfg(test)]
mod tests;
mod threats;
pub(crate) mod weights;

pub(crate) use self::history::History;
use self::negamax::{Observer, Searcher};
use self::network::Network;
pub(crate) use self::node::evident_bounds;
use self::node::{Node, last_ply_to_score};
use self::order::Weights;
use self::table::Table;
use crate::connect4::rules::Score;
use crate::connect4::search::busy::{DIVIDED_PLIES, UNDIVIDED_PLIES};
use crate::connect4::search::question::{Question, Reply, Workspace};
use crate::connect4::search::role::{FirstAttacks, FirstDefends, SecondAttacks, SecondDefends};
use crate::connect4::search::watch::Watch;
use crate::sys::Cpu;

/// Nodes within so many plies of the attacker's last chance use the near table.
const NEAR_PLIES: i32 = 16;
/// Further from it than this, the network is worth its time: at a node that is not
/// [hopeful](Node::is_hopeful), and at one that is.
const NETWORK_PLIES: [i32; 2] = [19, 13];
/// The same for the evaluator.
const EVALUATOR_PLIES: [i32; 2] = [31, 25];

/// What orders the moves. Only the tuner changes it.
pub(crate) struct MoveOrdering {
    /// One for each role.
    pub weights: [Weights; 4],
    pub network: &'static Network,
}

impl MoveOrdering {
    pub(crate) fn tuned() -> Self {
        Self { weights: weights::TUNED.each_ref().map(Weights::new), network: &network::TRAINED }
    }
}

/// Searches on this thread.
pub(crate) fn run<'a>(
    cpu: impl Cpu,
    question: Question,
    workspace: Workspace<'a>,
    ordering: &'a MoveOrdering,
    history: &'a mut History,
    observer: impl Observer<'a>,
) -> Reply {
    let Workspace { techniques, evaluate, main, near, should_stop, busy } = workspace;
    let target = i32::from(question.target.get());
    let horizon = last_ply_to_score(target.max(1 - target));
    let node = Node::new(question.position);
    let mut searcher = Searcher {
        cpu,
        techniques,
        weights: &ordering.weights,
        network: ordering.network,
        reserve: &lines::RESERVE,
        main: Table::new(main),
        near: Table::new(near),
        near_from: horizon - NEAR_PLIES,
        divide_before: busy.map_or(0, |_| (horizon - UNDIVIDED_PLIES).min(node.ply + DIVIDED_PLIES)),
        network_before: NETWORK_PLIES.map(|plies| horizon - plies),
        evaluate,
        evaluate_before: EVALUATOR_PLIES.map(|plies| horizon - plies),
        history,
        observer,
        nodes: 0,
        watch: Watch::new(should_stop, busy),
    };
    let bound = match (node.ply % 2 == 0, target > 0) {
        (true, true) => searcher.search::<FirstAttacks>(&node, target),
        (true, false) => searcher.search::<FirstDefends>(&node, target),
        (false, true) => searcher.search::<SecondAttacks>(&node, target),
        (false, false) => searcher.search::<SecondDefends>(&node, target),
    };
    Reply { bound: bound.ok().map(|bound| Score(bound as i8)), nodes: searcher.nodes }
}
