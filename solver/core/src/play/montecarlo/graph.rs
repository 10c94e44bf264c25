//! The positions that a Monte Carlo search has met, each stored once, in a bounded amount of memory.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::play::Game;
use crate::{Player, Status};

/// Room for a root and its moves, however little memory is given.
const MIN_NODES: usize = 256;
const MAX_NODES: usize = 1 << 28;
/// Fewer than a position has moves, because most nodes are leaves.
const EDGES_PER_NODE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(u32);

/// What the side to move can force, and in at most how many plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    Win(u16),
    Draw,
    Loss(u16),
}

impl Proof {
    pub(super) fn winner(self, to_move: Player) -> Option<Player> {
        match self {
            Self::Win(_) => Some(to_move),
            Self::Draw => None,
            Self::Loss(_) => Some(!to_move),
        }
    }

    fn evident(position: impl Game) -> Option<Self> {
        match position.status() {
            Status::Won => Some(Self::Loss(0)),
            Status::Drawn => Some(Self::Draw),
            Status::Playing => position.wins().next().map(|_| Self::Win(1)),
        }
    }
}

#[derive(Debug)]
pub(super) struct Node<G> {
    pub position: G,
    /// The mean result of its playouts, from 0 to 1, for the side that moved into it.
    pub mean: f64,
    pub visits: u32,
    pub proof: Option<Proof>,
    first_edge: u32,
    /// 0 until it is expanded.
    edge_count: u16,
}

impl<G> Node<G> {
    pub(super) fn record(&mut self, result: f32) {
        self.visits = self.visits.saturating_add(1);
        self.mean += (f64::from(result) - self.mean) / f64::from(self.visits);
    }
}

/// A move. A node's edges are in the order of [`Game::successors`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    child: u32,
    pub visits: u32,
}

impl Edge {
    const UNTRIED: Self = Self { child: u32::MAX, visits: 0 };

    pub(super) fn child(self) -> Option<NodeId> {
        (self.child != Self::UNTRIED.child).then_some(NodeId(self.child))
    }
}

#[derive(Debug)]
pub(super) struct Graph<G: Game> {
    nodes: Vec<Node<G>>,
    edges: Vec<Edge>,
    ids: FxHashMap<G::Key, NodeId>,
    max_nodes: usize,
}

impl<G: Game> Graph<G> {
    /// A graph of at most about `memory` bytes. With none, it counts as full.
    pub(super) fn new(memory: u64) -> Self {
        // A hash map has up to 16/7 slots an entry, and half as many again while it grows.
        let slot = size_of::<(G::Key, NodeId)>() + 1;
        let per_node = size_of::<Node<G>>() + EDGES_PER_NODE * size_of::<Edge>() + slot * 24 / 7;
        let fitting = (memory / per_node as u64).clamp(MIN_NODES as u64, MAX_NODES as u64) as usize;
        let max_nodes = if memory == 0 { 0 } else { fitting };
        Self { nodes: Vec::new(), edges: Vec::new(), ids: FxHashMap::default(), max_nodes }
    }

    pub(super) fn is_half_full(&self) -> bool {
        2 * self.nodes.len() >= self.max_nodes || 2 * self.edges.len() >= self.max_edges()
    }

