//! What the search claims, checked in ways that do not rely on it.

use std::time::Duration;

use fourfold::crab::{Analysis, Board, Colour, SetupError, Solver, SolverBuilder, Verdict};
use fourfold::{Cancel, Limits};
use proptest::prelude::*;

use crate::plain::{Grid, WIN, one_ply_earlier, playing_board, seeded};

fn solver() -> Solver {
    Solver::builder().threads(1).memory(1 << 20).build().unwrap()
}

fn analyze(solver: &Solver, board: &Board, plies: usize) -> Analysis {
    solver.search(Limits::none()).depth(plies).analyze(board)
}

fn value(verdict: Verdict) -> i32 {
    match verdict {
        Verdict::Win { plies } => WIN - plies as i32,
        Verdict::Loss { plies } => plies as i32 - WIN,
        _ => 0,
    }
}

/// The longest game that any defence gets against the advice. It panics if one lasts over `plies`.
fn longest_game(solver: &Solver, board: &Board, plies: usize) -> usize {
    let board = board.play(analyze(solver, board, plies).best.unwrap().as_move()).unwrap();
    if board.winner().is_some() {
        return 1;
    }
    assert!(plies >= 3, "no win on {board}");
    let defences = board.legal_moves().map(|reply| board.play(reply).unwrap());
    2 + defences.map(|next| longest_game(solver, &next, plies - 2)).max().unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_verdict_agrees_with_minimax(board in playing_board(), plies in 1..=4_usize) {
        let analysis = solver().search(Limits::none()).depth(plies).every_move().analyze(&board);
        let mut best = -WIN;
        for (slide, verdict) in analysis.verdicts.unwrap() {
            let next = board.play(slide.as_move()).unwrap();
            let expected = one_ply_earlier(Grid::of(&next).minimax(plies - 1));
            prop_assert_eq!(value(verdict), expected, "{}", slide);
            best = best.max(expected);
        }
        prop_assert_eq!(value(analysis.verdict), best);
        prop_assert_eq!(value(analyze(&solver(), &board, plies).verdict), best);
    }

    /// One step of minimax, which carries the test above to greater depths.
    #[test]
    fn a_verdict_is_the_best_of_those_one_ply_later(board in playing_board(), plies in 5..=11_usize) {
        let later = solver();
        let after = |chosen| {
            one_ply_earlier(value(analyze(&later, &board.play(chosen).unwrap(), plies - 1).verdict))
        };
        let analysis = analyze(&solver(), &board, plies);
        prop_assert_eq!(Some(value(analysis.verdict)), board.legal_moves().map(after).max());
        prop_assert_eq!(value(analysis.verdict), after(analysis.best.unwrap().as_move()));
    }

    #[test]
    fn symmetries_and_a_swap_of_colours_keep_the_verdict(board in playing_board()) {
        let verdict = analyze(&solver(), &board, 9).verdict;
        for symmetry in 1..16 {
            let image = Grid::of(&board).transformed(symmetry).board().unwrap();
            prop_assert_eq!(analyze(&solver(), &image, 9).verdict, verdict, "{}", image);
        }
    }

    #[test]
    fn a_claimed_win_takes_exactly_that_long_against_the_best_defence(board in playing_board()) {
        let solver = solver();
        let Verdict::Win { plies: plies @ 3.. } = analyze(&solver, &board, 9).verdict else {
            return Err(TestCaseError::reject("no win to carry out"));
        };
        prop_assert_eq!(longest_game(&solver, &board, plies), plies);
    }

    #[test]
    fn threads_and_memory_do_not_change_the_answer(board in playing_board()) {
        let cramped = Solver::builder().threads(3).memory(SolverBuilder::MIN_MEMORY).build().unwrap();
        let [alone, together] = [solver(), cramped].map(|solver| analyze(&solver, &board, 12));
        prop_assert_eq!((alone.verdict, alone.best), (together.verdict, together.best));
    }
}

