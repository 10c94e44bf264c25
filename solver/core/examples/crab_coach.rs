//! Checks that the Connect Crab coach keeps its word, with the opening table in the file OPENING:
//! `cargo run --release -p fourfold --features tuning --example crab_coach -- …`
//!
//! - `games OPENING ENGINE COUNT` plays the coach, at 100 ms a move, against an engine that has no table.
//! - `wins OPENING FULL COUNT` plays out wins that the table announces, against the defence of the full
//!   table. The coach gets no time at all.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only the library is bound")]

#[path = "crab/cores.rs"]
mod cores;

use std::env;
use std::error::Error;
use std::time::Duration;

use fourfold::crab::{Analysis, Board, Colour, Solver, Table, Verdict};
use fourfold::play::{CrabOracle, Ending, Engine, History, Opponent};
use fourfold::{Limits, Player};

use self::cores::on_all_cores;

type Failure = Box<dyn Error + Send + Sync>;

const MOVE_TIME: Duration = Duration::from_millis(100);
/// A game that lasts longer counts as not won.
const LONGEST_GAME: usize = 200;

fn main() -> Result<(), Failure> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [task, opening, opponent, count] = &arguments[..] else {
        return Err("give games OPENING ENGINE COUNT, or wins OPENING FULL COUNT".into());
    };
    let (opening, count) = (Table::map(opening)?, count.parse()?);
    match task.as_str() {
        "games" => games(&solver([opening])?, opponent.parse()?, count),
        "wins" => wins(&opening, &solver([Table::map(opponent)?])?, count),
        _ => Err("the tasks are games and wins".into()),
    }
}

fn solver(tables: impl IntoIterator<Item = Table>) -> Result<Solver, Failure> {
    Ok(Solver::builder().threads(1).build()?.with_tables(tables)?)
}

struct Played {
    ending: Option<Ending>,
    /// The coach's.
    moves: usize,
    /// The number of its first move that had no proof.
    first_unproven: Option<usize>,
}

fn games(coach: &Solver, engine: Engine, count: usize) -> Result<(), Failure> {
    let without_table = solver([])?;
    let play = |&seed: &u64| -> Result<Played, Failure> {
        let mut seagull = Opponent::new(engine, CrabOracle::new(&without_table), seed);
        let (mut game, mut first_unproven) = (History::new(Board::start()), None);
        while game.ending().is_none() && game.moves().len() < LONGEST_GAME {
            let chosen = if game.position().to_move() == Colour::Red {
                let search = coach.search(Limits::none().with_time(MOVE_TIME));
                let search = search.earlier(game.positions().iter().map(Board::position));
                let analysis = search.try_analyze(&game.position())?;
                if analysis.outcome().is_none() {
                    first_unproven.get_or_insert(game.moves().len() / 2 + 1);
                }
                analysis.best.ok_or("the coach has no move")?.as_move()
            } else {
                seagull.choose(&game, &Limits::none())?
            };
            game.play(chosen)?;
        }
        Ok(Played { ending: game.ending(), moves: game.moves().len().div_ceil(2), first_unproven })
    };
    let seeds: Vec<u64> = (0..count as u64).collect();
    let played = on_all_cores(&seeds, play).into_iter().collect::<Result<Vec<_>, _>>()?;
    let won_by = |player| played.iter().filter(move |game| game.ending == Some(Ending::Won(player)));
    let (won, lost) = (won_by(Player::First).count(), won_by(Player::Second).count());
    let moves = won_by(Player::First).map(|game| game.moves).sum::<usize>() as f64 / won as f64;
    let proven = played.iter().filter(|game| game.first_unproven.is_none()).count();
    println!("Of {count} games against {engine}, {won} were won, in {moves:.2} moves, and {lost} lost.");
    println!("In {proven}, every piece of advice was proven.");
    if let Some(earliest) = played.iter().filter_map(|game| game.first_unproven).min() {
        println!("The earliest advice without a proof was for move {earliest}.");
    }
    Ok(())
}

fn wins(opening: &Table, defender: &Solver, count: usize) -> Result<(), Failure> {
    let coach = solver([opening.clone()])?;
    let ask = |solver: &Solver, board: &Board| -> Result<Analysis, Failure> {
        Ok(solver.search(Limits::none().with_time(Duration::ZERO)).try_analyze(board)?)
    };
    let play = |lost: &Board| -> Result<usize, Failure> {
        let Verdict::Loss { plies: announced } = ask(&coach, lost)?.verdict else {
            return Err(format!("{lost}: the coach announces no win").into());
        };
        let mut board = *lost;
        for plies in (1..=announced).rev() {
            let (solver, expected) = match plies % 2 {
                0 => (defender, Verdict::Loss { plies }),
                _ => (&coach, Verdict::Win { plies }),
            };
            let analysis = ask(solver, &board)?;
            match analysis.best {
                Some(best) if analysis.verdict == expected => board = board.play(best.as_move())?,
                _ => {
                    return Err(format!("{lost}: at {board}, {} and not {expected}", analysis.verdict).into());
                }
            }
        }
        if board.winner() == Some(Colour::Blue) {
            Ok(announced)
        } else {
            Err(format!("{lost}: no win").into())
        }
    };
    let lengths =
        on_all_cores(&opening.sample_losses(count)?, play).into_iter().collect::<Result<Vec<_>, _>>()?;
    let (all, longest) = (lengths.len(), lengths.iter().max().unwrap_or(&0));
    let mean = lengths.iter().sum::<usize>() as f64 / all as f64;
    println!("All {all} wins took just the announced plies: {mean:.1} on average, and at most {longest}.");
    Ok(())
}
