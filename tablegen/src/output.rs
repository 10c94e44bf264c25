//! The files of one run: its output, and beside it a checkpoint, a lock and a temporary file.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use fourfold::connect4::sized::book::{Part, PartError};
use fourfold::connect4::sized::strategy::{Strategy, StrategyError, Work};
use fourfold::connect4::sized::{Book, BookError};
use fourfold::crab::{Table, TableError};

/// What `tablegen` writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contents {
    Book,
    Part,
    Strategy,
    StrategyCheckpoint,
    CrabTable,
}

impl Contents {
    /// What the file at `path` starts as, even if the rest is damaged.
    pub(crate) fn at(path: &Path) -> Option<Self> {
        match first_bytes(path) {
            Some(start) if Part::from_bytes(&start).err() != Some(PartError::NotAPart) => {
                return Some(Self::Part);
            }
            Some(start) if Strategy::from_bytes(&start).err() != Some(StrategyError::Foreign) => {
                return Some(Self::Strategy);
            }
            Some(start) if Work::from_bytes(&start).err() != Some(StrategyError::Foreign) => {
                return Some(Self::StrategyCheckpoint);
            }
            _ => {}
        }
        if !matches!(Book::map(path), Err(BookError::NotABook { .. } | BookError::Unreadable { .. })) {
            return Some(Self::Book);
        }
        let is_foreign =
            matches!(Table::map(path), Err(TableError::NotATable { .. } | TableError::Unreadable { .. }));
        (!is_foreign).then_some(Self::CrabTable)
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Book => "book",
            Self::Part => "part",
            Self::Strategy => "strategy",
            Self::StrategyCheckpoint => "checkpoint of a strategy",
            Self::CrabTable => "Crab table",
        }
    }
}

/// The sole right to write an output and its checkpoint.
pub(crate) struct Output {
    path: PathBuf,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Output {
    /// A file may replace one of its own kind. Anything else there is somebody's work.
    pub(crate) fn claim(path: &Path, contents: Contents) -> anyhow::Result<Self> {
        let name = path.display();
        let is_replaceable = path.metadata().map_or(path.file_name().is_some(), |found| found.is_file());
        ensure!(is_replaceable, "{name} is not a regular file; give --out the name of one");
        if has_data(path) {
            let noun = contents.noun();
            let Some(found) = Contents::at(path) else {
                bail!("{name} exists and is not a {noun}; give another --out, or delete it");
            };
            ensure!(
                found == contents,
                "{name} is a {}, which a {noun} would replace; give another --out",
                found.noun()
            );
        }
        let (lock_path, temporary) = (path.with_added_extension("lock"), path.with_added_extension("tmp"));
        let in_the_way = |other: &Path| {
            format!("writing {name} would replace {}; give another --out, or move that file", other.display())
        };
        ensure!(!has_data(&lock_path), in_the_way(&lock_path));
        ensure!(!has_data(&temporary) || Contents::at(&temporary).is_some(), in_the_way(&temporary));
        loop {
            let lock = File::create(&lock_path).with_context(|| format!("cannot write {name}"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => bail!(
                    "another tablegen is already writing {name}; \
                     wait for it, stop it, or give another --out"
                ),
                // A run that was just ending may have removed the file that this one locked.
                Ok(()) if !lock_path.exists() => {}
                // Some network file systems have no locks, and shards must still run there.
                Ok(()) | Err(TryLockError::Error(_)) => {
                    return Ok(Self { path: path.to_owned(), _lock: lock });
                }
            }
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub(crate) fn checkpoint(&self) -> PathBuf {
        self.path.with_added_extension("checkpoint")
    }

    pub(crate) fn write_checkpoint(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        self.replace(&self.checkpoint(), contents)
    }

    pub(crate) fn write(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        self.replace(&self.path, contents)
    }

    /// Leaves at `path` either what was there or all of the new contents, whatever happens meanwhile.
    fn replace(
        &self,
        path: &Path,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        // Under the lock a fixed name is safe, and the next run reuses what a killed one left.
        let temporary = self.path.with_added_extension("tmp");
        let written = File::create(&temporary).and_then(|file| {
            let mut out = BufWriter::new(file);
            contents(&mut out)?;
            out.into_inner()?.sync_all()?;
            rename_when_free(&temporary, path)
        });
        if written.is_err() {
            let _ = fs::remove_file(&temporary);
        }
        written.with_context(|| format!("cannot write {}", path.display()))?;
        // This makes the rename last through a power cut, on the systems that can open a folder.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_added_extension("lock"));
    }
}

/// Windows may refuse to replace a file that another program has open. A virus scanner or a backup soon lets go.
fn rename_when_free(from: &Path, to: &Path) -> io::Result<()> {
    const LONGEST_WAIT: Duration = Duration::from_secs(5);
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
    };
    let start = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) && start.elapsed() < LONGEST_WAIT => {
                thread::sleep(Duration::from_millis(10));
            }
            Err(error) if is_in_use(&error) => {
                return Err(io::Error::other(format!("{error}; close any program that has it open")));
            }
            renamed => return renamed,
        }
    }
}

/// As much as can be, if the system does not tell.
pub(crate) fn free_space(folder: &Path) -> ByteSize {
    ByteSize(fs4::available_space(folder).unwrap_or(u64::MAX))
}

/// Those that tell the kind of a file. A pipe is not opened, since that would wait for a writer.
fn first_bytes(path: &Path) -> Option<[u8; 8]> {
    let mut start = [0; 8];
    (path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok())
        .then_some(start)
}

fn has_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}
