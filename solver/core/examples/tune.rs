//! Tunes the Connect Four move ordering, or shows what each technique of the search is worth.
//! Both work on generated positions, never on the benchmark sets.
//!
//! ```text
//! cargo run --release -p fourfold --features tuning --example tune -- weights [STEPS [RATE [SEED]]]
//! cargo run --release -p fourfold --features tuning --example tune -- techniques
//! ```

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

use std::env;
use std::error::Error;
use std::time::{Duration, Instant};

use fourfold::connect4::tuning::{self, Parameters, TUNED, Technique};
use fourfold::connect4::{Position, Score, Solver};
use fourfold::{Limits, Player, Status};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How far each weight is nudged: rows, columns, cell features, line features. A feature that counts many
/// things at once needs a smaller nudge.
const NUDGES: [u8; TUNED[0].len()] =
    [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 7, 4, 12, 5, 7, 4, 2, 2, 2, 4, 2, 2];

fn main() -> Result<()> {
    let argument = |index: usize, default: &str| env::args().nth(index).unwrap_or(default.to_owned());
    match argument(1, "").as_str() {
        "weights" => {
            tune(argument(2, "20000").parse()?, argument(3, "0.03").parse()?, argument(4, "1").parse()?)
        }
        "techniques" => compare_techniques(),
        _ => Err("say `weights` or `techniques`".into()),
    }
}

/// Simultaneous perturbation (Spall's SPSA): nudge every weight at random, search one question with the
/// nudge and with its opposite, and step towards whichever took fewer nodes. Prints the rows of weights.rs.
fn tune(steps: u32, rate: f64, seed: u64) -> Result<()> {
    let mut solver = Solver::builder().threads(1).memory(2 << 20).build()?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut weights = TUNED.map(|role| role.map(f64::from));
    for step in 0..steps {
        let position = random_position(random.random_range(13..19), &mut random);
        let score = solver.score(position)?.get();
        // The two questions that prove a score are the ones that cost.
        for target in [score, score + 1].into_iter().filter_map(Score::new) {
            let first_attacks = (position.to_move() == Player::First) == (target > Score::DRAW);
            let mut nudge = TUNED.map(|_| [0.0; NUDGES.len()]);
            for role in if first_attacks { [0, 3] } else { [1, 2] } {
                nudge[role] = NUDGES.map(|size| f64::from(size) * if random.random() { 1.0 } else { -1.0 });
            }
            let mut cost = |sign: f64| -> Result<f64> {
                tuning::configure(&mut solver, &rounded(&moved(&weights, &nudge, sign)), None);
                solver.clear();
                Ok(tuning::cost_of_question(&solver, position, target)? as f64 + 100.0)
            };
            let (with, against) = (cost(1.0)?, cost(-1.0)?);
            // Costly questions count for more, but not in full, or a few would drown the rest.
            let importance = ((with * against).sqrt() / 3000.0).min(4.0).powf(0.4);
            let cooling = 1.05 - f64::from(step) / f64::from(steps);
            weights = moved(
                &weights,
                &nudge,
                -rate * cooling * importance * (with / against).ln().clamp(-1.0, 1.0),
            );
        }
    }
    for role in rounded(&weights) {
        println!("    {role:?},");
    }
    let nodes = |parameters| measure(parameters, None).map(|(nodes, _)| nodes);
    eprintln!(
        "Nodes on held-out positions: {} before, {} after.",
        nodes(&TUNED)?,
        nodes(&rounded(&weights))?
    );
    Ok(())
}

type Weights = [[f64; NUDGES.len()]; 4];

fn moved(weights: &Weights, direction: &Weights, distance: f64) -> Weights {
    std::array::from_fn(|role| {
        std::array::from_fn(|index| weights[role][index] + distance * direction[role][index])
    })
}

fn rounded(weights: &Weights) -> Parameters {
    weights.map(|role| role.map(|weight| weight.round() as i8))
}

fn compare_techniques() -> Result<()> {
    const ROUNDS: usize = 3;
    let mut centre_first = [0; NUDGES.len()];
    centre_first[6..10].copy_from_slice(&[0, 1, 2, 3]);
    let variants = [
        ("Nothing", TUNED, None),
        ("Tuned ordering (centre first instead)", [centre_first; 4], None),
        ("Follow-up rule", TUNED, Some(Technique::FollowUp)),
        ("Reserve rule", TUNED, Some(Technique::Reserve)),
        ("Near table", TUNED, Some(Technique::NearTable)),
    ];
    let mut totals = variants.map(|_| (0, Duration::ZERO));
    for _ in 0..ROUNDS {
        for ((_, parameters, without), total) in variants.iter().zip(&mut totals) {
            let (nodes, time) = measure(parameters, *without)?;
            *total = (nodes, total.1 + time);
        }
    }
    println!("| Switched off | Nodes | Time |\n|---|---|---|");
    for ((name, ..), (nodes, time)) in variants.iter().zip(totals) {
        println!(
            "| {name} | {:.2}× | {:.2}× |",
            nodes as f64 / totals[0].0 as f64,
            time.div_duration_f64(totals[0].1)
        );
    }
    Ok(())
}

/// The nodes and time for 200 positions that the tuner never sees.
fn measure(parameters: &Parameters, without: Option<Technique>) -> Result<(u64, Duration)> {
    let mut solver = Solver::builder().threads(1).build()?;
    tuning::configure(&mut solver, parameters, without);
    solver.clear();
    let mut random = ChaCha8Rng::seed_from_u64(u64::MAX);
    let mut search = solver.search(Limits::none());
    let start = Instant::now();
    for index in 0..200 {
        search.score(random_position(14 + index % 2, &mut random))?;
    }
    Ok((search.nodes(), start.elapsed()))
}

/// Random moves, none of which wins or lets the opponent win at once.
fn random_position(plies: usize, random: &mut impl Rng) -> Position {
    let is_quiet = |next: &Position| next.children().all(|(_, end)| end.status() != Status::Won);
    let mut position = Position::new();
    while position.ply() < plies {
        position =
            position.children().map(|(_, next)| next).filter(is_quiet).choose(random).unwrap_or_default();
    }
    position
}