#[test]
fn a_search_cut_short_claims_only_what_a_full_one_does() {
    let board = Board::parse("BR...R/R...../R....B/.....R/.....B/R.BB.B", Colour::Red).unwrap();
    for micros in [0, 100, 300, 1000, 3000] {
        let limits = Limits::none().with_time(Duration::from_micros(micros));
        let cut = solver().search(limits).analyze(&board);
        let full = solver().search(Limits::none()).depth(cut.depth).every_move().analyze(&board);
        assert_eq!(cut.verdict, full.verdict);
        assert!(full.verdicts.unwrap().contains(&(cut.best.unwrap(), cut.verdict)));
    }
}

#[test]
fn a_cancelled_search_still_looks_four_plies_ahead() {
    let cancel = Cancel::new();
    cancel.cancel();
    let analysis = solver().search(Limits::none().with_cancel(cancel)).analyze(&Board::start());
    assert!(matches!(analysis.verdict, Verdict::Undecided { depth: 4..=6 }), "{}", analysis.verdict);
    assert!(analysis.best.is_some());
}

#[test]
fn advice_avoids_earlier_positions() {
    let (solver, board) = (solver(), Board::start());
    let mut earlier = Vec::new();
    for _ in board.legal_moves() {
        let best = solver.search(Limits::none()).depth(6).earlier(earlier.clone()).analyze(&board).best;
        let next = board.play(best.unwrap().as_move()).unwrap().position();
        assert!(!earlier.contains(&next));
        earlier.push(next);
    }
}

#[test]
fn a_finished_game_has_its_result_and_no_move() {
    for (text, to_move, verdict) in [
        ("RRRR../BBB.../....../....../RR..../BBB...", Colour::Blue, Verdict::Loss { plies: 0 }),
        ("RRRR../BBB.../....../....../RR..../BBB...", Colour::Red, Verdict::Win { plies: 0 }),
        ("BBBR../BBR.../BR..../R...../....../....RR", Colour::Blue, Verdict::Draw { plies: 0 }),
    ] {
        let analysis = solver().analyze(&Board::parse(text, to_move).unwrap());
        assert_eq!((analysis.verdict, analysis.best, analysis.depth), (verdict, None, 0));
    }
}

#[test]
fn leaving_the_opponent_without_a_move_is_a_draw_not_a_win() {
    let board = Board::parse("BBBR../BBR.../BR..../R...../....../....RR", Colour::Red).unwrap();
    let verdicts = solver().search(Limits::none()).depth(7).every_move().analyze(&board).verdicts.unwrap();
    let (free, walls): (Vec<_>, Vec<_>) =
        verdicts.into_iter().partition(|(slide, _)| slide.crab.number() > 4);
    assert!(!free.is_empty() && free.iter().all(|&(_, verdict)| verdict == Verdict::Draw { plies: 1 }));
    assert!(walls.iter().all(|&(_, verdict)| verdict != Verdict::Draw { plies: 1 }));
}

#[test]
fn impossible_settings_are_refused() {
    let error = |builder: SolverBuilder| builder.build().unwrap_err();
    assert_eq!(error(Solver::builder().threads(0)), SetupError::Threads(0));
    assert_eq!(error(Solver::builder().memory(1)), SetupError::TooLittleMemory(1));
    assert_eq!(error(Solver::builder().memory(u64::MAX)), SetupError::MemoryUnavailable(u64::MAX));
}

#[test]
fn a_node_limit_stops_at_the_same_depth_every_time() {
    let run = |nodes| {
        let solver = Solver::builder().threads(1).build().unwrap();
        solver.search(Limits::none().with_nodes(nodes)).analyze(&Board::start())
    };
    let (short, long) = (run(20_000), run(400_000));
    assert_eq!(short, run(20_000));
    assert!(short.depth < long.depth && (400_000..420_000).contains(&long.nodes), "{short:?} {long:?}");
}

#[test]
#[expect(clippy::disallowed_methods, reason = "only the library is bound")]
fn a_table_larger_than_the_free_memory_is_refused() {
    // Linux would grant it, were the whole machine's memory asked for.
    let Ok(info) = std::fs::read_to_string("/proc/meminfo") else { return };
    let total_kib: u64 = info.split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(Solver::builder().memory((total_kib - 4096) << 10).build().is_err());
}
