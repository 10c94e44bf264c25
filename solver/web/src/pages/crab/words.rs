//! Connect Crab in a newcomer's words. A number of moves counts one side's alone.

use fourfold::Player;
use fourfold::crab::{Analysis, Board, Colour, Slide, Voice};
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
    let voice = match (sitting.rival, analysis.board.to_move()) {
        (Rival::Coach, Colour::Red) => Voice::default().coaching(),
        (Rival::Coach, Colour::Blue) => Voice::default().coaching().after_advice(),
        _ => Voice::default(),
    };
    analysis.sentence(voice)
}
