//! Where the answers go: never over the input or a book, and never into the file of another run.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use fourfold_terminal::exit::WrongCall;
use fourfold_terminal::{RowWriter, note};
use same_file::Handle;

use super::input::InputFile;

/// On Windows a program such as a spreadsheet keeps writers out too.
const OTHER_WRITER: &str =
    if cfg!(windows) { "another run or program is using" } else { "another run is already writing" };

pub(super) struct Destination {
    pub name: String,
    place: Place,
}

enum Place {
    Stdout,
    /// A named pipe or a device, which several runs may share.
    Special(PathBuf),
    File(Claim),
}

impl Destination {
    /// Takes `output`, or else stdout, without yet changing what it holds.
    pub(super) fn claim(output: Option<&Path>, input: &InputFile, books: &[PathBuf]) -> anyhow::Result<Self> {
        let output = output.filter(|path| *path != Path::new("-"));
        let name = output.map_or_else(|| "standard output".to_owned(), |path| path.display().to_string());
        let target = output.map_or_else(|| Handle::stdout().ok(), ordinary_file);
        if let Some(target) = &target {
            let advice = "write to another file";
            ensure!(
                !input.is(target),
                WrongCall(format!("the output is the same file as the input, {}; {advice}", input.name))
            );
            ensure!(
                books.iter().all(|book| ordinary_file(book).as_ref() != Some(target)),
                WrongCall(format!("the output is the same file as a book; {advice}"))
            );
        }
        // Renaming a name such as /dev/stderr would take it from the whole machine.
        let is_own_stream =
            [Handle::stdout(), Handle::stderr()].iter().flatten().any(|own| Some(own) == target.as_ref());
        let place = match output {
            None => Place::Stdout,
            Some(path) if path.exists() && !path.is_file() => Place::Special(path.to_owned()),
            Some(path) => Place::File(Claim::new(path, input.may_be_any_file() && !is_own_stream)?),
        };
        Ok(Self { name, place })
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.place, Place::Stdout) && io::stdout().is_terminal()
    }

    /// Empties it for the answers.
    pub(super) fn open(&mut self) -> anyhow::Result<RowWriter> {
        Ok(match &mut self.place {
            Place::Stdout => RowWriter::to_stdout(),
            Place::Special(path) => {
                RowWriter::to_file(File::create(&path).with_context(|| unwritable(path))?)
            }
            Place::File(claim) => RowWriter::to_file(claim.empty()?),
        })
    }
}

/// Opening a named pipe just to compare it would wait for a writer.
fn ordinary_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}; check the path", path.display())
}

/// The sole right to write a file. The system ends it however the process ends.
struct Claim {
    path: PathBuf,
    file: File,
    may_be_the_input: bool,
    /// Made only to be locked, and to be removed if no answer comes.
    is_placeholder: bool,
}

impl Claim {
    fn new(path: &Path, may_be_the_input: bool) -> anyhow::Result<Self> {
        let is_placeholder = fs::symlink_metadata(path).is_err();
        Ok(Self { path: path.to_owned(), file: lock(path)?, may_be_the_input, is_placeholder })
    }

    fn empty(&mut self) -> anyhow::Result<File> {
        let path = &self.path;
        self.is_placeholder = false;
        if self.may_be_the_input && self.file.metadata()?.len() > 0 {
            // Of a symbolic link it is the link that moves, so the file behind it keeps its name too.
            let mut backup = path.clone().into_os_string();
            while fs::symlink_metadata(&backup).is_ok() {
                backup.push("~");
            }
            let (name, kept) = (path.display(), backup.display());
            fs::rename(path, &backup).with_context(|| format!("cannot keep the earlier {name} as {kept}"))?;
            note(format_args!("kept the earlier {name} as {kept}, in case it feeds the pipe"));
            self.file = lock(path)?;
        }
        self.file.set_len(0).and_then(|()| self.file.try_clone()).with_context(|| unwritable(path))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.is_placeholder {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn lock(path: &Path) -> anyhow::Result<File> {
    loop {
        let Some(file) = open_alone(path).with_context(|| unwritable(path))? else {
            let name = path.display();
            bail!("{OTHER_WRITER} {name}; wait for it, stop it, or give another --output");
        };
        // Another run may have moved or removed the file before it let go of it.
        let locked = Handle::from_file(file.try_clone()?)?;
        match Handle::from_path(path) {
            Ok(named) if named != locked => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => return Ok(file),
        }
    }
}

/// `None` if another run has it.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // Some network file systems have no locks, so no other failure counts.
    Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock would keep readers out as well, and the answers so far are there to be read.
#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
