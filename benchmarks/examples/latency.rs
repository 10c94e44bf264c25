//! How long a user waits: `cargo run --release --example latency`.
//!
//! Times a book look-up, and a full analysis at the plies just past the book, where answers are slowest.

mod even;

use std::hint::black_box;
use std::time::{Duration, Instant};

use fourfold::connect4::sized::{Book, Position, Size};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

const GAMES: usize = 100;
const LOOK_UPS: usize = 1_000_000;
const LAST_PLY: usize = 16;

fn main() -> anyhow::Result<()> {
    let book = Book::from_static(fourfold_tables::CONNECT4)?;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut step =
        |position: Position| position.children().choose(&mut random).map_or(position, |(_, next)| next);
    let positions: Vec<_> = (0..LOOK_UPS)
        .map(|_| (0..book.depth()).fold(Position::new(Size::STANDARD), |at, _| step(at)))
        .collect();
    let start = Instant::now();
    for &position in &positions {
        black_box(book.score(position)?);
    }
    println!("{book}: {:?} per look-up at the deepest ply\n", start.elapsed() / LOOK_UPS as u32);

    let plies = book.depth()..=LAST_PLY;
    let mut solver = even::solver()?;
    let games =
        (0..GAMES).map(|_| even::game(&solver, LAST_PLY, &mut random)).collect::<anyhow::Result<Vec<_>>>()?;
    println!("| Discs | Median | 99th percentile | Slowest |\n|---|---|---|---|");
    for ply in plies {
        let mut times = Vec::<Duration>::new();
        for game in &games {
            solver.clear(Size::STANDARD);
            let start = Instant::now();
            solver.analyze(&game.prefix(ply))?;
            times.push(start.elapsed());
        }
        times.sort();
        let [median, high, slowest] = [50, 99, 100].map(|percent| times[GAMES * percent / 100 - 1]);
        println!("| {ply} | {median:.0?} | {high:.0?} | {slowest:.0?} |");
    }
    Ok(())
}
