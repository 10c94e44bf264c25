//! One role's network in floating point: fitting it to examples, and rounding it to bytes.

use std::array;

use fourfold::connect4::tuning::{Example, MoveCost, MoveRows, RANK_WEIGHT, ROWS, UNITS};
use rand::Rng;
use rand::seq::SliceRandom;

const EPOCHS: usize = 6;
const BATCH: usize = 1024;
const RATE: f32 = 0.01;
const DECAY: f32 = 0.05;
/// The steps over which the rate rises from nothing.
const WARM_UP_STEPS: f32 = 200.0;
/// Adam's 1 - β₁ and 1 - β₂.
const MEAN_STEP: f32 = 0.1;
const SQUARE_STEP: f32 = 0.005;
/// So many points of a rating in bytes make a move e times as likely to be chosen.
const RATING_UNIT: f32 = 1024.0;
/// Half of what the search gives. An example shows what a move costs now, but not what later searches save by
/// finding familiar positions in the table, which the weighted sum is good at.
const RANK_IN_TRAINING: f32 = RANK_WEIGHT as f32 / RATING_UNIT / 2.0;
/// The root mean square of a unit's sum, in bytes. More saturates too often, and less rounds too coarsely.
const TYPICAL_SUM: f32 = 48.0;

type Row = [f32; UNITS];

pub(crate) struct Model(Vec<Row>);

/// An example on its way through the network.
#[derive(Default)]
struct Pass {
    node_inputs: Vec<usize>,
    /// The rows of each move, and the sums of the units.
    moves: Vec<(MoveRows, Row)>,
}

impl Model {
    /// By Adam (Kingma and Ba) with decoupled weight decay, at a rate that falls to nothing.
    pub(crate) fn fitted(examples: &mut [&Example], random: &mut impl Rng) -> Self {
        let mut model = Self((0..ROWS).map(|_| array::from_fn(|_| random.random_range(-0.1..0.1))).collect());
        let (mut slopes, mut pass) = (vec![[0.0; UNITS]; ROWS], Pass::default());
        let mut moments = vec![(0.0, 0.0); ROWS * UNITS];
        let (steps, mut step) = (EPOCHS * examples.len().div_ceil(BATCH), 0);
        for _ in 0..EPOCHS {
            examples.shuffle(random);
            for batch in examples.chunks(BATCH) {
                for example in batch {
                    model.forward(example, random.random(), &mut pass);
                    model.backward(example, &pass, &mut slopes);
                }
                step += 1;
                let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
                let rate = RATE * warm_up * (1.0 - step as f32 / steps as f32);
                let weights = model.0.as_flattened_mut().iter_mut().zip(slopes.as_flattened_mut());
                for ((weight, slope), (mean, square)) in weights.zip(&mut moments) {
                    // The tiny addends keep the moments of rare inputs clear of slow subnormal numbers.
                    *mean += MEAN_STEP * (*slope + 1e-20 - *mean);
                    *square += SQUARE_STEP * (*slope * *slope + 1e-6 - *square);
                    *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
                    *slope = 0.0;
                }
            }
        }
        model
    }

    fn forward(&self, example: &Example, mirrored: bool, pass: &mut Pass) {
        pass.node_inputs.clear();
        pass.moves.clear();
        let moves: Vec<_> = example.rows(mirrored, |input| pass.node_inputs.push(input)).collect();
        let sum =
            |start: Row, inputs: &[usize]| inputs.iter().fold(start, |sums, &row| plus(&sums, &self.0[row]));
        let shared = sum([0.0; UNITS], &pass.node_inputs);
        pass.moves.extend(moves.into_iter().map(|rows| (rows, sum(shared, &rows.inputs))));
    }

