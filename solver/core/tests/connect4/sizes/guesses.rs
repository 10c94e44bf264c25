//! What the solver offers where the limits leave no room for a proof.

use std::time::Duration;

use fourfold::connect4::sized::{
    Bounds, Column, Guess, Kernel, Moves, Position, Rules, Size, SolveError, Solver,
};
use fourfold::play::{Effort, History, Opponent, SizedOracle};
use fourfold::{Limits, Outcome, Player};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plain::quiet_game;
use super::{game, one_thread, size};

fn nodes(count: u64) -> Limits {
    Limits::none().with_nodes(count)
}

fn guess(solver: &Solver, moves: &Moves, count: u64) -> Guess {
    solver.search(nodes(count)).analyze(moves).unwrap().guess.unwrap()
}

#[test]
fn a_guess_is_never_proven_worse_and_its_bounds_are_true() {
    let (judge, mut random, mut guessed) = (one_thread(), ChaCha8Rng::seed_from_u64(1), 0);
    for (board, connect) in [("8x7", 4), ("9x5", 4), ("6x7", 4), ("10x6", 4), ("8x6", 5)] {
        for empty in (16..28).cycle().take(36) {
            let moves = quiet_game(Rules::new(size(board), connect).unwrap(), empty, &mut random);
            let scores = judge.column_scores(moves.position()).unwrap();
            for count in [0, 600, 5000] {
                let analysis = one_thread().search(nodes(count)).analyze(&moves).unwrap();
                assert_eq!(analysis.guess.is_none(), analysis.is_exact(), "{moves:?}");
                let Some(guess) = analysis.guess else { continue };
                let chosen = analysis.column_bounds[guess.column.index()].unwrap();
                for column in moves.position().legal_columns().map(Column::index) {
                    let bounds @ Bounds { low, high } = analysis.column_bounds[column].unwrap();
                    assert!((low..=high).contains(&scores[column].unwrap()), "{moves:?}: {analysis:?}");
                    assert!(low <= chosen.high, "{moves:?}: {analysis:?}");
                    let allowed = match bounds.outcome() {
                        Some(Outcome::Win) => 100..=100,
                        Some(Outcome::Draw) => 50..=50,
                        Some(Outcome::Loss) => 0..=0,
                        None => 1..=99,
                    };
                    let estimate = guess.column_estimates[column].unwrap();
                    assert!(
                        allowed.contains(&estimate) && estimate <= guess.estimate,
                        "{moves:?}: {analysis:?}"
                    );
                }
                guessed += 1;
            }
        }
    }
    assert!(guessed > 100, "{guessed}");
}

#[test]
fn searches_that_share_a_limit_of_nodes_keep_to_it_together() {
    let solver = Solver::builder().threads(8).build().unwrap();
    let (mut search, games) = (solver.search(nodes(400_000)), [game("9x7", ""); 8]);
    search.ask_each(&games, |search, moves| Ok::<_, SolveError>(search.analyze(moves)?), drop).unwrap();
    assert!((400_000..440_000).contains(&search.nodes()), "{}", search.nodes());
}

#[test]
fn under_any_rules_no_time_at_all_still_gives_every_column_an_estimate() {
    let solver = one_thread();
    let boards =
        Size::all().flat_map(|size| Rules::CONNECT.map(move |connect| Rules::new(size, connect).unwrap()));
    for rules in boards.chain([Rules::FIVE_IN_A_ROW]) {
        let analysis = solver.search(nodes(0)).analyze(&Moves::start(rules)).unwrap();
        let estimated = analysis.guess.map_or(0, |guess| guess.column_estimates.iter().flatten().count());
        let playable = Position::start(rules).legal_columns().count();
        assert_eq!(estimated, if rules == Rules::STANDARD { 0 } else { playable }, "{rules}");
    }
}

#[test]
fn every_kernel_makes_the_same_guess() {
    let on = |&kernel: &Kernel| {
        let solver = Solver::builder().threads(1).memory(4 << 20).kernel(kernel).build().unwrap();
        guess(&solver, &game("9x7", "5546"), 4000)
    };
    let guesses: Vec<_> = Kernel::ALL.iter().filter(|kernel| kernel.is_supported()).map(on).collect();
    assert!(guesses.iter().all(|guess| *guess == guesses[0]), "{guesses:?}");
}

#[test]
fn the_estimates_of_empty_boards_side_with_their_published_values() {
    // From John Tromp's table. Nothing that the evaluator learns from is solved so early.
    for (board, winner) in [("8x6", Player::Second), ("8x7", Player::First), ("8x8", Player::Second)] {
        let estimate = guess(&one_thread(), &game(board, ""), 10_000).estimate;
        assert_eq!(estimate > 50, winner == Player::First, "{board}: {estimate}");
    }
}

/// The points of `choose` in two games on each of three boards against `montecarlo`, out of 12.
fn points_against_playouts(mut choose: impl FnMut(&History<Position>) -> Column) -> u8 {
    let (solver, mut effort, mut points) = (one_thread(), Effort::default(), 0);
    effort.playouts = Some(5000);
    for (seed, board) in (0..).zip(["8x7", "8x8", "9x7"]) {
        for side in [Player::First, Player::Second] {
            let mut rival = Opponent::new("montecarlo".parse().unwrap(), SizedOracle::new(&solver), seed)
                .with_effort(effort);
            let mut history = History::new(Position::new(size(board)));
            while history.ending().is_none() {
                let is_own_turn = history.position().to_move() == side;
                let column = if is_own_turn {
                    choose(&history)
                } else {
                    rival.choose(&history, &Limits::none()).unwrap()
                };
                history.play(column).unwrap();
            }
            points += history.position().winner().map_or(1, |winner| 2 * u8::from(winner == side));
        }
    }
    points
}

#[test]
fn guesses_beat_random_playouts() {
    let solver = one_thread();
    let points =
        points_against_playouts(|history| match solver.search(nodes(1000)).best_move(history.position()) {
            Err(SolveError::Stopped { best_guess: Some(guess), .. }) => guess,
            best => best.unwrap(),
        });
    assert!(points >= 10, "{points}");
}

#[test]
fn an_upper_level_opens_a_large_board_as_the_guess_does() {
    let (solver, mut effort) = (one_thread(), Effort::default());
    effort.time = Duration::ZERO;
    let moves = game("9x7", "5546");
    let mut history = History::new(Position::new(moves.size()));
    moves.columns().iter().for_each(|&column| history.play(column).unwrap());
    let agreeing = (0..40).filter(|&seed| {
        let mut level =
            Opponent::new("level:7".parse().unwrap(), SizedOracle::new(&solver), seed).with_effort(effort);
        level.choose(&history, &Limits::none()).unwrap() == guess(&solver, &moves, 0).column
    });
    // It slips on some of its moves.
    assert!((24..38).contains(&agreeing.count()));
}

#[test]
fn a_review_has_an_estimate_for_just_the_moves_that_have_no_grade() {
    // The second player lets the first make three in the open on the bottom row.
    let moves = game("9x7", "5549312");
    let review = one_thread().search(nodes(20_000)).review(&moves).unwrap();
    assert!(review.moves.iter().all(|reviewed| reviewed.estimate().is_some() != reviewed.grade().is_some()));
    assert!(review.moves[6].grade().is_some());
    let blunder = &review.moves[3];
    assert_eq!(blunder.estimate(), Some(0));
    assert!([3, 6].contains(&blunder.better_guess().unwrap().column.number()));
}
