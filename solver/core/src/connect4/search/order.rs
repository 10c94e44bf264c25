//! Which move to try first: a weighted sum of features, with weights for each role.
//!
//! A feature is a set of cells or of lines, and counts once for each byte of it that is not empty. That is
//! nearly its size, and costs a single vector instruction.

use std::array;

use super::lines;
use super::node::{Move, Node};
use super::role::Role;
use super::threats::{and_above, out_of_reach, playable};
use crate::connect4::bitboard::{BOARD, EVEN_ROWS, ODD_ROWS};
use crate::connect4::{HEIGHT, WIDTH};
use crate::sys::{Bits, Cpu, LANES, Lanes, Weight};

const CELL_FEATURES: usize = 13;
const LINE_FEATURES: usize = 15;
/// A column and its mirror image share a weight.
const COLUMNS: usize = WIDTH.div_ceil(2);

/// How many numbers make up one role's [`Weights`]: rows, columns, cell features, line features.
pub(super) const PARAMETERS: usize = HEIGHT + COLUMNS + CELL_FEATURES + LINE_FEATURES;

/// What one role values in a move.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    place: [i32; 64],
    cells: [Weight; CELL_FEATURES],
    lines: [Weight; LINE_FEATURES],
}

impl Weights {
    pub(super) fn new(parameters: &[i8; PARAMETERS]) -> Self {
        let (rows, rest) = parameters.split_at(HEIGHT);
        let (columns, rest) = rest.split_at(COLUMNS);
        let (cells, lines) = rest.split_at(CELL_FEATURES);
        let place = |bit: usize| {
            let column = (bit / 8).min((WIDTH - 1).saturating_sub(bit / 8));
            rows.get(bit % 8).map_or(0, |&row| i32::from(row) + i32::from(columns[column]))
        };
        Self {
            place: array::from_fn(place),
            cells: array::from_fn(|feature| Weight::new(cells[feature])),
            lines: array::from_fn(|feature| Weight::new(lines[feature])),
        }
    }

    /// What the row and column of `cell` are worth.
    #[inline(always)]
    pub(super) fn of_place(&self, cell: u64) -> i32 {
        self.place[cell.trailing_zeros() as usize % 64]
    }

    /// What the features of each of `moves` are worth.
    #[inline(always)]
    pub(super) fn of_features<R: Role, C: Cpu>(
        &self,
        cpu: C,
        node: &Node,
        moves: Move<C::Lanes>,
    ) -> [u64; LANES] {
        let cells = weigh(cell_features(node, moves), &self.cells);
        let lines = weigh(line_features::<R, C>(cpu, node, moves.cell.to_array()), &self.lines);
        (cells + lines).to_array()
    }
}

#[inline(always)]
fn weigh<L: Lanes, const N: usize>(features: [L; N], weights: &[Weight; N]) -> L {
    let mut sums = features[0].splat(0);
    for feature in 0..N {
        sums = sums.add_where_byte_set(features[feature], &weights[feature]);
    }
    sums.sum_bytes()
}

#[inline(always)]
fn cell_features<L: Lanes>(node: &Node, Move { cell, threats, replies }: Move<L>) -> [L; CELL_FEATURES] {
    let Node { mover, opponent, .. } = node;
    let all = |bits| cell.splat(bits);
    let next = playable(cell | all(node.occupied()));
    let lasting = threats & !next & !all(and_above(opponent.threats) << 1);
    [
        lasting & all(ODD_ROWS),
        lasting & all(EVEN_ROWS),
        threats & next,
        threats & (next + next),
        threats & (threats + threats),
        replies,
        cell & all(mover.threats >> 1 & BOARD),
        cell & all(mover.discs << 1),
        cell & all(opponent.threats >> 2 & BOARD),
        (cell + cell).shl(1) & threats,
        threats & !next & !lasting,
        cell & all(opponent.discs << 1 & opponent.discs << 2),
        cell & all(mover.discs << 1 & mover.discs << 2),
    ]
}

#[inline(always)]
fn line_features<R: Role, C: Cpu>(cpu: C, node: &Node, cells: [u64; LANES]) -> [C::Lanes; LINE_FEATURES] {
    let Node { mover, opponent, .. } = node;
    let [a, b, c, d] = cells;
    let here = cpu.lanes([lines::through(a), lines::through(b), lines::through(c), lines::through(d)]);
    let up = lines::through_cell_above;
    let above = cpu.lanes([up(a), up(b), up(c), up(d)]);
    let all = |bits| here.splat(bits);

    // With the board filled in turns, the first player tends to get the odd rows and the second the even.
    let (own_rows, other_rows) = if R::FIRST { (ODD_ROWS, EVEN_ROWS) } else { (EVEN_ROWS, ODD_ROWS) };
    let later = out_of_reach(node.occupied());
    let own_parity = all(lines::within(BOARD & !(later & other_rows)));
    let other_parity = all(lines::within(BOARD & !(later & own_rows)));

    let (own, other) = (all(opponent.started.unblocked()), all(mover.started.unblocked()));
    let (own_one, own_two) = (all(mover.started.one_or_more), all(mover.started.two_or_more));
    let (other_one, other_two) = (all(opponent.started.one_or_more), all(opponent.started.two_or_more));
    let (built, blocked) = (here & own, here & other);
    [
        built,
        built & own_one,
        built & own_parity,
        blocked,
        blocked & other_one,
        blocked & other_two,
        blocked & other_parity,
        blocked & other_parity & other_two,
        above & other,
        above & other & other_two,
        above & own,
        above & own & own_two,
        built & own_two,
        built & own_one & own_parity,
        above & other & other_one,
    ]
}
