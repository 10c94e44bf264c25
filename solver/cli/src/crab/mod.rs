//! `solver crab`: Connect Crab, the mini-game of Lost in Play.

mod analyze;
mod board;
mod caveats;
mod coach;
mod options;
mod play;
mod verdicts;

use std::process::ExitCode;

use clap::Subcommand;
use fourfold::crab::MoveError;

pub(crate) use self::options::CrabSolverOptions;
use crate::prompt::not_a_move;

#[derive(Subcommand)]
pub(crate) enum Crab {
    /// Tell you what to play, while you type the seagull's moves
    Coach(coach::Coach),
    /// Show the best move and what is proven
    #[command(alias = "analyse")]
    Analyze(analyze::Analyze),
    /// Play a game in the terminal, against an engine or another person
    Play(play::Play),
}

/// What to say to a `line` that is no command, and no move because of `error`.
fn unreadable_move(line: &str, error: MoveError, instructions: &str) -> String {
    match error {
        MoveError::Form => not_a_move(line, instructions),
        _ => format!("\"{line}\" is not a move: {error}."),
    }
}

impl Crab {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Coach(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Play(command) => command.run(),
        }
    }
}
