//! The flags of every command that searches Connect Four.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use fourfold::connect4::{Book, Kernel, SetupError, Solver, SolverBuilder};

use crate::exit::WrongCall;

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
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = parse_size)]
    pub memory: u64,
    /// The instruction set to search with
    #[arg(long, value_enum, default_value_t)]
    pub kernel: KernelChoice,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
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
}

pub(crate) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=SolverBuilder::MAX_THREADS as u64)
}

pub(crate) fn parse_size(text: &str) -> Result<u64, String> {
    let size = text.parse::<bytesize::ByteSize>();
    size.map(|size| size.0).map_err(|_| "write a size such as 64MiB or 2GiB".to_owned())
}

pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|_| "write a time such as 250ms or 2s".to_owned())
}