    /// Adds the slope of the example's loss to `slopes`.
    fn backward(&self, example: &Example, pass: &Pass, slopes: &mut [Row]) {
        let ratings = pass.moves.iter().zip(example.costs()).map(|((rows, sums), cost)| {
            let products: Row = array::from_fn(|unit| sums[unit].max(0.0) * self.0[rows.output][unit]);
            products.iter().sum::<f32>() + f32::from(cost.rank()) * RANK_IN_TRAINING
        });
        let mut shared = [0.0; UNITS];
        for ((rows, sums), slope) in pass.moves.iter().zip(slopes_of_loss(example.costs(), ratings)) {
            let outputs = &self.0[rows.output];
            let of_sums = array::from_fn(|unit| if sums[unit] > 0.0 { slope * outputs[unit] } else { 0.0 });
            slopes[rows.output] = plus(&slopes[rows.output], &sums.map(|sum| slope * sum.max(0.0)));
            for row in rows.inputs {
                slopes[row] = plus(&slopes[row], &of_sums);
            }
            shared = plus(&shared, &of_sums);
        }
        for &row in &pass.node_inputs {
            slopes[row] = plus(&slopes[row], &shared);
        }
    }

    /// As the search reads it. Each unit is scaled to fill a byte, and rows that no example uses are zero.
    pub(crate) fn in_bytes(&self, examples: &[&Example]) -> Vec<u8> {
        let (mut squares, mut count, mut pass) = ([0.0; UNITS], 0.0, Pass::default());
        let (mut is_input, mut is_output) = (vec![false; ROWS], vec![false; ROWS]);
        for (example, mirrored) in examples.iter().take(500_000).zip([false, true].into_iter().cycle()) {
            self.forward(example, mirrored, &mut pass);
            for (rows, sums) in &pass.moves {
                (squares, count) = (plus(&squares, &sums.map(|sum| sum * sum)), count + 1.0);
                rows.inputs.iter().chain(&pass.node_inputs).for_each(|&row| is_input[row] = true);
                is_output[rows.output] = true;
            }
        }
        let scales = squares.map(|square| TYPICAL_SUM / (square / count).sqrt());
        let factor = |row: usize, unit: usize| match (is_input[row], is_output[row]) {
            (true, _) => scales[unit],
            (_, true) => RATING_UNIT / scales[unit],
            _ => 0.0,
        };
        let byte = move |row: usize, unit: usize| (self.0[row][unit] * factor(row, unit)).round() as i8 as u8;
        (0..ROWS * UNITS).map(|at| byte(at / UNITS, at % UNITS)).collect()
    }
}

/// A move's regret is the logarithm of the nodes that trying it first takes, over the fewest that any takes.
/// The loss is the regret to be expected from a choice by the `ratings`, with some cross-entropy, whose slope
/// never vanishes.
fn slopes_of_loss(costs: &[MoveCost], ratings: impl Iterator<Item = f32>) -> Vec<f32> {
    let nodes = |cost: &MoveCost| cost.nodes as f32 + 2.0;
    let fewest = costs.iter().filter(|cost| cost.succeeded).map(nodes).fold(f32::MAX, f32::min);
    let regret = |cost: &MoveCost| (nodes(cost) / fewest + f32::from(!cost.succeeded)).min(7.0).ln();
    let regrets: Vec<_> = costs.iter().map(regret).collect();
    let (chances, ideal) = (softmax(ratings), softmax(regrets.iter().map(|regret| -4.0 * regret)));
    let expected: f32 = chances.iter().zip(&regrets).map(|(chance, regret)| chance * regret).sum();
    // Large searches count for more, but not in full, or a few would drown the rest.
    let importance = (fewest / 30.0).powf(0.2);
    let slope = |index: usize| {
        2.0 * chances[index] * (regrets[index] - expected) + 0.3 * (chances[index] - ideal[index])
    };
    (0..costs.len()).map(|index| importance * slope(index)).collect()
}

fn softmax(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let values: Vec<_> = values.collect();
    let greatest = values.iter().copied().fold(f32::MIN, f32::max);
    let powers = values.iter().map(|value| (value - greatest).exp());
    let total: f32 = powers.clone().sum();
    powers.map(|power| power / total).collect()
}

fn plus(a: &Row, b: &Row) -> Row {
    array::from_fn(|unit| a[unit] + b[unit])
}
