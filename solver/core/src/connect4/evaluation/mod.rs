//! The evaluator: a small neural network that says how good a position and each of its moves look, on a board
//! of any size. It proves nothing. The example `train_evaluator` writes its weights.
//!
//! Every column has a row of units, which starts as the sum of the weights of its [inputs]. Each layer then
//! adds to it what it makes of the column itself, of the columns near it and of the whole board.
//!
//! It only adds and multiplies, in a fixed order, so every kernel and every machine gets the same numbers.

#![cfg_attr(not(feature = "tuning"), expect(unreachable_pub, reason = "the trainer needs the shape"))]
#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]
#![allow(clippy::needless_range_loop, reason = "plain loops over units become vector code")]

mod inputs;
mod row;

use std::sync::LazyLock;

use self::inputs::INPUTS;
pub use self::inputs::each_input;
pub use self::row::{Row, UNITS};
use crate::connect4::rules::{PerColumn, Position, Size};

/// How often the columns learn from each other.
pub const LAYERS: usize = 3;
/// How many ways a layer has to [view](views) the columns.
pub const VIEWS: usize = 4;

/// Where the rows of each layer start. It has one for each unit of each view.
pub const LAYER_ROWS: usize = INPUTS;
/// Where the row of each layer's biases is.
pub const BIAS_ROWS: usize = LAYER_ROWS + LAYERS * VIEWS * UNITS;
/// The row that turns a column's units into its part of the position's value.
pub const VALUE_ROW: usize = BIAS_ROWS + LAYERS;
/// The row that turns them into the appeal of a move there.
pub const MOVE_ROW: usize = VALUE_ROW + 1;
/// How many rows of weights there are.
pub const ROWS: usize = MOVE_ROW + 1;
/// A weight is stored as a signed byte, which counts in such steps.
pub const WEIGHT_STEP: f32 = 1.0 / 64.0;

/// A row for each column. Those past the edge of the board are zero.
pub type Columns = [Row; Size::MAX_WIDTH];

/// The network's weights.
pub struct Evaluator(pub Box<[Row; ROWS]>);

pub(crate) static TRAINED: LazyLock<Evaluator> =
    LazyLock::new(|| Evaluator::from_bytes(include_bytes!("weights.bin")));

/// How a position looks to the side to move. Its numbers are logarithms of odds.
#[derive(Clone, Copy)]
pub struct Evaluation {
    /// The points that it can expect, against those of the opponent.
    pub value: f32,
    /// How likely each column is to be the best, against the others.
    pub appeal: PerColumn<f32>,
}

impl Evaluator {
    /// From the form that `weights.bin` has.
    ///
    /// # Panics
    ///
    /// If there is not a byte for each weight.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let row = |bytes: &[u8; UNITS]| Row(bytes.map(|byte| f32::from(byte.cast_signed()) * WEIGHT_STEP));
        let rows: Box<[Row]> = bytes.as_chunks().0.iter().map(row).collect();
        Self(rows.try_into().ok().expect("there is a byte for each weight"))
    }

    /// For a game that is not over. It shows `observe` the units before each layer, and after the last.
    #[inline(always)]
    pub fn evaluate(&self, position: Position, mut observe: impl FnMut(&Columns)) -> Evaluation {
        let (width, mut units) = (position.size().width(), [Row::ZERO; Size::MAX_WIDTH]);
        each_input(
            position,
            #[inline(always)]
            |column, input| units[column].add_scaled(&self.0[input], 1.0),
        );
        for layer in 0..=LAYERS {
            for row in &mut units[..width] {
                row.cut_off_below_zero();
            }
            observe(&units);
            if layer < LAYERS {
                self.apply(layer, &mut units, width);
            }
        }
        let mut evaluation = Evaluation { value: 0.0, appeal: PerColumn::filled(position.size(), 0.0) };
        for column in 0..width {
            evaluation.value += units[column].dot(&self.0[VALUE_ROW]);
            evaluation.appeal[column] = units[column].dot(&self.0[MOVE_ROW]);
        }
        evaluation
    }

    #[inline(always)]
    fn apply(&self, layer: usize, units: &mut Columns, width: usize) {
        let weights = |view: usize| &self.0[LAYER_ROWS + (layer * VIEWS + view) * UNITS..][..UNITS];
        let [own, next, further, whole] = views(units, width);
        // The last view is the same from every column.
        let mut shared = self.0[BIAS_ROWS + layer];
        for unit in 0..UNITS {
            shared.add_scaled(&weights(VIEWS - 1)[unit], whole[0][unit]);
        }
        for column in 0..width {
            // Three sums, so that no addition waits for the one before it.
            let mut sums = [units[column], shared, Row::ZERO];
            for unit in 0..UNITS {
                sums[0].add_scaled(&weights(0)[unit], own[column][unit]);
                sums[1].add_scaled(&weights(1)[unit], next[column][unit]);
                sums[2].add_scaled(&weights(2)[unit], further[column][unit]);
            }
            for unit in 0..UNITS {
                units[column][unit] = sums[0][unit] + sums[1][unit] + sums[2][unit];
            }
        }
    }
}

/// What each column sees: itself, the columns next to it, those that a four can reach beyond them, and all.
/// One column sees another as it is seen by it.
#[inline(always)]
pub fn views(units: &Columns, width: usize) -> [Columns; VIEWS] {
    let none = [Row::ZERO; Size::MAX_WIDTH];
    let (mut next, mut further, mut whole) = (none, none, Row::ZERO);
    for column in 0..width {
        whole.add_scaled(&units[column], 0.25);
        for (distance, share) in [(1, 0.5), (2, 0.5), (3, 0.25)] {
            let view = if distance == 1 { &mut next } else { &mut further };
            if column >= distance {
                view[column].add_scaled(&units[column - distance], share);
                view[column - distance].add_scaled(&units[column], share);
            }
        }
    }
    [*units, next, further, [whole; Size::MAX_WIDTH]]
}

/// Nearly e to the power of `logarithm`, which is at most 0. The library's function differs between systems.
pub fn odds(logarithm: f32) -> f32 {
    (0..8).fold(1.0 + logarithm.max(-32.0) / 256.0, |power, _| power * power)
}

impl Evaluation {
    /// The share of the points that the side to move can expect, from 0 to 1.
    pub fn points(&self) -> f32 {
        let for_better_side = 1.0 / (1.0 + odds(-self.value.abs()));
        if self.value > 0.0 { for_better_side } else { 1.0 - for_better_side }
    }
}
