use std::collections::HashMap;

use fourfold::connect4::sized::{Kernel, Position, Score, Size, SolveError, Solver, SolverBuilder};
use fourfold::{Limits, Status};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plain::{Plain, quiet_game};
use super::{game, one_thread, size};

#[test]
fn endgames_of_every_size_agree_with_minimax() {
    // One small table for all of them, so that the sizes meet each other's entries.
    let solver = Solver::builder().threads(1).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for size in Size::all() {
        for empty in [1, 4, 7, 8, 9, 10, 11, 12] {
            let moves = quiet_game(size.into(), empty, &mut random);
            let (position, expected) =
                (moves.position(), Plain::after(&moves).column_scores(&mut HashMap::new()));
            let best = size.centre_first().rev().max_by_key(|column| expected[column.index()]).unwrap();
            assert_eq!(Some(solver.score(position).unwrap().get()), expected[best.index()], "{moves:?}");
            assert_eq!(
                *solver.column_scores(position).unwrap().map(|score| score.map(Score::get)),
                expected,
                "{moves:?}"
            );
            assert_eq!(solver.best_move(position).unwrap(), best, "{moves:?}");
        }
    }
}

/// Lines of `SIZE MOVES SCORE`, scored by other solvers.
fn cases() -> impl Iterator<Item = (Position, i8)> {
    include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [size, moves, score] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        (game(size, moves).position(), score.parse().unwrap())
    })
}

#[test]
fn every_kernel_finds_the_known_scores_through_the_same_nodes() {
    let mut nodes = Vec::new();
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_supported()) {
        let solver = Solver::builder().threads(1).memory(4 << 20).kernel(kernel).build().unwrap();
        let mut search = solver.search(Limits::none());
        for (position, score) in cases() {
            assert_eq!(search.score(position).unwrap().get(), score, "{position:?} with {kernel}");
        }
        nodes.push(search.nodes());
    }
    assert!(nodes[0] > 100_000 && nodes.iter().all(|&count| count == nodes[0]), "{nodes:?}");
}

#[test]
fn a_key_of_over_56_bits_does_not_overflow() {
    let position = game("7x8", "44444442222222655656666646552711111137735771").position();
    assert_eq!(one_thread().score(position).unwrap().get(), 6);
}

/// As published by John Tromp and Christophe Steininger.
#[test]
fn small_empty_boards_have_their_published_results() {
    let solver = Solver::builder().build().unwrap();
    for (board, second_wins_on) in [
        ("4x4", None),
        ("5x4", None),
        ("6x4", Some(24)),
        ("7x4", None),
        ("8x4", Some(32)),
        ("5x5", None),
        ("6x5", None),
        ("4x7", None),
        ("5x6", None),
    ] {
        let position = Position::new(size(board));
        let score = solver.score(position).unwrap();
        assert!(score <= Score::DRAW, "{board}");
        assert_eq!((score < Score::DRAW).then(|| position.plies_left(score)), second_wins_on, "{board}");
    }
}

#[test]
fn a_tiny_table_and_more_threads_than_cores_stay_exact() {
    let crowded = Solver::builder().threads(8).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
    let (alone, mut random) = (one_thread(), ChaCha8Rng::seed_from_u64(2));
    let mut search = crowded.search(Limits::none());
    for board in ["6x6", "9x5", "7x8", "10x6", "9x7"] {
        for _ in 0..8 {
            let position = quiet_game(size(board).into(), 30, &mut random).position();
            assert_eq!(
                search.score(position).unwrap(),
                alone.score(position.mirrored()).unwrap(),
                "{position:?}"
            );
        }
    }
    assert!(search.nodes() > 1_000_000, "{} nodes are too few to start the threads", search.nodes());
}

#[test]
fn a_stopped_search_gives_true_bounds_and_a_legal_guess() {
    let mut stopped = 0;
    for (position, score) in cases().filter(|(position, _)| position.status() == Status::Playing) {
        let solver = Solver::builder().threads(1).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
        if let Err(SolveError::Stopped { bounds, best_guess, .. }) =
            solver.search(Limits::none().with_nodes(300)).best_move(position)
        {
            assert!((bounds.low.get()..=bounds.high.get()).contains(&score), "{position:?}: {bounds:?}");
            assert!(position.try_play(best_guess.unwrap()).is_ok());
            stopped += 1;
        }
    }
    assert!(stopped > 10, "{stopped}");
}

#[test]
fn on_a_large_board_the_moves_that_lose_quickly_are_found_first() {
    // Two in the open on the bottom row: only a disc beside them holds.
    let (solver, moves) = (one_thread(), game("12x9", "ffg"));
    let analysis = solver.search(Limits::none().with_nodes(200_000)).analyze(&moves).unwrap();
    let open: Vec<_> = analysis
        .column_bounds
        .by_column()
        .filter(|(_, bounds)| bounds.unwrap().outcome().is_none())
        .collect();
    assert_eq!(open.iter().map(|(column, _)| column.letter()).collect::<String>(), "eh");
    assert!(!analysis.is_exact() && "eh".contains(analysis.best_guess().unwrap().letter()));
}
