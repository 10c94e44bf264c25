//! The Connect Crab board in a terminal. Write it to an `anstream` stream, which drops the colours where
//! they do not belong; the symbols and brackets say the same without them.

use std::fmt;

use anstyle::{AnsiColor, Style};
use fourfold::crab::{Board, Cell, Colour, SIZE, Slide};

use crate::style::DIM;

const PATH: Style = AnsiColor::Yellow.on_default().bold();

/// Eight lines, each with its newline. A winning line is in `[ ]`.
pub(crate) struct Drawing {
    pub board: Board,
    /// A slide that is about to be played or has just been: its crab is in `( )`, and arrows mark its path.
    pub slide: Option<Slide>,
}

pub(crate) fn style(colour: Colour) -> Style {
    match colour {
        Colour::Red => AnsiColor::BrightRed.on_default().bold(),
        Colour::Blue => AnsiColor::BrightBlue.on_default().bold(),
    }
}

impl Drawing {
    fn cell(&self, f: &mut fmt::Formatter<'_>, cell: Cell) -> fmt::Result {
        let passing = self.slide.filter(|slide| slide.from == cell || slide.path().any(|on| on == cell));
        match (self.board.at(cell), passing) {
            (Some((colour, crab)), _) => {
                let (style, symbol) = (style(colour), colour.symbol());
                if self.board.position().winning_cells().any(|winning| winning == cell) {
                    write!(f, "{0}[{symbol}{crab}]{0:#}", style.invert())
                } else if passing.is_some() {
                    write!(f, "{PATH}({PATH:#}{style}{symbol}{crab}{style:#}{PATH}){PATH:#}")
                } else {
                    write!(f, " {style}{symbol}{crab}{style:#} ")
                }
            }
            (None, Some(slide)) if slide.to == cell => {
                write!(f, "{PATH}({0}{0}){PATH:#}", slide.direction.arrow())
            }
            (None, Some(slide)) => write!(f, " {PATH}{0}{0}{PATH:#} ", slide.direction.arrow()),
            (None, None) => write!(f, " {DIM}··{DIM:#} "),
        }
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = "─".repeat(4 * SIZE);
        writeln!(f, "{DIM}┌{rule}┐{DIM:#}")?;
        for cell in Cell::all() {
            if cell.column() == 0 {
                write!(f, "{DIM}│{DIM:#}")?;
            }
            self.cell(f, cell)?;
            if cell.column() == SIZE - 1 {
                writeln!(f, "{DIM}│{DIM:#}")?;
            }
        }
        writeln!(f, "{DIM}└{rule}┘{DIM:#}")
    }
}
