//! `tablegen build`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use anyhow::{Context, anyhow, bail, ensure};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use fourfold::Cancel;
use fourfold::connect4::book::Draft;
use fourfold::connect4::{Book, CELLS, Kernel, Moves, SetupError, Solver, SolverBuilder};
use indicatif::{HumanCount, HumanDuration};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::job::{Job, Shard};
use crate::needs::Needs;
use crate::output::Output;
use crate::part::Part;
use crate::solve::Solving;
use crate::{note, wrong_call};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Solve every position with up to this many discs
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(..=CELLS as u64))]
    plies: usize,
    /// The book to write, or with --shard the part; FILE.checkpoint holds the work until then
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only the positions that follow these moves
    #[arg(long, value_name = "MOVES", default_value = "-")]
    from: Moves,
    /// Do only share I of N, for `tablegen merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=SolverBuilder::MAX_THREADS as u64))]
    threads: Option<usize>,
    /// The size of the search table; more is faster [default: 64MiB to 4GiB, to suit the job and the machine]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
    /// The instruction set to search with
    #[arg(long, default_value = "auto", value_name = "auto|portable|avx2|avx512")]
    kernel: Kernel,
    /// How often to save the work
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = humantime::parse_duration)]
    checkpoint_every: Duration,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let start = Instant::now();
    let job = Job { root: args.from, depth: args.plies, shard: args.shard.unwrap_or(Shard::WHOLE) };
    let root_ply = job.root.columns().len();
    if job.depth < root_ply {
        return Err(wrong_call(format!(
            "--plies counts all discs, and --from already has {root_ply}; give at least that"
        )));
    }
    let needs = Needs::of(&job.root, job.depth);
    let table = args.memory.map_or_else(|| needs.default_table(&job.root), |size| size.0);
    needs.check_memory(table)?;
    let solver = solver(args, table)?;
    let output = Output::claim(&args.out)?;
    needs.check_disk(output.folder())?;
    let finished = part_to_replace(args, &job)?;
    let earlier = checkpoint(&output, &job)?.or(finished);
    note(format_args!("The book has {needs}. The search table takes {} more.", ByteSize(table)));

    let draft = Draft::new(job.root, job.depth);
    let share = job.shard.share(draft.count(job.depth));
    let part = earlier.unwrap_or_else(|| Part::unsolved(job, share));
    ensure!(
        part.len() == share,
        "{} is damaged: it has the wrong number of positions",
        output.checkpoint().display()
    );
    note(format_args!(
        "{} {} positions of ply {} on {} thread(s) with the {} kernel.",
        match part.solved() {
            0 => "Solving".to_owned(),
            done => format!("Resuming after {} of", HumanCount(done as u64)),
        },
        HumanCount(share as u64),
        job.depth,
        solver.threads(),
        solver.kernel()
    ));

    let cancel = cancel_on_signal().context("cannot watch for Ctrl-C")?;
    let save = || output.write_checkpoint(|out| part.write(out));
    let solving = Solving { solver: &solver, draft: &draft, part: &part, cancel: &cancel };
    let nodes = solving.run(args.checkpoint_every, save).and_then(|nodes| save().map(|()| nodes));
    let nodes =
        nodes.map_err(|error| anyhow!("{error:#}; once that is put right, the same command resumes"))?;
    if part.solved() < share {
        bail!(
            "stopped after {} of {} positions; the same command resumes",
            HumanCount(part.solved() as u64),
            HumanCount(share as u64)
        );
    }

    match args.shard {
        Some(_) => output.write(|out| part.write(out))?,
        None => output.write(|out| draft.write(part.scores(), out))?,
    }
    fs::remove_file(output.checkpoint()).context("cannot remove the checkpoint")?;
    let (elapsed, nodes) = (HumanDuration(start.elapsed()), HumanCount(nodes));
    note(format_args!("Wrote {} in {elapsed}, after searching {nodes} positions.", args.out.display()));
    Ok(())
}

fn solver(args: &Args, table: u64) -> anyhow::Result<Solver> {
    let mut builder = Solver::builder().memory(table).kernel(args.kernel);
    if let Some(threads) = args.threads {
        builder = builder.threads(threads);
    }
    builder.build().map_err(|error| match error {
        SetupError::MemoryUnavailable { .. } => error.into(),
        _ => wrong_call(error),
    })
}

/// SIGHUP is left alone, so that `nohup` works.
fn cancel_on_signal() -> io::Result<Cancel> {
    let (signalled, cancel) = (Arc::new(AtomicBool::new(false)), Cancel::new());
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let watcher = cancel.clone();
    thread::spawn(move || {
        while !signalled.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(20));
        }
        watcher.cancel();
    });
    Ok(cancel)
}

/// A book may replace a book, and a shard its own part. Anything else is a slip that would lose hours.
/// Returns that part, if this shard is already finished.
fn part_to_replace(args: &Args, job: &Job) -> anyhow::Result<Option<Part>> {
    let name = args.out.display();
    let part = Part::read(&args.out).ok();
    if let Some(other) = &part {
        ensure!(
            other.job == *job,
            "{name} holds the work of `{}`; give another --out, or delete it",
            other.job
        );
    }
    ensure!(
        args.shard.is_none() || Book::open(&args.out).is_err(),
        "{name} is a book, which this shard's part would replace; give another --out"
    );
    Ok(part)
}

fn checkpoint(output: &Output, job: &Job) -> anyhow::Result<Option<Part>> {
    let path = output.checkpoint();
    if !path.exists() {
        return Ok(None);
    }
    let part =
        Part::read(&path).map_err(|error| anyhow!("{error:#}; restore it, or delete it to start over"))?;
    ensure!(
        part.job == *job,
        "{} is from a run with `{}`, not `{job}`; resume that run, give another --out, or delete it to start over",
        path.display(),
        part.job
    );
    Ok(Some(part))
}
