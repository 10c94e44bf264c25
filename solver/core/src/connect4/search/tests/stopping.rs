//! Searches that are cut short.

use std::time::Duration;

use super::{one_thread, positions};
use crate::connect4::{Moves, Position, SolveError, Solver};
use crate::{Cancel, Limits};

#[test]
fn a_stopped_search_proves_only_true_bounds_and_spoils_nothing() {
    let (interrupted, fresh) = (Solver::builder().threads(3).memory(1 << 20).build().unwrap(), one_thread());
    let mut stops = 0;
    for position in positions(5, 12).take(12) {
        let score = fresh.score(position).unwrap();
        for microseconds in (0..).map(|doublings| (20 << doublings) - 20) {
            match interrupted
                .search(Limits::none().with_time(Duration::from_micros(microseconds)))
                .score(position)
            {
                Err(SolveError::Stopped { bounds, .. }) => {
                    assert!(bounds.low <= score && score <= bounds.high);
                }
                answer => {
                    assert_eq!(answer.unwrap(), score);
                    break;
                }
            }
            stops += 1;
        }
    }
    assert!(stops >= 12);
}

#[test]
fn progress_is_reported_until_the_search_is_cancelled() {
    for threads in [1, 2] {
        let (solver, cancel) = (Solver::builder().threads(threads).build().unwrap(), Cancel::new());
        let mut reports = Vec::new();
        let answer = solver
            .search(Limits::none().with_cancel(cancel.clone()))
            .on_progress(|progress| {
                reports.push(progress.nodes);
                if reports.len() == 2 {
                    cancel.cancel();
                }
            })
            .best_move(Position::new());
        assert!(matches!(answer, Err(SolveError::Stopped { best_guess: Some(_), .. })));
        assert!(reports.len() >= 2 && reports[0] < reports[1], "{reports:?}");
    }
}

#[test]
fn a_stopped_best_move_guesses_one_that_does_not_lose_quickly() {
    let solver = one_thread();
    let mut guesses = (0..).map(|doublings| {
        match solver
            .search(Limits::none().with_time(Duration::from_millis(1 << doublings)))
            .best_move("445".parse().unwrap())
        {
            Err(SolveError::Stopped { best_guess, .. }) => (best_guess.unwrap().number(), false),
            answer => (answer.unwrap().number(), true),
        }
    });
    // Every column but 3 and 6 loses in two moves.
    let (_, proven) = guesses.find(|&(column, _)| column == 3 || column == 6).unwrap();
    assert!(!proven, "only the full search found a safe move");
}

#[test]
fn an_unfinished_analysis_shows_bounds_and_no_score() {
    let moves: Moves = "4453".parse().unwrap();
    let analysis =
        one_thread().search(Limits::none().with_time(Duration::from_millis(5))).analyze(&moves).unwrap();
    assert_eq!((analysis.score(), analysis.columns(), analysis.plies_left()), (None, None, None));
    for (bounds, score) in analysis.column_bounds.into_iter().flatten().zip([-5, -5, -2, -3, -4, -2, -2]) {
        assert!((bounds.low.get()..=bounds.high.get()).contains(&score));
    }
}
