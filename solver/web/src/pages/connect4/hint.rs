//! What stands under a column of the board.

use fourfold::Outcome;
use fourfold::connect4::sized::{Analysis, Column};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct Hint {
    words: String,
    /// The same words cut down to two lines as wide as a column.
    short: [String; 2],
    /// The same for a narrow column.
    brief: String,
    outcome: Option<Outcome>,
    best: bool,
    is_guess: bool,
}

impl Hint {
    /// A `label` of one or two short words.
    pub(super) fn saying(label: &str, outcome: Option<Outcome>, best: bool) -> Self {
        let (first, second) = label.split_once(' ').unwrap_or((label, ""));
        let short = [first, second].map(str::to_owned);
        Self { words: label.to_owned(), brief: short.join("\n"), short, outcome, best, is_guess: false }
    }

    /// Where `column` leads, as far as `analysis` has proven that.
    pub(super) fn of(analysis: &Analysis, column: Column) -> Option<Self> {
        let outcome = analysis.column_bounds[column.index()]?.outcome();
        let is_guess = analysis.best().is_empty() && analysis.best_guess() == Some(column);
        let (mut words, estimate) = (analysis.column_verdict(column), analysis.unproven_estimate(column));
        let short = match (words.as_str(), estimate) {
            ("not proven", Some(percent)) => format!("maybe {percent}%"),
            ("not proven", None) if is_guess => "best guess".to_owned(),
            (words, _) => words.replace("at most ", "≤").replace(" moves", "").replace(" move", ""),
        };
        let cuts = [
            ("not proven", "?"),
            ("best guess", "try this"),
            ("maybe ", ""),
            ("%", " %?"),
            ("wins", "win"),
            ("draws", "draw"),
            ("loses", "loss"),
            (" in ", " "),
            ("or ", "/"),
        ];
        let brief = cuts.iter().fold(short.clone(), |text, (long, cut)| text.replace(long, cut));
        if let Some(percent) = estimate {
            words = format!("{words}, estimated at {percent}%");
        }
        Some(Self {
            words: if is_guess { words + ", the best guess" } else { words },
            brief: brief.replace(' ', "\n"),
            is_guess,
            ..Self::saying(&short, outcome, better_than_others(analysis).contains(&column))
        })
    }
}

/// The best columns, unless every column is one.
pub(super) fn better_than_others(analysis: &Analysis) -> Vec<Column> {
    let (best, open) = (analysis.best(), analysis.moves.position().legal_columns().count());
    if best.len() == open && open > 1 { Vec::new() } else { best }
}
