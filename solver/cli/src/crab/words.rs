//! Connect Crab's results and refusals in words.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use fourfold::Outcome;
use fourfold::crab::{Board, IllegalMove, Move, Slide, Verdict};

use crate::style::BOLD;

/// `1 move`, `2 moves`.
pub(crate) fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

/// `1 ply`, `2 plies`.
pub(crate) fn plies(count: usize) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// Why `chosen` cannot be played on `board`, and what that crab can do instead.
pub(crate) fn refusal(board: &Board, chosen: Move, cause: IllegalMove) -> String {
    if cause == IllegalMove::GameOver {
        return "The game is over.".to_owned();
    }
    let name = format!("{}{}", board.to_move().symbol(), chosen.crab);
    let own = board.legal_moves().filter(|legal| legal.crab == chosen.crab);
    let own: Vec<_> = own.map(|legal| format!("{} ({legal})", legal.direction)).collect();
    match own.as_slice() {
        [] => {
            let others: Vec<_> = board.legal_moves().map(|legal| legal.to_string()).collect();
            format!("{cause}. {name} cannot move at all; the legal moves are {}.", others.join(" "))
        }
        [only] => format!("{cause}. {name} can only move {only}."),
        [most @ .., last] => format!("{cause}. {name} can move {} or {last}.", most.join(", ")),
    }
}

/// A line for each move, with `note` beside the `marked` one.
pub(crate) fn list_verdicts(
    out: &mut impl Write,
    verdicts: &[(Slide, Verdict)],
    marked: Option<Slide>,
    note: &str,
) -> io::Result<()> {
    for &(slide, verdict) in verdicts {
        let style = match verdict.outcome() {
            Some(Outcome::Win) => AnsiColor::Green.on_default(),
            Some(Outcome::Loss) => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        write!(out, "  {}  {slide:17}  {style}{verdict}{style:#}", slide.as_move())?;
        if marked == Some(slide) {
            write!(out, "  {BOLD}<- {note}{BOLD:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
