//! The search against plain minimax, which shares nothing with it but the rules.

mod answers;
mod many;
mod stopping;

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use fourfold::Status;
use fourfold::connect4::{Position, Score, Solver};

/// Every position it has met, with its score. It prunes nothing.
#[derive(Default)]
struct Minimax(HashMap<Position, Score, rustc_hash::FxBuildHasher>);

impl Minimax {
    fn score(&mut self, position: Position) -> Score {
        if let Some(&score) = self.0.get(&position) {
            return score;
        }
        let best = position.children().map(|(_, next)| -self.score(next)).max();
        let score = best.unwrap_or_else(|| match position.status() {
            Status::Won => Score::new(position.ply().div_ceil(2) as i8 - 22).unwrap(),
            _ => Score::DRAW,
        });
        self.0.insert(position, score);
        score
    }
}

/// Positions with `plies` discs from random moves that neither win nor let the opponent win at once.
fn positions(seed: u64, plies: usize) -> impl Iterator<Item = Position> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let is_quiet = |next: &Position| next.children().all(|(_, end)| end.status() != Status::Won);
    std::iter::repeat_with(move || {
        let mut position = Position::new();
        while position.ply() < plies {
            let quiet = position.children().map(|(_, next)| next).filter(is_quiet);
            position = quiet.choose(&mut random).unwrap_or_default();
        }
        position
    })
}

fn one_thread() -> Solver {
    Solver::builder().threads(1).memory(4 << 20).build().unwrap()
}
