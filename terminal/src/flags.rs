//! The flags that set up a solver.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;
use bytesize::{ByteSize, MIB};
use clap::{Args, ValueEnum};
use fourfold::connect4::sized::{Book, BookError, Kernel, Rules, SetupError, Solver, SolverBuilder};
use fourfold::{Limits, crab};

use crate::exit::WrongCall;
use crate::mapped::{map_book, map_crab_table};
use crate::system::quoted_path;

/// `--size` and `--connect`.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct RulesFlags {
    /// The board, as columns by rows: 4 to 12 columns, 4 or more rows, and columns × (rows + 1) up to 128. Or
    /// five-in-a-row, for the boxed edition with its filled sides [default: 7x6]
    #[arg(long, value_name = "COLUMNSxROWS", allow_hyphen_values = true)]
    size: Option<Rules>,

    /// How many discs in a row win, from 3 to 6 [default: 4]
    #[arg(long, value_name = "N", value_parser = parse_connect, allow_negative_numbers = true)]
    connect: Option<usize>,
}

impl RulesFlags {
    /// The rules given, or the standard ones.
    pub fn get(self) -> Result<Rules, WrongCall> {
        let board = self.size.unwrap_or_default();
        let Some(connect) = self.connect else { return Ok(board) };
        board.with_connect(connect).map_err(|error| WrongCall(format!("{error}; leave --connect out")))
    }

    /// The same, but none if neither flag is there.
    pub fn given(self) -> Result<Option<Rules>, WrongCall> {
        self.is_given().then(|| self.get()).transpose()
    }

    /// Whether either flag is there.
    pub fn is_given(self) -> bool {
        self.size.is_some() || self.connect.is_some()
    }
}

fn parse_connect(text: &str) -> Result<usize, String> {
    let (least, most) = Rules::CONNECT.into_inner();
    let connect = text.parse().ok().filter(|connect| Rules::CONNECT.contains(connect));
    connect.ok_or_else(|| format!("a winning line has {least} to {most} discs"))
}

/// Whether the size says all about `rules`, so that output need not name them.
pub fn has_lines_of_four(rules: Rules) -> bool {
    rules == rules.size().into()
}

/// The flags that give `rules`, without those that have their default.
pub fn rules_flags(rules: Rules) -> impl Iterator<Item = String> {
    let size = rules.size().if_unusual().map(|_| format!("--size {}", rules.board_name()));
    let is_implied = rules.variant().is_some() || has_lines_of_four(rules);
    let connect = (!is_implied).then(|| format!("--connect {}", rules.connect()));
    [size, connect].into_iter().flatten()
}

/// `--book` and `--no-book`.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Books {
    /// Use this opening book too, above the built-in ones. It can be given several times
    #[arg(id = "book", long, value_name = "FILE")]
    pub paths: Vec<PathBuf>,

    /// Leave out the built-in books and tables
    #[arg(long)]
    pub no_book: bool,
}

type OpenBook = fn(&Path) -> Result<Book, BookError>;

impl Books {
    /// The layers for `rules`, from the top. `built_in` are the bytes of the lowest for the standard ones.
    pub fn open(&self, rules: Rules, built_in: &[&'static [u8]]) -> Result<Vec<Book>, BookError> {
        self.open_with(map_book, rules, built_in)
    }

    /// The same, with another way to `open` each file.
    pub fn open_with(
        &self,
        open: OpenBook,
        rules: Rules,
        built_in: &[&'static [u8]],
    ) -> Result<Vec<Book>, BookError> {
        let built_in = if rules == Rules::STANDARD { built_in } else { &[] };
        self.layers(open, built_in).map(|book| book?.for_rules(rules)).collect()
    }

    /// The layers, whatever rules they are for.
    pub fn open_any(&self, built_in: &[&'static [u8]]) -> Result<Vec<Book>, BookError> {
        self.layers(map_book, built_in).collect()
    }

    fn layers(
        &self,
        open: OpenBook,
        built_in: &[&'static [u8]],
    ) -> impl Iterator<Item = Result<Book, BookError>> {
        let built_in = if self.no_book { &[] } else { built_in };
        self.paths.iter().map(move |path| open(path)).chain(built_in.iter().copied().map(Book::from_static))
    }

    /// The flags that give these books again, quoted for a shell.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let paths = self.paths.iter().filter_map(|path| path_flag("--book", path));
        paths.chain(self.no_book.then(|| "--no-book".to_owned()))
    }
}

fn path_flag(name: &str, path: &Path) -> Option<String> {
    Some(format!("{name}={}", quoted_path(&path.to_string_lossy())?))
}

/// `--crab-table`.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct CrabTableFlag {
    /// Use this table from `tablegen crab` for Connect Crab, as well as the built-in opening table
    #[arg(id = "crab_table", long = "crab-table", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl CrabTableFlag {
    /// The table given, and the one of the `built_in` bytes.
    pub fn open(&self, built_in: Option<&'static [u8]>) -> Result<Vec<crab::Table>, crab::TableError> {
        let given = self.path.as_deref().map(map_crab_table);
        [given, built_in.map(crab::Table::from_static)].into_iter().flatten().collect()
    }

    /// The flag that gives this table again, quoted for a shell.
    pub fn flag(&self) -> Option<String> {
        path_flag("--crab-table", self.path.as_ref()?)
    }
}

/// `--threads` and `--memory`.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct Resources {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// The memory that the tables of the searches share [default: 64MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_negative_numbers = true)]
    pub memory: Option<u64>,
}

impl Resources {
    /// A Connect Four solver for games with these `rules`.
    pub fn solver(self, rules: Rules, kernel: KernelFlag, books: Vec<Book>) -> anyhow::Result<Solver> {
        let all = self.memory.unwrap_or(SolverBuilder::DEFAULT_MEMORY);
        self.solver_with_tables(table_sizes(rules, all, SolverBuilder::MIN_MEMORY), kernel, books)
    }

