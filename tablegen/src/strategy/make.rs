//! `tablegen strategy`.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use fourfold::connect4::sized::strategy::{MakingError, Stage, Strategy, Work, WorkProgress};
use fourfold::connect4::sized::{Moves, SolveError, Solver};
use fourfold::{Limits, Status, parse_time};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::flags::{KernelFlag, Resources, RulesFlags, rules_flags};
use fourfold_terminal::say;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::needs::default_table;
use crate::output::{Contents, Output};
use crate::resumable::{Every, LOG_INTERVAL, cancel_on_signal, map_books, parse_root, run_watched};

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(mut_arg("memory", |memory| memory.help(
    "The size of the search table; more is faster [default: 64MiB to 1GiB, to suit the job and the machine]"
)))]
pub(crate) struct Args {
    /// The strategy to write; FILE.checkpoint holds the work until then
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// For the side that wins after these moves
    #[arg(long, value_name = "MOVES", default_value = "-")]
    from: String,
    #[command(flatten)]
    rules: RulesFlags,
    /// Take the scores that this book has. It saves a little time, and changes nothing in the strategy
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
    fn solver(&self, root: &Moves) -> anyhow::Result<Solver> {
        const LARGEST_DEFAULT_TABLE: u64 = 1 << 30;
        let rules = root.rules();
        let books = map_books(&self.book, rules)?;
        let table =
            self.resources.memory.unwrap_or_else(|| default_table(root, 0).min(LARGEST_DEFAULT_TABLE));
        Resources { memory: Some(table), ..self.resources }.solver(rules, self.kernel, books)
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let start = Instant::now();
    let root = parse_root(&args.from, args.rules.get()?).map_err(WrongCall)?;
    let is_open = root.position().status() == Status::Playing;
    ensure!(is_open, WrongCall("bad --from: the game is over, so there is nothing to win".to_owned()));
    let solver = args.solver(&root)?;
    let output = Output::claim(&args.out, Contents::Strategy)?;
    let work = checkpoint(&output, &root)?.unwrap_or_else(|| Work::new(root));
    let action = match work.progress().examined {
        0 => "Looking for a strategy".to_owned(),
        examined => format!("Resuming after {} positions,", HumanCount(examined as u64)),
    };
    say(format_args!("{action} on {} thread(s) with the {} kernel.", solver.threads(), solver.kernel()));

    let strategy = finish(&work, &solver, &output, args.checkpoint_every)?;
    output.write(|out| out.write_all(&strategy.to_bytes()))?;
    fs::remove_file(output.checkpoint()).context("cannot remove the checkpoint")?;
    say(format_args!(
        "Wrote {} in {}. The {} player wins with {} move(s) and {} different plan(s), which are verified.",
        args.out.display(),
        HumanDuration(start.elapsed()),
        strategy.side(),
        strategy.move_count(),
        strategy.plan_count(),
    ));
    Ok(())
}

/// Does the rest of `work` while it shows the progress, and keeps what is found in the checkpoint.
fn finish(work: &Work, solver: &Solver, output: &Output, save_every: Duration) -> anyhow::Result<Strategy> {
    let cancel = cancel_on_signal()?;
    let save = || {
        let saved = output.write_checkpoint(|out| out.write_all(&work.to_bytes()));
        saved.map_err(|error| anyhow!("{error:#}; once that is put right, the same command resumes"))
    };
    let style = ProgressStyle::with_template("{bar:20} {elapsed} {wide_msg}")?;
    let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
    let (mut saving, mut logging) = (Every::new(save_every), Every::new(LOG_INTERVAL));
    let watch = move || {
        let progress = work.progress();
        bar.set_length(progress.steps as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(describe(progress));
        if bar.is_hidden() && logging.is_due() {
            say(format_args!("{}.", describe(progress)));
        }
        if saving.is_due() { save() } else { Ok(()) }
    };
    let limits = Limits::none().with_cancel(cancel.clone());
    let made = run_watched(|| work.finish(solver, &limits), &cancel, REDRAW_INTERVAL.min(save_every), watch)?;
    match made {
        Err(MakingError::Drawn) => {
            let _ = fs::remove_file(output.checkpoint());
        }
        _ => save()?,
    }
    if let Err(MakingError::Solve(SolveError::Stopped { .. })) = made {
        bail!(
            "stopped after {} positions; the same command resumes",
            HumanCount(work.progress().examined as u64)
        );
    }
    Ok(made?)
}

fn describe(WorkProgress { stage, done, steps, examined, .. }: WorkProgress) -> String {
    if stage == Stage::Moves {
        format!(
            "Choosing the moves: pass {} of {steps}, {} positions examined",
            done + 1,
            HumanCount(examined as u64)
        )
    } else {
        format!("Sharing the plans: {done} of {steps} positions have one")
    }
}

fn checkpoint(output: &Output, root: &Moves) -> anyhow::Result<Option<Work>> {
    let path = output.checkpoint();
    if !path.exists() {
        return Ok(None);
    }
    let name = path.display();
    ensure!(
        Contents::at(&path) == Some(Contents::StrategyCheckpoint),
        "{name} is not the checkpoint of a strategy; give another --out, or move that file"
    );
    let bytes = fs::read(&path).with_context(|| format!("cannot read {name}"))?;
    let work = Work::from_bytes(&bytes)
        .map_err(|flaw| anyhow!("{name} {flaw}; restore it, or delete it to start over"))?;
    ensure!(
        work.root() == root,
        "{name} is from a run with `{}`, not `{}`; resume that run, give another --out, or delete it to start over",
        flags(work.root()),
        flags(root)
    );
    Ok(Some(work))
}

/// The flags that ask for `root`.
fn flags(root: &Moves) -> String {
    let from = if root.columns().is_empty() { "--from -".to_owned() } else { format!("--from {root}") };
    rules_flags(root.rules()).chain([from]).collect::<Vec<_>>().join(" ")
}
