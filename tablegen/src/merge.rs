//! `tablegen merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use fourfold::connect4::sized::book::{Draft, Job, Part, Shard};
use fourfold_terminal::flags::{RulesFlags, has_lines_of_four};
use fourfold_terminal::say;

use crate::needs::Needs;
use crate::output::{Contents, Output};
use crate::part::{self, flags};

/// An error names so many missing shards, and counts the rest.
const SHOWN_SHARDS: usize = 20;
/// The job that most parts agree on is looked for among so many, since each is compared with all.
const CANDIDATE_JOBS: usize = 32;

#[derive(clap::Args)]
#[command(mut_arg("size", |size| size.help(
    "Refuse parts that are not for this board, or five-in-a-row [default: any, but 7x6 with --connect]"
)))]
#[command(mut_arg("connect", |connect| connect.help(
    "Refuse parts that are not for lines of this length [default: any, but 4 with --size]"
)))]
pub(crate) struct Args {
    /// The book to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    rules: RulesFlags,
    /// The output of every shard, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let out = args.out.display();
    let wanted = args.rules.given()?;
    let output = Output::claim(&args.out, Contents::Book)?;
    let (job, parts) = gather(&args.parts)?;
    let found = job.root.rules();
    if let Some(wanted) = wanted.filter(|&wanted| wanted != found) {
        if has_lines_of_four(found) && has_lines_of_four(wanted) {
            bail!("the parts are for the {} board, not {}; leave --size out", found.size(), wanted.size());
        }
        bail!("the parts are for {found}, not {wanted}; leave --size and --connect out");
    }
    let needs = Needs::of(&job.root, job.depth);
    needs.check_memory(0)?;

    let draft = Draft::new(job.root, job.depth);
    let positions = draft.count(job.depth);
    let mut shares = vec![0; parts.len()];
    job.shard.owners(positions).for_each(|owner| shares[owner - 1] += 1);
    for ((path, part), share) in parts.iter().zip(shares) {
        ensure!(
            part.positions() == share,
            "{} holds {} positions, but its shard has {share}; delete it, and run `tablegen build {}` again",
            path.display(),
            part.positions(),
            flags(part.job())
        );
    }
    let mut scores: Vec<_> = parts.iter().map(|(_, part)| part.scores()).collect();
    let in_order = job.shard.owners(positions).map_while(|owner| scores[owner - 1].next());
    output.write(|out| draft.write(in_order, out))?;
    say(format_args!("Wrote {out} from {} part(s).", parts.len()));
    Ok(())
}

/// Reads one finished part for every shard of one book, and puts them in order.
fn gather(paths: &[PathBuf]) -> anyhow::Result<(Job, Vec<(&Path, Part)>)> {
    let read = paths.iter().map(|path| Ok((&**path, part::read(path)?)));
    let read: Vec<(&Path, Part)> = read.collect::<anyhow::Result<_>>().map_err(|error| {
        anyhow!("{error:#}; name only whole parts, which `tablegen build --shard I/N` writes")
    })?;
    // Whatever most parts agree on is the book, so that the odd one out gets the blame.
    let agreeing = |job: &Job| read.iter().filter(|(_, part)| part.job().belongs_with(job)).count();
    let jobs = read.iter().take(CANDIDATE_JOBS).rev().map(|(path, part)| (*path, part.job()));
    let (model, job) = jobs.max_by_key(|(_, job)| agreeing(job)).context("no parts were given")?;

    let mut by_number = BTreeMap::new();
    for (path, part) in read {
        let (name, own) = (path.display(), part.job());
        let difference = if (own.root, own.depth) == (job.root, job.depth) { "split" } else { "book" };
        ensure!(
            own.belongs_with(&job),
            "{name} is foreign, from another {difference}: it was built with `{}`, but {} with `{}`; \
             leave it out, or build every shard with the same --size, --connect, --plies, --from and number \
             of shards",
            flags(own),
            model.display(),
            flags(job)
        );
        ensure!(
            part.solved() == part.positions(),
            "{name} is an unfinished checkpoint; run `tablegen build {}` again to finish it",
            flags(own)
        );
        if let Some((other, _)) = by_number.insert(own.shard.number(), (path, part)) {
            let (shard, other) = (own.shard, other.display());
            bail!("shard {shard} is repeated: both {other} and {name} hold it; name only one");
        }
    }
    check_none_missing(job, |number| by_number.contains_key(number))?;
    Ok((job, by_number.into_values().collect()))
}

fn check_none_missing(job: Job, is_given: impl Fn(&usize) -> bool) -> anyhow::Result<()> {
    let count = job.shard.count();
    let missing: Vec<_> = (1..=count).filter(|number| !is_given(number)).collect();
    let Some(shard) = missing.first().and_then(|&first| Shard::new(first, count)) else { return Ok(()) };
    let named: Vec<_> = missing.iter().take(SHOWN_SHARDS).map(|number| format!("{number}/{count}")).collect();
    let more = match missing.len() - named.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let command = format!("tablegen build {} --out {}.part", flags(Job { shard, ..job }), shard.number());
    bail!(
        "missing shard {}{more}; build each as in `{command}`, and name all {count} parts",
        named.join(", ")
    )
}
