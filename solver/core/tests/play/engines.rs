//! What defines each engine, in Connect Four.

use std::collections::BTreeSet;
use std::time::Duration;

use fourfold::connect4::{Column, Position, Size, Solver};
use fourfold::play::{
    Connect4Oracle, Dice, Effort, Engine, EngineError, History, Opponent, SampleError, Sampler,
};
use fourfold::{Cancel, Limits, Outcome};

use crate::reference::{Minimax, game, quiet_game, solver};

pub(crate) const ENGINES: [&str; 6] = ["random", "blocker", "greedy", "montecarlo", "perfect:50", "perfect"];

pub(crate) fn fixed_work(playouts: u64) -> Effort {
    let mut effort = Effort::default();
    (effort.playouts, effort.depth) = (Some(playouts), Some(5));
    effort
}

fn opponent<'a>(name: &str, solver: &'a Solver, seed: u64) -> Opponent<Connect4Oracle<'a>> {
    Opponent::new(name.parse().unwrap(), Connect4Oracle::new(solver), seed).with_effort(fixed_work(3000))
}

fn choices(name: &str, solver: &Solver, game: &History<Position>, seeds: u64) -> Vec<Column> {
    (0..seeds).map(|seed| opponent(name, solver, seed).choose(game, &Limits::none()).unwrap()).collect()
}

/// Every column that `name` plays after `moves`, over many seeds.
fn repertoire(name: &str, moves: &str) -> String {
    let played: BTreeSet<_> = choices(name, &solver(), &game(moves), 60).into_iter().collect();
    played.iter().map(Column::to_string).collect()
}

#[test]
fn names_and_their_aliases() {
    for name in ENGINES.into_iter().chain(["perfect:0", "perfect:100"]) {
        assert_eq!(name.parse::<Engine>().unwrap().to_string(), name);
    }
    for (alias, name) in [("random*", "blocker"), ("BruteForce", "perfect"), ("bruteforce:7", "perfect:7")] {
        assert_eq!(alias.parse::<Engine>().unwrap().to_string(), name);
    }
    for wrong in ["", "best", "perfect:", "perfect:101", "perfect:-1", "perfect:2.5", "greedy:50"] {
        assert!(wrong.parse::<Engine>().is_err(), "{wrong}");
    }
}

#[test]
fn random_plays_every_open_column_whatever_is_at_stake() {
    assert_eq!(repertoire("random", "121212"), "1234567");
    assert_eq!(repertoire("random", "444444"), "123567");
}

#[test]
fn blocker_blocks_even_when_it_could_win_and_is_otherwise_random() {
    assert_eq!(repertoire("blocker", "121212"), "2");
    assert_eq!(repertoire("blocker", "33445"), "26");
    assert_eq!(repertoire("blocker", "112233"), "1234567");
    assert_eq!(repertoire("perfect:0", "121212"), "2");
}

#[test]
fn greedy_wins_before_it_blocks() {
    assert_eq!(repertoire("greedy", "121212"), "1");
    assert_eq!(repertoire("greedy", "12121"), "1");
    assert_eq!(repertoire("greedy", "44"), "1234567");
}

#[test]
fn perfect_varies_among_equal_wins() {
    assert_eq!(repertoire("perfect", "4455"), "36");
}

#[test]
fn partly_perfect_is_perfect_as_often_as_it_says() {
    // Perfect wins in column 1; blocker blocks column 2.
    let (solver, game) = (solver(), game("121212"));
    for (percent, expected) in [(25, 200..=300), (75, 700..=800), (100, 1000..=1000)] {
        let played = choices(&format!("perfect:{percent}"), &solver, &game, 1000);
        let wins = played.iter().filter(|column| column.number() == 1).count();
        assert!(expected.contains(&wins), "perfect:{percent} was perfect {wins} times in 1000");
    }
}

#[test]
fn perfect_plays_a_best_move_and_the_trickiest_when_it_cannot_win() {
    let (solver, mut minimax, mut dice) = (solver(), Minimax::default(), Dice::new(1));
    // One opponent throughout, so that what it remembers is put to the test too.
    let mut perfect = opponent("perfect", &solver, 2);
    let mut mattered = 0;
    for _ in 0..150 {
        let mut game = History::from(quiet_game(30, &mut dice));
        while game.ending().is_none() {
            let position = game.position();
            let chosen = perfect.choose(&game, &Limits::none()).unwrap();
            let (best, outcome) = (minimax.best(position), minimax.score(position).outcome());
            assert!(best.contains(&chosen), "{:?}: {chosen}", game.to_moves());
            let mut traps = |column| {
                let replies = position.try_play(column).unwrap().children();
                replies.filter(|&(_, reply)| minimax.score(reply).outcome() > outcome).count()
            };
            if outcome != Outcome::Win {
                let counts: BTreeSet<_> = best.iter().map(|&column| traps(column)).collect();
                assert_eq!(Some(&traps(chosen)), counts.last(), "{:?}: {chosen}", game.to_moves());
                mattered += usize::from(counts.len() > 1);
            }
            let careless = dice.pick(&position.legal_columns().collect::<Vec<_>>()).unwrap();
            game.play(if dice.below(3) == 0 { careless } else { chosen }).unwrap();
        }
    }
    assert!(mattered >= 20, "traps told best moves apart only {mattered} times");
}

