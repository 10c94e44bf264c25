//! The opening table that ships, in the hands of a solver.

use std::time::Duration;

use fourfold::crab::{Analysis, Board, Caveat, Colour, Solver, Table, TableError, Verdict};
use fourfold::{Limits, Outcome};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

fn plain_solver() -> Solver {
    Solver::builder().threads(1).memory(8 << 20).build().unwrap()
}

fn solver() -> Solver {
    plain_solver().with_tables([Table::from_static(fourfold_tables::CRAB).unwrap()]).unwrap()
}

fn settle(solver: &Solver, board: &Board) -> Analysis {
    solver.search(Limits::none()).every_move().try_analyze(board).unwrap()
}

/// Unfinished games of so many random `plies`.
fn games(plies: usize) -> impl Iterator<Item = Board> {
    let mut random = ChaCha8Rng::seed_from_u64(plies as u64);
    let mut step = move |board: Board, _| board.play(board.legal_moves().choose(&mut random)?).ok();
    let all = (0..usize::MAX).filter_map(move |_| (0..plies).try_fold(Board::start(), &mut step));
    all.filter(|board| board.winner().is_none())
}

#[test]
fn after_eight_plies_every_move_is_settled_as_the_search_alone_would() {
    const DEPTH: usize = 15;
    let (solver, plain, mut deep) = (solver(), plain_solver(), 0);
    for board in games(8).take(30) {
        let settled = settle(&solver, &board);
        let searched =
            plain.search(Limits::none()).depth(DEPTH).every_move().analyze(&board).verdicts.unwrap();
        for &(slide, verdict) in settled.verdicts.iter().flatten() {
            assert!(verdict.outcome().is_some() || settled.is_endless(verdict), "{board} {slide}");
            let seen = verdict.plies_left().is_some_and(|plies| plies <= DEPTH);
            let expected = if seen { verdict } else { Verdict::Undecided { depth: DEPTH } };
            assert!(searched.contains(&(slide, expected)), "{board} {slide}: {verdict}");
            deep += usize::from(seen && verdict.plies_left() > Some(12));
        }
    }
    assert!(deep > 0, "no verdict came from the table");
}

#[test]
fn in_a_draw_the_advice_keeps_it_and_leaves_the_greatest_share_of_losing_replies() {
    let solver = solver();
    // Of the replies that do not allow a win in one, in thousandths; `None` if the move gives the draw away.
    let traps = |after: Board| {
        let replies = settle(&solver, &after);
        let verdicts = replies.verdicts.iter().flatten().map(|&(_, verdict)| verdict);
        let plausible: Vec<_> = verdicts.filter(|&verdict| verdict != Verdict::Loss { plies: 2 }).collect();
        let losing = plausible.iter().filter(|verdict| verdict.outcome() == Some(Outcome::Loss)).count();
        replies.endless.then(|| 1000 * losing / plausible.len())
    };
    let drawn = games(6).map(|board| settle(&solver, &board)).filter(|analysis| analysis.endless);
    for Analysis { board, best, .. } in drawn.take(6) {
        let advised = traps(board.play(best.unwrap().as_move()).unwrap());
        assert!(advised.is_some(), "{board}");
        assert_eq!(
            advised,
            board.legal_moves().filter_map(|other| traps(board.play(other).unwrap())).max(),
            "{board}"
        );
    }
}

fn with_no_time(solver: &Solver, board: &Board) -> Analysis {
    solver.search(Limits::none().with_time(Duration::ZERO).with_nodes(0)).try_analyze(board).unwrap()
}

#[test]
fn a_position_in_the_table_needs_no_time() {
    let (hurried, patient) = (solver(), solver());
    for board in games(7).take(20).chain(games(8).take(20)) {
        let (found, settled) = (with_no_time(&hurried, &board), settle(&patient, &board));
        assert!(found.outcome().is_some() && hurried.is_in_table(board.position()), "{board}");
        assert!(settled.verdicts.unwrap().contains(&(found.best.unwrap(), settled.verdict)), "{board}");
        assert_eq!(found.verdict, settled.verdict, "{board}");
    }
}

