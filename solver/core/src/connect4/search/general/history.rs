//! Which moves have worked lately in like situations. They tend to work again, and to lead to positions that
//! the table already has.

use super::choices::Places;
use super::node::Node;
use super::table::hash;
use crate::connect4::rules::Size;
use crate::connect4::search::role::Role;

/// A situation is one of: the opponent's last move, the mover's, the mover's discs, the mover's threats, the
/// opponent's threats.
const SITUATIONS: usize = 5;
/// The cells that are so many rows apart share a record, so that a board's fit in a cache line.
const ROWS_APART: usize = 5;
const RECORDS: usize = (Size::MAX_WIDTH * ROWS_APART).next_power_of_two();
/// A record runs from 0 for a move that is never the one to this for a move that always is.
const BEST_RECORD: u8 = u8::MAX / SITUATIONS as u8 - 1;

/// A byte for each cell.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Records([u8; RECORDS]);

impl Records {
    #[inline(always)]
    pub(super) fn of(&self, record: u8) -> u8 {
        self.0[usize::from(record) % RECORDS]
    }
}

/// Where a cell's record is.
pub(super) fn record_of(column: usize, row: usize) -> u8 {
    ((column * ROWS_APART + row % ROWS_APART) % RECORDS) as u8
}

/// One thread's.
#[derive(Clone)]
pub(crate) struct History {
    /// The record of the cell last played to leave so many cells empty.
    played: [u8; 128],
    /// For each role and kind of situation, by key.
    records: Box<[[Records; RECORDS]; 4 * SITUATIONS]>,
}

impl Default for History {
    fn default() -> Self {
        let undecided = vec![[Records([BEST_RECORD / 2; RECORDS]); RECORDS]; 4 * SITUATIONS];
        Self { played: [0; 128], records: undecided.try_into().ok().expect("the lengths are equal") }
    }
}

impl History {
    #[inline(always)]
    pub(super) fn note_move<const N: usize>(&mut self, node: &Node<N>, record: u8) {
        self.played[(node.empty - 1) as usize % 128] = record;
    }

    /// The sum of each cell's records in the situations of `node`.
    #[inline(always)]
    pub(super) fn overall<R: Role, const N: usize>(&self, node: &Node<N>) -> Records {
        let (keys, mut sums) = (self.keys(node), [0; RECORDS]);
        for situation in 0..SITUATIONS {
            for cell in 0..RECORDS {
                sums[cell] += self.records[R::INDEX * SITUATIONS + situation][keys[situation]].0[cell];
            }
        }
        Records(sums)
    }

    /// Moves the records of all the moves of `node` half of the way: up for the one with this `number`, and
    /// down for the others.
    #[inline(always)]
    pub(super) fn note_success<R: Role, const N: usize>(
        &mut self,
        node: &Node<N>,
        places: &Places<N>,
        number: usize,
    ) {
        let (keys, mut is_move, mut gain) = (self.keys(node), [0; RECORDS], [0; RECORDS]);
        for each in 0..places.count() {
            is_move[usize::from(places.get(each).record) % RECORDS] = u8::MAX;
        }
        gain[usize::from(places.get(number).record) % RECORDS] = BEST_RECORD / 2;
        for situation in 0..SITUATIONS {
            let records = &mut self.records[R::INDEX * SITUATIONS + situation][keys[situation]].0;
            for cell in 0..RECORDS {
                records[cell] = records[cell] - (records[cell] >> 1 & is_move[cell]) + gain[cell];
            }
        }
    }

    #[inline(always)]
    fn keys<const N: usize>(&self, node: &Node<N>) -> [usize; SITUATIONS] {
        let played = |empty: i32| usize::from(self.played[empty as usize % 128]) % RECORDS;
        let hashed = |cells| (hash(cells) >> (u64::BITS - RECORDS.ilog2())) as usize;
        [
            played(node.empty),
            played(node.empty + 1),
            hashed(node.mover.discs),
            hashed(node.mover.threats),
            hashed(node.opponent.threats),
        ]
    }
}
