//! The list of every move with its verdict.

use std::io::{self, Write};

use fourfold::crab::{Analysis, Slide};

use crate::style::{BOLD, outcome_style};

/// A line for each move that has a verdict, with `note` beside the `marked` one.
pub(crate) fn list_verdicts(
    out: &mut impl Write,
    analysis: &Analysis,
    marked: Option<Slide>,
    note: &str,
) -> io::Result<()> {
    for &(slide, verdict) in analysis.verdicts.iter().flatten() {
        let style = outcome_style(verdict.outcome());
        write!(out, "  {}  {slide:17}  {style}{}{style:#}", slide.as_move(), analysis.phrase(verdict))?;
        if marked == Some(slide) {
            write!(out, "  {BOLD}<- {note}{BOLD:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
