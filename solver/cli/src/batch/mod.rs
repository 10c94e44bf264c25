//! `solver batch`: one answer for each row of a file, in order.
//!
//! One thread reads rows into the [`Queue`]. A [`Worker`] on each core takes runs of them, and gives the
//! text of their answers to the [`Output`], which writes it in the order of the input.

mod csv;
mod files;
mod format;
mod output;
mod progress;
mod queue;
mod worker;

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use anyhow::Context;
use clap::Args;
use fourfold::connect4::reader::{Entry, ReadError, Reader};

use self::files::Input;
use self::format::{Format, Formatter, Style};
use self::output::Output;
use self::progress::Progress;
use self::queue::Queue;
use self::worker::{BadRows, Worker};
use crate::note::note;
use crate::options::SolverOptions;
use crate::position::NotationArgs;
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
    /// Give the scores of all seven columns
    #[arg(long)]
    all: bool,
    /// Give only the sign of each score, which is quicker
    #[arg(long)]
    weak: bool,
    /// Give scores for the first player, not for the side to move
    #[arg(long)]
    first_player: bool,
    /// The column or JSON key that holds the positions, or the column's number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The form of the answers [default: text, or csv or jsonl for an --output that ends so]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the answers to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    form: NotationArgs,
    #[command(flatten)]
    search: SolverOptions,
}

impl Batch {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let solver = self.search.solver()?;
        let input = Input::open(self.file.as_deref())?;
        let destination = input.destination(self.output.as_deref(), self.search.book.as_deref())?;
        let format = self.format.unwrap_or_else(|| Format::of_path(self.output.as_deref()));
        let queue = Arc::new(Queue::new(solver.threads()));
        let progress = Progress::new(&input);
        let tap = Tap { bytes: input.bytes, count: 0, queue: Arc::clone(&queue) };
        let reader = Reader::new(tap).notation(self.form.notation).numbering(self.form.numbering());
        let mut feed = Feed {
            reader: reader.column(self.column.as_deref()),
            keeps_blanks: format == Format::Text,
            queue: Arc::clone(&queue),
            progress: progress.clone(),
        };

        // The first row tells the columns, and a file that fails before it leaves an earlier output alone.
        if !feed.one_row().with_context(|| input.name.clone())? {
            note(format_args!("{} has no rows", input.name));
        }
        let wanted = Wanted { columns: self.all, signs_only: self.weak };
        let style = Style {
            format,
            numbering: self.form.numbering(),
            with_columns: self.all,
            for_terminal: destination.is_terminal(),
        };
        let formatter = Formatter::new(style, feed.reader.columns(), self.column.as_deref());
        let output = Output::start(&destination, &formatter.header(), progress.clone())?;

        // Not a scoped thread: after a failure it may wait on its input for ever.
        let feeding = thread::Builder::new().spawn(move || feed.all_rows())?;
        let worker = Worker {
            solver: &solver,
            queue: &queue,
            output: &output,
            formatter: &formatter,
            wanted,
            first_player: self.first_player,
            bad_rows: BadRows::default(),
        };
        worker.run_on_all_threads(|| progress.follow(&queue))?;
        feeding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).context(input.name)?;
        worker.bad_rows.verdict()
    }
}

/// The reading end of the queue.
struct Feed {
    reader: Reader<Tap>,
    keeps_blanks: bool,
    queue: Arc<Queue>,
    progress: Progress,
}

impl Feed {
    /// Returns false at the end of the input.
    fn one_row(&mut self) -> Result<bool, ReadError> {
        while let Some(entry) = self.reader.next().transpose()? {
            let row = match entry {
                Entry::Row(row) => Some(row),
                Entry::Blank if self.keeps_blanks => None,
                Entry::Note(text) => {
                    self.progress.aside(|| note(text));
                    continue;
                }
                _ => continue,
            };
            // An answer may repeat the names of the columns.
            let names: usize = self.reader.columns().iter().map(String::len).sum();
            self.queue.stage(row, names);
            return Ok(true);
        }
        Ok(false)
    }

    fn all_rows(mut self) -> Result<(), ReadError> {
        while self.one_row()? {}
        Ok(())
    }
}

/// However the reading ends, the rows read so far are answered and the workers then stop.
impl Drop for Feed {
    fn drop(&mut self) {
        self.queue.close();
    }
}

/// Releases the rows read so far before each read, which may wait for a program that waits for their answers.
struct Tap {
    bytes: Box<dyn Read + Send>,
    count: u64,
    queue: Arc<Queue>,
}

impl Read for Tap {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.queue.release(Some(self.count));
        self.bytes.read(buffer).inspect(|&length| self.count += length as u64)
    }
}
