//! Tunes the Connect Four move ordering, or shows what each technique of the search is worth.
//! Both work on generated positions, never on the benchmark sets.
//!
//! ```text
//! cargo run --release -p fourfold --features tuning --example tune -- weights SIZES [STEPS [RATE [SEED]]]
//! cargo run --release -p fourfold --features tuning --example tune -- techniques SIZES
//! ```
//!
//! `SIZES` is `7x6`, or other sizes that share their weights: all even heights, or all odd, as in `8x6,7x8`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

use std::env;
use std::error::Error;
use std::ops::Range;
use std::time::{Duration, Instant};

use fourfold::connect4::sized::{Position, Size, Solver};
use fourfold::connect4::tuning::{self, Parameters, Technique};
use fourfold::{Limits, Status};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What differs between the standard board's search and the general one.
struct Subject {
    sizes: Vec<Size>,
    /// How far each weight is nudged: those of the place, of the cell features and of the line features.
    /// A feature that counts many things at once needs a smaller nudge.
    nudges: &'static [u8],
    /// The weights that prefer the centre and see nothing else.
    centre_first: &'static [i8],
    /// The empty cells of the positions to tune on, and to measure on.
    training: Range<usize>,
    held_out: Range<usize>,
}

/// A position that takes more nodes than this to solve is passed over.
const MOST_NODES: u64 = 1_000_000;

const NETWORKS: &[Technique] = &[Technique::Network, Technique::Evaluator];

fn main() -> Result<()> {
    let argument = |index: usize, default: &str| env::args().nth(index).unwrap_or(default.to_owned());
    let sizes =
        argument(2, "7x6").split(',').map(str::parse).collect::<std::result::Result<Vec<Size>, _>>()?;
    if sizes.iter().any(|&size| tuning::tuned(size) != tuning::tuned(sizes[0])) {
        return Err("those sizes do not share their weights".into());
    }
    let subject = if sizes[0] == Size::STANDARD {
        Subject {
            sizes,
            nudges: &[5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 7, 4, 12, 5, 7, 4, 2, 2, 2, 4, 2, 2],
            centre_first: &[0, 0, 0, 0, 0, 0, 0, 1, 2, 3],
            training: 24..30,
            held_out: 27..29,
        }
    } else {
        Subject {
            sizes,
            nudges: &[5, 5, 5, 5, 5, 5, 5, 5, 2, 10, 10, 10, 7, 4, 12, 5, 7, 3, 2, 2, 2, 4, 2, 2],
            centre_first: &[0, 0, 0, 0, 0, 0, 0, 0, 1],
            training: 24..38,
            held_out: 28..33,
        }
    };
    match argument(1, "").as_str() {
        "weights" => subject.tune(
            argument(3, "20000").parse()?,
            argument(4, "0.03").parse()?,
            argument(5, "1").parse()?,
        ),
        "techniques" => subject.compare_techniques(),
        _ => Err("say `weights` or `techniques`".into()),
    }
}

impl Subject {
    /// Simultaneous perturbation (Spall's SPSA): nudge every weight at random, search one question with the
    /// nudge and with its opposite, and step towards whichever took fewer nodes. Prints rows for weights.rs.
    /// The networks are left out, since they come on top of these weights.
    fn tune(&self, steps: u32, rate: f64, seed: u64) -> Result<()> {
        let mut solver = Solver::builder().threads(1).memory(2 << 20).build()?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let tuned = tuning::tuned(self.sizes[0]);
        let mut weights: Weights = tuned.each_ref().map(|role| role.iter().copied().map(f64::from).collect());
        for step in 0..steps {
            let position = self.random_position(&self.training, &mut random);
            let size = position.size();
            let Ok(score) = solver.search(Limits::none().with_nodes(MOST_NODES)).score(position) else {
                continue;
            };
            // The two questions that prove a score are the ones that cost.
            for target in [score.get(), score.get() + 1].into_iter().filter_map(|value| size.score(value)) {
                let mut nudge: Weights = std::array::from_fn(|_| vec![0.0; self.nudges.len()]);
                for role in tuning::roles(position, target) {
                    let either_way = |&size: &u8| f64::from(size) * if random.random() { 1.0 } else { -1.0 };
                    nudge[role] = self.nudges.iter().map(either_way).collect();
                }
                let mut cost = |sign: f64| -> Result<f64> {
                    let nudged = rounded(&moved(&weights, &nudge, sign));
                    tuning::configure(&mut solver, size, &nudged, NETWORKS);
                    solver.clear(size);
                    Ok(tuning::cost_of_question(&solver, position, target)? as f64 + 100.0)
                };
                let (with, against) = (cost(1.0)?, cost(-1.0)?);
                // Costly questions count for more, but not in full, or a few would drown the rest.
                let importance = ((with * against).sqrt() / 3000.0).min(4.0).powf(0.4);
                let cooling = 1.05 - f64::from(step) / f64::from(steps);
                let distance = -rate * cooling * importance * (with / against).ln().clamp(-1.0, 1.0);
                weights = moved(&weights, &nudge, distance);
            }
        }
        for role in rounded(&weights) {
            println!("    {role:?},");
        }
        let nodes = |parameters| self.measure(parameters, NETWORKS).map(|(nodes, _)| nodes);
        let (before, after) = (nodes(&tuned)?, nodes(&rounded(&weights))?);
        eprintln!("Nodes on held-out positions: {before} before, {after} after.");
        Ok(())
    }

