//! `solver best`: one best column.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use fourfold::connect4::{Score, SolveError};
use fourfold_terminal::note;

use crate::analyze::Question;
use crate::working;

#[derive(Args)]
#[command(after_help = "\
Ties go to the column nearest the centre, then to the left.

Examples:
  solver best 4453
  solver best 3342 --zero-based
  solver best 4453 --time-limit 250ms")]
pub(crate) struct Best {
    #[command(flatten)]
    question: Question,
}

impl Best {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let given = self.question.position.read()?;
        let position = given.moves.position();
        let solver = self.question.search.solver()?;
        if let Some(score) = Score::of_finished(position) {
            let (ply, verdict) = (position.ply(), score.verdict(position).to_lowercase());
            bail!(
                "the game is over after move {ply} ({verdict}), so there is no move to play; give an earlier position"
            );
        }
        let answer =
            solver.search(self.question.limits()).on_progress(working::spinner()).best_move(position);
        let column = match answer {
            Err(SolveError::Stopped { best_guess: Some(guess), bounds, .. }) => {
                note(format_args!(
                    "this move is unproven, because the time ran out; the score is from {} to {}. \
                     A longer --time-limit may prove it.",
                    bounds.low, bounds.high
                ));
                guess
            }
            answer => answer?,
        };
        writeln!(io::stdout(), "{}", given.numbering.label(column))?;
        Ok(ExitCode::SUCCESS)
    }
}
