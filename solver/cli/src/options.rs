//! The flags of every command that searches Connect Four.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::{ByteSize, MIB};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use fourfold::connect4::{Book, Kernel, SetupError, Solver, SolverBuilder};

use crate::exit::WrongCall;

pub(crate) const DEFAULT_MEMORY: &str = "64MiB";

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Search")]
pub(crate) struct SolverOptions {
    /// Use this opening book instead of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    pub book: Option<PathBuf>,
    /// Search every position, even those in the book
    #[arg(long)]
    pub no_book: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub threads: Option<usize>,
    /// The size of the search table
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_size)]
    pub memory: u64,
    /// The instruction set to search with
    #[arg(long, value_enum, default_value_t)]
    pub kernel: KernelChoice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum KernelChoice {
    #[default]
    Auto,
    Portable,
    Avx2,
    Avx512,
}

impl SolverOptions {
    pub(crate) fn solver(&self) -> anyhow::Result<Solver> {
        let mut builder = Solver::builder().memory(self.memory).kernel(match self.kernel {
            KernelChoice::Auto => Kernel::detect(),
            KernelChoice::Portable => Kernel::Portable,
            KernelChoice::Avx2 => Kernel::Avx2,
            KernelChoice::Avx512 => Kernel::Avx512,
        });
        if let Some(threads) = self.threads {
            builder = builder.threads(threads);
        }
        if !self.no_book {
            let built_in = || Book::from_static(fourfold_tables::CONNECT4);
            builder = builder.book(self.book.as_ref().map_or_else(built_in, Book::open)?);
        }
        builder.build().map_err(|error| match error {
            SetupError::MemoryUnavailable { .. } => anyhow::anyhow!("{error} with --memory"),
            _ => WrongCall(error.to_string()).into(),
        })
    }

    /// The flags that give the same solver again, quoted for a shell.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let book = self.book.as_deref().map(Path::to_string_lossy);
        let kernel = self.kernel.to_possible_value().filter(|_| self.kernel != KernelChoice::Auto);
        let flags = [
            book.as_deref().and_then(|path| shlex::try_quote(path).ok()).map(|path| format!("--book={path}")),
            self.no_book.then(|| "--no-book".to_owned()),
            kernel.map(|kernel| format!("--kernel {}", kernel.get_name())),
        ];
        flags.into_iter().flatten().chain(resource_flags(self.threads, self.memory))
    }
}

/// `--threads` and `--memory`, where they differ from the defaults.
pub(crate) fn resource_flags(threads: Option<usize>, memory: u64) -> impl Iterator<Item = String> {
    let size = if memory.is_multiple_of(MIB) { format!("{}MiB", memory / MIB) } else { memory.to_string() };
    let memory = (size != DEFAULT_MEMORY).then(|| format!("--memory {size}"));
    threads.map(|threads| format!("--threads {threads}")).into_iter().chain(memory)
}

pub(crate) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=SolverBuilder::MAX_THREADS as u64)
}

pub(crate) fn parse_size(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>();
    size.map(|size| size.0).map_err(|_| "write a size such as 64MiB or 2GiB".to_owned())
}

pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|_| "write a time such as 250ms or 2s".to_owned())
}

/// A time as one word of a command line, which [`parse_duration`] reads back.
pub(crate) fn duration_argument(time: Duration) -> String {
    humantime::format_duration(time).to_string().replace(' ', "")
}
