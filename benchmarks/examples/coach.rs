//! How often the coach can name a reason for a mistake, and how long explanations and puzzles take.
//!
//! The mistakes are those of seeded games between levels 3 to 6 on the standard board. Each is explained, and
//! each puzzle made, on one thread from an empty table. With the argument `--read`, it prints the
//! explanations too.

use std::collections::BTreeMap;
use std::env;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fourfold::Limits;
use fourfold::connect4::sized::{Book, Moves, Position, Size, Solver, Topic, Wording};
use fourfold::play::{Engine, History, Level, Opponent, Puzzler, SizedOracle};

const GAMES: u64 = 320;
const PUZZLES: u64 = 200;
/// The mistakes are counted apart up to and after this move.
const OPENING: usize = 12;

fn main() -> Result<()> {
    let mut solver =
        Solver::builder().threads(1).books([Book::from_static(fourfold_tables::CONNECT4)?]).build()?;
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    let (mut explanations, mut puzzles) = (Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let game = play(&solver, seed)?;
        let review = solver.search(Limits::none()).review(&game)?;
        for mistake in review.mistakes() {
            let before = game.prefix(mistake.ply - 1);
            solver.clear(Size::STANDARD);
            let start = Instant::now();
            let account =
                solver.search(Limits::none()).explain(&Topic::new(&before, Some(mistake.column))?)?.account;
            explanations.push(start.elapsed());
            counts.entry(account.reason()).or_default()[usize::from(mistake.ply > OPENING)] += 1;
            if env::args().any(|word| word == "--read") {
                let wording = Wording { sides: ["Red", "Yellow"], ..Wording::default() };
                println!("{before} {}", account.text(wording).join(" "));
            }
        }
    }
    for seed in 0..PUZZLES {
        solver.clear(Size::STANDARD);
        let start = Instant::now();
        Puzzler::new(seed).generate(Size::STANDARD, &mut solver.search(Limits::none()))?;
        puzzles.push(start.elapsed());
    }

    println!("{:16} {:>9} {:>9} {:>7}", "Reason", "Opening", "Later", "Share");
    for (reason, [opening, later]) in counts {
        let name = reason.map_or_else(|| "Only a line".to_owned(), |reason| format!("{reason:?}"));
        let share = 100.0 * (opening + later) as f64 / explanations.len() as f64;
        println!("{name:16} {opening:>9} {later:>9} {share:>6.1}%");
    }
    report("explanations", &mut explanations);
    report("puzzles", &mut puzzles);
    Ok(())
}

/// Every pair of levels gets as many of the seeds.
fn play(solver: &Solver, seed: u64) -> Result<Moves> {
    let player = |side: u64| {
        // Each side takes two bits of the seed, for a level from 3 to 6.
        let level = Level::new(3 + (seed >> (2 * side) & 3) as u8)?;
        Some(Opponent::new(Engine::Level(level), SizedOracle::new(solver), 2 * seed + side))
    };
    let mut players = [player(0).context("no level")?, player(1).context("no level")?];
    let mut game = History::new(Position::new(Size::STANDARD));
    while game.ending().is_none() {
        game.play(players[game.moves().len() % 2].choose(&game, &Limits::none())?)?;
    }
    game.to_moves().context("the game began on the empty board")
}

fn report(name: &str, times: &mut [Duration]) {
    times.sort_unstable();
    let [median, late, slowest] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "{} {name}: median {median:.1?}, 95th percentile {late:.1?}, slowest {slowest:.1?}",
        times.len()
    );
}