#[test]
fn past_the_table_a_win_in_six_moves_needs_no_time_and_no_proof_has_its_reason() {
    let (solver, plain, mut wins) = (solver(), plain_solver(), 0);
    for board in games(40).take(200) {
        let (found, searched) =
            (with_no_time(&solver, &board), plain.search(Limits::none()).depth(11).analyze(&board));
        if solver.is_in_table(board.position()) {
            continue;
        }
        assert_eq!((found.verdict, searched.caveat), (searched.verdict, None), "{board}");
        assert_eq!(found.caveat, found.outcome().is_none().then_some(Caveat::PastTable), "{board}");
        wins += usize::from(matches!(found.verdict, Verdict::Win { plies: 9.. }));
    }
    assert!(wins > 0, "no win was longer than the search without a table sees in no time");
}

#[test]
fn a_long_win_is_finished_with_no_time_whatever_the_defence() {
    let (solver, mut random) = (solver(), ChaCha8Rng::seed_from_u64(1));
    let won = Board::start().replay("1L2R4L2L2D3D").unwrap().board;
    for game in 0..10 {
        let (mut board, mut plies_left) = (won, 29);
        loop {
            let analysis = with_no_time(&solver, &board);
            assert_eq!(
                (analysis.verdict, analysis.caveat),
                (Verdict::Win { plies: plies_left }, None),
                "{board}"
            );
            board = board.play(analysis.best.unwrap().as_move()).unwrap();
            // The first game has the longest defence, and the others one of the two longest.
            let defences = settle(&solver, &board).verdicts.unwrap();
            let Some(&(defence, verdict)) = defences.iter().take(game.min(1) + 1).choose(&mut random) else {
                break;
            };
            let lasts = verdict.plies_left().unwrap();
            assert!(lasts < plies_left, "{board}");
            (board, plies_left) = (board.play(defence.as_move()).unwrap(), lasts - 1);
        }
        assert_eq!((board.winner(), plies_left), (Some(Colour::Red), 1));
    }
}

#[test]
fn whoever_follows_the_coach_has_a_proof_for_the_followed_plies() {
    let plies = Table::from_static(fourfold_tables::CRAB).unwrap().followed_plies().unwrap();
    let (solver, mut random, mut draws) = (solver(), ChaCha8Rng::seed_from_u64(2), 0);
    for _ in 0..20 {
        let mut board = Board::start();
        for ply in (0..=plies).step_by(2) {
            let advice = with_no_time(&solver, &board);
            assert!(matches!(advice.outcome(), Some(Outcome::Draw | Outcome::Win)), "{board}");
            draws += usize::from(ply == plies && advice.endless);
            board = board.play(advice.best.unwrap().as_move()).unwrap();
            // A reply that is safe for a few moves, so that most games last.
            let replies =
                solver.search(Limits::none()).depth(8).every_move().analyze(&board).verdicts.unwrap();
            let safe = replies.iter().filter(|(_, verdict)| verdict.outcome().is_none());
            let Some((reply, _)) = safe.choose(&mut random) else { break };
            board = board.play(reply.as_move()).unwrap();
        }
    }
    assert!(draws > 0, "no game was still drawn at the end of the lines");
}

#[test]
fn past_its_reach_and_at_a_depth_it_proves_nothing() {
    let solver = solver();
    let at_depth = solver.search(Limits::none()).depth(13).analyze(&Board::start());
    assert_eq!((at_depth.verdict, at_depth.endless), (Verdict::Undecided { depth: 13 }, false));
    for board in games(40).take(10) {
        assert!(!solver.search(Limits::none().with_nodes(300_000)).analyze(&board).endless, "{board}");
    }
}

#[test]
fn a_damaged_block_gives_no_verdict() {
    let mut bytes = fourfold_tables::CRAB.to_vec();
    bytes.iter_mut().skip(100_000).step_by(4096).for_each(|byte| *byte ^= 1);
    assert!(matches!(Table::from_bytes("bad", bytes.clone()), Err(TableError::Damaged { .. })));
    // Embedded bytes are checked as they are needed, as a large file is.
    let solver = plain_solver().with_tables([Table::from_static(bytes.leak()).unwrap()]).unwrap();
    let search = || solver.search(Limits::none().with_nodes(1_000_000));
    assert!(matches!(search().try_analyze(&Board::start()), Err(TableError::Damaged { .. })));
    assert_eq!(search().analyze(&Board::start()).outcome(), None);
}

#[test]
fn a_file_that_is_cut_short_or_altered_at_its_front_is_refused() {
    let bytes = fourfold_tables::CRAB.to_vec();
    for at in (0..500).step_by(7) {
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        assert!(Table::from_bytes("altered", altered).is_err(), "byte {at}");
        assert!(Table::from_bytes("cut", bytes[..at * 97].to_vec()).is_err(), "{at}");
    }
}
