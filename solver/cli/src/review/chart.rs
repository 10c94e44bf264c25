//! The score through a game: a bar for each move, up where the first player wins and down where the second does.

use std::fmt;

use fourfold::Player;
use fourfold::connect4::ReviewedMove;

use crate::board::Disc;

const ROWS: i8 = 3;
/// A row is two half blocks, and three rows reach the highest score.
const SCORE_PER_ROW: i8 = 6;
const MOVES_PER_LABEL: usize = 5;

pub(super) struct Chart<'a>(pub &'a [ReviewedMove]);

impl Chart<'_> {
    /// The part of every bar that lies in `row`, counted from 0 at the axis, on the side of `winner`.
    fn row(&self, f: &mut fmt::Formatter<'_>, winner: Player, row: i8) -> fmt::Result {
        let (sign, half) = if winner == Player::First { (1, '▄') } else { (-1, '▀') };
        let block =
            |reviewed: &ReviewedMove| match reviewed.score_for_first().map_or(0, |score| sign * score.get())
                - row * SCORE_PER_ROW
            {
                ..=0 => ' ',
                above if above <= SCORE_PER_ROW / 2 => half,
                _ => '█',
            };
        let bars: String = self.0.iter().map(block).collect();
        let top = (row + 1) * SCORE_PER_ROW;
        let label = if row == ROWS - 1 { Disc(winner).to_string() } else { " ".to_owned() };
        writeln!(f, "{label} {top:>2} │{}", bars.trim_end())
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..ROWS).rev().try_for_each(|row| self.row(f, Player::First, row))?;
        let axis: String = self.0.iter().map(|m| if m.assessment.is_some() { '─' } else { '?' }).collect();
        writeln!(f, "draw ┼{axis}")?;
        (0..ROWS).try_for_each(|row| self.row(f, Player::Second, row))?;
        let mut labels = String::new();
        for (offset, reviewed) in self.0.iter().enumerate() {
            if offset % MOVES_PER_LABEL == 0 {
                labels = format!("{labels:offset$}{}", reviewed.ply);
            }
        }
        writeln!(f, "move  {labels}")
    }
}
