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

use std::sync::LazyLock;

use self::inputs::INPUTS;
use crate::connect4::rules::{PerColumn, Position, Size};

/// How many units a column has.
pub const UNITS: usize = 32;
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

/// A number for each unit.
pub type Row = [f32; UNITS];
/// A row for each column. Those past the edge of the board are zero.
pub type Columns = [Row; Size::MAX_WIDTH];

/// The network's weights.
#[repr(align(64))]
pub struct Evaluator(pub [Row; ROWS]);

pub(crate) static TRAINED: LazyLock<Box<Evaluator>> =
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
    pub fn from_bytes(bytes: &[u8; ROWS * UNITS]) -> Box<Self> {
        let mut evaluator = Box::new(Self([[0.0; UNITS]; ROWS]));
        for (weight, byte) in evaluator.0.as_flattened_mut().iter_mut().zip(bytes) {
            *weight = f32::from(byte.cast_signed()) * WEIGHT_STEP;
        }
        evaluator
    }

    /// For a game that is not over. It shows `observe` the units before each layer, and after the last.
    #[inline(always)]
    pub fn evaluate(&self, position: Position, mut observe: impl FnMut(&Columns)) -> Evaluation {
        let (width, mut units) = (position.size().width(), [[0.0; UNITS]; Size::MAX_WIDTH]);
        each_input(
            position,
            #[inline(always)]
            |column, input| add_scaled(&mut units[column], &self.0[input], 1.0),
        );
        for layer in 0..=LAYERS {
            for unit in units[..width].as_flattened_mut() {
                *unit = unit.max(0.0);
            }
            observe(&units);
            if layer < LAYERS {
                self.apply(layer, &mut units, width);
            }
        }
        let mut evaluation = Evaluation { value: 0.0, appeal: PerColumn::filled(position.size(), 0.0) };
        for column in 0..width {
            evaluation.value += dot(&units[column], &self.0[VALUE_ROW]);
            evaluation.appeal[column] = dot(&units[column], &self.0[MOVE_ROW]);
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
            add_scaled(&mut shared, &weights(VIEWS - 1)[unit], whole[0][unit]);
        }
        for column in 0..width {
            // Three sums, so that no addition waits for the one before it.
            let mut sums = [units[column], shared, [0.0; UNITS]];
            for unit in 0..UNITS {
                add_scaled(&mut sums[0], &weights(0)[unit], own[column][unit]);
                add_scaled(&mut sums[1], &weights(1)[unit], next[column][unit]);
                add_scaled(&mut sums[2], &weights(2)[unit], further[column][unit]);
            }
            for unit in 0..UNITS {
                units[column][unit] = sums[0][unit] + sums[1][unit] + sums[2][unit];
            }
        }
    }
}

/// Calls `add` with the column and the row of each input that `position` has.
#[inline(always)]
pub fn each_input(position: Position, add: impl FnMut(usize, usize)) {
    inputs::each(position, add);
}

/// What each column sees: itself, the columns next to it, those that a four can reach beyond them, and all.
/// One column sees another as it is seen by it.
#[inline(always)]
pub fn views(units: &Columns, width: usize) -> [Columns; VIEWS] {
    let none = [[0.0; UNITS]; Size::MAX_WIDTH];
    let (mut next, mut further, mut whole) = (none, none, [0.0; UNITS]);
    for column in 0..width {
        add_scaled(&mut whole, &units[column], 0.25);
        for (distance, share) in [(1, 0.5), (2, 0.5), (3, 0.25)] {
            let view = if distance == 1 { &mut next } else { &mut further };
            if column >= distance {
                add_scaled(&mut view[column], &units[column - distance], share);
                add_scaled(&mut view[column - distance], &units[column], share);
            }
        }
    }
    [*units, next, further, [whole; Size::MAX_WIDTH]]
}

/// Adds `factor` times `row` to `sum`.
#[inline(always)]
pub fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for unit in 0..UNITS {
        sum[unit] += factor * row[unit];
    }
}

#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for unit in 0..UNITS {
        sums[unit % 8] += a[unit] * b[unit];
    }
    sums.iter().sum()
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
