//! `tablegen crab`.

pub(crate) mod cut;
mod display;
mod findings;
pub(crate) mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{anyhow, ensure};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use fourfold::crab::retrograde::{Job, Needs, RunError};
use fourfold::crab::{CRABS, Table};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::{KernelFlag, Resources};
use fourfold_terminal::say;
use indicatif::HumanDuration;

use self::display::Reporter;
use self::findings::{Findings, extent};
use crate::output::{Contents, Output, free_space};

/// The size that an opening table keeps within.
const OPENING_BYTES: usize = 4_000_000;

#[derive(clap::Args)]
#[command(mut_arg("memory", |memory| memory.help(
    "The most memory to take; with less than all that it can use, part of the work waits on the disk \
     [default: up to 3/4 of what is free]"
)))]
pub(crate) struct Args {
    /// The folder that keeps the work; run again with the same one to resume
    #[arg(long, value_name = "FOLDER")]
    work: PathBuf,
    /// Write the table of deep losses, for `solver --crab-table`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also cut from that an opening table of up to 4 MB, without the coach's lines that `cut` adds
    #[arg(long, value_name = "FILE", requires = "out")]
    opening: Option<PathBuf>,
    /// The crabs a side; the real game has 6
    #[arg(long, value_name = "4|5|6", default_value_t = CRABS, allow_negative_numbers = true)]
    #[arg(value_parser = crabs_parser())]
    crabs: usize,
    /// Stop after the positions that end in this many plies [default: go to the end]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    plies: Option<usize>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    kernel: KernelFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn crabs_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*Job::CRABS.start() as u64..=*Job::CRABS.end() as u64)
}

impl Args {
    fn job(&self) -> Job {
        let mut job = Job::new(self.crabs).kernel(self.kernel.get());
        if let Some(plies) = self.plies {
            job = job.plies(plies);
        }
        if let Some(memory) = self.resources.memory {
            job = job.memory(memory);
        }
        if let Some(threads) = self.resources.threads {
            job = job.threads(threads);
        }
        job
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let start = Instant::now();
    if args.opening.is_some() {
        let cause = format!("only the game with {CRABS} crabs a side has an opening; leave --opening out");
        ensure!(args.crabs == CRABS, WrongCall(cause));
        ensure!(args.opening != args.out, WrongCall("--opening would replace --out; give two files".into()));
    }
    let run = args.job().open(&args.work).map_err(refusal)?;
    let claim = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| Output::claim(path, Contents::CrabTable)).transpose()
    };
    let (out, opening) = (claim(&args.out)?, claim(&args.opening)?);

    announce(run.needs(), &args.work, out.as_ref())?;
    let mut display = Reporter::new(run.levels_done(), start)?;
    let solved = run.solve(|progress| display.show(progress))?;
    display.log_levels(solved.census().counts(), None);
    let table = out.as_ref().map(|_| solved.table(|progress| display.show(progress))).transpose()?;
    drop(display);
    if let (Some(out), Some(table)) = (&out, table) {
        out.write(|file| table.write(file))?;
        say(format_args!("Wrote {}.", out.path().display()));
    }
    if let (Some(out), Some(opening)) = (out, opening) {
        say("Cutting the opening table, which takes a few minutes.");
        let bytes = Table::map(out.path())?.cut_opening(OPENING_BYTES)?;
        opening.write(|file| file.write_all(&bytes))?;
        say(format_args!("Wrote {}.", opening.path().display()));
    }

    let census = solved.census();
    say(format_args!("Done in {}. {}", HumanDuration(start.elapsed()), extent(census)));
    let text = if args.json { serde_json::to_string(&Findings::of(census))? } else { census.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn refusal(error: RunError) -> anyhow::Error {
    match error {
        RunError::TooLittleMemory { .. } => WrongCall(format!("{error}; raise --memory")).into(),
        RunError::Kernel(_) => WrongCall(error.to_string()).into(),
        RunError::MemoryUnavailable { .. } => anyhow!("{error}; free some, or lower --memory or --crabs"),
        RunError::FreeMemoryUnknown { .. } => anyhow!("{error}; say how much it may take with --memory"),
        _ => error.into(),
    }
}

/// Says what the run needs, and refuses if a disk has not the room.
fn announce(needs: Needs, work: &Path, out: Option<&Output>) -> anyhow::Result<()> {
    let waiting = if needs.memory < needs.ample_memory {
        format!(" With {} of memory, none of the work would wait on the disk.", ByteSize(needs.ample_memory))
    } else {
        String::new()
    };
    let table = out.map_or(0, |_| needs.table);
    let (memory, disk) = (ByteSize(needs.memory), ByteSize(needs.disk + table));
    say(format_args!("This run needs up to {memory} of memory and {disk} more of disk.{waiting}"));
    // The table may be on the same disk as the work.
    check_room(work, needs.disk + table)?;
    out.map_or(Ok(()), |out| check_room(out.folder(), table))
}

fn check_room(folder: &Path, needed: u64) -> anyhow::Result<()> {
    let (free, needed) = (free_space(folder), ByteSize(needed));
    ensure!(
        free >= needed,
        "{} has {free} free, but this run needs {needed}; make room, or use another disk",
        folder.display()
    );
    Ok(())
}
