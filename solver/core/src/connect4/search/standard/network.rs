//! A small neural network that rates moves: one hidden layer, in bytes. The `train` example writes its
//! weights.

#![cfg_attr(not(feature = "tuning"), expect(unreachable_pub, reason = "the trainer needs the shape"))]

use super::inputs;
use super::inputs::{INPUTS, SearchFeatures};
use super::node::{Move, Node};
use crate::connect4::search::role::Role;

/// The size of the hidden layer.
pub const UNITS: usize = 64;
/// A role has a row of weights for each input, and then a row of output weights for each cell.
pub const ROWS: usize = INPUTS + 65;
/// What a point of the [weighted sum](super::order) adds to a rating.
pub const RANK_WEIGHT: i32 = 40;

/// The signed weights of the four roles, a row to a cache line.
#[repr(align(64))]
pub(crate) struct Network(pub [u8; 4 * ROWS * UNITS]);

pub(crate) static TRAINED: Network = Network(*include_bytes!("network.bin"));

/// What each unit has been given so far.
#[derive(Clone, Copy)]
pub(super) struct Sums([i8; UNITS]);

/// Where the output weights for a move to `cell` are.
#[inline(always)]
pub(crate) fn output_row(cell: u64) -> usize {
    INPUTS + cell.trailing_zeros() as usize
}

impl Network {
    /// The part of the work that all moves of `node` share.
    #[inline(always)]
    pub(super) fn look_at<R: Role>(&self, node: &Node, target: i32) -> Sums {
        let mut sums = Sums([0; UNITS]);
        inputs::of_node(
            node,
            target,
            #[inline(always)]
            |input| sums.add(self.row::<R>(input)),
        );
        sums
    }

    /// The higher, the fewer nodes `played` is likely to take to reach the target. It lies within 2²¹ of
    /// zero.
    #[inline(always)]
    pub(super) fn rate<R: Role>(
        &self,
        mut sums: Sums,
        node: &Node,
        played: Move,
        features: SearchFeatures,
    ) -> i32 {
        for input in inputs::of_move::<R>(node, played, features) {
            sums.add(self.row::<R>(input));
        }
        let mut rating = RANK_WEIGHT * i32::from(features.rank);
        for (&sum, &weight) in sums.0.iter().zip(self.row::<R>(output_row(played.cell))) {
            rating += i32::from(sum.max(0)) * i32::from(weight as i8);
        }
        rating
    }

    #[inline(always)]
    fn row<R: Role>(&self, row: usize) -> &[u8; UNITS] {
        &self.0.as_chunks().0[R::INDEX * ROWS + row]
    }
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, row: &[u8; UNITS]) {
        for (sum, &weight) in self.0.iter_mut().zip(row) {
            *sum = sum.saturating_add(weight as i8);
        }
    }
}