    fn compare_techniques(&self) -> Result<()> {
        const ROUNDS: usize = 3;
        let tuned = tuning::tuned(self.sizes[0]);
        let mut centre_first = self.centre_first.to_vec();
        centre_first.resize(self.nudges.len(), 0);
        let centre_first = std::array::from_fn(|_| centre_first.clone());
        let variants: [(_, _, &[Technique]); _] = [
            ("Nothing", &tuned, &[]),
            (
                "All ordering (centre first instead)",
                &centre_first,
                &[Technique::History, Technique::Network, Technique::Evaluator],
            ),
            ("History", &tuned, &[Technique::History]),
            ("Both networks", &tuned, NETWORKS),
            ("Evaluator", &tuned, &[Technique::Evaluator]),
            ("Follow-up rule", &tuned, &[Technique::FollowUp]),
            ("Reserve rule", &tuned, &[Technique::Reserve]),
            ("Near table", &tuned, &[Technique::NearTable]),
        ];
        let mut totals = vec![(0, Duration::ZERO); variants.len()];
        for _ in 0..ROUNDS {
            for ((_, parameters, without), total) in variants.iter().zip(&mut totals) {
                let (nodes, time) = self.measure(parameters, without)?;
                *total = (nodes, total.1 + time);
            }
        }
        println!("| Switched off | Nodes | Time |\n|---|---|---|");
        let (base_nodes, base_time) = totals[0];
        for ((name, ..), &(nodes, time)) in variants.iter().zip(&totals) {
            let (nodes, time) = (nodes as f64 / base_nodes as f64, time.div_duration_f64(base_time));
            println!("| {name} | {nodes:.2}× | {time:.2}× |");
        }
        Ok(())
    }

    /// The nodes and time for 200 positions that the tuner never sees.
    fn measure(&self, parameters: &Parameters, without: &[Technique]) -> Result<(u64, Duration)> {
        let mut solver = Solver::builder().threads(1).build()?;
        tuning::configure(&mut solver, self.sizes[0], parameters, without);
        solver.clear(self.sizes[0]);
        let mut random = ChaCha8Rng::seed_from_u64(u64::MAX);
        let mut search = solver.search(Limits::none());
        let start = Instant::now();
        for _ in 0..200 {
            search.score(self.random_position(&self.held_out, &mut random))?;
        }
        Ok((search.nodes(), start.elapsed()))
    }

    /// Random moves, none of which wins or lets the opponent win at once, until so many cells are `empty`.
    fn random_position(&self, empty: &Range<usize>, random: &mut impl Rng) -> Position {
        let start = Position::new(*self.sizes.choose(random).expect("there is a size"));
        let is_quiet = |next: &Position| next.children().all(|(_, end)| end.status() != Status::Won);
        let (mut position, empty) = (start, random.random_range(empty.clone()));
        while position.empty_cells() > empty {
            position =
                position.children().map(|(_, next)| next).filter(is_quiet).choose(random).unwrap_or(start);
        }
        position
    }
}

type Weights = [Vec<f64>; 4];

fn moved(weights: &Weights, direction: &Weights, distance: f64) -> Weights {
    std::array::from_fn(|role| {
        weights[role].iter().zip(&direction[role]).map(|(weight, step)| weight + distance * step).collect()
    })
}

fn rounded(weights: &Weights) -> Parameters {
    weights.each_ref().map(|role| role.iter().map(|weight| weight.round() as i8).collect())
}
