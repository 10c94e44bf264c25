//! The text styles that several commands share.

use anstyle::{AnsiColor, Style};
use fourfold::Outcome;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// Green for a win and red for a loss.
pub(crate) fn outcome_style(outcome: Option<Outcome>) -> Style {
    match outcome {
        Some(Outcome::Win) => AnsiColor::Green.on_default(),
        Some(Outcome::Loss) => AnsiColor::Red.on_default(),
        _ => Style::new(),
    }
}
