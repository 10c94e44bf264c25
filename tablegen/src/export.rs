//! `tablegen export`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use fourfold::connect4::book::Draft;

use crate::info;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The book
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let book = info::open(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for moves in Draft::new(*book.root(), book.depth()).games() {
        let score = book
            .score(moves.position())?
            .with_context(|| format!("book {} lacks position {moves}", book.name()))?;
        match moves.columns() {
            [] => writeln!(out, "- {score}")?,
            _ => writeln!(out, "{moves} {score}")?,
        }
    }
    Ok(out.flush()?)
}
