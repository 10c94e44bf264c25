//! Work on several cores, with a result that does not depend on how many there are.

use std::{array, thread};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) const PIECES: usize = 4;

/// Each piece of `work` gets its number, and random numbers of its own.
pub(crate) fn in_parallel<T: Send>(
    random: &mut impl Rng,
    work: impl Fn(usize, &mut ChaCha8Rng) -> T + Sync,
) -> [T; PIECES] {
    thread::scope(|scope| {
        let threads = array::from_fn(|piece| {
            let (work, mut random) = (&work, ChaCha8Rng::from_rng(random));
            scope.spawn(move || work(piece, &mut random))
        });
        threads.map(|thread| thread.join().expect("no piece panics"))
    })
}
