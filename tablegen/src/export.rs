//! `tablegen export`.

use std::io::Write;
use std::path::PathBuf;

use fourfold::connect4::book::Draft;
use fourfold::connect4::{Notation, Numbering};
use fourfold_terminal::Rows;

use crate::{info, verify};

const BYTES_PER_WRITE: usize = 64 << 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The book
    file: PathBuf,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let book = info::open(&args.file)?;
    let (mut out, mut lines) = (Rows::to_stdout(), Vec::new());
    for moves in Draft::new(*book.root(), book.depth()).games() {
        writeln!(
            lines,
            "{} {}",
            Notation::Moves.write(&moves, Numbering::FromOne),
            verify::score(&book, &moves)?
        )?;
        if lines.len() >= BYTES_PER_WRITE {
            out.write(&lines)?;
            lines.clear();
        }
    }
    Ok(out.write(&lines)?)
}
