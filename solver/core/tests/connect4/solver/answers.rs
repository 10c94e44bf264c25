//! The solver's answers.

use super::{Minimax, one_thread, positions};
use fourfold::connect4::{
    Column, Kernel, Moves, Position, Score, SetupError, SolveError, Solver, SolverBuilder,
};
use fourfold::{Cancel, Limits, Status};

/// The nodes that one thread with a 4 MiB table visits on [`signature_positions`]. A refactoring must leave
/// it alone; a change that means to alter the search updates it.
const SIGNATURE: u64 = 156_109;
/// That table and a near table, which are three quarters of it. The rest is for explanations.
const SIGNATURE_MEMORY: u64 = ((4 << 20) + (256 << 10)) * 4 / 3;

fn signature_positions() -> impl Iterator<Item = Position> {
    (13..29).flat_map(|plies| positions(7, plies).take(8))
}

#[test]
fn every_question_agrees_with_minimax() {
    let solver = one_thread();
    for position in (26..42).flat_map(|plies| positions(1, plies).take(25)) {
        let mut minimax = Minimax::default();
        let score = minimax.score(position);
        let columns =
            Column::ALL.map(|column| position.try_play(column).ok().map(|next| -minimax.score(next)));
        let best = Column::CENTRE_FIRST.into_iter().find(|column| columns[column.index()] == Some(score));

        assert_eq!(solver.outcome(position).unwrap(), score.outcome(), "{position:?}");
        assert_eq!(solver.best_move(position).ok(), best, "{position:?}");
        let stoppable = Limits::none().with_cancel(Cancel::new());
        assert_eq!(solver.search(stoppable).best_move(position).ok(), best, "{position:?}");
        assert_eq!(solver.score(position).unwrap(), score, "{position:?}");
        let outcomes = solver.search(Limits::none()).column_outcomes(position).unwrap();
        assert_eq!(outcomes, columns.map(|score| score.map(Score::outcome)), "{position:?}");
        assert_eq!(solver.column_scores(position).unwrap(), columns, "{position:?}");
    }
}

#[test]
fn mirror_images_agree_and_a_score_is_the_best_of_its_columns() {
    let (solver, other) = (one_thread(), one_thread());
    for position in (16..26).flat_map(|plies| positions(2, plies).take(10)) {
        let mut mirrored = other.column_scores(position.mirrored()).unwrap();
        mirrored.reverse();
        assert_eq!(
            Some(solver.score(position).unwrap()),
            mirrored.into_iter().flatten().max(),
            "{position:?}"
        );
        assert_eq!(solver.column_scores(position).unwrap(), mirrored, "{position:?}");
    }
}

#[test]
fn the_best_line_ends_when_and_how_the_score_says() {
    let solver = one_thread();
    for start in (18..30).flat_map(|plies| positions(3, plies).take(5)) {
        let (score, line) = (solver.score(start).unwrap(), solver.best_line(start).unwrap());
        assert_eq!(line.len(), score.plies_left(start));
        let end = line.iter().fold(start, |position, &column| {
            assert_eq!(solver.best_move(position).unwrap(), column);
            position.try_play(column).unwrap()
        });
        assert_eq!(end.status(), if score == Score::DRAW { Status::Drawn } else { Status::Won });
        assert!(matches!(solver.best_move(end), Err(SolveError::GameOver)));
    }
}

#[test]
fn every_kernel_visits_the_nodes_of_the_signature() {
    let mut all_scores = Vec::new();
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_supported()) {
        let solver = Solver::builder().threads(1).memory(SIGNATURE_MEMORY).kernel(kernel).build().unwrap();
        let mut search = solver.search(Limits::none());
        all_scores
            .push(signature_positions().map(|position| search.score(position).unwrap()).collect::<Vec<_>>());
        assert_eq!(search.nodes(), SIGNATURE, "with the {kernel} kernel");
    }
    assert!(all_scores.iter().all(|scores| *scores == all_scores[0]));
}

#[test]
fn a_tiny_table_and_more_threads_than_cores_stay_exact() {
    let threads = 4 * Solver::builder().build().unwrap().threads().min(16);
    let crowded = Solver::builder().threads(threads).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
    let alone = one_thread();
    for position in positions(4, 13).take(20) {
        assert_eq!(crowded.score(position).unwrap(), alone.score(position).unwrap(), "{position:?}");
    }
}

#[test]
fn positions_that_fool_looser_follow_up_rules() {
    let solver = one_thread();
    for (moves, score) in [
        ("43151765755522573232211162664417776633", 0),
        ("5477414117244433132775113672223556632", 0),
        ("3467127232271174435253213771134554455", 2),
    ] {
        let moves: Moves = moves.parse().unwrap();
        assert_eq!(solver.score(moves.position()).unwrap().get(), score);
        // The rules judge a position from the one before it.
        for earlier in (30..moves.columns().len()).map(|plies| moves.prefix(plies).position()) {
            assert_eq!(solver.score(earlier).unwrap(), Minimax::default().score(earlier));
        }
    }
}

#[test]
fn impossible_settings_are_refused() {
    assert!(matches!(Solver::builder().threads(0).build(), Err(SetupError::Threads(0))));
    assert!(matches!(Solver::builder().memory(100).build(), Err(SetupError::TooLittleMemory(100))));
    assert!(matches!(Solver::builder().memory(1 << 60).build(), Err(SetupError::MemoryUnavailable { .. })));
}
