//! `tablegen export`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use fourfold::connect4::book::Draft;

use crate::{info, verify};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The book
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let book = info::open(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for moves in Draft::new(*book.root(), book.depth()).games() {
        let score = verify::score(&book, &moves)?;
        match moves.columns() {
            [] => writeln!(out, "- {score}")?,
            _ => writeln!(out, "{moves} {score}")?,
        }
    }
    Ok(out.flush()?)
}
