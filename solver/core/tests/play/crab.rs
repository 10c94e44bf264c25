//! What defines each engine, in Connect Crab.

use std::collections::BTreeSet;

use fourfold::Limits;
use fourfold::crab::{Board, Colour, Move, Solver};
use fourfold::play::{CrabOracle, Game, History, Opponent};

use crate::engines::{ENGINES, fixed_work};

fn solver() -> Solver {
    Solver::builder().threads(1).memory(1 << 20).build().unwrap()
}

fn opponent<'a>(name: &str, solver: &'a Solver, seed: u64, playouts: u64) -> Opponent<CrabOracle<'a>> {
    Opponent::new(name.parse().unwrap(), CrabOracle::new(solver), seed).with_effort(fixed_work(playouts))
}

fn repertoire(name: &str, game: &History<Board>) -> BTreeSet<Move> {
    let (solver, seeds) = (solver(), if name == "montecarlo" { 5 } else { 100 });
    (0..seeds)
        .map(|seed| opponent(name, &solver, seed, 20_000).choose(game, &Limits::none()).unwrap())
        .collect()
}

fn game(board: &str, turn: Colour) -> History<Board> {
    History::new(Board::parse(board, turn).unwrap())
}

fn moves(list: &str) -> BTreeSet<Move> {
    list.split(' ').map(|text| text.parse().unwrap()).collect()
}

#[test]
fn greedy_takes_the_win_that_blocker_and_random_pass_over() {
    let game = game("..RB../.....B/BB..../.....R/B...../RB.RRR", Colour::Red);
    assert_eq!(repertoire("greedy", &game), moves("1D"));
    assert_eq!(repertoire("random", &game), game.position().legal_moves().collect());
    assert!(repertoire("blocker", &game).len() > 1);
}

#[test]
fn blocker_stops_a_win_in_one_whenever_a_move_does() {
    let solver = solver();
    let mut threats = 0;
    for seed in 0..40 {
        let (mut game, mut random) = (History::new(Board::start()), opponent("random", &solver, seed, 0));
        while game.ending().is_none() {
            let board = game.position();
            let can_win = |board: &Board| board.successors().any(|(_, next)| next.winner().is_some());
            let stops = |next: &Board| next.winner().is_none() && !can_win(next);
            let threatened = can_win(&Board::parse(&board.to_string(), !board.to_move()).unwrap());
            if threatened && board.successors().any(|(_, next)| stops(&next)) {
                let chosen = opponent("blocker", &solver, seed, 0).choose(&game, &Limits::none()).unwrap();
                assert!(stops(&board.play(chosen).unwrap()), "{board}: {chosen}");
                threats += 1;
            }
            game.play(random.choose(&game, &Limits::none()).unwrap()).unwrap();
        }
    }
    assert!(threats >= 20, "only {threats} threats");
}

#[test]
fn the_searching_engines_find_the_only_win_and_the_longest_defence() {
    for name in ["perfect", "montecarlo"] {
        assert_eq!(
            repertoire(name, &game(".BRBR./R.B.../RB..../....../.....R/RBB...", Colour::Blue)),
            moves("3L")
        );
        assert_eq!(
            repertoire(name, &game("...RBR/...B.R/....../B....R/R...../R.BB.B", Colour::Red)),
            moves("3L")
        );
    }
}

#[test]
fn perfect_varies_among_equal_moves() {
    assert!(repertoire("perfect", &History::new(Board::start())).len() > 1);
}

#[test]
fn every_engine_plays_legally_and_repeats_itself_from_a_seed() {
    let solver = solver();
    for name in ENGINES {
        for seed in 0..4 {
            let play = || {
                let (mut game, mut engine) =
                    (History::new(Board::start()), opponent(name, &solver, seed, seed * 40));
                while game.ending().is_none() && game.moves().len() < 150 {
                    game.play(engine.choose(&game, &Limits::none()).unwrap()).expect(name);
                }
                game
            };
            assert_eq!(play(), play(), "{name}");
        }
    }
}
