//! Scores in words, the same in the terminal and on the web. A number of moves counts the winner's alone.

use std::collections::BTreeSet;

use super::column::{Column, Numbering};
use super::position::Position;
use super::score::{Bounds, Score};
use crate::{Outcome, Player, Status};

pub(crate) const SIDES: [&str; 2] = ["First player", "Second player"];

impl Position {
    /// Who wins, given that `score` is the position's: `Second player wins in 18 moves`.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Position, Score};
    ///
    /// assert_eq!("112233".parse::<Position>()?.verdict(Score::MAX), "First player wins in 1 move");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(self, score: Score) -> String {
        verdict(score.into(), self, SIDES)
    }

    /// What the side to move gets from a column with this `score`: `loses in 18 moves`.
    pub fn column_verdict(self, score: Score) -> String {
        column_verdict(score.into(), self)
    }
}

pub(crate) fn verdict(bounds: Bounds, position: Position, sides: [&str; 2]) -> String {
    let (mover, name) = (position.to_move(), |player: Player| sides[player as usize]);
    match (position.status(), bounds.outcome()) {
        (Status::Won, _) => format!("{} has won", name(!mover)),
        (Status::Drawn, _) => "The game is drawn".to_owned(),
        (_, Some(Outcome::Draw)) => "Draw with best play".to_owned(),
        (_, Some(Outcome::Win)) => format!("{} wins {}", name(mover), how_soon(bounds, position)),
        (_, Some(Outcome::Loss)) => format!("{} wins {}", name(!mover), how_soon(bounds, position)),
        _ if bounds.low == Score::DRAW => format!("{} draws or wins", name(mover)),
        _ if bounds.high == Score::DRAW => format!("{} draws or wins", name(!mover)),
        _ => "The outcome is not proven".to_owned(),
    }
}

pub(crate) fn column_verdict(bounds: Bounds, position: Position) -> String {
    match bounds.outcome() {
        Some(Outcome::Draw) => "draws".to_owned(),
        Some(Outcome::Win) if position.plies_left(bounds.low) == 1 => "wins now".to_owned(),
        Some(Outcome::Win) => format!("wins {}", how_soon(bounds, position)),
        Some(Outcome::Loss) => format!("loses {}", how_soon(bounds, position)),
        None if bounds.low == Score::DRAW => "draws or wins".to_owned(),
        None if bounds.high == Score::DRAW => "draws or loses".to_owned(),
        None => "not proven".to_owned(),
    }
}

/// For bounds that prove a win or a loss.
fn how_soon(bounds: Bounds, position: Position) -> String {
    let slowest = if bounds.low > Score::DRAW { bounds.low } else { bounds.high };
    let moves = position.plies_left(slowest).div_ceil(2);
    let at_most = if bounds.score().is_some() { "" } else { "at most " };
    format!("in {at_most}{moves} {}", if moves == 1 { "move" } else { "moves" })
}

/// `2, 3 or 5`.
pub(crate) fn either(columns: &[Column], numbering: Numbering) -> String {
    let sorted: BTreeSet<_> = columns.iter().collect();
    let labels: Vec<_> = sorted.iter().map(|&&column| numbering.label(column).to_string()).collect();
    match labels.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => labels.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(moves: &str) -> Position {
        moves.parse().unwrap()
    }

    #[test]
    fn words_say_only_what_the_bounds_prove() {
        let cases = [
            ("4453", -2, -2, "Second player wins in 18 moves", "loses in 18 moves"),
            ("", 1, 1, "First player wins in 21 moves", "wins in 21 moves"),
            ("112233", 18, 18, "First player wins in 1 move", "wins now"),
            ("11223", -18, -18, "First player wins in 1 move", "loses in 1 move"),
            ("3", 0, 0, "Draw with best play", "draws"),
            ("4453", 2, 9, "First player wins in at most 18 moves", "wins in at most 18 moves"),
            ("4453", -9, -2, "Second player wins in at most 18 moves", "loses in at most 18 moves"),
            ("4453", 0, 3, "First player draws or wins", "draws or wins"),
            ("4453", -3, 0, "Second player draws or wins", "draws or loses"),
            ("4453", -3, 3, "The outcome is not proven", "not proven"),
        ];
        for (moves, low, high, of_position, of_column) in cases {
            let (bounds, position) = (Bounds { low: Score(low), high: Score(high) }, standard(moves));
            assert_eq!(verdict(bounds, position, SIDES), of_position);
            assert_eq!(column_verdict(bounds, position), of_column);
        }
        assert_eq!(standard("1212121").verdict(Score::MIN), "First player has won");
    }
}
