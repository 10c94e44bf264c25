//! Trains the evaluator that guesses on boards of any size, from nothing but a seed.
//!
//! ```text
//! cargo run --release -p fourfold --features tuning --example train_evaluator -- FILE [SEED]
//! ```
//!
//! In each round the evaluator plays games against itself, and then learns from those of the last few rounds.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

mod games;
mod labels;
mod learner;
#[path = "../train/parallel.rs"]
mod parallel;

use std::collections::VecDeque;
use std::error::Error;
use std::{env, fs};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use self::labels::Example;
use self::learner::Learner;
use self::parallel::{PIECES, in_parallel};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const ROUNDS: usize = 44;
const GAMES_PER_ROUND: usize = 2000;
/// The games of so many rounds are kept, or of the later half of them if that is less.
const KEPT_ROUNDS: usize = 20;
const STEPS_PER_ROUND: usize = 1000;
const EXAMPLES_PER_STEP: usize = 1024;
const FIRST_LEARNING_RATE: f32 = 0.003;

fn main() -> Result<()> {
    let file = env::args().nth(1).ok_or("name the file to write")?;
    let seed = env::args().nth(2).map_or(Ok(1), |seed| seed.parse())?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut learner, mut kept) = (Learner::new(&mut random), VecDeque::new());
    for round in 0..ROUNDS {
        // A weak evaluator is not worth many visits.
        let (evaluator, visits) = (learner.evaluator(), 40 + 3 * round as u32);
        let played = in_parallel(&mut random, |_, random| {
            games::play(&evaluator, GAMES_PER_ROUND / PIECES, visits, random)
        });
        kept.push_front(played.into_iter().collect::<Result<Vec<_>>>()?.concat());
        kept.truncate(KEPT_ROUNDS.min(round / 2 + 1));
        let unseen = learner.losses(&kept[0]);
        eprintln!("Round {round}: {} examples, with losses of {unseen:.4?}.", kept[0].len());

        let examples: Vec<&Example> = kept.iter().flatten().collect();
        let rate = FIRST_LEARNING_RATE * (1.0 - round as f32 / ROUNDS as f32);
        for _ in 0..STEPS_PER_ROUND.min(10 * examples.len() / EXAMPLES_PER_STEP) {
            let gradients = in_parallel(&mut random, |_, random| {
                let batch = (0..EXAMPLES_PER_STEP / PIECES).filter_map(|_| examples.choose(random).copied());
                learner.gradient(batch)
            });
            learner.step(&gradients, rate);
        }
        fs::write(&file, learner.in_bytes())?;
    }
    Ok(())
}
