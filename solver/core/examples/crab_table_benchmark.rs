//! Times the answers from a full Connect Crab table, and compares them with the search alone:
//! `cargo run --release -p fourfold --example crab_table_benchmark -- TABLE TIMED COMPARED`.
//!
//! The positions are seeded random placings of the crabs in which nobody has won. Each core answers its own.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

#[path = "crab/cores.rs"]
mod cores;

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::time::{Duration, Instant};
use std::{array, env};

use fourfold::crab::{Board, CRABS, Colour, SIZE, Solver, Table, Verdict};
use fourfold::{Limits, Status};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use self::cores::on_all_cores;

/// How deep the search alone goes.
const DEPTH: usize = 14;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [table, how_many, compared] = &arguments[..] else { return Err("give TABLE TIMED COMPARED".into()) };
    let table = Table::map(table)?;
    let (how_many, compared) = (how_many.parse::<NonZero<usize>>()?.get(), compared.parse()?);
    let shallowest = table.shallowest();
    let boards = random_boards(how_many);
    let mut out = io::stdout().lock();

    let solver = Solver::builder().threads(1).build()?.with_tables([table])?;
    let answers = on_all_cores(&boards, |board| {
        let clock = Instant::now();
        solver.search(Limits::none()).try_analyze(board).map(|analysis| (analysis, clock.elapsed()))
    });
    let answers = answers.into_iter().collect::<Result<Vec<_>, _>>()?;
    writeln!(out, "positions     count   median     mean     99th  slowest")?;
    for (name, only_draws) in [("all", false), ("drawn", true)] {
        let chosen = answers.iter().filter(|(analysis, _)| analysis.endless || !only_draws);
        let mut times: Vec<_> = chosen.map(|&(_, time)| time).collect();
        times.sort();
        let Some(&slowest) = times.last() else { continue };
        let (count, mean) = (times.len(), times.iter().sum::<Duration>() / times.len() as u32);
        let (median, high) = (times[count / 2], times[count * 99 / 100]);
        writeln!(out, "{name:9} {count:9} {median:8.1?} {mean:8.1?} {high:8.1?} {slowest:8.1?}")?;
    }

    let plain = Solver::builder().threads(1).build()?;
    let search = |board: &Board| plain.search(Limits::none()).depth(DEPTH).analyze(board).verdict;
    let searched = on_all_cores(&boards[..how_many.min(compared)], search);
    let mut from_table = 0;
    for (&found, (analysis, _)) in searched.iter().zip(&answers) {
        let plies = analysis.verdict.plies_left().filter(|&plies| plies <= DEPTH);
        if found != plies.map_or(Verdict::Undecided { depth: DEPTH }, |_| analysis.verdict) {
            let (board, verdict) = (analysis.board, analysis.verdict);
            return Err(format!("{board}: {verdict} by the table, {found} by search").into());
        }
        from_table += usize::from(plies > Some(shallowest));
    }
    Ok(writeln!(
        out,
        "{} agree with a search of {DEPTH} plies, {from_table} of them on an end that the table gave.",
        searched.len()
    )?)
}

fn random_boards(count: usize) -> Vec<Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut cells: [_; SIZE * SIZE] = array::from_fn(|cell| Colour::ALL.get(cell / CRABS).copied());
    let placing = |_| {
        cells.shuffle(&mut random);
        Board::from_cells(array::from_fn(|row| cells.as_chunks().0[row]), Colour::Red).ok()
    };
    (0..usize::MAX)
        .filter_map(placing)
        .filter(|board| board.status() == Status::Playing)
        .take(count)
        .collect()
}
