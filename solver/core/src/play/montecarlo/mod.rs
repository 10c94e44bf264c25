//! Monte Carlo search on a graph of positions, with proven results passed up it.

mod graph;

use self::graph::{Edge, Graph, NodeId, Proof};
use super::error::check_cancel;
use super::{Dice, Effort, EngineError, Game, History};
use crate::{Limits, Player};

/// The weight of a move's uncertainty against its mean result, which is from 0 to 1.
const EXPLORATION: f32 = 0.7;
const PLAYOUTS_PER_CLOCK_READ: u64 = 32;
const DRAW: f32 = 0.5;

#[derive(Debug)]
pub(super) struct MonteCarlo<G: Game> {
    /// Kept from move to move, while it has room.
    graph: Graph<G>,
    /// Whether the graph holds draws by repetition, which are true for one move only.
    holds_repetitions: bool,
    /// The nodes from the root to the leaf of the current playout.
    path: Vec<NodeId>,
    playouts: u64,
}

impl<G: Game> MonteCarlo<G> {
    pub(super) fn new() -> Self {
        Self { graph: Graph::new(0), holds_repetitions: false, path: Vec::new(), playouts: 0 }
    }

    pub(super) fn playouts(&self) -> u64 {
        self.playouts
    }

    pub(super) fn choose(
        &mut self,
        game: &History<G>,
        effort: Effort,
        limits: &Limits,
        dice: &mut Dice,
    ) -> Result<G::Move, EngineError> {
        let position = game.position();
        if let Some(winning) = dice.pick(&position.wins().collect::<Vec<_>>()) {
            return Ok(winning);
        }
        let budget = limits.within(effort.playouts.is_none().then_some(effort.time));
        let root = self.prepare(game, effort.memory);
        for done in 0..effort.playouts.unwrap_or(u64::MAX) {
            let reads_clock = done % PLAYOUTS_PER_CLOCK_READ == PLAYOUTS_PER_CLOCK_READ - 1;
            let is_spent = limits.nodes_left() == Some(0) || (reads_clock && budget.reached());
            if is_spent || self.graph.is_decided(root) {
                break;
            }
            self.run_playout(root, dice);
            limits.spend(1);
        }
        check_cancel(limits)?;
        let moves = position.successors().map(|(legal, _)| legal).zip(self.graph.edges(root));
        let has_draw = self.graph.has_draw(root);
        let best = moves.max_by_key(|(_, edge)| self.rank(**edge, has_draw));
        best.map(|(best, _)| best).ok_or(EngineError::GameOver)
    }

    /// Makes room for a search of the present position, and returns its node with all its moves in place.
    fn prepare(&mut self, game: &History<G>, memory: u64) -> NodeId {
        let position = game.position();
        let earlier =
            game.positions().iter().copied().filter(|other| other.identity() != position.identity());
        let drawing: Vec<G> = earlier.filter(|&other| game.occurrences(other) > 1).collect();
        if self.holds_repetitions || !drawing.is_empty() || self.graph.is_half_full() {
            self.graph = Graph::new(memory);
        }
        self.holds_repetitions = !drawing.is_empty();
        for repeated in drawing {
            self.graph.insert_draw(repeated);
        }
        self.graph.insert_root(position)
    }

