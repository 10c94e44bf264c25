//! Connect Crab in a newcomer's words. A number of moves counts one side's alone.

use fourfold::Player;
use fourfold::crab::{Analysis, Board, Colour, Slide, Verdict};
use fourfold::play::Ending;

use crate::pages::rival::Rival;
use crate::pages::sentence;
use crate::pages::sitting::Sitting;

pub(super) fn instruction(slide: Slide) -> String {
    format!("Slide crab {} {}", slide.crab, slide.direction)
}

/// The line under the headline.
pub(super) fn detail(sitting: &Sitting<Board>, last: Option<Slide>) -> String {
    let mover = sitting.history.position().to_move();
    let coached = sitting.rival == Rival::Coach;
    match (sitting.history.ending(), last) {
        (Some(Ending::Won(Player::First)), _) if coached => "That makes four in a row. You win!".to_owned(),
        (Some(Ending::Won(_)), _) => "Four in a row.".to_owned(),
        (Some(Ending::NoMoves), _) => sentence(&format!("{mover} has no move")),
        (Some(Ending::Repetition), _) => "This position has come up three times.".to_owned(),
        (None, Some(_)) if coached && mover == Colour::Blue => "Then click the seagull’s reply.".to_owned(),
        (None, _) if coached && sitting.is_open() => {
            format!("Click the {mover} crab that moved, then where it stopped.")
        }
        (None, Some(slide)) => {
            format!("{} slid crab {} {}.", sitting.last_mover(), slide.crab, slide.direction)
        }
        (None, None) if sitting.is_open() => format!("Choose a {mover} crab, then where it slides."),
        (None, None) => sentence(&format!("{mover} moves first")),
    }
}

pub(super) fn verdict(analysis: &Analysis, sitting: &Sitting<Board>) -> String {
    let mover = analysis.board.to_move();
    let wins = |winner: Colour, plies: usize| {
        let name = match (sitting.rival, winner) {
            (Rival::Coach, Colour::Red) => "you".to_owned(),
            (Rival::Coach, Colour::Blue) => "the seagull".to_owned(),
            _ => winner.to_string(),
        };
        // The coach's advice is already on the board, though the visitor has yet to play it.
        let after =
            if sitting.rival == Rival::Coach && mover == Colour::Blue { "after this slide, " } else { "" };
        format!("Proven: {after}{name} can force a win in {}.", moves(plies.div_ceil(2)))
    };
    match analysis.verdict {
        Verdict::Win { plies } => wins(mover, plies),
        Verdict::Loss { plies } => wins(!mover, plies),
        Verdict::Draw { .. } => "Proven: best play ends in a draw.".to_owned(),
        Verdict::Undecided { depth } => {
            format!("Undecided: neither side can force a win within {}.", moves(depth / 2))
        }
    }
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
