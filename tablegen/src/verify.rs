//! `tablegen verify`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use fourfold::Limits;
use fourfold::connect4::sized::book::Draft;
use fourfold::connect4::sized::{Book, Moves, Score, SolveError, Solver};
use fourfold_terminal::flags::time_limits;
use indicatif::{HumanCount, ProgressBar, ProgressFinish};
use rand::seq::{IteratorRandom, SliceRandom};
use rayon::prelude::*;

use crate::info::BookArgs;
use crate::{crab, strategy};

/// Without `--sample`: so many entries, or as many as this time allows, but at least one.
const DEFAULT_SAMPLE: usize = 100;
const DEFAULT_SAMPLE_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    book: BookArgs,
    /// Solve this many of the deepest entries afresh, picked at random [default: 1 to 100, for about 3
    /// seconds]; of a Crab table, check this many positions [default: 1000]. A strategy is always checked
    /// whole
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(table) = args.book.open_crab()? {
        return crab::table::verify(&table, args.sample);
    }
    if let Some(found) = args.book.open_strategy()? {
        return strategy::verify(&found, &args.book.file);
    }
    let book = args.book.open()?;
    let mut out = io::stdout().lock();
    book.verify_checksums()?;
    writeln!(out, "Checksums: ok")?;

    let draft = Draft::new(*book.root(), book.depth());
    if book.is_selection() {
        let entries = HumanCount(book.entries(book.depth())?.count() as u64);
        writeln!(out, "Entries: ok, all {entries} can be read; a selection holds no children to compare")?;
    } else {
        let entries = against_children(&book, &draft)?;
        writeln!(out, "Entries: ok, all {} are there and agree with their children", HumanCount(entries))?;
    }

    let solved = against_search(&book, &draft, args.sample)?;
    writeln!(out, "Sample: ok, {} of the deepest agree with a fresh search", HumanCount(solved))?;
    Ok(())
}

/// A selection may lack any position of its draft, and another book none.
pub(crate) fn should_hold(book: &Book, moves: &Moves) -> bool {
    !(book.is_selection() && matches!(book.score(moves.position()), Ok(None)))
}

/// The score of a position that the book must hold.
pub(crate) fn score(book: &Book, moves: &Moves) -> anyhow::Result<Score> {
    book.score(moves.position())?.with_context(|| format!("book {} lacks position \"{moves}\"", book.name()))
}

fn check_score(
    book: &Book,
    moves: &Moves,
    found: Score,
    expected: Score,
    witness: &str,
) -> anyhow::Result<()> {
    ensure!(
        found == expected,
        "book {} gives \"{moves}\" the score {found}, but {witness} {expected}; build it again",
        book.name()
    );
    Ok(())
}

/// Checks that the book holds the positions that it should, each scored as its best move. Returns how many.
fn against_children(book: &Book, draft: &Draft) -> anyhow::Result<u64> {
    let mut entries = 0;
    for ply in book.root().columns().len()..=book.depth() {
        let (found, expected) = (book.entries(ply)?.count(), draft.count(ply));
        ensure!(
            found == expected,
            "book {} has {found} positions at ply {ply} instead of {expected}",
            book.name()
        );
        entries += found as u64;
    }
    let bar = ProgressBar::new(entries).with_finish(ProgressFinish::AndClear);
    for moves in bar.wrap_iter(draft.games()) {
        let (position, found) = (moves.position(), score(book, &moves)?);
        if let Some(expected) = position.final_score() {
            check_score(book, &moves, found, expected, "the rules give")?;
        } else if position.ply() < book.depth() {
            let mut best = -book.rules().max_score();
            for column in position.legal_columns() {
                let mut child = moves;
                child.try_push(column)?;
                best = best.max(-score(book, &child)?);
            }
            check_score(book, &moves, found, best, "its children give")?;
        }
    }
    Ok(entries)
}

/// Returns how many entries were solved.
fn against_search(book: &Book, draft: &Draft, wanted: Option<usize>) -> anyhow::Result<u64> {
    let size = wanted.unwrap_or(DEFAULT_SAMPLE).min(draft.count(book.depth()));
    let deepest =
        draft.games().filter(|moves| moves.columns().len() == book.depth() && should_hold(book, moves));
    let mut sample = deepest.choose_multiple(&mut rand::rng(), size);
    sample.shuffle(&mut rand::rng());

    let solver = Solver::builder().build()?;
    let limits = time_limits(wanted.is_none().then_some(DEFAULT_SAMPLE_TIME));
    let bar = ProgressBar::new(size as u64).with_finish(ProgressFinish::AndClear);
    let check = |(index, moves): (usize, &Moves)| {
        let limits = if index == 0 { Limits::none() } else { limits.clone() };
        match solver.search(limits).single_threaded().score(moves.position()) {
            Ok(expected) => {
                check_score(book, moves, score(book, moves)?, expected, "a search gives").map(|()| bar.inc(1))
            }
            Err(SolveError::Stopped { .. }) => Ok(()),
            Err(error) => bail!(error),
        }
    };
    sample.par_iter().enumerate().try_for_each(check)?;
    Ok(bar.position())
}
