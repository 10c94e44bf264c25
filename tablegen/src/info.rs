//! `tablegen info`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use fourfold::connect4::{Book, BookError, HEIGHT, Moves, WIDTH};
use fourfold::{Outcome, Player, Status};
use serde::Serialize;

use crate::part;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The book
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info {
    format_version: u32,
    game: &'static str,
    width: usize,
    height: usize,
    root: Moves,
    depth: usize,
    bytes: usize,
    plies: Vec<Census>,
}

/// For the first player. A position and its mirror image count as two.
#[derive(Default, Serialize)]
struct Census {
    ply: usize,
    won: u64,
    drawn: u64,
    lost: u64,
    total: u64,
    finished: u64,
}

/// Opens a book, and says so if the file is a part instead.
pub(crate) fn open(path: &Path) -> anyhow::Result<Book> {
    ensure!(
        !part::is_at(path),
        "{} is a shard or a checkpoint, not a book; `tablegen merge` makes a book of all the shards",
        path.display()
    );
    Ok(Book::open(path)?)
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let book = open(&args.file)?;
    let (root, depth) = (*book.root(), book.depth());
    let plies = (root.columns().len()..=depth).map(|ply| census(&book, ply)).collect::<Result<_, _>>()?;
    let format_version = book.format_version();
    let info = Info {
        format_version,
        game: "connect4",
        width: WIDTH,
        height: HEIGHT,
        root,
        depth,
        bytes: book.size(),
        plies,
    };

    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&info)?)?);
    }
    writeln!(
        out,
        "{book}: Connect Four {WIDTH}x{HEIGHT}, format version {format_version}, {} bytes",
        info.bytes
    )?;
    writeln!(out, "Outcomes are the first player's. Mirror images count separately.\n")?;
    writeln!(out, "ply         won       drawn        lost       total    finished")?;
    for Census { ply, won, drawn, lost, total, finished } in info.plies {
        writeln!(out, "{ply:3}{won:12}{drawn:12}{lost:12}{total:12}{finished:12}")?;
    }
    Ok(())
}

fn census(book: &Book, ply: usize) -> Result<Census, BookError> {
    let mut census = Census { ply, ..Census::default() };
    for (position, score) in book.entries(ply)? {
        let images = if position.mirrored() == position { 1 } else { 2 };
        let for_first = if position.to_move() == Player::First { score } else { -score };
        *match for_first.outcome() {
            Outcome::Win => &mut census.won,
            Outcome::Draw => &mut census.drawn,
            Outcome::Loss => &mut census.lost,
        } += images;
        census.total += images;
        census.finished += if position.status() == Status::Playing { 0 } else { images };
    }
    Ok(census)
}
