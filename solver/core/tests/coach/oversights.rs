//! Oversights and the comments on moves, against a plain grid.

use std::time::Duration;

use fourfold::Limits;
use fourfold::connect4::sized::{Column, Moves, Oversight, Rules, Wording};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use crate::grid::Grid;
use crate::{game, solver};

/// Whether the side that has just moved has won, or wins within so many more `moves` of its own.
fn has_win(after: &Grid, moves: usize) -> bool {
    let is_answered = |reply: Grid| reply.children().any(|next| has_win(&next, moves - 1));
    after.is_won || (moves > 0 && after.empty_cells() > 0 && after.children().all(is_answered))
}

fn oversight(grid: &Grid, played: usize) -> Option<Oversight> {
    let own = grid.play(played);
    (1..=2).find_map(|moves| {
        let wins = |next: &Grid| has_win(next, moves - 1);
        let allows = |next: &Grid| next.children().any(|reply| wins(&reply));
        if !wins(&own) && grid.children().any(|next| wins(&next)) {
            Some(Oversight::Missed(moves))
        } else {
            (allows(&own) && !grid.children().all(|next| allows(&next))).then_some(Oversight::Allowed(moves))
        }
    })
}

#[test]
fn an_oversight_is_a_short_win_that_was_missed_or_allowed() {
    let (solver, mut random, mut seen) = (solver(), StdRng::seed_from_u64(5), Vec::new());
    for (size, connect) in [("7x6", 4), ("5x4", 4), ("5x5", 3), ("8x6", 5)].repeat(40) {
        let mut moves = Moves::start(Rules::new(size.parse().unwrap(), connect).unwrap());
        while let Some(column) = moves.position().legal_columns().choose(&mut random) {
            moves.try_push(column).unwrap();
        }
        // It takes no search.
        let review = solver.search(Limits::none().with_time(Duration::ZERO)).review(&moves).unwrap();
        for reviewed in &review.moves {
            let expected = oversight(&Grid::of(&moves.prefix(reviewed.ply - 1)), reviewed.column.index());
            assert_eq!(reviewed.oversight, expected, "move {} of {moves:?}", reviewed.ply);
            seen.extend(expected);
        }
    }
    let kinds = [Oversight::Missed(1), Oversight::Missed(2), Oversight::Allowed(1), Oversight::Allowed(2)];
    assert!(kinds.iter().all(|kind| seen.contains(kind)));
}

#[test]
fn a_comment_says_what_a_move_does() {
    let wording = Wording { sides: ["X", "O"], ..Wording::default() };
    for (moves, column, text) in [
        ("112233", 4, "That makes four in a row."),
        ("112233", 7, "That passes up a win in one."),
        ("11223", 4, "That is a forced block."),
        ("11223", 7, "That leaves X's threat unblocked."),
        ("22334", 1, "That blocks one threat, but X has another."),
        ("2233", 4, "That makes new threats in row 1 of column 1 and row 1 of column 5."),
        ("44444147166666611555115255222223333", 3, "That is the last safe move."),
        ("44444147166666611555115255222223333", 7, "That is just under X's threat."),
    ] {
        let comment = wording.comment(game("7x6", moves).position(), Column::from_number(column).unwrap());
        assert_eq!(comment.unwrap().text, text, "{moves}");
    }
}
