//! The list of every move with its verdict.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use fourfold::Outcome;
use fourfold::crab::{Slide, Verdict};

use crate::style::BOLD;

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
