//! How many positions have a plan, and how long it takes to find: `cargo run --release --example plans`.
//!
//! The positions are those of seeded games of `level:6` against itself, as many for each count of discs. Each is
//! asked on one thread from an empty table. A number as an argument is the first seed. With `--list`, it prints
//! the wins and nothing else.

mod games;

use std::collections::BTreeMap;
use std::env;
use std::ops::RangeInclusive;
use std::time::Instant;

use anyhow::Result;
use fourfold::connect4::sized::{Moves, Size, Solver};
use fourfold::{Limits, Outcome};

const LEVELS: [u8; 2] = [6, 6];
const GAMES: u64 = 3000;
const FOR_EACH_COUNT: usize = 60;
const DISCS: [RangeInclusive<usize>; 2] = [12..=15, 16..=30];
/// A shorter win needs no plan.
const LEAST_MOVES_TO_WIN: usize = 6;

fn main() -> Result<()> {
    let first_seed = env::args().find_map(|word| word.parse().ok()).unwrap_or(900_000);
    let mut solver = games::solver()?;
    let found = positions(&solver, first_seed)?;
    let of = |outcome: Outcome, discs: &RangeInclusive<usize>| -> Vec<Moves> {
        discs.clone().filter_map(|count| found.get(&(outcome as u8, count))).flatten().copied().collect()
    };
    if env::args().any(|word| word == "--list") {
        DISCS.iter().flat_map(|discs| of(Outcome::Win, discs)).for_each(|moves| println!("{moves}"));
        return Ok(());
    }
    for (outcome, name) in [(Outcome::Win, "wins"), (Outcome::Loss, "losses"), (Outcome::Draw, "draws")] {
        for discs in &DISCS {
            let asked = of(outcome, discs);
            println!("{} {name} with {} to {} discs", asked.len(), discs.start(), discs.end());
            report(&mut solver, &asked)?;
        }
    }
    Ok(())
}

/// By the outcome for the side to move and the count of discs. No two are the same, or mirror images.
fn positions(solver: &Solver, first_seed: u64) -> Result<BTreeMap<(u8, usize), Vec<Moves>>> {
    let mut found = BTreeMap::<_, Vec<Moves>>::new();
    for seed in first_seed..first_seed + GAMES {
        let game = games::play(solver, LEVELS, seed)?;
        for discs in DISCS.into_iter().flatten().filter(|&discs| discs < game.columns().len()) {
            let moves = game.prefix(discs);
            let (position, score) = (moves.position(), solver.score(moves.position())?);
            let is_long = position.plies_left(score).div_ceil(2) >= LEAST_MOVES_TO_WIN;
            let alike = found.entry((score.outcome() as u8, discs)).or_default();
            let is_known = |known: &Moves| [position, position.mirrored()].contains(&known.position());
            if is_long && alike.len() < FOR_EACH_COUNT && !alike.iter().any(is_known) {
                alike.push(moves);
            }
        }
    }
    Ok(found)
}

fn report(solver: &mut Solver, asked: &[Moves]) -> Result<()> {
    let (mut times, mut distances, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for moves in asked {
        solver.clear(Size::STANDARD);
        let start = Instant::now();
        let planning = solver.search(Limits::none()).plan(moves)?;
        times.push(start.elapsed());
        distances.extend(planning.first.as_ref().map(|first| first.after.len()));
        marks.extend(planning.plan().map(|plan| plan.marks().len()));
    }
    marks.sort_unstable();
    let [here, soon] = [0, 4].map(|moves| {
        100.0 * distances.iter().filter(|&&distance| distance <= moves).count() as f64 / asked.len() as f64
    });
    println!("  {here:.1}% have a plan, and {soon:.1}% within four moves of best play");
    println!("  marks: median {}, most {}", marks[marks.len() / 2], marks[marks.len() - 1]);
    println!("  {}", games::spread(&times));
    Ok(())
}
