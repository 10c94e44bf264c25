//! What one move of a line does, by the rules alone.

use super::trial::Hint;
use crate::Status;
use crate::connect4::coach::mark::Mark;
use crate::connect4::coach::wording::{Wording, all_of, sentence};
use crate::connect4::rules::{Column, Position};

impl Wording<'_> {
    /// A sentence on what playing `column` does in `position`, with the threats that it makes as marks.
    /// `None` if it cannot be played.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Column, Wording};
    ///
    /// let comment = Wording::default().comment("11223".parse()?, Column::ALL[3]).unwrap();
    /// assert_eq!(comment.text, "That is a forced block.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn comment(self, position: Position, column: Column) -> Option<Hint> {
        let (next, player) = (position.try_play(column).ok()?, position.to_move());
        let is_playing = next.status() == Status::Playing;
        let made = if is_playing { next.threats_of(player) & !position.threats_of(player) } else { 0 };
        let marks = Mark::all(position, player, made);
        let mut parts = Vec::from_iter(self.necessity(position, column));
        if !marks.is_empty() && !next.can_win_at_once() {
            let threats = if marks.len() == 1 { "a new threat" } else { "new threats" };
            parts.push(format!("makes {threats} in {}", all_of(marks.iter().map(|&mark| self.cell(mark)))));
        }
        if next.open_threats_of(player) & (position.landing(column) << 1) & !made != 0 && is_playing {
            parts.push(format!("opens the threat above it, which {} has to block", self.names(player).1));
        }
        if parts.is_empty() {
            parts.push(quiet_move(position, column).to_owned());
        }
        Some(Hint { text: sentence(&format!("that {}", parts.join(", and "))), marks })
    }

    /// How the move stands to the wins in one of both sides, if they bear on it.
    fn necessity(self, position: Position, column: Column) -> Option<String> {
        let (cell, safe) = (position.landing(column), position.safe_cells());
        let (next, (mover, other)) = (position.play_unchecked(column), self.names(position.to_move()));
        let to_block = position.open_threats_of(!position.to_move());
        Some(match next.status() {
            Status::Won => format!("makes {} in a row", position.rules().connect_in_words()),
            Status::Drawn => "fills the board".to_owned(),
            Status::Playing if position.can_win_at_once() => "passes up a win in one".to_owned(),
            Status::Playing if cell & to_block != 0 && safe != 0 => "is a forced block".to_owned(),
            Status::Playing if cell & to_block != 0 => format!("blocks one threat, but {other} has another"),
            Status::Playing if to_block != 0 => format!("leaves {other}'s threat unblocked"),
            Status::Playing if safe == 0 => format!("is under a threat, but {mover} has no safe move left"),
            Status::Playing if cell & safe == 0 => format!("is just under {other}'s threat"),
            Status::Playing if cell == position.playable() => "is the only open column".to_owned(),
            Status::Playing if cell == safe => "is the last safe move".to_owned(),
            Status::Playing => return None,
        })
    }
}

/// For a move that forces nothing and makes no threat.
fn quiet_move(position: Position, column: Column) -> &'static str {
    let cell = position.landing(column);
    let room = |discs: u128| position.rules().cells_in_lines(position.size().board() & !discs);
    match [position.opponent(), position.mover()].map(|discs| room(discs) & cell != 0) {
        [true, true] => "is a quiet move, in a cell that both sides could use",
        [true, false] => "is a quiet move, in a cell that only this side could use",
        [false, true] => "is a quiet move, which takes a cell that the other side could use",
        [false, false] => "is a waiting move: no line can use that cell",
    }
}
