//! The search for any rules, in one word or two. It has the questions, the roles and the pruning of
//! the standard board's search, with its masks worked out when some rules are first asked about.
//!
//! Everything here counts from the top: empty cells rather than discs, and rows from the highest. The pruning
//! is then the same on every board, whatever the parity of its height and width.

mod choices;
mod follow_up;
mod geometry;
mod history;
mod negamax;
mod node;
mod order;
mod parameters;
mod queue;
mod table;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use self::follow_up::FollowUp;
pub(super) use self::geometry::Geometry;
pub(crate) use self::history::History;
use self::negamax::Searcher;
use self::node::Node;
pub(crate) use self::parameters::Parameters;
use self::table::Table;
pub(crate) use self::weights::TUNED;
use crate::connect4::rules::{Bounds, Cells, Four, LineLength, Position, Rules, Score, Shape, Size};
use crate::connect4::search::busy::{DIVIDED_PLIES, UNDIVIDED_PLIES};
use crate::connect4::search::question::{Question, Reply, Workspace};
use crate::connect4::search::role::{FirstAttacks, FirstDefends, SecondAttacks, SecondDefends};
use crate::connect4::search::watch::Watch;
use crate::sys::Cpu;

/// Nodes within so many plies of the attacker's last chance use the near table.
const NEAR_PLIES: i32 = 16;
/// Further from it than this, the evaluator is worth its time.
const EVALUATOR_PLIES: i32 = 25;

/// All that the search needs to know of one set of rules.
pub(crate) struct Prepared {
    any_length: ByWidth<u32>,
    /// For a build of the search that is a few percent faster.
    fours: Option<ByWidth<Four>>,
}

enum ByWidth<L> {
    Narrow(Geometry<1, L>),
    Wide(Geometry<2, L>),
}

impl Prepared {
    pub(crate) fn new(rules: Rules, parameters: &Parameters) -> Self {
        let fours = (rules.connect() == 4).then(|| ByWidth::new(rules, parameters));
        Self { any_length: ByWidth::new(rules, parameters), fours }
    }

    pub(crate) fn run<C: Cpu>(
        &self,
        cpu: C,
        question: Question,
        workspace: Workspace,
        history: &mut History,
    ) -> Reply {
        if C::IS_WORTH_EXTRA_BUILDS
            && let Some(fours) = &self.fours
        {
            return fours.run(cpu, question, workspace, history);
        }
        self.any_length.run(cpu, question, workspace, history)
    }
}

impl<L: LineLength> ByWidth<L> {
    fn new(rules: Rules, parameters: &Parameters) -> Self {
        if rules.size().is_narrow() {
            Self::Narrow(Geometry::new(rules, parameters))
        } else {
            Self::Wide(Geometry::new(rules, parameters))
        }
    }

    fn run(&self, cpu: impl Cpu, question: Question, workspace: Workspace, history: &mut History) -> Reply {
        match self {
            Self::Narrow(geometry) => run(cpu, geometry, question, workspace, history),
            Self::Wide(geometry) => run(cpu, geometry, question, workspace, history),
        }
    }
}

pub(super) fn run<const N: usize>(
    cpu: impl Cpu,
    geometry: &Geometry<N, impl LineLength>,
    question: Question,
    workspace: Workspace,
    history: &mut History,
) -> Reply {
    let Workspace { techniques, evaluate, main, near, should_stop, busy } = workspace;
    let (rules, target) = (question.position.rules(), i32::from(question.target.get()));
    let to_score = target.max(1 - target);
    let horizon = empty_cells_to_score(to_score);
    let node = Node::new(geometry, question.position);
    let mut searcher = Searcher {
        cpu,
        geometry,
        techniques,
        main: Table::new(main, rules),
        near: Table::new(near, rules),
        near_from: horizon + NEAR_PLIES,
        divide_above: busy.map_or(i32::MAX, |_| (horizon + UNDIVIDED_PLIES).max(node.empty - DIVIDED_PLIES)),
        evaluate,
        evaluate_above: horizon + EVALUATOR_PLIES,
        low_rows: Cells::of(low_rows(rules.size(), to_score)),
        history,
        nodes: 0,
        watch: Watch::new(should_stop, busy),
    };
    let bound = match (node.empty % 2 == 0, target > 0) {
        (true, true) => searcher.search::<FirstAttacks>(&node, target),
        (true, false) => searcher.search::<FirstDefends>(&node, target),
        (false, true) => searcher.search::<SecondAttacks>(&node, target),
        (false, false) => searcher.search::<SecondDefends>(&node, target),
    };
    Reply { bound: bound.ok().map(|bound| Score(bound as i8)), nodes: searcher.nodes }
}

/// The fewest cells that a win must leave empty to reach `score`.
fn empty_cells_to_score(score: i32) -> i32 {
    2 * (score - 1)
}

/// The rows with that many cells above them.
fn low_rows(size: Size, score: i32) -> u128 {
    let top = (size.height() - 1).checked_sub(empty_cells_to_score(score) as usize);
    top.map_or(0, |top| size.rows(0..=top))
}

/// What the next two plies show about a game that is not over.
pub(crate) fn evident_bounds(position: Position) -> Bounds {
    let (rules, ply) = (position.rules(), position.ply());
    let (shape, occupied) = (Shape::<2>::of(rules), Cells::of(position.occupied()));
    let threats = |discs| shape.threats(Cells::of(discs), occupied);
    if !(threats(position.mover()) & shape.playable(occupied)).is_empty() {
        rules.win_at(ply + 1).into()
    } else if shape.safe_moves(occupied, threats(position.opponent())).is_empty() {
        (-rules.win_at(ply + 2)).into()
    } else {
        Bounds { low: -rules.win_at(ply + 4), high: rules.win_at(ply + 3) }
    }
}
