//! A tree search that the evaluator guides, and the exact search prunes.
//!
//! Each visit walks down the most promising moves, evaluates one new position, and tells every node on the
//! way how it looked. The choice of moves follows the PUCT rule. Every node also has bounds, which come from
//! the exact search or from its children, and never from the evaluator.

use std::ops::Range;

use crate::Outcome;
use crate::connect4::evaluation::odds;
use crate::connect4::opening_book::BookError;
use crate::connect4::rules::{Bounds, Column, PerColumn, Position, Score};
use crate::connect4::solver::asking::{Part, Search};
use crate::connect4::solver::columns::ColumnBounds;
use crate::connect4::solver::windows;

/// The weight of a move's appeal against its mean points.
const EXPLORATION: f32 = 1.0;
/// A move that has had no visit is taken to be worth so much less than its position.
const UNTRIED_DISCOUNT: f32 = 0.15;
/// The exact search is first tried at a node on this visit, and again whenever its visits have doubled.
const FIRST_PROOF_VISIT: u32 = 32;
/// It gets so many nodes for each visit so far.
const PROOF_NODES_PER_VISIT: u64 = 8;
/// With more cells empty, so few nodes would hardly ever prove anything.
const PROVABLE_CELLS: usize = 36;

/// What the visits to a move have found, for the side that plays it.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub))]
pub struct Tally {
    /// How many there were.
    pub visits: u32,
    /// Their mean share of the points, from 0 to 1.
    pub points: f32,
}

/// A move, and the position after it.
#[derive(Clone)]
struct Node {
    column: Column,
    /// For the side that played the move.
    bounds: Bounds,
    /// The evaluator's chance that it is the best move.
    prior: f32,
    tally: Tally,
    /// Empty before its first visit, and if that decided its outcome.
    children: Range<u32>,
}

/// The root's moves come first among the nodes.
pub(super) struct Tree {
    position: Position,
    root_moves: usize,
    nodes: Vec<Node>,
    visits: u32,
    tries_proofs: bool,
}

impl Tree {
    /// Starts from what is proven of the `columns` of `position`.
    pub(super) fn new(
        search: &Search,
        position: Position,
        columns: &ColumnBounds,
        tries_proofs: bool,
    ) -> Self {
        let mut tree = Self { position, root_moves: 0, nodes: Vec::new(), visits: 0, tries_proofs };
        let moves =
            position.size().centre_first().filter_map(|column| Some((column, columns[column.index()]?)));
        tree.add_moves(moves, search.solver.dispatcher.evaluate(position).appeal);
        tree.root_moves = tree.nodes.len();
        tree
    }

    pub(super) fn visits(&self) -> u32 {
        self.visits
    }

    /// Visits each move of the root that has had no visit.
    pub(super) fn visit_unseen_moves(&mut self, search: &mut Search) -> Result<(), BookError> {
        for index in 0..self.root_moves {
            if self.nodes[index].tally.visits == 0 {
                self.visit(search, self.position, index)?;
            }
        }
        Ok(())
    }

    /// Narrows `columns` to what it has proven, and returns what it has seen of each.
    pub(super) fn report(&self, columns: &mut ColumnBounds) -> PerColumn<Tally> {
        let mut tallies = PerColumn::filled(self.position.size(), Tally::default());
        for node in &self.nodes[..self.root_moves] {
            columns[node.column.index()] = Some(node.bounds);
            tallies[node.column.index()] = node.tally;
        }
        tallies
    }

    /// Makes one more visit, unless the outcome of every move is proven. Returns whether it did.
    pub(super) fn grow(&mut self, search: &mut Search) -> Result<bool, BookError> {
        let undecided = (0..self.root_moves).filter(|&index| !self.nodes[index].is_decided());
        // Every move is to get an estimate, so none may fall far behind.
        let neglected = undecided
            .clone()
            .find(|&index| (2 * u64::from(self.nodes[index].tally.visits)).pow(2) <= self.visits.into());
        let Some(index) = neglected.or_else(|| self.most_promising(undecided, self.visits, 0.0)) else {
            return Ok(false);
        };
        self.visit(search, self.position, index)?;
        self.visits += 1;
        Ok(true)
    }

    /// Plays the move of the node at `index` in the position `before` it. Returns the points for that side.
    fn visit(&mut self, search: &mut Search, before: Position, index: usize) -> Result<f32, BookError> {
        let Node { column, tally, .. } = self.nodes[index];
        let position = before.play_unchecked(column);
        if tally.visits == 0 {
            self.nodes[index].narrow(-search.known(position)?);
        } else if self.tries_proofs && tally.visits >= FIRST_PROOF_VISIT && tally.visits.is_power_of_two() {
            self.nodes[index].try_to_prove(search, position);
        }
        let seen = match self.nodes[index].bounds.outcome() {
            Some(outcome) => points_of(outcome),
            None => 1.0 - self.visit_reply(search, position, index)?,
        };
        Ok(self.nodes[index].record(seen))
    }

