//! The score through a game: a bar for each move, up where the first player wins and down where it loses.

use std::fmt;

use fourfold::Player;
use fourfold::connect4::sized::{Review, ReviewedMove};

use crate::board::Disc;

const ROWS: i8 = 3;
const MOVES_PER_LABEL: usize = 5;

pub(super) struct Chart<'a>(pub &'a Review);

impl Chart<'_> {
    /// The part of every bar that lies in `row`, counted from 0 at the axis, on the side of `winner`.
    fn row(&self, f: &mut fmt::Formatter<'_>, winner: Player, row: i8) -> fmt::Result {
        // A row is two half blocks, and all the rows reach the highest score.
        let per_row = 2 * ((self.0.game.rules().max_score().get() - 1) / (2 * ROWS) + 1);
        let (sign, half) = if winner == Player::First { (1, '▄') } else { (-1, '▀') };
        let block = |reviewed: &ReviewedMove| {
            let height = reviewed.score_for_first().map_or(0, |score| sign * score.get());
            match height - row * per_row {
                ..=0 => ' ',
                above if above <= per_row / 2 => half,
                _ => '█',
            }
        };
        let bars: String = self.0.moves.iter().map(block).collect();
        let top = (row + 1) * per_row;
        let label = if row == ROWS - 1 { Disc(winner).to_string() } else { " ".to_owned() };
        writeln!(f, "{label} {top:>2} │{}", bars.trim_end())
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..ROWS).rev().try_for_each(|row| self.row(f, Player::First, row))?;
        let axis: String =
            self.0.moves.iter().map(|m| if m.assessment.is_some() { '─' } else { '?' }).collect();
        writeln!(f, "draw ┼{axis}")?;
        (0..ROWS).try_for_each(|row| self.row(f, Player::Second, row))?;
        let mut labels = String::new();
        for (offset, reviewed) in self.0.moves.iter().enumerate() {
            if offset % MOVES_PER_LABEL == 0 {
                labels = format!("{labels:offset$}{}", reviewed.ply);
            }
        }
        writeln!(f, "move  {labels}")
    }
}
