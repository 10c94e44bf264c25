//! Whether a win needs a cell: a search of the game in which the winner's lines through it do not count.

use crate::Limits;
use crate::connect4::coach::packed_key::KeyPacker;
use crate::connect4::rules::{Cells, Lines, Position, Shape, Size};
use crate::connect4::search::general::FollowUp;
use crate::connect4::solver::{Memo, Search};

/// With more empty cells, a search without a book is hardly ever over in time.
const MOST_EMPTY_CELLS: usize = 37;
/// About a quarter of a second. It is a count, so that a position gets the same reason on every machine.
const MOST_NODES: u32 = 600_000;
const NODES_BETWEEN_CHECKS: u32 = 1024;

/// Whether it is proven that the side to move in `lost` would not lose if no line of the winner's through the
/// cell `struck` counted.
pub(super) fn holds_without(lost: Position, struck: u128, search: &Search<'_>) -> bool {
    if lost.empty_cells() > MOST_EMPTY_CELLS {
        return false;
    }
    let holds = if lost.size().is_narrow() {
        Prover::<1>::run(lost, struck, search)
    } else {
        Prover::<2>::run(lost, struck, search)
    };
    holds == Some(true)
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    attacker: Cells<N>,
    defender: Cells<N>,
}

impl<const N: usize> Node<N> {
    fn occupied(self) -> Cells<N> {
        self.attacker | self.defender
    }
}

struct Prover<'a, const N: usize> {
    shape: Shape<N>,
    lines: Lines<N>,
    top_rows: Cells<N>,
    /// The cells that the attacker's lines may use.
    counted: Cells<N>,
    /// Whether the attacker wins, by the key of a position in which it is to move.
    known: Memo<'a>,
    packer: KeyPacker,
    nodes: u32,
    limits: &'a Limits,
}

impl<'a, const N: usize> Prover<'a, N> {
    fn run(lost: Position, struck: u128, search: &'a Search<'_>) -> Option<bool> {
        let (size, limits) = (lost.size(), search.limits());
        let mut prover = Self {
            shape: Shape::of(lost.rules()),
            lines: Lines::of(lost.rules()),
            top_rows: Cells::of(size.top_rows()),
            counted: Cells::of(size.board() & !struck),
            known: search.memos().lend(limits)?,
            packer: KeyPacker::new(lost)?,
            nodes: 0,
            limits,
        };
        prover
            .defender_holds(Node { attacker: Cells::of(lost.opponent()), defender: Cells::of(lost.mover()) })
    }

    fn attacking_threats(&self, node: Node<N>) -> Cells<N> {
        self.shape.threats(node.attacker & self.counted, node.occupied()) & self.counted
    }

    /// `None` if the search is given up. Neither here nor below can the side to move win at once.
    fn defender_holds(&mut self, node: Node<N>) -> Option<bool> {
        if self.shape.lines(self.counted & !node.defender).is_empty() {
            return Some(true);
        }
        let threats = self.attacking_threats(node);
        let moves =
            self.ranked(self.shape.safe_moves(node.occupied(), threats), node.defender, node.attacker);
        let choices = moves.map(|cell| Node { defender: node.defender | cell, ..node });
        if choices.clone().any(|next| self.defender_follows_up(next)) {
            return Some(true);
        }
        for next in choices {
            if !self.attacker_wins(next)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn attacker_wins(&mut self, node: Node<N>) -> Option<bool> {
        let occupied = node.occupied();
        let key = self.packer.pack(node.attacker.bits() | (occupied.bits() + self.shape.bottom.bits()));
        if let Some(wins) = self.known.get(key) {
            return Some(wins);
        }
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes > MOST_NODES
            || (self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && self.limits.reached())
        {
            return None;
        }
        let safe = self.shape.safe_moves(occupied, self.shape.threats(node.defender, occupied));
        let moves = self.ranked(safe, node.attacker, node.defender);
        let choices = moves.map(|cell| Node { attacker: node.attacker | cell, ..node });
        let mut wins = choices.clone().any(|next| self.attacker_follows_up(next));
        for next in choices {
            wins = wins || !self.defender_holds(next)?;
        }
        self.known.insert(key, wins, self.nodes - nodes_before);
        Some(wins)
    }

    fn defender_follows_up(&self, node: Node<N>) -> bool {
        let occupied = node.occupied();
        // A cell that does not count is as good as the defender's own.
        let cells = [node.defender | !self.counted, self.shape.threats(node.defender, occupied), occupied];
        FollowUp::new(&self.shape, self.top_rows, cells, self.is_odd(node)).leaks(&self.shape) == 0
    }

    fn attacker_follows_up(&self, node: Node<N>) -> bool {
        let cells = [node.attacker, self.attacking_threats(node), node.occupied()];
        let follow_up = FollowUp::new(&self.shape, self.top_rows, cells, self.is_odd(node));
        let own = (node.attacker | follow_up.claims) & self.counted;
        follow_up.leaks(&self.shape) == 0 && !self.shape.lines(own).is_empty()
    }

    fn is_odd(&self, node: Node<N>) -> bool {
        (self.shape.board ^ node.occupied()).count() % 2 == 1
    }

    fn ranked(
        &self,
        mut cells: Cells<N>,
        own: Cells<N>,
        other: Cells<N>,
    ) -> impl Iterator<Item = Cells<N>> + Clone + use<N> {
        let (mut ranked, count) = ([(0, 0); Size::MAX_WIDTH], cells.count());
        for place in &mut ranked[..count] {
            *place = (if count > 1 { -self.lines.gain(cells.first(), own, other) } else { 0 }, cells.first());
            cells = cells.without_first();
        }
        ranked[..count].sort_unstable();
        ranked.into_iter().take(count).map(|(_, bit)| Cells::of(1 << bit))
    }
}