    /// The same with so many bytes for the standard board, and for all others.
    pub fn solver_with_tables(
        self,
        (standard, others): (u64, u64),
        kernel: KernelFlag,
        books: Vec<Book>,
    ) -> anyhow::Result<Solver> {
        let mut builder =
            Solver::builder().kernel(kernel.get()).books(books).memory(standard).other_sizes_memory(others);
        if let Some(threads) = self.threads {
            builder = builder.threads(threads);
        }
        builder
            .build()
            .map_err(|error| refusal(&error, matches!(error, SetupError::MemoryUnavailable { .. })))
    }

    /// A Connect Crab solver.
    pub fn crab_solver(self, tables: Vec<crab::Table>) -> anyhow::Result<crab::Solver> {
        let mut builder = crab::Solver::builder();
        if let Some(threads) = self.threads {
            builder = builder.threads(threads);
        }
        let solver = builder
            .memory(self.memory.unwrap_or(crab::SolverBuilder::DEFAULT_MEMORY))
            .build()
            .map_err(|error| refusal(&error, matches!(error, crab::SetupError::MemoryUnavailable(_))))?;
        Ok(solver.with_tables(tables)?)
    }

    /// The flags that give these values again.
    pub fn flags(self) -> impl Iterator<Item = String> {
        let size = |bytes: u64| {
            if bytes.is_multiple_of(MIB) { format!("{}MiB", bytes / MIB) } else { bytes.to_string() }
        };
        let threads = self.threads.map(|threads| format!("--threads {threads}"));
        let memory = self.memory.map(|bytes| format!("--memory {}", size(bytes)));
        [threads, memory].into_iter().flatten()
    }
}

/// The bytes for the standard game's table and for that of all others, if that of `rules` gets `own` and the
/// other table the `rest`.
pub fn table_sizes(rules: Rules, own: u64, rest: u64) -> (u64, u64) {
    if rules == Rules::STANDARD { (own, rest) } else { (rest, own) }
}

/// Limits that end `time` from now, or never.
pub fn time_limits(time: Option<Duration>) -> Limits {
    time.map_or_else(Limits::none, |time| Limits::none().with_time(time))
}

/// The same call may work on another machine, so a lack of memory is not a wrong one.
fn refusal(error: &dyn std::error::Error, lacks_memory: bool) -> anyhow::Error {
    if lacks_memory { anyhow!("{error} with --memory") } else { WrongCall(error.to_string()).into() }
}

/// `--kernel`.
#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub struct KernelFlag {
    /// The instruction set to search with
    #[arg(long, value_enum, default_value_t)]
    kernel: KernelChoice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum KernelChoice {
    #[default]
    Auto,
    Portable,
    Avx2,
    Avx512,
    Neon,
}

impl KernelFlag {
    /// The kernel chosen.
    pub fn get(self) -> Kernel {
        match self.kernel {
            KernelChoice::Auto => Kernel::detect(),
            KernelChoice::Portable => Kernel::Portable,
            KernelChoice::Avx2 => Kernel::Avx2,
            KernelChoice::Avx512 => Kernel::Avx512,
            KernelChoice::Neon => Kernel::Neon,
        }
    }

    /// The flag that gives this choice again, unless it is the default.
    pub fn flag(self) -> Option<String> {
        (self.kernel != KernelChoice::Auto).then(|| format!("--kernel {}", self.get()))
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let most = SolverBuilder::MAX_THREADS;
    let threads = text.parse().ok().filter(|threads| (1..=most).contains(threads));
    threads.ok_or_else(|| {
        format!("the number of threads is from 1 to {most}; give one of those, or leave --threads out")
    })
}

/// Reads a number of bytes, such as `64MiB`.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    text.parse::<ByteSize>().map(|size| size.0).map_err(|_| "write a size such as 64MiB or 2GiB")
}

/// A time as one word of a command line, which [`fourfold::parse_time`] reads back.
pub fn time_argument(time: Duration) -> String {
    humantime::format_duration(time).to_string().replace(' ', "")
}
