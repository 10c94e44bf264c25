//! `--openings`: where the games of a match start.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, ensure};
use fourfold::connect4::reader::Entry;
use fourfold::connect4::sized::{Form, Position};
use fourfold::crab::Board;
use fourfold::play::{Game, History};
use fourfold_terminal::input::{FileFlags, advised};
use fourfold_terminal::note;

use super::MAX_GAMES;
use super::protocol::CrabProtocol;

const MAX_PLIES: usize = 200;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub(super) enum Openings {
    /// So many random plies.
    Random(usize),
    File(PathBuf),
}

impl FromStr for Openings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self::File(text.into()));
        }
        match text.parse() {
            Ok(plies @ ..=MAX_PLIES) => Ok(Self::Random(plies)),
            _ => Err(format!("give 0 to {MAX_PLIES} plies, or a file, as in ./{text}")),
        }
    }
}

/// The positions in a file that `batch` can read.
pub(super) fn read(path: &Path, layout: &FileFlags, form: Form) -> anyhow::Result<Vec<History<Position>>> {
    collect(path, |bytes, add| {
        let mut reader = layout.reader(bytes, form);
        while let Some(entry) = reader.next().transpose()? {
            match entry {
                Entry::Row(row) => {
                    add(row.line(), row.parse_sized().moves.map(History::from).map_err(Into::into))?;
                }
                Entry::Note(text) => note(advised(&text, &reader)),
                _ => {}
            }
        }
        Ok(())
    })
}

/// A line is what `--from` takes.
pub(super) fn read_crab(path: &Path) -> anyhow::Result<Vec<History<Board>>> {
    collect(path, |bytes, add| {
        let text = String::from_utf8_lossy(bytes);
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        lines
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .try_for_each(|(number, line)| add(number, CrabProtocol::start(line)))
    })
}

type Add<'a, G> = &'a mut dyn FnMut(u64, anyhow::Result<History<G>>) -> anyhow::Result<()>;

fn collect<G: Game>(
    path: &Path,
    parse: impl FnOnce(&[u8], Add<'_, G>) -> anyhow::Result<()>,
) -> anyhow::Result<Vec<History<G>>> {
    let read = || {
        let (mut bytes, mut openings) = (Vec::new(), Vec::new());
        io::copy(&mut File::open(path)?.take(MAX_BYTES + 1), &mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it has over {} MiB", MAX_BYTES >> 20);
        parse(&bytes, &mut |line, opening| {
            let opening = opening.with_context(|| format!("line {line}"))?;
            ensure!(opening.ending().is_none(), "line {line}: that game is over; give an earlier position");
            ensure!(2 * openings.len() < MAX_GAMES, "it has over {} positions", MAX_GAMES / 2);
            openings.push(opening);
            Ok(())
        })?;
        ensure!(!openings.is_empty(), "it holds no positions");
        Ok(openings)
    };
    read().with_context(|| format!("bad --openings {}", path.display()))
}
