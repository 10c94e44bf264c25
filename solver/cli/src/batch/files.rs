//! Opening the input and the output, without ever writing over the input.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;

use crate::exit::WrongCall;
use crate::note::note;

pub(super) struct Input {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    /// Known for an ordinary file.
    pub size: Option<u64>,
    pub is_terminal: bool,
    handle: Option<Handle>,
}

impl Input {
    pub(super) fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                note("reading positions from the keyboard, such as 4453, one on each line; Ctrl-D ends");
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
        let size =
            file.and_then(|file| file.metadata().ok()).filter(fs::Metadata::is_file).map(|found| found.len());
        Self { name, bytes, size, is_terminal: file.is_some_and(File::is_terminal), handle }
    }

    /// Checks that `output`, or else stdout, is neither this input nor the book under any name.
    pub(super) fn destination(
        &self,
        output: Option<&Path>,
        book: Option<&Path>,
    ) -> anyhow::Result<Destination> {
        let output = output.filter(|path| *path != Path::new("-"));
        let target = match output {
            None => Handle::stdout().ok(),
            // Opening a named pipe just to compare it would wait for a writer.
            Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
        };
        let is_target = |handle: Option<&Handle>| handle.is_some() && handle == target.as_ref();
        if self.size.is_some() && is_target(self.handle.as_ref()) {
            bail!(WrongCall(format!(
                "the output is the same file as the input, {}; write to another file",
                self.name
            )));
        }
        if is_target(book.and_then(|path| Handle::from_path(path).ok()).as_ref()) {
            bail!(WrongCall("the output is the same file as the book; write to another file".to_owned()));
        }
        Ok(Destination {
            path: output.map(Path::to_owned),
            may_be_the_input: self.size.is_none() && !self.is_terminal,
        })
    }
}

/// Where the answers will go.
pub(super) struct Destination {
    path: Option<PathBuf>,
    /// Nothing tells which file is behind a pipe: `cat games.csv | solver batch --output games.csv`.
    may_be_the_input: bool,
}

impl Destination {
    pub(super) fn is_terminal(&self) -> bool {
        self.path.is_none() && io::stdout().is_terminal()
    }

    pub(super) fn name(&self) -> String {
        self.path.as_ref().map_or_else(|| "standard output".to_owned(), |path| path.display().to_string())
    }

    pub(super) fn open(&self) -> io::Result<Box<dyn Write + Send>> {
        let Some(path) = &self.path else { return Ok(Box::new(io::stdout())) };
        let has_data = fs::symlink_metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
        if self.may_be_the_input && has_data {
            let mut backup = path.clone().into_os_string();
            backup.push("~");
            while fs::symlink_metadata(&backup).is_ok() {
                backup.push("~");
            }
            fs::rename(path, &backup)?;
            note(format_args!(
                "kept the earlier {} as {}, in case it feeds the pipe",
                path.display(),
                backup.display()
            ));
        }
        Ok(Box::new(File::create(path)?))
    }
}