#[test]
fn perfect_fails_rather_than_guess() {
    let solver = solver();
    let answer =
        opponent("perfect", &solver, 0).choose(&game("4453"), &Limits::none().with_time(Duration::ZERO));
    assert!(matches!(answer, Err(EngineError::Stopped)), "{answer:?}");
}

#[test]
fn perfect_keeps_to_a_strict_time_and_owns_up_to_its_guess() {
    let (solver, mut effort) = (solver(), Effort::default());
    (effort.time, effort.is_time_strict) = (Duration::ZERO, true);
    for name in ["perfect", "level:10"] {
        let mut engine = opponent(name, &solver, 0).with_effort(effort);
        engine.choose(&game("4453"), &Limits::none()).unwrap();
        assert!(engine.guessed(), "{name}");
        assert_eq!(engine.choose(&game("112233"), &Limits::none()).unwrap().number(), 4);
        assert!(!engine.guessed(), "{name}");
    }
}

#[test]
fn a_sample_stops_at_a_deadline() {
    let (sampler, limits) = (Sampler::new(Size::STANDARD, 100), Limits::none().with_time(Duration::ZERO));
    let sample = sampler.run(solver().sized(), &limits);
    assert!(matches!(sample, Err(SampleError::Engine(EngineError::Stopped))), "{sample:?}");
}

#[test]
fn montecarlo_sees_short_tactics() {
    assert_eq!(repertoire("montecarlo", "121212"), "1");
    assert_eq!(repertoire("montecarlo", "12121"), "1");
    assert_eq!(repertoire("montecarlo", "4455"), "36");
    assert!(repertoire("montecarlo", "445").chars().all(|column| "36".contains(column)));
}

#[test]
fn montecarlo_proves_endgames_and_then_stops() {
    let (solver, mut minimax, mut dice) = (solver(), Minimax::default(), Dice::new(3));
    for seed in 0..100 {
        let moves = quiet_game(30, &mut dice);
        let mut engine = opponent("montecarlo", &solver, seed).with_effort(fixed_work(1_000_000));
        let next = moves.position().try_play(engine.choose(&moves.into(), &Limits::none()).unwrap()).unwrap();
        assert_eq!(-minimax.score(next).outcome(), minimax.score(moves.position()).outcome(), "{moves}");
        assert!(engine.playouts() < 1_000_000, "{moves} was not proven");
    }
}

#[test]
fn montecarlo_moves_when_the_time_is_up_but_not_when_cancelled() {
    let solver = solver();
    let mut engine = opponent("montecarlo", &solver, 0).with_effort(Effort::default());
    assert!(engine.choose(&game(""), &Limits::none().with_time(Duration::ZERO)).is_ok());
    assert!(engine.playouts() < 100);
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(
        engine.choose(&game(""), &Limits::none().with_cancel(cancel)),
        Err(EngineError::Stopped)
    ));
}

#[test]
fn every_engine_plays_legally_to_the_end_and_repeats_itself_from_a_seed() {
    let (solver, mut dice) = (solver(), Dice::new(4));
    for name in ENGINES {
        for seed in 0..20 {
            let start = quiet_game(if name.starts_with("perfect") { 22 } else { 0 }, &mut dice);
            let play = || {
                let mut engine = opponent(name, &solver, seed).with_effort(fixed_work(seed * 10));
                let mut game = History::from(start);
                while game.ending().is_none() {
                    game.play(engine.choose(&game, &Limits::none()).unwrap()).expect(name);
                }
                assert!(matches!(engine.choose(&game, &Limits::none()), Err(EngineError::GameOver)));
                game
            };
            assert_eq!(play(), play(), "{name}");
        }
    }
}

#[test]
fn monte_carlo_counts_a_playout_as_a_node() {
    let solver = Solver::builder().build().unwrap();
    let mut opponent = Opponent::new(Engine::MonteCarlo, Connect4Oracle::new(&solver), 1);
    opponent.choose(&History::new(Position::new()), &Limits::none().with_nodes(500)).unwrap();
    assert_eq!(opponent.playouts(), 500);
}
