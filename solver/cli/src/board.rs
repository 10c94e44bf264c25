//! The Connect Four board in a terminal. Write it to an `anstream` stream, which drops the colours where
//! they do not belong; the letters and brackets say the same without them.

use std::fmt;

use anstyle::{AnsiColor, Style};
use fourfold::Player;
use fourfold::connect4::sized::{
    Column, Given, Mark, Moves, Numbering, Plan, Position, Rank, Rules, Wording,
};

use crate::style::{BOLD, DIM};

/// What the first player and the second are called.
pub(crate) const LETTERS: [&str; 2] = ["X", "O"];
const FRAME: Style = AnsiColor::Blue.on_default();

/// Whole lines, with the letters of the columns too where moves are written in those.
/// The last move is in `( )` and a winning line in `[ ]`.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub position: Position,
    pub last_move: Option<Column>,
    pub numbering: Numbering,
    /// The first player is drawn as O.
    pub is_swapped: bool,
    /// Empty cells, drawn as their side's small letter, or as `*` for both sides.
    pub marks: &'a [Mark],
    /// Its marks are drawn as [signs](sign), and the line that it leads to in `[ ]`.
    pub plan: Option<&'a Plan>,
    /// For the sentences that name rows. They stand at the left, where a pasted board may have them.
    pub has_row_numbers: bool,
}

impl Board<'_> {
    /// A game, with the first player as X.
    pub(crate) fn of(moves: &Moves, numbering: Numbering) -> Self {
        let last_move = moves.columns().last().copied();
        Self {
            position: moves.position(),
            last_move,
            numbering,
            is_swapped: false,
            marks: &[],
            plan: None,
            has_row_numbers: false,
        }
    }

    /// A position in the user's own letters.
    pub(crate) fn given(given: &Given) -> Self {
        let board = Self::of(&given.moves, given.numbering);
        let last_move = if given.notation.keeps_order() { board.last_move } else { None };
        Self { last_move, is_swapped: given.is_swapped, ..board }
    }

    /// Sentences that call the sides by the letters on this board.
    pub(crate) fn wording(&self) -> Wording<'static> {
        Wording {
            numbering: self.numbering,
            sides: if self.is_swapped { [LETTERS[1], LETTERS[0]] } else { LETTERS },
        }
    }

    fn disc(&self, player: Player) -> Disc {
        Disc(if self.is_swapped { !player } else { player })
    }

    fn empty_cell(&self, column: Column, row: usize) -> (char, Style) {
        let plan_marks = self.plan.map(Plan::marks).unwrap_or_default();
        if let Some(mark) = plan_marks.iter().find(|mark| (mark.column, mark.row) == (column, row)) {
            return (sign(mark.rank), BOLD);
        }
        let mut marks = self.marks.iter().filter(|mark| (mark.column, mark.row) == (column, row));
        match marks.next() {
            None => ('.', DIM),
            Some(mark) if marks.any(|other| other.player != mark.player) => ('*', BOLD),
            Some(mark) => {
                let (letter, style) = self.disc(mark.player).look();
                (letter.to_ascii_lowercase(), style.underline())
            }
        }
    }
}

/// How a plan's mark of `rank` is drawn.
pub(crate) fn sign(rank: Rank) -> char {
    match rank {
        Rank::First => '!',
        Rank::High => '+',
        Rank::Low => '-',
        _ => '#',
    }
}

/// What wins, to start a sentence: `Four in a row`.
pub(crate) fn winning_line(rules: Rules) -> String {
    let (initial, rest) = rules.connect_in_words().split_at(1);
    format!("{}{rest} in a row", initial.to_uppercase())
}

/// A player's letter in its colour: a red `X` or a yellow `O`.
pub(crate) struct Disc(pub Player);

impl Disc {
    fn look(&self) -> (char, Style) {
        match self.0 {
            Player::First => ('X', AnsiColor::Red.on_default().bold()),
            Player::Second => ('O', AnsiColor::Yellow.on_default().bold()),
        }
    }
}

impl fmt::Display for Disc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, style) = self.look();
        write!(f, "{style}{letter}{style:#}")
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        let winning = self.plan.map_or(self.position, Plan::end).winning_cells();
        let margin = if self.has_row_numbers { "   " } else { "" };
        for row in (0..size.height()).rev() {
            if self.has_row_numbers {
                write!(f, "{DIM}{:>2}{DIM:#} ", row + 1)?;
            }
            write!(f, "{FRAME}|{FRAME:#}")?;
            for column in size.columns() {
                let Some(disc) = self.position.disc(column, row).map(|owner| self.disc(owner)) else {
                    let (symbol, style) = self.empty_cell(column, row);
                    let (open, close) =
                        if winning.contains(&(column, row)) { ('[', ']') } else { (' ', ' ') };
                    write!(f, "{open}{style}{symbol}{style:#}{close}")?;
                    continue;
                };
                let is_last = self.last_move == Some(column) && row + 1 == self.position.height(column);
                let (open, close) = if is_last { ('(', ')') } else { ('[', ']') };
                if winning.contains(&(column, row)) {
                    let (letter, style) = disc.look();
                    let style = style.invert();
                    write!(f, "{style}{open}{letter}{close}{style:#}")?;
                } else if is_last {
                    write!(f, "{open}{disc}{close}")?;
                } else {
                    write!(f, " {disc} ")?;
                }
            }
            writeln!(f, "{FRAME}|{FRAME:#}")?;
        }
        writeln!(f, "{margin}{FRAME}+{}+{FRAME:#}", "---".repeat(size.width()))?;
        write!(f, "{margin}")?;
        size.columns().try_for_each(|column| write!(f, "{:>3}", self.numbering.label(column)))?;
        if !size.has_digits_for(self.numbering) {
            write!(f, "\n{margin}")?;
            size.columns().try_for_each(|column| write!(f, "{:>3}", column.letter()))?;
        }
        writeln!(f)
    }
}
