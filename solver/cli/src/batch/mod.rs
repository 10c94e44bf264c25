//! `solver batch`: one answer for each row of a file, in order.
//!
//! One thread does the [`Reading`], and the library has the [`Answerer`] work on every core.

mod answer;
mod bad_rows;
mod csv;
mod format;
mod input;
mod output;
mod progress;
mod reading;
mod rows;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Once;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use fourfold::parse_time;
use fourfold_terminal::input::{FileFlags, FormFlags};

use self::answer::Answerer;
pub(crate) use self::bad_rows::BadRows;
use self::format::{AnswerStyle, Format, Formatter};
pub(crate) use self::input::InputFile;
use self::output::Destination;
pub(crate) use self::rows::RowSource;
use crate::options::SolverOptions;
use crate::scores::Wanted;

#[derive(Args)]
#[command(after_help = "\
Reads lists of positions, CSV, TSV, JSON Lines and the UCI data file. A bad row gives an answer that
says why (in text, a line that starts with !), the other rows go on, and the exit status is 1.

Examples:
  printf '4453\\n112233\\n' | solver batch --all
  solver batch games.csv --column opening --output scored.csv
  solver batch connect-4.data --weak --first-player --format jsonl")]
pub(crate) struct Batch {
    /// The file of positions [default: standard input]
    file: Option<PathBuf>,
    /// Give the scores of all columns
    #[arg(long)]
    all: bool,
    /// Give only the sign of each score, which is quicker
    #[arg(long)]
    weak: bool,
    /// Give scores for the first player, not for the side to move
    #[arg(long)]
    first_player: bool,
    /// Give up on a position after this long: its row then has no score, and says what is proven
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    layout: FileFlags,
    /// The form of the answers [default: text, or csv or jsonl for an --output that ends so]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the answers to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    search: SolverOptions,
}

impl Batch {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let form = self.form.get()?;
        let (rules, numbering) = (form.rules(), form.numbering);
        let format = self.format.map_or_else(|| Format::of_path(self.output.as_deref()), Ok)?;
        let solver = self.search.solver(rules)?;
        let input = InputFile::open(self.file.as_deref())?;
        let mut destination = Destination::claim(self.output.as_deref(), &input, &self.search.books.paths)?;

        // The first row tells the columns, and a file that fails before it leaves an earlier output alone.
        let rows = RowSource::start(input, |bytes| self.layout.reader(bytes, form), format == Format::Text)?;
        let for_terminal = destination.is_terminal();
        let style = AnswerStyle {
            format,
            rules,
            numbering,
            with_columns: self.all,
            with_bounds: self.time_limit.is_some(),
            for_terminal,
        };
        let answerer = Answerer {
            formatter: Formatter::new(style, rows.reader().columns(), rows.reader().position_column()),
            wanted: Wanted { columns: self.all, signs_only: self.weak },
            first_player: self.first_player,
            time_limit: self.time_limit,
            bad_rows: BadRows::default(),
            turn_note: Once::new(),
        };

        let mut out = destination.open()?.with_quotes(format == Format::Csv);
        let mut write =
            |text: &[u8]| out.write(text).with_context(|| format!("cannot write {}", destination.name));
        write(&answerer.formatter.header())?;
        rows.answer(
            &solver,
            self.time_limit.is_some(),
            |search, row, text| answerer.answer(search, row, text),
            for_terminal,
            |text| write(&text),
        )?;
        answerer.bad_rows.verdict("score")
    }
}
