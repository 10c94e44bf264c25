//! `tablegen merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use fourfold::connect4::book::Draft;

use crate::job::Job;
use crate::needs::Needs;
use crate::note;
use crate::output::Output;
use crate::part::Part;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The output of every shard, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let out = args.out.display();
    ensure!(!Part::is_at(&args.out), "{out} is a part, which the book would replace; give another --out");
    let (job, parts) = gather(&args.parts)?;
    let needs = Needs::of(&job.root, job.depth);
    needs.check_memory(0)?;
    let output = Output::claim(&args.out)?;

    let draft = Draft::new(job.root, job.depth);
    let mut scores: Vec<_> = parts.iter().map(Part::scores).collect();
    let positions = draft.count(job.depth);
    ensure!(
        parts.iter().map(Part::len).sum::<usize>() == positions,
        "the parts do not add up to the book's {positions} positions"
    );
    let in_order = job.shard.owners(positions).map_while(|owner| scores[owner - 1].next());
    output.write(|out| draft.write(in_order, out))?;
    note(format_args!("Wrote {out} from {} part(s).", parts.len()));
    Ok(())
}

/// Reads one finished part for every shard of one book, and puts them in order.
fn gather(paths: &[PathBuf]) -> anyhow::Result<(Job, Vec<Part>)> {
    let read: Vec<(&Path, Part)> =
        paths.iter().map(|path| Ok((&**path, Part::read(path)?))).collect::<anyhow::Result<_>>()?;
    // Whatever most parts agree on is the book, so that the odd one out gets the blame.
    let agreeing = |job: &Job| read.iter().filter(|(_, part)| part.job.belongs_with(job)).count();
    let jobs = read.iter().take(32).rev().map(|(path, part)| (*path, part.job));
    let (model, job) = jobs.max_by_key(|(_, job)| agreeing(job)).context("no parts were given")?;

    let mut by_number = BTreeMap::new();
    for (path, part) in read {
        let (name, shard) = (path.display(), part.job.shard);
        ensure!(
            part.job.belongs_with(&job),
            "{name} is foreign: it was built with `{}`, but {} with `{job}`",
            part.job,
            model.display()
        );
        ensure!(
            part.solved() == part.len(),
            "{name} is an unfinished checkpoint; run `tablegen build {}` again to finish it",
            part.job
        );
        if let Some((other, _)) = by_number.insert(shard.number, (path, part)) {
            bail!("shard {shard} is repeated: both {} and {name} hold it", other.display());
        }
    }
    let count = job.shard.count;
    let missing: Vec<_> = (1..=count)
        .filter(|number| !by_number.contains_key(number))
        .map(|number| format!("{number}/{count}"))
        .collect();
    ensure!(
        missing.is_empty(),
        "missing shard {}; build each with --shard, and name all {count} parts",
        missing.join(", ")
    );
    Ok((job, by_number.into_values().map(|(_, part)| part).collect()))
}
