//! Which move to try first: a weighted sum of features, with weights for each role.
//!
//! A feature is a set of cells or of lines, and counts once for each byte of it that is not empty. That is
//! nearly its size, and costs a single vector instruction.

use std::array;

use super::bitboard::{BOARD, EVEN_ROWS, ODD_ROWS};
use super::choices::Choices;
use super::lines;
use super::node::{Move, Node};
use super::threats::{and_above, out_of_reach, playable};
use crate::connect4::rules::{HEIGHT, WIDTH};
use crate::connect4::search::role::Role;
use crate::sys::{Bits, Lanes, Vectors, Weight};

const CELL_FEATURES: usize = 9;
const LINE_FEATURES: usize = 6;
/// A column and its mirror image share a weight.
const COLUMNS: usize = WIDTH.div_ceil(2);

/// How many numbers make up one role's [`Weights`]: rows, columns, cell features, line features.
pub(crate) const PARAMETERS: usize = HEIGHT + COLUMNS + CELL_FEATURES + LINE_FEATURES;

/// What one role values in a move.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// For each cell, its row's and its column's weight, plus 256.
    place: [u64; 65],
    cells: [Weight; CELL_FEATURES],
    lines: [Weight; LINE_FEATURES],
}

impl Weights {
    pub(crate) fn new(parameters: &[i8; PARAMETERS]) -> Self {
        let (rows, rest) = parameters.split_at(HEIGHT);
        let (columns, rest) = rest.split_at(COLUMNS);
        let (cells, lines) = rest.split_at(CELL_FEATURES);
        let place = |bit: usize| {
            let column = (bit / 8).min((WIDTH - 1).saturating_sub(bit / 8));
            rows.get(bit % 8).map_or(0, |&row| (256 + i32::from(row) + i32::from(columns[column])) as u64)
        };
        Self {
            place: array::from_fn(place),
            cells: array::from_fn(|feature| Weight::new(cells[feature])),
            lines: array::from_fn(|feature| Weight::new(lines[feature])),
        }
    }

    /// What each of the `choices` is worth, from 0 to 5,800, given their
    /// [`record`](super::history::History::overall).
    #[inline(always)]
    pub(super) fn rank<R: Role, V: Vectors<N>, const N: usize, const VECTORS: usize>(
        &self,
        maker: V,
        node: &Node,
        choices: &Choices<V::Lanes, N, VECTORS>,
        record: u64,
    ) -> [V::Lanes; VECTORS] {
        let mut ranks = choices.leaks;
        for vector in 0..VECTORS {
            let (moves, leaks) = (choices.vectors[vector], choices.leaks[vector]);
            let cells = *moves.cell.as_array();
            ranks[vector] = weigh(cell_features(node, moves, leaks), &self.cells)
                + weigh(line_features::<R, V, N>(maker, node, cells), &self.lines)
                + (moves.cell.where_byte_set() & leaks.splat(record)).sum_bytes()
                + maker.each(cells, |cell| self.place[cell.trailing_zeros() as usize]);
        }
        ranks
    }
}

#[inline(always)]
fn weigh<L: Lanes<N>, const N: usize, const COUNT: usize>(
    features: [L; COUNT],
    weights: &[Weight; COUNT],
) -> L {
    let mut sums = features[0].splat(0);
    for feature in 0..COUNT {
        sums = sums.add_where_byte_set(features[feature], &weights[feature]);
    }
    sums.sum_bytes()
}

#[inline(always)]
fn cell_features<L: Bits>(node: &Node, moves: Move<L>, leaks: L) -> [L; CELL_FEATURES] {
    let Move { cell, threats, replies } = moves;
    let all = |bits| cell.splat(bits);
    let next = playable(cell | all(node.occupied()));
    // Threats that are not blocked at once, and not above one of the opponent's.
    let lasting = threats & !(next | all(and_above(node.opponent.threats) << 1));
    [
        lasting & all(ODD_ROWS),
        lasting & all(EVEN_ROWS),
        threats & next,
        // A threat just above a playable cell keeps the opponent out of that column.
        threats & (next + next),
        replies,
        // Playing under one's own threat spoils it.
        (cell + cell) & all(node.mover.threats),
        cell & all(node.mover.discs << 1),
        cell.shl(2) & threats,
        leaks & all(BOARD),
    ]
}

#[inline(always)]
fn line_features<R: Role, V: Vectors<N>, const N: usize>(
    maker: V,
    node: &Node,
    cells: [u64; N],
) -> [V::Lanes; LINE_FEATURES] {
    let (own, other) = (node.mover.started, node.opponent.started);
    let (here, above) = (maker.each(cells, lines::through), maker.each(cells, lines::through_cell_above));
    let all = |bits| here.splat(bits);
    let (own_likely, other_likely) = likely_lines::<R>(node);
    let built = here & all(own.one_or_more & other.unblocked());
    let blocked = here & all(own.unblocked());
    [
        built,
        built & all(own_likely),
        blocked,
        blocked & all(other.two_or_more),
        blocked & all(other_likely),
        // The opponent's lines that the move brings within reach.
        above & all(other.one_or_more & own.unblocked()),
    ]
}

/// As the board fills, the first player tends to get the odd rows and the second the even ones. These are the
/// lines that need no cell of the other's rows: the mover's, and the opponent's.
#[inline(always)]
pub(super) fn likely_lines<R: Role>(node: &Node) -> (u64, u64) {
    let (own_rows, other_rows) = if R::FIRST { (ODD_ROWS, EVEN_ROWS) } else { (EVEN_ROWS, ODD_ROWS) };
    let avoiding = |rows: u64| lines::within(BOARD & !(out_of_reach(node.occupied()) & rows));
    (avoiding(other_rows), avoiding(own_rows))
}
