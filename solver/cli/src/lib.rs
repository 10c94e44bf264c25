//! The `solver` command, for its binary and for the Python package.
//!
//! This library is internal to those. Any release may change it.

mod analyze;
mod arena;
mod batch;
mod best;
mod board;
mod completions;
mod convert;
mod crab;
mod engine_move;
mod explain;
mod learn;
mod options;
mod plan;
mod play;
mod pons;
mod position;
mod prompt;
mod puzzle;
mod review;
mod sample;
mod scores;
mod serve;
mod style;
mod time_limit;
mod working;

use std::ffi::{OsStr, OsString};
use std::iter;
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{CommandFactory, Parser, Subcommand};
use fourfold::connect4::sized::{Book, Kernel};
use fourfold_terminal::exit;

const EXAMPLES: &str = "\
A position is the columns played, 1 to 7 from the left.

Examples:
  solver analyze 4453          Who wins after these four moves, and what each column is worth
  solver explain 4453          Why
  solver plan 444444655535     How to win, as a rule to follow
  solver learn                 Learn to win every game, lesson by lesson
  solver best 4453             Only the best column
  solver best 45 --size 8x7    On a board of 8 columns and 7 rows
  solver best 45 --connect 5   Where it takes five in a row to win
  solver batch positions.txt   A score for each line of a file
  solver play                  A game in the terminal
  solver play --size five-in-a-row
                               The boxed edition: 9 columns, the outer two full from the start
  solver serve                 Both games in a browser
  solver crab coach            What to play in Connect Crab
  solver help analyze          The options of one command";

/// The commands whose argument may be a board.
const TAKE_A_POSITION: [&str; 8] =
    ["best", "move", "analyze", "analyse", "explain", "plan", "play", "convert"];

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let name =
        |&bytes| Book::from_static(bytes).map_or_else(|error| error.to_string(), |book| book.to_string());
    let books: Vec<_> = fourfold_tables::BOOKS.iter().map(name).collect();
    format!("{}\nkernel: {}\nbook: {}", env!("CARGO_PKG_VERSION"), Kernel::detect(), books.join("\nbook: "))
});

/// Perfect play for Connect Four, and a coach for Connect Crab
#[derive(Parser)]
#[command(name = "solver", version = VERSION.as_str(), after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print one best column
    Best(best::Best),
    /// Print the column that an engine plays
    Move(engine_move::Move),
    /// Show the board, who wins, and the score of every column
    #[command(alias = "analyse")]
    Analyze(analyze::Analyze),
    /// Say why a position stands as it does, or why a move is right or wrong
    Explain(explain::Explain),
    /// Give a rule that wins, or holds the draw, against every defence
    Plan(plan::Plan),
    /// Learn to win, lesson by lesson
    Learn(learn::Learn),
    /// Find the one move that wins
    Puzzle(puzzle::Puzzle),
    /// Score every position in a file
    Batch(batch::Batch),
    /// Print different positions, spread over the plies
    Sample(sample::Sample),
    /// Play a game in the terminal, against an engine or another person
    Play(play::connect4::Play),
    /// Grade every move of a game, or of each game in a file
    Review(review::Review),
    /// Play engines against each other, or against a program of yours
    Arena(Box<arena::Arena>),
    /// Give an engine, or a program of yours, an Elo rating
    Rate(arena::Rate),
    /// Connect Crab, the mini-game of Lost in Play: beat the seagull
    #[command(subcommand)]
    Crab(crab::Crab),
    /// Run the web app and the JSON API
    Serve(serve::Serve),
    /// Write a position in another notation
    Convert(convert::Convert),
    /// Speak the line protocol of Pascal Pons's c4solver
    Pons(pons::Pons),
    /// Print a script that makes a shell complete commands and flags
    Completions(completions::Completions),
}

/// Runs the command line `words`, the first of which is the program. After a wrong call it ends the process.
pub fn main(words: Vec<OsString>) -> ExitCode {
    let called_as =
        words.first().and_then(|program| Path::new(program).file_stem()).unwrap_or_default().to_owned();
    let command = match &words[..] {
        [program, rest @ ..] if called_as == pons::LINK_NAME => {
            let words = iter::once(program.clone()).chain(pons::rewrite_arguments(rest));
            Some(Command::Pons(pons::Pons::parse_from(words)))
        }
        [_, name, rest @ ..] if name == "pons" => {
            Cli::parse_from(words[..2].iter().cloned().chain(pons::rewrite_arguments(rest))).command
        }
        [_, name, ..] if TAKE_A_POSITION.iter().any(|each| name == each) => {
            Cli::parse_from(words.into_iter().map(position::escape_board)).command
        }
        _ => Cli::parse_from(words).command,
    };
    exit::report(command.map_or_else(print_help, |command| run(command, &called_as)))
}

fn print_help() -> anyhow::Result<ExitCode> {
    Cli::command().print_help()?;
    Ok(ExitCode::SUCCESS)
}

fn run(command: Command, called_as: &OsStr) -> anyhow::Result<ExitCode> {
    match command {
        Command::Best(command) => command.run(),
        Command::Move(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Plan(command) => command.run(),
        Command::Learn(command) => command.run(),
        Command::Puzzle(command) => command.run(),
        Command::Crab(command) => command.run(),
        Command::Batch(command) => command.run(),
        Command::Sample(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Arena(command) => command.run(),
        Command::Rate(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Pons(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command(), called_as),
    }
}