    #[cfg(test)]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<G>>()
            + self.edges.capacity() * size_of::<Edge>()
            + self.ids.capacity() * 8 / 7 * (size_of::<(G::Key, NodeId)>() + 1)
    }

    pub(super) fn edges(&self, id: NodeId) -> &[Edge] {
        &self.edges[self[id].first_edge as usize..][..self[id].edge_count.into()]
    }

    /// Stores a position that ends the game if it comes again.
    pub(super) fn insert_draw(&mut self, position: G) {
        let id = self.insert(position);
        self[id].proof = Some(Proof::Draw);
    }

    /// Stores a position and all that follow it, so that no move into a lost position goes unseen.
    pub(super) fn insert_root(&mut self, position: G) -> NodeId {
        let root = self.insert(position);
        if self[root].edge_count == 0 {
            self.add_edges(root, position.successors().count());
        }
        for (edge, (_, next)) in (self[root].first_edge as usize..).zip(position.successors()) {
            self.edges[edge].child = self.insert(next).0;
        }
        self.try_prove(root);
        root
    }

    /// Whether more playouts cannot change the move at `root`: it is proven, or all moves but one lose.
    pub(super) fn is_decided(&self, root: NodeId) -> bool {
        let open =
            self.edges(root).iter().filter(|edge| !matches!(self.proof_after(**edge), Some(Proof::Win(_))));
        self[root].proof.is_some() || open.count() == 1
    }

    /// Whether one of a node's moves is a proven draw.
    pub(super) fn has_draw(&self, id: NodeId) -> bool {
        self.edges(id).iter().any(|&edge| self.proof_after(edge) == Some(Proof::Draw))
    }

    /// Gives a node its edges if it has none. False if there is no room for them.
    pub(super) fn expand(&mut self, id: NodeId) -> bool {
        if self[id].edge_count == 0 {
            let count = self[id].position.successors().count();
            if self.edges.len() + count > self.max_edges() {
                return false;
            }
            self.add_edges(id, count);
        }
        true
    }

    /// Counts a try of a node's move, and returns the node it leads to, or the position if there is no room.
    pub(super) fn follow(&mut self, id: NodeId, index: usize) -> Result<NodeId, G> {
        let edge = self[id].first_edge as usize + index;
        self.edges[edge].visits = self.edges[edge].visits.saturating_add(1);
        if let Some(child) = self.edges[edge].child() {
            return Ok(child);
        }
        let position = self[id].position;
        let (_, next) = position.successors().nth(index).expect("a node has an edge for each move");
        if self.nodes.len() >= self.max_nodes && !self.ids.contains_key(&next.identity()) {
            return Err(next);
        }
        let child = self.insert(next);
        self.edges[edge].child = child.0;
        Ok(child)
    }

    /// Proves a node from its children if they allow it, and tells whether it is proven.
    pub(super) fn try_prove(&mut self, id: NodeId) -> bool {
        if self[id].proof.is_none() && self[id].edge_count > 0 {
            let (mut soonest_win, mut latest_loss, mut drawn, mut open) = (None::<u16>, 0, false, false);
            for &edge in self.edges(id) {
                match self.proof_after(edge) {
                    Some(Proof::Loss(plies)) => {
                        soonest_win = Some(soonest_win.map_or(plies, |p| p.min(plies)));
                    }
                    Some(Proof::Win(plies)) => latest_loss = latest_loss.max(plies),
                    Some(Proof::Draw) => drawn = true,
                    None => open = true,
                }
            }
            self[id].proof = match soonest_win {
                Some(plies) => Some(Proof::Win(plies.saturating_add(1))),
                None if open => None,
                None if drawn => Some(Proof::Draw),
                None => Some(Proof::Loss(latest_loss.saturating_add(1))),
            };
        }
        self[id].proof.is_some()
    }

    fn proof_after(&self, edge: Edge) -> Option<Proof> {
        self[edge.child()?].proof
    }

    fn max_edges(&self) -> usize {
        EDGES_PER_NODE * self.max_nodes
    }

    fn insert(&mut self, position: G) -> NodeId {
        *self.ids.entry(position.identity()).or_insert_with(|| {
            reserve_within(&mut self.nodes, 1, self.max_nodes);
            let proof = Proof::evident(position);
            self.nodes.push(Node { position, mean: 0.5, visits: 0, proof, first_edge: 0, edge_count: 0 });
            NodeId(self.nodes.len() as u32 - 1)
        })
    }

    fn add_edges(&mut self, id: NodeId, count: usize) {
        let (first, max) = (self.edges.len(), self.max_edges());
        (self[id].first_edge, self[id].edge_count) = (first as u32, count as u16);
        reserve_within(&mut self.edges, count, max);
        self.edges.resize(first + count, Edge::UNTRIED);
    }
}

/// Grows by doubling, as a `Vec` does, but not past `max` items.
fn reserve_within<T>(items: &mut Vec<T>, more: usize, max: usize) {
    if items.len() + more > items.capacity() {
        items.reserve_exact(items.len().min(max.saturating_sub(items.len())).max(more));
    }
}

impl<G: Game> Index<NodeId> for Graph<G> {
    type Output = Node<G>;

    fn index(&self, id: NodeId) -> &Node<G> {
        &self.nodes[id.0 as usize]
    }
}

impl<G: Game> IndexMut<NodeId> for Graph<G> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<G> {
        &mut self.nodes[id.0 as usize]
    }
}
