//! `solver pons`: the line protocol of Pascal Pons's `c4solver`, for the tools that drive that program.

mod arguments;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{CommandFactory, Parser};
use fourfold::Limits;
use fourfold::connect4::reader::MAX_ROW;
use fourfold::connect4::sized::{Position, Rules, Solver};
use fourfold_terminal::flags::RulesFlags;
use fourfold_terminal::{END_OF_INPUT, RowWriter, map_book, note, printable, with_remedy};

use crate::options::SolverOptions;
use crate::prompt::read_line_within;
use crate::scores::Wanted;
use crate::working;

/// Run through a link of this name, the program is this command.
pub(crate) const LINK_NAME: &str = "c4solver";

/// Speak the line protocol of Pascal Pons's c4solver
#[derive(Parser)]
#[command(
    name = LINK_NAME,
    args_override_self = true,
    after_help = "\
Reads a list of moves on each line and prints MOVES SCORE. An invalid line is reported on stderr alone.
As in c4solver, only the first letter of -weak, -analyze and -book counts, and unknown arguments are ignored.

Examples:
  echo 4453 | solver pons -a
  ln -s \"$(command -v solver)\" c4solver && echo 4453 | ./c4solver"
)]
pub(crate) struct Pons {
    /// Give only the sign of each score
    #[arg(short)]
    weak: bool,
    /// Give the scores of all columns, with -1000 for a full one
    #[arg(short)]
    all: bool,
    /// As --book, but given anything other than a Fourfold book, say so and go on without it
    #[arg(short = 'b', value_name = "FILE", allow_hyphen_values = true)]
    book_if_ours: Option<PathBuf>,
    /// Print MOVES SCORE NODES MICROSECONDS, and an empty line for an invalid one
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    search: SolverOptions,
}

/// The arguments that follow the command, as [`Pons`] parses them.
pub(crate) fn rewrite_arguments(words: &[OsString]) -> Vec<OsString> {
    arguments::rewrite(words, &Pons::command())
}

impl Pons {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let rules = self.rules.get()?;
        let solver = self.solver(rules)?;
        let (mut input, mut out) = (io::stdin().lock(), RowWriter::to_stdout());
        if input.is_terminal() {
            note(format_args!("reading moves from the keyboard, such as 4453; {END_OF_INPUT} ends"));
        }
        for number in 1u64.. {
            // A CR stays, as it does in `c4solver`.
            let Some(mut line) = read_line_within(&mut input, MAX_ROW)? else { break };
            match play(rules, &line) {
                Ok(position) => self.add_answer(&solver, position, &mut line)?,
                Err(at) => {
                    report_invalid(number, at, &line);
                    if !self.stats {
                        continue;
                    }
                    line.clear();
                }
            }
            line.push(b'\n');
            out.write(&line)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn solver(&self, rules: Rules) -> anyhow::Result<Solver> {
        // Tools pass the path of Pons's own book, and must go on working.
        let usable = |path: &PathBuf| {
            let checked = map_book(path).and_then(|book| book.for_rules(rules));
            let checked = checked.and_then(|book| book.verify_checksums().map(|()| book));
            let has_no_other = self.search.books.no_book || rules != Rules::STANDARD;
            let instead = if has_no_other { "doing without that book" } else { "using the built-in book" };
            checked.inspect_err(|error| note(format_args!("{instead}, because {}", with_remedy(error)))).ok()
        };
        let mut books = self.search.books.open(rules, fourfold_tables::BOOKS)?;
        books.splice(..0, self.book_if_ours.as_ref().and_then(usable));
        self.search.resources.solver(rules, self.search.kernel, books)
    }

    fn add_answer(&self, solver: &Solver, position: Position, line: &mut Vec<u8>) -> anyhow::Result<()> {
        let mut search = solver.search(Limits::none()).on_progress(working::spinner(None));
        let start = Instant::now();
        let scores = Wanted { columns: self.all, signs_only: self.weak }.solve(&mut search, position)?;
        let time = start.elapsed();
        scores.write_spaced(line)?;
        if self.stats {
            write!(line, " {} {}", search.nodes(), time.as_micros())?;
        }
        Ok(())
    }
}

/// The position, or the number of the first invalid move. In this protocol a winning move is invalid.
fn play(rules: Rules, line: &[u8]) -> Result<Position, usize> {
    (1..).zip(line).try_fold(Position::start(rules), |position, (at, byte)| {
        let column = rules.size().column(usize::from(byte.wrapping_sub(b'1')));
        let next = column.and_then(|column| position.try_play(column).ok());
        next.filter(|next| next.winner().is_none()).ok_or(at)
    })
}

fn report_invalid(number: u64, at: usize, line: &[u8]) {
    let mut stderr = io::stderr().lock();
    let shown = stderr.is_terminal().then(|| printable(&String::from_utf8_lossy(line)));
    let start = format!("Line {number}: Invalid move {at} \"");
    // The answers go on even if nobody reads stderr.
    let line = shown.as_ref().map_or(line, String::as_bytes);
    let _ = stderr.write_all(&[start.as_bytes(), line, b"\"\n"].concat());
}
