//! `solver review`: every move of a game, graded.

mod by_position;
mod chart;
mod file;
mod report;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use clap::Args;
use fourfold::connect4::sized::Given;
use fourfold_terminal::input::{FileFlags, FormFlags};
use fourfold_terminal::{note, print_json};

pub(crate) use self::report::{Report, percent};
use crate::board::Board;
use crate::options::SolverOptions;
use crate::time_limit::TimeLimit;

/// Refuses a board where a game is needed.
pub(crate) fn require_order(given: &Given) -> anyhow::Result<()> {
    ensure!(
        given.notation.keeps_order(),
        "the {} notation does not tell the order of the moves; give the columns played, such as 4455673",
        given.notation.name()
    );
    Ok(())
}

#[derive(Args)]
#[command(after_help = "\
Grades:
  best      no move scores more
  good      the same outcome with a worse score: a slower win or a quicker loss
  mistake   a win became a draw, or a draw a loss
  blunder   a win became a loss

An oversight misses a win in one or two moves, or allows one that another column did not, whatever its grade.

Examples:
  solver review 4455673
  solver review --file games.csv --json
  solver review --file games.csv --by-position --player me")]
pub(crate) struct Review {
    /// The columns played, such as 4455673. The game need not be over
    #[arg(value_name = "GAME", required_unless_present = "file")]
    words: Vec<String>,
    /// Review every game in this file: any that `solver batch` reads, a table with a row for each move, or
    /// what `solver arena --list` prints; - is the standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    file: Option<PathBuf>,
    /// With --file and --json, say why each mistake is one, as the review of one game does. It takes longer
    #[arg(long, requires_all = ["file", "json"])]
    explain: bool,
    /// With --file, list the positions in which a win or a draw was given away, the worst first
    #[arg(long, requires = "file", conflicts_with_all = ["explain", "words"])]
    by_position: bool,
    /// With --file, count only this player's moves: a name in the file, or first or second
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "words")]
    player: Option<String>,
    #[command(flatten)]
    layout: FileFlags,
    #[command(flatten)]
    form: FormFlags,
    /// Print one JSON object for each game, or with --by-position for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    search: SolverOptions,
}

impl Review {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        if let Some(path) = &self.file {
            return if self.by_position { self.run_by_position(path) } else { self.run_file(path) };
        }
        let given = self.form.get()?.read(&self.words.join(" "))?;
        require_order(&given)?;
        let rules = given.moves.rules();
        let solver = self.search.solver(rules)?;
        let review = {
            let mut search = self.time.search(&solver, rules);
            search.review(&given.moves).and_then(|review| search.explain_mistakes(review))?
        };
        let numbering = given.numbering;
        if self.json {
            print_json(&review.numbered(numbering))?;
        } else {
            let report = Report { review: &review, numbering };
            write!(anstream::stdout().lock(), "{}\n{report}", Board::given(&given))?;
        }
        if !review.is_exact() {
            note(self.time.ran_out_before(rules, "every move was graded"));
        }
        Ok(ExitCode::SUCCESS)
    }
}
