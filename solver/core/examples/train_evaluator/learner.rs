//! Fitting the evaluator's weights to examples, by back-propagation and Kingma and Ba's Adam.

#![allow(clippy::needless_range_loop, reason = "plain loops over units become vector code")]

use std::array;
use std::sync::Arc;

use fourfold::connect4::sized::{PerColumn, Size};
use fourfold::connect4::tuning::evaluation::{
    BIAS_ROWS, Columns, Evaluation, Evaluator, LAYER_ROWS, LAYERS, MOVE_ROW, ROWS, Row, UNITS, VALUE_ROW,
    VIEWS, WEIGHT_STEP, each_input, views,
};
use rand::Rng;

use crate::labels::Example;

/// The weight of the value's loss against that of the moves.
const VALUE_IMPORTANCE: f32 = 2.0;
const WEIGHT_DECAY: f32 = 0.01;
const NO_COLUMNS: Columns = [Row::ZERO; Size::MAX_WIDTH];

/// A number for each weight.
type Rows = Vec<Row>;

pub(crate) struct Learner {
    evaluator: Evaluator,
    /// The rows of each view of each layer, turned over for the way back.
    transposed: Rows,
    /// The running means of the gradient, and of its square.
    moments: [Rows; 2],
}

impl Learner {
    pub(crate) fn new(random: &mut impl Rng) -> Self {
        let mut evaluator = Evaluator::from_bytes(&vec![0; ROWS * UNITS]);
        evaluator.0.fill_with(|| Row(array::from_fn(|_| random.random_range(-0.08..0.08))));
        let zeros = vec![Row::ZERO; ROWS];
        Self { transposed: transposed(&evaluator), evaluator, moments: [zeros.clone(), zeros] }
    }

    /// The weights as `weights.bin` holds them.
    pub(crate) fn in_bytes(&self) -> Vec<u8> {
        let weights = self.evaluator.0.iter().flat_map(|row| row.0);
        weights.map(|weight| ((weight / WEIGHT_STEP).round() as i8).cast_unsigned()).collect()
    }

    /// The evaluator as it would be shipped.
    pub(crate) fn evaluator(&self) -> Arc<Evaluator> {
        Evaluator::from_bytes(&self.in_bytes()).into()
    }

    /// The mean squared error of the points, and the mean cross-entropy of the moves.
    pub(crate) fn losses(&self, examples: &[Example]) -> [f32; 2] {
        let (evaluator, mut sums) = (self.evaluator(), [0.0; 2]);
        for example in examples {
            let evaluation = evaluator.evaluate(example.position, |_| {});
            sums[0] += (evaluation.points() - example.points).powi(2);
            for (wanted, chance) in example.choice.iter().zip(chances(&evaluation, example).iter()) {
                sums[1] -= wanted.map_or(0.0, |wanted| wanted * chance.ln());
            }
        }
        sums.map(|sum| sum / examples.len() as f32)
    }

