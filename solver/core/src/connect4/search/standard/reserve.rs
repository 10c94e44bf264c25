//! The reserve rule: the defender keeps two columns for last, and so holds out long enough.
//! docs/internals/search.md has the proof.

use super::bitboard::{BOTTOM, EVEN_ROWS, ODD_ROWS, rows};
use super::lines;
use super::node::Node;
use super::threats::{and_above, out_of_reach, playable};
use crate::connect4::search::role::Role;
use crate::sys::Bits;

/// Every ordered pair of different columns: byte x, bit y.
const COLUMN_PAIRS: u64 = rows(0x7f) & !0x0040_2010_0804_0201;

/// The rows that the defender may claim in each of its two columns, if the attacker needs `target`.
#[inline(always)]
fn claimable_rows<R: Role>(target: i32) -> (u64, u64) {
    // The attacker gets a claimed cell only when the board is full but for the cell below it and those above.
    static LATE_ENOUGH: [u64; 4] = [0, rows(0b11_0000), rows(0b11_1100), rows(0b11_1111)];
    let late_enough = LATE_ENOUGH[(target as usize - 1).min(3)];
    if R::FIRST {
        (ODD_ROWS & late_enough, ODD_ROWS & late_enough)
    } else {
        (EVEN_ROWS & late_enough, ODD_ROWS)
    }
}

/// Whether the attacker, who is to move in role `R`, is sure to score less than `target`.
#[inline(always)]
pub(super) fn holds_off<R: Role>(node: &Node, target: i32) -> bool {
    debug_assert!(R::ATTACKS && target > 0);
    if R::FIRST && target == 1 {
        // No row is late enough to claim.
        return false;
    }
    let occupied = node.occupied();
    let on_two_discs = playable(occupied) & node.mover.discs << 1 & node.mover.discs << 2;
    let denied = |rows: u64, other_parity: u64| {
        // From on top of two discs the attacker could force a block just below a claim.
        let forcible = (on_two_discs & !other_parity).where_byte_set();
        let claims = out_of_reach(occupied) & rows & !forcible;
        claims | and_above(claims & node.opponent.threats)
    };
    let (first_rows, second_rows) = claimable_rows::<R>(target);
    let (denied_in_first, denied_in_second) =
        (denied(first_rows, if R::FIRST { EVEN_ROWS } else { ODD_ROWS }), denied(second_rows, EVEN_ROWS));

    let stopping = |line| {
        let cells = lines::cells(line);
        (cells & denied_in_first).where_byte_set() | (column_bits(cells & denied_in_second) * BOTTOM)
    };

    let mut pairs = COLUMN_PAIRS;
    let mut open = node.opponent.started.unblocked();
    while open != 0 && pairs != 0 {
        // Lines from opposite ends have little in common, so they rule out pairs soonest.
        let last = open.ilog2();
        pairs &= stopping(open.trailing_zeros()) & stopping(last);
        open = open.without_lowest_bit() & !(1 << last);
    }
    pairs != 0
}

/// A bit for each column that holds any of `cells`.
#[inline(always)]
fn column_bits(cells: u64) -> u64 {
    ((cells + rows(0x7f)) & rows(0x80)).wrapping_mul(0x0002_0408_1020_4081) >> 56
}
