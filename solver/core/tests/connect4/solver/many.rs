//! Many positions at once, against the same ones in turn.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{one_thread, positions};
use fourfold::connect4::sized::{self, Search, Stream};
use fourfold::connect4::{Moves, Position, SolveError, Solver};
use fourfold::{Cancel, Limits};

fn on_threads(threads: usize) -> Solver {
    Solver::builder().threads(threads).memory(4 << 20).build().unwrap()
}

/// Thousands of quick positions, with some among them that are slow.
fn mixed() -> Vec<Position> {
    let mut all: Vec<_> = (24..36).flat_map(|plies| positions(8, plies).take(200)).collect();
    for (place, slow) in [0, 700, 701, all.len() + 3].into_iter().zip(positions(9, 8)) {
        all.insert(place, slow);
    }
    all
}

#[test]
fn the_answers_come_in_order_on_any_number_of_threads() {
    let (all, alone) = (mixed(), one_thread());
    let scores: Vec<_> = all.iter().map(|&position| alone.score(position).unwrap()).collect();
    for threads in [1, 2, 7] {
        let solver = on_threads(threads);
        for count in [all.len(), 0, 1, 2] {
            assert_eq!(solver.score_many(&all[..count]).unwrap(), scores[..count], "{threads} threads");
        }
    }
    let columns: Vec<_> =
        all[1..600].iter().map(|&position| alone.column_scores(position).unwrap()).collect();
    assert_eq!(on_threads(3).column_scores_many(&all[1..600]).unwrap(), columns);
}

#[test]
fn a_question_that_makes_do_with_bounds_still_gets_all_its_time() {
    let games = ["4453", "112233", "43443322"].map(|moves| moves.parse::<Moves>().unwrap().into());
    let mut exact = Vec::new();
    let solver = on_threads(2);
    let mut search = solver.sized().search(Limits::none());
    let question = |search: &mut Search<'_>, game: &sized::Moves| Ok::<_, SolveError>(search.analyze(game)?);
    search.ask_each(&games, question, |analysis| exact.push(analysis.is_exact())).unwrap();
    assert_eq!(exact, [true; 3]);
    assert!(search.nodes() > 1_000_000, "{} nodes are too few to be slow", search.nodes());
}

#[test]
fn a_limit_ends_the_work_and_keeps_the_first_answers() {
    let all: [Position; 4] = ["112233", "-", "4", "112233"].map(|moves| moves.parse().unwrap());
    for threads in [1, 3] {
        let (solver, mut scores) = (on_threads(threads), Vec::new());
        let mut search = solver.sized().search(Limits::none().with_nodes(100_000));
        let ended = search.ask_each(
            &all,
            |search, &position| search.score(position.into()),
            |score| scores.push(score.get()),
        );
        assert!(matches!(ended, Err(SolveError::Stopped { .. })) && search.nodes() < 101_000);
        assert!([18].starts_with(&scores), "{scores:?}");
    }
}

#[test]
fn cancelling_ends_even_work_that_needs_no_search() {
    for threads in [1, 3] {
        let (solver, cancel, asked) = (on_threads(threads), Cancel::new(), AtomicUsize::new(0));
        let question = |_: &mut Search<'_>, (): &()| {
            cancel.cancel();
            Ok(asked.fetch_add(1, Relaxed))
        };
        let ended = solver.sized().search(Limits::none().with_cancel(cancel.clone())).ask_each(
            &[(); 100_000],
            question,
            drop,
        );
        assert!(matches!(ended, Err(SolveError::Stopped { .. })) && asked.load(Relaxed) < 2_000);
    }
}

#[test]
#[expect(clippy::disallowed_methods, reason = "only the library is bound")]
fn a_feed_stays_a_bounded_way_ahead_and_learns_of_an_error() {
    let ((stream, feed), solver) = (Stream::with_feed(), on_threads(2));
    let (pushed, mut delivered) = (&AtomicUsize::new(0), 0);
    let feed_for_ever = move || {
        while !feed.is_stopped() {
            feed.push(pushed.fetch_add(1, Relaxed), 1 << 20);
        }
    };
    let answer = || {
        solver.sized().search(Limits::none()).ask_stream(
            stream,
            |_, &number, answers| {
                answers.push(number);
                if number == 1000 { Err(SolveError::GameOver) } else { Ok(()) }
            },
            |numbers| {
                assert!(numbers.iter().copied().eq(delivered..delivered + numbers.len()));
                assert!(pushed.load(Relaxed) <= delivered + 9);
                delivered += numbers.len();
                Ok(())
            },
        )
    };
    let ended = thread::scope(|scope| {
        scope.spawn(feed_for_ever);
        answer()
    });
    assert!(matches!(ended, Err(SolveError::GameOver)));
    assert!((990..=1000).contains(&delivered), "{delivered}");
}
