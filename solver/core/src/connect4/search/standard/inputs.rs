//! What the [network](super::network) sees. An input is on or off, and is named by its row of weights.

use super::bitboard::BOTTOM;
use super::history::{BEST_RECORD, SITUATIONS};
use super::lines;
use super::node::{Move, Node, last_ply_to_score};
use super::order::likely_lines;
use super::threats::{and_above, playable};
use crate::connect4::rules::WIDTH;
use crate::connect4::search::role::Role;
use crate::sys::Bits;

/// Inputs that say the same kind of thing, in rows one after another.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    end: usize,
}

impl Group {
    const fn then(self, rows: usize) -> Self {
        Self { start: self.end, end: self.end + rows }
    }

    #[inline(always)]
    fn input(self, value: impl Into<u64>) -> usize {
        let input = self.start + value.into() as usize;
        debug_assert!(input < self.end);
        input
    }

    /// The lowest two of `cells`. The last row stands for none.
    #[inline(always)]
    fn lowest_two(self, cells: u64) -> [usize; 2] {
        [self.input(cells.trailing_zeros()), self.input(cells.without_lowest_bit().trailing_zeros())]
    }
}

/// A line on which only one side has discs, which side that is, and whether it has more than one.
const LINES: Group = Group { start: 0, end: 64 * 4 };
/// A column's height, and which of its top two discs are the mover's.
const COLUMNS: Group = LINES.then(64 * 4);
const OWN_THREATS: Group = COLUMNS.then(65);
const OTHER_THREATS: Group = OWN_THREATS.then(65);
/// The score that the attacker needs, and the plies that it has left for that.
const NEEDED: Group = OTHER_THREATS.then(16);
const PLIES_LEFT: Group = NEEDED.then(32);

const CELL: Group = PLIES_LEFT.then(64);
const NEW_THREATS: Group = CELL.then(65);
const REPLIES_AND_LEAKS: Group = NEW_THREATS.then(8 * 4);
const BOUNDS: Group = REPLIES_AND_LEAKS.then(4 * 4);
const RECENCY: Group = BOUNDS.then(1 << 3);
const LINE_COUNTS: Group = RECENCY.then(4 * 4 * 4);
const TACTICS: Group = LINE_COUNTS.then(1 << 6);
const RECORDS: Group = TACTICS.then(SITUATIONS * RECORD_STEPS as usize);
const RECORD_STEPS: u8 = BEST_RECORD / 4 + 1;

pub(super) const INPUTS: usize = RECORDS.end;
/// How many inputs a move switches on.
pub(crate) const PER_MOVE: usize = 8 + SITUATIONS;

/// What the search has found out about a move. It holds for the mirror image too.
#[derive(Clone, Copy, Default)]
pub(crate) struct SearchFeatures {
    pub rank: u16,
    /// How many fours following up would leak.
    pub leaks: u8,
    /// How far the table's bounds are from settling it, each up to 3.
    pub bounds: u8,
    /// A bit each: it lies on the last disc, it was the last tried at this ply, and the last tried two plies
    /// on.
    pub recency: u8,
    /// Its [records](super::history::History::records).
    pub records: [u8; SITUATIONS],
}

#[inline(always)]
pub(crate) fn of_node(node: &Node, target: i32, mut switch_on: impl FnMut(usize)) {
    let (own, other) = (node.mover.started, node.opponent.started);
    let mut open = own.one_or_more ^ other.one_or_more;
    while open != 0 {
        let line = u64::from(open.trailing_zeros()) % 64;
        let is_in = |lines: u64| lines >> line & 1;
        switch_on(
            LINES.input(4 * line + 2 * is_in(own.one_or_more) + is_in(own.two_or_more | other.two_or_more)),
        );
        open = open.without_lowest_bit();
    }
    let mut tops = node.occupied() + BOTTOM;
    for _ in 0..WIDTH {
        let top = u64::from(tops.trailing_zeros()) % 64;
        switch_on(COLUMNS.input(4 * top + (node.mover.discs << 2 >> top & 3)));
        tops = tops.without_lowest_bit();
    }
    let needed = target.max(1 - target);
    let [a, b] = OWN_THREATS.lowest_two(node.mover.threats);
    let [c, d] = OTHER_THREATS.lowest_two(node.opponent.threats);
    let plies_left = (last_ply_to_score(needed) - node.ply) as u32;
    for input in [a, b, c, d, NEEDED.input((needed as u32).min(15)), PLIES_LEFT.input(plies_left.min(31))] {
        switch_on(input);
    }
}

#[inline(always)]
pub(crate) fn of_move<R: Role>(node: &Node, played: Move, features: SearchFeatures) -> [usize; PER_MOVE] {
    let Move { cell, threats, replies } = played;
    let (own, other) = (node.mover.started, node.opponent.started);
    let (own_likely, other_likely) = likely_lines::<R>(node);
    let (here, above) = (lines::through(cell), lines::through_cell_above(cell));
    let next = playable(node.occupied() | cell);
    let made = threats & !node.mover.threats & !(and_above(node.opponent.threats) << 1);

    let count = |lines: u64| lines.count_ones().min(3);
    let line_counts = count(here & other.unblocked() & own_likely)
        + 4 * count(here & own.unblocked() & other_likely)
        + 16 * count(above & own.unblocked() & other.one_or_more);
    let any = |set: u64| u32::from(set != 0);
    let tactics = any(above & own.unblocked() & other.two_or_more)
        | any(above & other.unblocked() & own.two_or_more) << 1
        | any(cell << 1 & node.mover.threats) << 2
        | any(made & next) << 3
        | any(made & next << 1) << 4
        | any(threats & threats << 1) << 5;
    let record = |situation: u8| {
        RECORDS.input(situation * RECORD_STEPS + features.records[usize::from(situation)] / 4)
    };
    let [first_threat, second_threat] = NEW_THREATS.lowest_two(made);
    [
        CELL.input(cell.trailing_zeros()),
        first_threat,
        second_threat,
        REPLIES_AND_LEAKS.input(4 * (replies.count_ones() % 8) + u32::from(features.leaks.min(3))),
        BOUNDS.input(features.bounds),
        RECENCY.input(features.recency),
        LINE_COUNTS.input(line_counts),
        TACTICS.input(tactics),
        record(0),
        record(1),
        record(2),
        record(3),
    ]
}
