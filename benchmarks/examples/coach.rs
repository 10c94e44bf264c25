//! How often the coach can name a reason for a mistake, and how long explanations and puzzles take.
//!
//! The mistakes are those of seeded games between levels 3 to 6 on the standard board. Each is explained, and
//! each puzzle made, on one thread from an empty table. With the argument `--read`, it prints the
//! explanations too.

mod games;

use std::collections::BTreeMap;
use std::env;
use std::time::Instant;

use anyhow::Result;
use fourfold::Limits;
use fourfold::connect4::sized::{Account, Reason, Size, Topic, Wording};
use fourfold::play::Puzzler;

const GAMES: u64 = 320;
const PUZZLES: u64 = 200;
/// The mistakes are counted apart up to and after this move.
const OPENING: usize = 12;

fn main() -> Result<()> {
    let mut solver = games::solver()?;
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    let (mut explanations, mut puzzles) = (Vec::new(), Vec::new());
    for seed in 0..GAMES {
        // Each side takes two bits of the seed, so that every pair of levels gets as many games.
        let levels = [seed, seed >> 2].map(|bits| 3 + (bits & 3) as u8);
        let game = games::play(&solver, levels, seed)?;
        let review = solver.search(Limits::none()).review(&game)?;
        for mistake in review.mistakes() {
            let before = game.prefix(mistake.ply - 1);
            solver.clear(Size::STANDARD);
            let start = Instant::now();
            let account =
                solver.search(Limits::none()).explain(&Topic::new(&before, Some(mistake.column))?)?.account;
            explanations.push(start.elapsed());
            counts.entry(kind(&account)).or_default()[usize::from(mistake.ply > OPENING)] += 1;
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

    let totals = [0, 1].map(|part| counts.values().map(|count| count[part]).sum::<usize>());
    println!("{:32} {:>16} {:>16}", "Reason", "Up to move 12", "After it");
    for (kind, count) in counts {
        let [opening, later] = [0, 1].map(|part| {
            format!("{} ({:.1}%)", count[part], 100.0 * count[part] as f64 / totals[part] as f64)
        });
        println!("{kind:32} {opening:>16} {later:>16}");
    }
    println!("{} explanations: {}", explanations.len(), games::spread(&explanations));
    println!("{} puzzles: {}", puzzles.len(), games::spread(&puzzles));
    Ok(())
}

/// The most that `account` gives a player to do.
fn kind(account: &Account) -> &'static str {
    match (account.plan().map(|ahead| ahead.after.len()), account.reason()) {
        (Some(..=2), _) => "A plan, within two moves",
        (Some(_), _) => "A plan, further along best play",
        (None, None | Some(Reason::DecidingThreat | Reason::SpentThreat)) => "Neither",
        (None, Some(_)) => "A tactic",
    }
}
