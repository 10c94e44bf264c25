//! Whether a win needs something: a search of the game as it would be without that.

use crate::Limits;
use crate::connect4::rules::{Cells, Lines, Position, Shape, Size};
use crate::connect4::search::general::FollowUp;
use crate::connect4::solver::{KEY_BITS, Memo, Search};

/// With more empty cells, a search without a book is hardly ever over in time.
const MOST_EMPTY_CELLS: usize = 37;
const _: () = assert!(MOST_EMPTY_CELLS + Size::MAX_WIDTH <= KEY_BITS as usize, "a packed key fits a table");
/// About a quarter of a second. It is a count, so that a position gets the same reason on every machine.
const MOST_NODES: u32 = 600_000;
const NODES_BETWEEN_CHECKS: u32 = 1024;

/// A change of the rules, to the winner's cost.
#[derive(Clone, Copy, Debug)]
pub(super) enum Handicap {
    /// No four of the winner's through this cell counts.
    Without(u128),
    /// The loser may pass, as often as it likes.
    Passes,
}

/// Whether it is proven that the side to move in `lost` would not lose under `handicap`.
pub(super) fn saves(lost: Position, handicap: Handicap, search: &Search<'_>) -> bool {
    if lost.empty_cells() > MOST_EMPTY_CELLS {
        return false;
    }
    let limits = search.limits();
    let Some(known) = search.memos().lend(limits) else { return false };
    if lost.size().is_narrow() {
        Prover::<1>::run(lost, handicap, known, limits)
    } else {
        Prover::<2>::run(lost, handicap, known, limits)
    }
}

/// Shortens the keys of the positions that follow from one root, by leaving out the root's own discs.
struct KeyPacker {
    /// For each column: the bits of its empty cells and of the one above them, and how far down they move.
    fields: Vec<(u128, u32)>,
}

impl KeyPacker {
    fn new(root: Position) -> Self {
        let (size, mut fields, mut packed_bits) = (root.size(), Vec::new(), 0);
        for column in size.columns() {
            let cells = size.column_cells(column);
            let field = (cells | cells << 1) & !root.occupied();
            fields.push((field, field.trailing_zeros() - packed_bits));
            packed_bits += field.count_ones();
        }
        Self { fields }
    }

    fn pack(&self, key: u128) -> u64 {
        self.fields.iter().fold(0, |packed, &(field, shift)| packed | ((key & field) >> shift) as u64)
    }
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
    may_pass: bool,
    /// Whether the attacker wins, by the key of a position in which it is to move.
    known: Memo<'a>,
    packer: KeyPacker,
    nodes: u32,
    limits: &'a Limits,
}

impl<'a, const N: usize> Prover<'a, N> {
    fn run(lost: Position, handicap: Handicap, known: Memo<'a>, limits: &'a Limits) -> bool {
        let size = lost.size();
        let struck = if let Handicap::Without(cell) = handicap { cell } else { 0 };
        let mut prover = Self {
            shape: Shape::of(lost.rules()),
            lines: Lines::of(lost.rules()),
            top_rows: Cells::of(size.top_rows()),
            counted: Cells::of(size.board() & !struck),
            may_pass: matches!(handicap, Handicap::Passes),
            known,
            packer: KeyPacker::new(lost),
            nodes: 0,
            limits,
        };
        prover
            .defender_holds(Node { attacker: Cells::of(lost.opponent()), defender: Cells::of(lost.mover()) })
            == Some(true)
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
        let may_pass = self.may_pass && (threats & self.shape.playable(node.occupied())).is_empty();
        let played = moves.map(|cell| Node { defender: node.defender | cell, ..node });
        let choices = played.chain(may_pass.then_some(node));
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
        let holds = |rows, is_odd| FollowUp::new(&self.shape, rows, cells, is_odd).leaks(&self.shape) == 0;
        if !self.may_pass {
            return holds(self.top_rows, self.is_odd(node));
        }
        // A pass answers any single, so each column may be paired either way.
        let [top, others] = [self.top_rows, !self.top_rows];
        let turned = self.shape.columns_of(cells[1] & others);
        [top, others, top ^ turned].into_iter().any(|rows| holds(rows, false))
    }

    fn attacker_follows_up(&self, node: Node<N>) -> bool {
        let cells = [node.attacker, self.attacking_threats(node), node.occupied()];
        let follow_up = FollowUp::new(&self.shape, self.top_rows, cells, self.is_odd(node));
        let own = (node.attacker | follow_up.claims) & self.counted;
        !self.may_pass && follow_up.leaks(&self.shape) == 0 && !self.shape.lines(own).is_empty()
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

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::connect4::rules::{Moves, Numbering};

    #[test]
    fn different_positions_have_different_packed_keys() {
        for (size, moves) in
            [("7x6", "44444412"), ("12x4", "aaaallllfgbk"), ("4x15", "aaaaaaaaaaaaaaabbbbbbbbbb")]
        {
            let root = Moves::parse(moves, size.parse().unwrap(), Numbering::FromOne).unwrap().position();
            let mut all = FxHashSet::from_iter([root]);
            for _ in 0..4 {
                let next: Vec<_> =
                    all.iter().flat_map(|each| each.children()).map(|(_, next)| next).collect();
                all.extend(next);
            }
            let packer = KeyPacker::new(root);
            let keys: FxHashSet<_> = all.iter().map(|position| packer.pack(position.key())).collect();
            assert_eq!(keys.len(), all.len(), "{size}");
            assert!(keys.iter().all(|key| key >> KEY_BITS == 0), "{size}");
        }
    }
}
