//! Which moves have worked lately in like situations. They tend to work again, and to lead to positions that
//! the table already has.

use super::bitboard::{BOTTOM, EVEN_ROWS, ODD_ROWS, rows};
use super::node::Node;
use crate::connect4::search::role::Role;
use crate::sys::Bits;

/// A situation is one of: any at all, the opponent's last move, the mover's threats, the opponent's threats.
pub(super) const SITUATIONS: usize = 4;
/// Threats are hashed to so many bits, which also hold a cell.
const KEY_BITS: u32 = 6;
/// A record runs from 0 for a move that is never the one to this for a move that always is.
pub(super) const BEST_RECORD: u8 = 63;

/// A byte for each column: its record in the odd rows, and in the even ones.
type Records = [u64; 2];

/// One thread's.
#[derive(Clone)]
pub(crate) struct History {
    /// The cell last played to reach each ply.
    played: [u8; 64],
    /// By role, kind of situation and key.
    records: [[[Records; 1 << KEY_BITS]; SITUATIONS]; 4],
}

impl Default for History {
    fn default() -> Self {
        let undecided = [rows(BEST_RECORD / 2); 2];
        Self { played: [0; 64], records: [[[undecided; 1 << KEY_BITS]; SITUATIONS]; 4] }
    }
}

impl History {
    #[inline(always)]
    pub(super) fn note_move(&mut self, node: &Node, cell: u64) {
        self.played[(node.ply + 1) as usize % 64] = cell.trailing_zeros() as u8;
    }

    /// The cell last played to reach `ply`, on the present path or an earlier one.
    #[inline(always)]
    pub(super) fn played(&self, ply: i32) -> u32 {
        u32::from(self.played[ply as usize % 64]) % 64
    }

    /// For each kind of situation, a byte for each column: the record of the move there.
    #[inline(always)]
    pub(super) fn records<R: Role>(&self, node: &Node) -> [u64; SITUATIONS] {
        self.in_situations::<R>(node).map(|records| of_moves(node, records))
    }

    /// Half the sum of the [`records`](Self::records), which keeps each byte's top bit clear.
    #[inline(always)]
    pub(super) fn overall<R: Role>(&self, node: &Node) -> u64 {
        let sums = self
            .in_situations::<R>(node)
            .into_iter()
            .fold([0; 2], |[odd, even], more| [odd + more[0], even + more[1]]);
        of_moves(node, sums) >> 1 & rows(0x7f)
    }

    /// Moves the records of all the moves of `node` a quarter of the way: up for `cell`, and down for the
    /// others.
    #[inline(always)]
    pub(super) fn note_success<R: Role>(&mut self, node: &Node, cell: u64) {
        // A cell in any row becomes a quarter of the best record in its column.
        let quarters = |cells: u64| {
            [ODD_ROWS, EVEN_ROWS]
                .map(|parity| (((cells & parity) + rows(0x7f)) >> 7 & BOTTOM) * u64::from(BEST_RECORD / 4))
        };
        let (keys, playable, chosen) = (self.keys(node), quarters(node.moves), quarters(cell));
        for (by_key, key) in self.records[R::INDEX].iter_mut().zip(keys) {
            for (parity, record) in by_key[key].iter_mut().enumerate() {
                *record = *record - (*record >> 2 & playable[parity]) + chosen[parity];
            }
        }
    }

    #[inline(always)]
    fn in_situations<R: Role>(&self, node: &Node) -> [Records; SITUATIONS] {
        let ([a, b, c, d], keys) = (&self.records[R::INDEX], self.keys(node));
        [a[keys[0]], b[keys[1]], c[keys[2]], d[keys[3]]]
    }

    #[inline(always)]
    fn keys(&self, node: &Node) -> [usize; SITUATIONS] {
        let hash = |threats: u64| (threats.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - KEY_BITS)) as usize;
        [0, self.played(node.ply) as usize, hash(node.mover.threats), hash(node.opponent.threats)]
    }
}

/// In each column, the record for the row of the move there.
#[inline(always)]
fn of_moves(node: &Node, [odd, even]: Records) -> u64 {
    let in_odd_row = (node.moves & ODD_ROWS).where_byte_set();
    (odd & in_odd_row) | (even & !in_odd_row)
}
