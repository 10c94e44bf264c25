//! Whose move it is on a board.

use super::board::Board;
use super::error::{NotationError, Unreachable};
use super::form::{Form, Given};
use super::kind::Notation;
use super::order;
use super::remedy::Remedy;
use super::side::Side;
use crate::Player;

/// Settles who moved first on `board`, whose players are `sides`, and finds a game that reaches it.
pub(super) fn take_turns(
    board: Board,
    sides: [Side; 2],
    go_by_counts: bool,
    form: Form,
    notation: Notation,
) -> Result<Given, NotationError> {
    let counts = [board.first, board.second].map(|discs| discs.count_ones() as usize);
    // Discs that are there from the start show which side is the first.
    let has_start = board.rules.discs_at_start() > 0;
    let is_swapped = match form.turn {
        None if has_start => board.swapped().dropped().is_some(),
        None => go_by_counts && counts[1] > counts[0],
        Some(turn) if !sides.contains(&turn) => {
            return Err(notation.malformed(format!(
                "it cannot be {turn}'s move: its sides are {} and {}",
                sides[0], sides[1]
            )));
        }
        Some(turn) => (turn == sides[1]) == (counts[0] == counts[1]),
    };
    let replay = |is_swapped| order::replay(if is_swapped { board.swapped() } else { board }, form.numbering);
    let in_order = |is_swapped| if is_swapped { [sides[1], sides[0]] } else { sides };
    match replay(is_swapped) {
        Ok(moves) => {
            let is_open = form.turn.is_none()
                && !has_start
                && sides[0].is_colour()
                && counts[0] == counts[1]
                && counts[0] > 0;
            let given = Given::new(&moves, notation, form.numbering);
            Ok(Given {
                sides: Some(in_order(is_swapped)),
                is_swapped,
                assumed_turn: is_open.then_some(sides[0]),
                ..given
            })
        }
        Err(reason @ (Unreachable::Floating { .. } | Unreachable::OrderNotFound)) => Err(reason.into()),
        Err(reason) => {
            let other_way = replay(!is_swapped).ok();
            let other_turn =
                other_way.map(|moves| in_order(!is_swapped)[moves.position().to_move() as usize]);
            match reason {
                // The other order of the sides may make a finished game of it, but a longer line is as
                // likely.
                Unreachable::PlayedOn(winner) if other_turn.is_some() => {
                    Err(played_on(winner, in_order(is_swapped), form))
                }
                _ => Err(wrong_discs(reason, sides, counts, form.turn, other_turn)),
            }
        }
    }
}

fn played_on(winner: Player, sides: [Side; 2], form: Form) -> NotationError {
    let (side, line) = (sides[winner as usize], form.rules().connect_in_words());
    let cause = format!("play went on after {side} had {line} in a row, unless {} moved first", sides[1]);
    NotationError::Discs { reason: Unreachable::PlayedOn(winner), cause, remedy: Some(Remedy::LongerLine) }
}

/// `other_turn` is who would be on move, if a game that the other side began reaches the board.
fn wrong_discs(
    reason: Unreachable,
    sides: [Side; 2],
    counts: [usize; 2],
    turn: Option<Side>,
    other_turn: Option<Side>,
) -> NotationError {
    let plural = if counts[0] == 1 { "" } else { "s" };
    let counted = format!("{} has {} disc{plural} and {} has {}", sides[0], counts[0], sides[1], counts[1]);
    let cause = match (other_turn, turn, reason) {
        (Some(_), Some(turn), _) => format!("{counted}, and no game reaches this board with {turn} to move"),
        (Some(_), None, Unreachable::Counts { .. }) => {
            format!("{counted}: either {} moved first, or a disc is missing or in the wrong colour", sides[1])
        }
        (Some(_), None, _) => format!(
            "no game that {} began reaches this board: either {} moved first, \
             or a disc is in the wrong colour",
            sides[0], sides[1]
        ),
        (None, _, Unreachable::Counts { .. }) => format!(
            "the disc counts are wrong: {counted}, though the sides take turns; \
             a disc is missing, or one is in the wrong colour"
        ),
        _ => return reason.into(),
    };
    let reason = if other_turn.is_some() { Unreachable::ColoursSwapped } else { reason };
    NotationError::Discs { reason, cause, remedy: other_turn.map(Remedy::SayTurn) }
}
