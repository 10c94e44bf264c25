//! What the searches are tested against: plain minimax, which shares nothing with them but the rules.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use crate::Status;
use crate::connect4::rules::{Position, Size};

/// Every position it has met, with its score. It prunes nothing.
#[derive(Default)]
pub(super) struct Minimax(pub FxHashMap<Position, i32>);

impl Minimax {
    pub(super) fn score(&mut self, position: Position) -> i32 {
        if let Some(&score) = self.0.get(&position) {
            return score;
        }
        let best = position.children().map(|(_, next)| -self.score(next)).max();
        let is_lost = position.status() == Status::Won;
        let score = best.unwrap_or(if is_lost { -1 - position.empty_cells() as i32 / 2 } else { 0 });
        self.0.insert(position, score);
        score
    }
}

/// Positions on the standard board with `plies` discs, from random moves that do not let the opponent win at
/// once.
pub(super) fn positions(seed: u64, plies: usize) -> impl Iterator<Item = Position> {
    let (mut random, start) = (ChaCha8Rng::seed_from_u64(seed), Position::new(Size::STANDARD));
    let is_quiet = |next: &Position| next.children().all(|(_, end)| end.status() != Status::Won);
    std::iter::repeat_with(move || {
        let mut position = start;
        while position.ply() < plies {
            let quiet = position.children().map(|(_, next)| next).filter(is_quiet);
            position = quiet.choose(&mut random).unwrap_or(start);
        }
        position
    })
}