    /// Goes on from the undecided `position` of the node at `index`. Returns the points for the side to move.
    fn visit_reply(
        &mut self,
        search: &mut Search,
        position: Position,
        index: usize,
    ) -> Result<f32, BookError> {
        if self.nodes[index].children.is_empty() {
            let (first, most) = (self.nodes.len() as u32, position.rules().max_score());
            // The other moves lose at once, so they cannot be better than these.
            let moves = position.safe_moves().map(|(column, _)| (column, Bounds { low: -most, high: most }));
            // A forced move is played before anything is evaluated.
            let evaluation =
                (position.safe_cells().count_ones() > 1).then(|| search.solver.dispatcher.evaluate(position));
            self.add_moves(
                moves,
                evaluation.map_or(PerColumn::filled(position.size(), 0.0), |seen| seen.appeal),
            );
            self.nodes[index].children = first..self.nodes.len() as u32;
            if let Some(evaluation) = evaluation {
                return Ok(evaluation.points());
            }
        }
        let Node { tally, ref children, .. } = self.nodes[index];
        let children = children.start as usize..children.end as usize;
        let unrefuted = children.clone().filter(|&child| self.nodes[child].bounds.high >= Score::DRAW);
        let chosen = self
            .most_promising(unrefuted, tally.visits, 1.0 - tally.points - UNTRIED_DISCOUNT)
            .expect("a position in which every move loses is decided");
        let points = self.visit(search, position, chosen)?;
        let best = self.nodes[children].iter().map(|child| child.bounds).reduce(Bounds::better_of);
        self.nodes[index].narrow(-best.expect("one of them was visited"));
        Ok(points)
    }

    /// Of the `moves` of a position that has had so many `visits`.
    fn most_promising(&self, moves: impl Iterator<Item = usize>, visits: u32, untried: f32) -> Option<usize> {
        let exploration = EXPLORATION * (visits as f32).sqrt();
        let promise = |Node { tally, prior, .. }: &Node| {
            let points = if tally.visits == 0 { untried } else { tally.points };
            points + exploration * prior / (tally.visits + 1) as f32
        };
        let promises = moves.map(|index| (index, promise(&self.nodes[index])));
        promises.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
    }

    fn add_moves(&mut self, moves: impl Iterator<Item = (Column, Bounds)>, appeal: PerColumn<f32>) {
        let first = self.nodes.len();
        for (column, bounds) in moves {
            let prior = appeal[column.index()];
            self.nodes.push(Node { column, bounds, prior, tally: Tally::default(), children: 0..0 });
        }
        let added = &mut self.nodes[first..];
        let highest = added.iter().fold(f32::MIN, |highest, node| highest.max(node.prior));
        let mut total = 0.0;
        for node in added.iter_mut() {
            node.prior = odds(node.prior - highest);
            total += node.prior;
        }
        for node in added {
            node.prior /= total;
        }
    }
}

impl Node {
    fn is_decided(&self) -> bool {
        self.bounds.outcome().is_some()
    }

    fn narrow(&mut self, proven: Bounds) {
        self.bounds = self.bounds.and(proven);
    }

    /// Gives the exact search some nodes for each of the visits that `position` has had.
    fn try_to_prove(&mut self, search: &mut Search, position: Position) {
        if position.empty_cells() > PROVABLE_CELLS {
            return;
        }
        search.within_part(Part::Nodes(PROOF_NODES_PER_VISIT * u64::from(self.tally.visits)), |search| {
            while !self.is_decided() {
                self.bounds = -search.ask(position, -self.bounds, windows::for_outcome(-self.bounds))?;
            }
            Some(())
        });
    }

    /// Counts a visit that has `seen` so many points. Returns them, as far as the bounds allow.
    fn record(&mut self, seen: f32) -> f32 {
        let points = within(self.bounds, seen);
        self.tally.visits += 1;
        let mean = self.tally.points + (points - self.tally.points) / self.tally.visits as f32;
        self.tally.points = within(self.bounds, mean);
        points
    }
}

/// The nearest to `points` that `bounds` allow.
pub(super) fn within(bounds: Bounds, points: f32) -> f32 {
    points.max(points_of(bounds.low.outcome())).min(points_of(bounds.high.outcome()))
}

/// The share of the points that an `outcome` gives.
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub))]
pub fn points_of(outcome: Outcome) -> f32 {
    f32::from(outcome.sign() + 1) / 2.0
}
