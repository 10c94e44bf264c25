//! Searches that are cut short.

use std::time::Duration;

use super::{one_thread, positions};
use fourfold::connect4::{Moves, Position, SolveError, Solver};
use fourfold::{Cancel, Limits};

fn nodes(count: u64) -> Limits {
    Limits::none().with_nodes(count)
}

#[test]
fn a_node_limit_stops_at_the_same_place_every_time() {
    for position in positions(6, 12).take(4) {
        let run = |limits| {
            let solver = one_thread();
            let mut search = solver.search(limits);
            (search.score(position).map_err(|stop| stop.to_string()), search.nodes())
        };
        let (score, needed) = run(Limits::none());
        assert_eq!(run(nodes(needed + 1)), (score, needed));
        for limit in [0, needed / 8, needed / 2].into_iter().filter(|limit| limit + 300 < needed) {
            let (answer, used) = run(nodes(limit));
            assert!(answer.is_err() && (limit..limit + 300).contains(&used), "{used} of {limit}");
            assert_eq!(run(nodes(limit)), (answer, used));
        }
    }
}

#[test]
fn threads_and_clones_share_a_node_limit() {
    let (solver, limits) = (Solver::builder().threads(3).build().unwrap(), nodes(200_000));
    let [first, second] = [limits.clone(), limits].map(|limits| {
        let mut search = solver.search(limits);
        assert!(search.score(Position::new()).is_err());
        search.nodes()
    });
    assert!((200_000..201_000).contains(&first) && second == 0, "{first} and {second}");
}

#[test]
fn a_stopped_search_proves_only_true_bounds_and_spoils_nothing() {
    let (interrupted, fresh) = (Solver::builder().threads(3).memory(1 << 20).build().unwrap(), one_thread());
    let mut stops = 0;
    for position in positions(5, 12).take(12) {
        let score = fresh.score(position).unwrap();
        for limit in [1, 300, 3_000, 40_000] {
            match interrupted.search(nodes(limit)).score(position) {
                Err(SolveError::Stopped { bounds, .. }) => {
                    assert!(bounds.low <= score && score <= bounds.high);
                    stops += 1;
                }
                answer => assert_eq!(answer.unwrap(), score),
            }
        }
        assert_eq!(interrupted.score(position).unwrap(), score);
    }
    assert!(stops >= 24, "{stops}");
}

#[test]
fn a_deadline_stops_a_search() {
    let answer =
        one_thread().search(Limits::none().with_time(Duration::from_millis(1))).score(Position::new());
    assert!(matches!(answer, Err(SolveError::Stopped { .. })));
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
    let guess = |limit| match one_thread().search(nodes(limit)).best_move("445".parse().unwrap()) {
        Err(SolveError::Stopped { best_guess: Some(guess), .. }) => guess.number(),
        answer => panic!("{answer:?}"),
    };
    // Every column but 3 and 6 loses in two moves, which takes a search to see.
    assert!(matches!([0, 500, 50_000].map(guess), [4, 3 | 6, 3 | 6]));
}

#[test]
fn an_unfinished_analysis_shows_bounds_and_no_score() {
    let moves: Moves = "4453".parse().unwrap();
    let analysis = one_thread().search(nodes(50_000)).analyze(&moves).unwrap();
    assert_eq!((analysis.score(), analysis.columns(), analysis.plies_left()), (None, None, None));
    for (bounds, score) in analysis.column_bounds.into_iter().flatten().zip([-5, -5, -2, -3, -4, -2, -2]) {
        assert!((bounds.low.get()..=bounds.high.get()).contains(&score));
        assert!(bounds.low.get() > -15 && bounds.high.get() < 15, "every column gets its turn: {bounds:?}");
    }
}