    /// Walks from the root to a leaf, plays a game from there, and tells the result to every node on the way.
    fn run_playout(&mut self, root: NodeId, dice: &mut Dice) {
        self.playouts += 1;
        self.path.clear();
        let mut id = root;
        let mut winner = loop {
            self.path.push(id);
            let position = self.graph[id].position;
            if self.graph.try_prove(id) {
                break self.graph[id].proof.and_then(|proof| proof.winner(position.to_move()));
            }
            // A node gets its moves on the second visit: most never have one.
            if (id != root && self.graph[id].visits == 0) || !self.graph.expand(id) {
                break position.playout(dice);
            }
            let index = self.select(id, dice);
            match self.graph.follow(id, index) {
                Ok(child) if self.path.contains(&child) => break None,
                Ok(child) => id = child,
                Err(unstored) => break unstored.playout(dice),
            }
        };
        let (mut proving, mut move_looks_bad) = (true, false);
        for &id in self.path.iter().rev() {
            // The move was tried to learn about it; in earnest, this side would take its draw.
            if move_looks_bad && self.graph.has_draw(id) {
                winner = None;
            }
            let node = &mut self.graph[id];
            node.record(result_for(!node.position.to_move(), winner));
            move_looks_bad = node.mean < DRAW.into();
            proving = proving && self.graph.try_prove(id);
        }
    }

    /// The index of the unproven move to try next. Its worth comes from the position it leads to, which every
    /// way of getting there has taught; its uncertainty, from how often it was tried from here.
    fn select(&self, id: NodeId, dice: &mut Dice) -> usize {
        let edges = self.graph.edges(id);
        let tries: f32 = edges.iter().map(|edge| edge.visits as f32).sum();
        let exploration = EXPLORATION * tries.max(1.0).ln().sqrt();
        let first = dice.below(edges.len());
        let mut best = (f32::NEG_INFINITY, first);
        for index in (first..edges.len()).chain(0..first) {
            let edge = edges[index];
            let child = edge.child().map(|child| &self.graph[child]);
            if child.is_some_and(|child| child.proof.is_some()) {
                continue;
            }
            if edge.visits == 0 {
                return index;
            }
            let upper_bound =
                child.map_or(DRAW, |child| child.mean as f32) + exploration / (edge.visits as f32).sqrt();
            if upper_bound > best.0 {
                best = (upper_bound, index);
            }
        }
        best.1
    }

    /// How good a move of the root is: a proven win is best, the sooner the better, and a proven loss worst.
    /// Of the rest the most tried is best, unless it looks worse than a proven draw.
    fn rank(&self, edge: Edge, has_draw: bool) -> (u8, i64) {
        let child = edge.child().map(|child| &self.graph[child]);
        match child.and_then(|child| child.proof) {
            Some(Proof::Loss(plies)) => (4, -i64::from(plies)),
            None if !has_draw || child.is_some_and(|child| child.mean > DRAW.into()) => {
                (3, edge.visits.into())
            }
            Some(Proof::Draw) => (2, 0),
            None => (1, 0),
            Some(Proof::Win(plies)) => (0, plies.into()),
        }
    }
}

fn result_for(side: Player, winner: Option<Player>) -> f32 {
    winner.map_or(DRAW, |winner| f32::from(winner == side))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect4::rules::{Position, Size};

    fn searched(playouts: u64, memory: u64) -> MonteCarlo<Position> {
        let mut search = MonteCarlo::new();
        let effort = Effort { playouts: Some(playouts), memory, ..Effort::default() };
        search
            .choose(&History::new(Position::new(Size::STANDARD)), effort, &Limits::none(), &mut Dice::new(1))
            .unwrap();
        search
    }

    #[test]
    fn transpositions_share_a_node() {
        let mut search = searched(20_000, 16 << 20);
        let root = search.graph.insert_root(Position::new(Size::STANDARD));
        let reach = |line: [usize; 3]| {
            line.iter().fold(root, |id, column| search.graph.edges(id)[column - 1].child().unwrap())
        };
        assert_eq!(reach([4, 5, 3]), reach([3, 5, 4]));
        assert_ne!(reach([4, 5, 3]), reach([4, 3, 5]));
    }

    #[test]
    fn a_full_graph_stops_growing_and_the_playouts_go_on() {
        let memory = 256 << 10;
        let search = searched(50_000, memory);
        assert_eq!(search.playouts(), 50_000);
        assert!(search.graph.is_half_full());
        assert!(search.graph.bytes() <= memory as usize, "{} bytes", search.graph.bytes());
    }
}
