//! Connect Crab in a newcomer's words. A number of moves counts one side's alone.

use fourfold::Player;
use fourfold::crab::{Analysis, Board, Colour, Slide, Voice};
use fourfold::play::Ending;

use crate::pages::page::sentence;
use crate::pages::rival::Rival;
use crate::pages::sitting::Sitting;

pub(super) fn instruction(slide: Slide) -> String {
    format!("Slide crab {} {}", slide.crab, slide.direction)
}

/// The line under the headline.
pub(super) fn detail(sitting: &Sitting<Board>, last: Option<Slide>, is_advice: bool) -> String {
    let mover = sitting.history.position().to_move();
    let coached = sitting.rival == Rival::Coach;
    let drawn = |cause: &str| match last {
        Some(advice) if is_advice => format!("{}. Then {cause}.", instruction(advice)),
        _ => sentence(cause),
    };
    match (sitting.history.ending(), last) {
        (Some(Ending::Won(Player::First)), _) if coached => "That makes four in a row. You win!".to_owned(),
        (Some(Ending::Won(_)), _) => "Four in a row.".to_owned(),
        (Some(Ending::NoMoves), _) => drawn(&format!("{mover} has no move")),
        (Some(Ending::Repetition), _) => drawn("this position has come up three times"),
        (None, _) if is_advice => "Then tap the seagull’s reply.".to_owned(),
        (None, Some(slide)) if coached && mover == Colour::Blue => {
            format!("You slid crab {} {}. Now tap the seagull’s reply.", slide.crab, slide.direction)
        }
        (None, _) if coached && sitting.is_open() => {
            format!("Tap the {mover} crab that moved, then where it stopped.")
        }
        (None, _) if sitting.at() < sitting.length() => "A move from here starts a new line.".to_owned(),
        (None, Some(slide)) => {
            format!("{} slid crab {} {}.", sitting.last_mover(), slide.crab, slide.direction)
        }
        (None, None) if sitting.is_open() => format!("Choose a {mover} crab, then where it slides."),
        (None, None) => sentence(&format!("{mover} moves first")),
    }
}

pub(super) fn verdict(analysis: &Analysis, coached: bool, is_after_advice: bool) -> String {
    let voice = if coached { Voice::default().coaching() } else { Voice::default() };
    analysis.sentence(if is_after_advice { voice.after_advice() } else { voice })
}
