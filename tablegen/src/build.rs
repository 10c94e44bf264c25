//! `tablegen build`.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use fourfold::connect4::sized::book::{Draft, Job, Part, Selection, Shard};
use fourfold::connect4::sized::{Rules, Size, Solver};
use fourfold::parse_time;
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::{KernelFlag, Resources, RulesFlags};
use fourfold_terminal::say;
use indicatif::{HumanCount, HumanDuration};

use crate::needs::Needs;
use crate::output::{Contents, Output};
use crate::part::{self, flags, parse_shard};
use crate::resumable::{cancel_on_signal, map_books, parse_root};
use crate::solve::{Solving, Tally};

#[derive(clap::Args)]
#[command(mut_arg("memory", |memory| memory.help(
    "The size of the search table; more is faster [default: 64MiB to 4GiB, to suit the job and the machine]"
)))]
pub(crate) struct Args {
    /// Solve every position with up to this many discs played
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=Size::MAX_CELLS as u64))]
    plies: usize,
    /// The book to write, or with --shard the part; FILE.checkpoint holds the work until then
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only the positions that follow these moves
    #[arg(long, value_name = "MOVES", default_value = "-")]
    from: String,
    #[command(flatten)]
    rules: RulesFlags,
    /// Do only share I of N, for `tablegen merge` to join
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// Make a book of hard positions instead: solve only the N of the deepest ply that games are
    /// likeliest to reach
    #[arg(long, value_name = "N", requires = "book", conflicts_with_all = ["shard", "from"])]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Selection::MAX_COUNT as u64))]
    likeliest: Option<usize>,
    /// Take the scores that this book has; for --likeliest, the first tells which moves are mistakes
    #[arg(long, value_name = "FILE")]
    book: Vec<PathBuf>,
    #[command(flatten)]
    resources: Resources,

    #[command(flatten)]
    kernel: KernelFlag,

    /// How often to save the work
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time)]
    checkpoint_every: Duration,
}

impl Args {
    /// A solver with the books given, and a search table of so many bytes.
    fn solver(&self, rules: Rules, table: u64) -> anyhow::Result<Solver> {
        let books = map_books(&self.book, rules)?;
        Resources { memory: Some(table), ..self.resources }.solver(rules, self.kernel, books)
    }

    fn job(&self, rules: Rules) -> Result<Job, String> {
        let (size, depth) = (rules.size(), self.plies);
        let root = parse_root(&self.from, rules)?;
        match (root.columns().len(), rules.longest_game()) {
            (discs, _) if depth < discs => {
                Err(format!("--plies counts all discs, and --from already has {discs}; give at least that"))
            }
            (_, moves) if depth > moves && rules.variant().is_some() => {
                Err(format!("--plies is {depth}, but {rules} lasts only {moves} moves; lower it"))
            }
            (_, cells) if depth > cells => Err(format!(
                "--plies is {depth}, but the {size} board has only {cells} cells; lower it, or use --size"
            )),
            _ => Ok(Job { root, depth, shard: self.shard.unwrap_or(Shard::WHOLE) }),
        }
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let start = Instant::now();
    let job = args.job(args.rules.get()?).map_err(WrongCall)?;
    let mut needs = Needs::of(&job.root, job.depth);
    if args.likeliest.is_some() {
        needs = needs.with_selection();
    }
    let table = args.resources.memory.unwrap_or_else(|| needs.default_table(&job.root));
    needs.check_memory(table)?;
    let solver = args.solver(job.root.rules(), table)?;
    let contents = if args.shard.is_some() { Contents::Part } else { Contents::Book };
    let output = Output::claim(&args.out, contents)?;
    needs.check_disk(output.folder())?;
    let finished = finished_part(args, job)?;
    let earlier = checkpoint(&output, job)?.or(finished);
    say(format_args!("The book has {needs}. The search table takes {} more.", ByteSize(table)));

    let draft = Draft::new(job.root, job.depth);
    let share = job.shard.share(draft.count(job.depth));
    let part = earlier.unwrap_or_else(|| Part::unsolved(job, share));
    ensure!(
        part.positions() == share,
        "{} is damaged: it has the wrong number of positions",
        output.checkpoint().display()
    );
    let choose = |(count, guide)| Selection::likeliest(&draft, guide, count);
    let selection = args.likeliest.zip(solver.books().first()).map(choose).transpose()?;
    let cancel = cancel_on_signal()?;
    let solving = Solving {
        solver: &solver,
        draft: &draft,
        selection: selection.as_ref(),
        part: &part,
        cancel: &cancel,
    };
    let nodes = solve_rest(&solving, &output, args.checkpoint_every)?;

    match (args.shard, selection) {
        (Some(_), _) => output.write(|out| out.write_all(&part.to_bytes()))?,
        (None, Some(selection)) => output.write(|out| selection.write(|index| part.get(index), out))?,
        (None, None) => output.write(|out| draft.write(part.scores(), out))?,
    }
    fs::remove_file(output.checkpoint()).context("cannot remove the checkpoint")?;
    let (elapsed, nodes) = (HumanDuration(start.elapsed()), HumanCount(nodes));
    say(format_args!("Wrote {} in {elapsed}, after searching {nodes} positions.", args.out.display()));
    Ok(())
}

/// Finds the scores that the part lacks, and keeps them in the checkpoint. Returns the nodes searched.
fn solve_rest(solving: &Solving<'_>, output: &Output, save_every: Duration) -> anyhow::Result<u64> {
    let Solving { solver, draft, part, .. } = solving;
    let Tally { solved, wanted } = solving.tally();
    let action = match solved {
        0 => "Solving".to_owned(),
        done => format!("Resuming after {} of", HumanCount(done)),
    };
    let (count, ply) = (HumanCount(wanted), draft.depth());
    let (threads, kernel) = (solver.threads(), solver.kernel());
    say(format_args!(
        "{action} {count} positions of ply {ply} on {threads} thread(s) with the {kernel} kernel."
    ));

    let save = || output.write_checkpoint(|out| out.write_all(&part.to_bytes()));
    let nodes = solving
        .run(save_every, save)
        .and_then(|nodes| save().map(|()| nodes))
        .map_err(|error| anyhow!("{error:#}; once that is put right, the same command resumes"))?;
    let solved = solving.tally().solved;
    ensure!(
        solved == wanted,
        "stopped after {} of {count} positions; the same command resumes",
        HumanCount(solved)
    );
    Ok(nodes)
}

/// The part at `--out`, if this shard is already finished. Replacing that of another job would lose hours.
fn finished_part(args: &Args, job: Job) -> anyhow::Result<Option<Part>> {
    let part = part::read(&args.out).ok();
    if let Some(other) = part.as_ref().map(Part::job).filter(|&other| other != job) {
        let (out, flags) = (args.out.display(), flags(other));
        bail!("{out} holds the work of `{flags}`; give another --out, or delete it");
    }
    Ok(part)
}

fn checkpoint(output: &Output, job: Job) -> anyhow::Result<Option<Part>> {
    let path = output.checkpoint();
    if !path.exists() {
        return Ok(None);
    }
    let part =
        part::read(&path).map_err(|error| anyhow!("{error:#}; restore it, or delete it to start over"))?;
    ensure!(
        part.job() == job,
        "{} is from a run with `{}`, not `{}`; \
         resume that run, give another --out, or delete it to start over",
        path.display(),
        flags(part.job()),
        flags(job)
    );
    Ok(Some(part))
}
