//! Puzzles have one answer, and are judged fairly.

use std::collections::HashSet;
use std::time::Duration;

use fourfold::Limits;
use fourfold::connect4::sized::{Moves, Score, Size, Solver, Trial, Wording};
use fourfold::play::{Puzzle, PuzzleError, Puzzler};

use crate::grid::Grid;
use crate::{game, solver};

fn make(size: &str, seed: u64, win_in: &str, solver: &Solver) -> Result<Puzzle, PuzzleError> {
    let mut puzzler = Puzzler::new(seed);
    puzzler.win_in = Some(Puzzler::parse_lengths(win_in)?);
    puzzler.generate(size.parse().unwrap(), &mut solver.search(Limits::none()))
}

/// By trying everything.
fn wins_with(grid: &Grid, column: usize, moves: usize) -> bool {
    let next = grid.play(column);
    let is_answered =
        |reply: Grid| reply.open().into_iter().any(|column| wins_with(&reply, column, moves - 1));
    next.is_won || (moves > 1 && next.empty_cells() > 0 && next.children().all(is_answered))
}

#[test]
fn one_move_wins_as_soon_as_promised_and_only_right_moves_are_accepted() {
    let (solver, mut seen) = (solver(), HashSet::new());
    for (seed, size) in (0..40).zip(["6x5", "5x6", "7x5", "8x7"].into_iter().cycle()) {
        let puzzle = make(size, seed, "2..3", &solver).unwrap();
        let scores = solver.search(Limits::none()).column_outcomes(puzzle.moves.position()).unwrap();
        let winning = scores.by_column().filter(|&(_, outcome)| outcome > Some(Score::DRAW.outcome()));
        assert!(winning.map(|(column, _)| column).eq([puzzle.solution]), "{puzzle:?}");
        assert!(
            !wins_with(&Grid::of(&puzzle.moves), puzzle.solution.index(), puzzle.win_in - 1),
            "{puzzle:?}"
        );
        seen.insert(puzzle.moves);
        if !puzzle.moves.size().is_large() {
            play_out(puzzle.moves, puzzle.win_in, &solver);
        }
    }
    assert!(seen.len() >= 38, "{} different puzzles", seen.len());
}

fn play_out(moves: Moves, left: usize, solver: &Solver) {
    let (position, mut search) = (moves.position(), solver.search(Limits::none()));
    for column in position.legal_columns() {
        let trial = search.try_move(position, column).unwrap().unwrap();
        assert_eq!(
            !matches!(trial, Trial::Wrong(_)),
            wins_with(&Grid::of(&moves), column.index(), left),
            "{moves:?} {column}"
        );
        match trial {
            Trial::Solved => assert_eq!(left, 1),
            Trial::Wrong(account) => assert!(!account.text(Wording::default()).concat().contains("better")),
            Trial::Right(reply) => {
                let mut next = moves;
                next.try_push(column).and_then(|()| next.try_push(reply)).unwrap();
                play_out(next, left - 1, solver);
            }
        }
    }
    let [.., last] = search.hints(position, Wording::default()).unwrap();
    assert!(wins_with(&Grid::of(&moves), last.marks[0].column.index(), left));
}

#[test]
fn the_seed_alone_decides() {
    let other = Solver::builder().threads(2).memory(1 << 20).build().unwrap();
    for seed in 0..5 {
        assert_eq!(make("6x5", seed, "2..5", &solver()).unwrap(), make("6x5", seed, "2..5", &other).unwrap());
    }
}

#[test]
fn a_length_that_cannot_be_had_is_an_error() {
    for wrong in ["0", "3..2", "two", "1..", ""] {
        assert!(matches!(make("4x4", 0, wrong, &solver()), Err(PuzzleError::NotALength)), "{wrong}");
    }
    assert!(matches!(make("4x4", 0, "9", &solver()), Err(PuzzleError::Length(_))));
    assert!(matches!(make("4x4", 0, "8", &solver()), Err(PuzzleError::NoneFound)));
}

#[test]
fn a_limit_that_is_reached_stops_every_seed() {
    let solver = solver();
    // The first game of seed 7 has a puzzle that takes no search.
    for seed in 0..10 {
        for limits in [Limits::none().with_nodes(0), Limits::none().with_time(Duration::ZERO)] {
            let stopped = Puzzler::new(seed).generate(Size::STANDARD, &mut solver.search(limits));
            assert!(matches!(stopped, Err(PuzzleError::Stopped)), "{seed}");
        }
    }
}

#[test]
fn a_game_gives_the_win_that_was_missed() {
    let (solver, puzzler) = (solver(), Puzzler::new(0));
    let puzzle = make("6x5", 1, "3", &solver).unwrap();
    let mut played = puzzle.moves;
    played
        .try_push(played.position().legal_columns().find(|&column| column != puzzle.solution).unwrap())
        .unwrap();
    let mut short = puzzler.clone();
    short.win_in = Some(3..=3);
    assert_eq!(short.take_from(&played, &mut solver.search(Limits::none())).unwrap(), puzzle);
    let none = puzzler.take_from(&game("4x4", "11"), &mut solver.search(Limits::none()));
    assert!(matches!(none, Err(PuzzleError::NotInGame(false))));
}

#[test]
fn a_game_with_no_only_move_is_continued_from_its_turning_point() {
    let (solver, played) = (Solver::builder().build().unwrap(), game("7x6", "554665544224426231177"));
    let puzzle = Puzzler::new(0).take_from(&played, &mut solver.search(Limits::none())).unwrap();
    assert_eq!(puzzle.moves.prefix(18), played.prefix(18));
    let scores = solver.column_scores(puzzle.moves.position()).unwrap();
    let winning = scores.by_column().filter(|&(_, score)| score > Some(Score::DRAW));
    assert!(winning.map(|(column, _)| column).eq([puzzle.solution]), "{puzzle:?}");
    assert!(Puzzler::USUAL.contains(&puzzle.win_in));
}

#[test]
fn a_quick_win_on_a_large_board_does_not_use_up_the_limit() {
    let solver = solver();
    let mut search = solver.search(Limits::none().with_nodes(1_000_000));
    assert_eq!(search.best_move(game("12x9", "ffgg").position()).unwrap().index(), 4);
    assert!(search.nodes() < 100_000);
}
