//! Verdicts and refusals in words, the same in every view.

use std::fmt;

use super::{Analysis, Board, Caveat, Colour, IllegalMove, Move, Verdict};

const DRAW: &str = "a draw with best play";

/// A number with its noun: `1 move`, `5 plies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Moves of one side.
    Moves(usize),
    /// Moves of either side.
    Plies(usize),
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, one, many) = match *self {
            Self::Moves(count) => (count, "move", "moves"),
            Self::Plies(count) => (count, "ply", "plies"),
        };
        write!(f, "{count} {}", if count == 1 { one } else { many })
    }
}

/// Whom a [sentence](Analysis::sentence) speaks to. By default the sides are red and blue, and lengths are
/// in moves of one side, which is how newcomers count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Voice {
    coaching: bool,
    plies: bool,
    after_advice: bool,
}

impl Voice {
    /// To the player of the video game: red is "you" and blue "the seagull".
    pub const fn coaching(self) -> Self {
        Self { coaching: true, ..self }
    }

    /// Gives lengths in plies too.
    pub const fn with_plies(self) -> Self {
        Self { plies: true, ..self }
    }

    /// For a board that already shows a move which the player has yet to make.
    pub const fn after_advice(self) -> Self {
        Self { after_advice: true, ..self }
    }

    fn forced_win(self, winner: Colour, plies: usize) -> String {
        let name = match (self.coaching, winner) {
            (true, Colour::Red) => "you".to_owned(),
            (true, Colour::Blue) => "the seagull".to_owned(),
            (false, _) => winner.to_string(),
        };
        let after = if self.after_advice { "after this slide, " } else { "" };
        let exactly = if self.plies { format!(" ({})", Count::Plies(plies)) } else { String::new() };
        format!("Proven: {after}{name} can force a win in {}{exactly}.", Count::Moves(plies.div_ceil(2)))
    }
}

impl Analysis {
    /// What is proven about a game that is not over.
    ///
    /// ```
    /// use fourfold::crab::{Board, Colour, Solver, Voice};
    ///
    /// let board = Board::parse("B..RBR/.....B/.....B/....BR/RB..../R.R...", Colour::Red)?;
    /// let analysis = Solver::builder().build()?.analyze(&board);
    /// assert_eq!(analysis.sentence(Voice::default().coaching()), "Proven: you can force a win in 3 moves.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sentence(&self, voice: Voice) -> String {
        let mover = self.board.to_move();
        match self.verdict {
            Verdict::Win { plies } => voice.forced_win(mover, plies),
            Verdict::Loss { plies } => voice.forced_win(!mover, plies),
            Verdict::Undecided { depth } if !self.endless => {
                let each_side = format!("{} a side", Count::Moves(depth / 2));
                let length = if voice.plies { Count::Plies(depth).to_string() } else { each_side };
                format!("Undecided: safe for {length}, in which neither side can force a win.")
            }
            Verdict::Draw { .. } | Verdict::Undecided { .. } => format!("Proven: {DRAW}."),
        }
    }

    /// `verdict`, its own or one of its moves', as a verdict displays, unless it is
    /// [endless](Self::is_endless).
    pub fn phrase(&self, verdict: Verdict) -> String {
        if self.is_endless(verdict) { DRAW.to_owned() } else { verdict.to_string() }
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PastTable => {
                "The game is now past the coach's table of solved positions. \
                 From here it looks ahead as far as it can. It can still prove a win, but a draw only if \
                 the game comes back into the table."
            }
            Self::LongWin => {
                "That win is long, and the coach may lose sight of it once the game is past its table."
            }
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, plies) = match *self {
            Self::Win { plies } => ("win in", plies),
            Self::Loss { plies } => ("loss in", plies),
            Self::Draw { plies } => ("draw in", plies),
            Self::Undecided { depth } => ("undecided, safe for", depth),
        };
        f.pad(&format!("{words} {}", Count::Plies(plies)))
    }
}

impl IllegalMove {
    /// Sentences on why the move cannot be played on `board`, and what that crab can do instead.
    pub fn explain(self, board: &Board) -> String {
        let (Self::AtEdge { colour, crab, .. } | Self::Blocked { colour, crab, .. }) = self else {
            return "The game is over.".to_owned();
        };
        let legal: Vec<_> = board.legal_moves().collect();
        let own = legal.iter().filter(|legal| legal.crab == crab);
        let own: Vec<_> = own.map(|legal| format!("{} ({legal})", legal.direction)).collect();
        let instead = match own.as_slice() {
            [] => format!("cannot move at all; the legal moves are {}", Move::list(&legal)),
            [only] => format!("can only move {only}"),
            [most @ .., last] => format!("can move {} or {last}", most.join(", ")),
        };
        format!("{self}. {}{crab} {instead}.", colour.symbol())
    }
}
