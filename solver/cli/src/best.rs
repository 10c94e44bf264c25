//! `solver best`: one best column.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use fourfold::connect4::sized::{Bounds, SolveError};
use fourfold_terminal::note;

use crate::analyze::Question;
use crate::position::note_turn;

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
        let given = self.question.position.read_for_question()?;
        note_turn(&given);
        let position = given.moves.position();
        let (rules, time) = (position.rules(), self.question.time);
        let solver = self.question.search.solver(rules)?;
        if let Some(score) = position.final_score() {
            let (ply, verdict) = (position.ply(), position.verdict(score).to_lowercase());
            bail!(
                "the game is over after move {ply} ({verdict}), so there is no move to play; \
                 give an earlier position"
            );
        }
        let answer = time.search(&solver, rules).best_move(position);
        let column = match answer {
            Err(SolveError::Stopped { best_guess: Some(guess), bounds: Bounds { low, high }, .. }) => {
                note(format_args!(
                    "this move is an unproven guess, because the {}; the score is from {low} to {high}. \
                     A longer --time-limit may prove it.",
                    time.ran_out(rules)
                ));
                guess
            }
            answer => answer?,
        };
        writeln!(io::stdout(), "{}", given.numbering.label(column))?;
        Ok(ExitCode::SUCCESS)
    }
}
