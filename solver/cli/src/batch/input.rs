//! The file or the pipe that rows come from.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail};
use fourfold_terminal::{END_OF_INPUT, FileKind, note};
use same_file::Handle;

pub(crate) struct InputFile {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    /// Known for an ordinary file.
    pub size: Option<u64>,
    pub is_terminal: bool,
    handle: Option<Handle>,
}

impl InputFile {
    pub(crate) fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                note(format_args!(
                    "reading positions from the keyboard, such as 4453, one on each line; {END_OF_INPUT} ends"
                ));
            }
            return Ok(Self::new("standard input".to_owned(), Box::new(io::stdin()), Handle::stdin().ok()));
        };
        let name = path.display().to_string();
        if path.is_dir() {
            bail!("{name} is a folder; give a file of positions");
        }
        let file = File::open(path).with_context(|| format!("cannot read {name}; check the path"))?;
        let handle = file.try_clone().and_then(Handle::from_file).ok();
        Ok(Self::new(name, Box::new(file), handle))
    }

    fn new(name: String, bytes: Box<dyn Read + Send>, handle: Option<Handle>) -> Self {
        let file = handle.as_ref().map(Handle::as_file);
        let ordinary = file.filter(|file| FileKind::of(file) == FileKind::Ordinary);
        let size = ordinary.and_then(|file| file.metadata().ok()).map(|found| found.len());
        Self { name, bytes, size, is_terminal: file.is_some_and(File::is_terminal), handle }
    }

    /// Whether `file` is known to be this input.
    pub(super) fn is(&self, file: &Handle) -> bool {
        self.size.is_some() && self.handle.as_ref() == Some(file)
    }

    /// Nothing tells which file is behind a pipe: `cat games.csv | solver batch --output games.csv`.
    pub(super) fn may_be_any_file(&self) -> bool {
        self.size.is_none() && !self.is_terminal
    }
}