    /// The sum of the gradients of the loss.
    pub(crate) fn gradient<'a>(&self, examples: impl Iterator<Item = &'a Example>) -> Rows {
        let mut gradient = vec![Row::ZERO; ROWS];
        examples.for_each(|example| self.add_gradient(example, &mut gradient));
        gradient
    }

    fn add_gradient(&self, example: &Example, gradient: &mut [Row]) {
        let (weights, width) = (&self.evaluator.0, example.position.size().width());
        let mut stages = Vec::with_capacity(LAYERS + 1);
        let evaluation = self.evaluator.evaluate(example.position, |units| stages.push(*units));
        let value_error = VALUE_IMPORTANCE * (evaluation.points() - example.points);
        let chances = chances(&evaluation, example);

        // How the loss changes with each unit, from the last layer back to the inputs.
        let mut errors = NO_COLUMNS;
        for column in 0..width {
            let move_error = chances[column] - example.choice[column].unwrap_or(0.0);
            for (row, error) in [(VALUE_ROW, value_error), (MOVE_ROW, move_error)] {
                gradient[row].add_scaled(&stages[LAYERS][column], error);
                errors[column].add_scaled(&weights[row], error);
            }
        }
        for layer in (0..LAYERS).rev() {
            keep_active(&mut errors, &stages[layer + 1]);
            errors = self.back_through(layer, &stages[layer], &errors, width, gradient);
        }
        keep_active(&mut errors, &stages[0]);
        each_input(example.position, |column, input| gradient[input].add_scaled(&errors[column], 1.0));
    }

    /// From the `errors` after a layer to those of the `units` before it.
    fn back_through(
        &self,
        layer: usize,
        units: &Columns,
        errors: &Columns,
        width: usize,
        gradient: &mut [Row],
    ) -> Columns {
        // Views are mutual, so a unit's error comes through the same views of the errors.
        let (seen_errors, mut before) = (views(errors, width), *errors);
        for column in 0..width {
            gradient[BIAS_ROWS + layer].add_scaled(&errors[column], 1.0);
        }
        for (view, seen) in seen_errors.iter().enumerate() {
            let first = (layer * VIEWS + view) * UNITS;
            for unit in 0..UNITS {
                let mut sum = gradient[LAYER_ROWS + first + unit];
                for column in 0..width {
                    sum.add_scaled(&seen[column], units[column][unit]);
                }
                gradient[LAYER_ROWS + first + unit] = sum;
            }
            for column in 0..width {
                let mut sum = before[column];
                for (row, &error) in self.transposed[first..][..UNITS].iter().zip(seen[column].iter()) {
                    sum.add_scaled(row, error);
                }
                before[column] = sum;
            }
        }
        before
    }

    /// Moves the weights against the sum of the `gradients`, and keeps them within what a byte can hold.
    pub(crate) fn step(&mut self, gradients: &[Rows], rate: f32) {
        let (most, [means, squares]) = (127.0 * WEIGHT_STEP, &mut self.moments);
        for row in 0..ROWS {
            let mut gradient = Row::ZERO;
            for piece in gradients {
                gradient.add_scaled(&piece[row], 1.0);
            }
            for unit in 0..UNITS {
                let (mean, square) = (&mut means[row][unit], &mut squares[row][unit]);
                // The tiny terms keep both from shrinking into the slow numbers next to zero.
                *mean += 0.1 * (gradient[unit] + 1e-12 - *mean);
                *square += 0.01 * (gradient[unit] * gradient[unit] + 1e-6 - *square);
                let weight = &mut self.evaluator.0[row][unit];
                *weight =
                    (*weight - rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight)).clamp(-most, most);
            }
        }
        self.transposed = transposed(&self.evaluator);
    }
}

/// The chance that `evaluation` gives each column of being the best.
fn chances(evaluation: &Evaluation, example: &Example) -> PerColumn<f32> {
    let highest = evaluation.appeal.iter().copied().fold(f32::MIN, f32::max);
    let mut odds = evaluation.appeal.map(|appeal| (appeal - highest).max(-30.0).exp());
    for (odds, wanted) in odds.iter_mut().zip(example.choice.iter()) {
        *odds *= f32::from(wanted.is_some());
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// A unit that was cut off at zero passes no error back.
fn keep_active(errors: &mut Columns, units: &Columns) {
    for (errors, units) in errors.iter_mut().zip(units) {
        for unit in 0..UNITS {
            errors[unit] = if units[unit] > 0.0 { errors[unit] } else { 0.0 };
        }
    }
}

fn transposed(evaluator: &Evaluator) -> Rows {
    let squares = evaluator.0[LAYER_ROWS..BIAS_ROWS].chunks(UNITS);
    squares.flat_map(|square| (0..UNITS).map(|unit| Row(array::from_fn(|row| square[row][unit])))).collect()
}
