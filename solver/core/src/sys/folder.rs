//! A folder of large files that one process has to itself, each of which is there whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The file that [`Lock`] holds.
pub(crate) const LOCK: &str = "fourfold.lock";
/// The file that a [`NewFile`] is until it is finished. The next reuses what a killed process left.
const UNFINISHED: &str = "fourfold.unfinished";
/// How much is written before the system is told that it need not be kept in memory.
const FORGET_EVERY: u64 = 64 << 20;

/// The names and lengths of what is in `folder`; none if it is not there.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<(String, u64)>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let describe = |entry: fs::DirEntry| {
        (entry.file_name().to_string_lossy().into_owned(), entry.metadata().map_or(0, |found| found.len()))
    };
    entries.map(|entry| entry.map(describe)).collect()
}

pub(crate) fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

/// The sole right to a folder. The system releases it however the process ends.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// Makes `folder` if need be. `None` if another process has it.
    pub(crate) fn take(folder: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(LOCK))?;
        // Some network file systems have no locks.
        Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(Self { _file: file }))
    }
}

/// A file that gets its name once it is whole and on the disk. A folder has one at a time.
pub(crate) struct NewFile {
    file: File,
    folder: PathBuf,
    len: u64,
}

impl NewFile {
    pub(crate) fn create(folder: &Path) -> io::Result<Self> {
        Ok(Self { file: File::create(folder.join(UNFINISHED))?, folder: folder.to_owned(), len: 0 })
    }

    /// Returns where the bytes start.
    pub(crate) fn append(&mut self, bytes: &[u8]) -> io::Result<u64> {
        let start = self.len;
        self.file.write_all(bytes)?;
        self.len += bytes.len() as u64;
        if start / FORGET_EVERY != self.len / FORGET_EVERY {
            super::file::forget(&self.file);
        }
        Ok(start)
    }

    pub(crate) fn finish(self, name: &str) -> io::Result<()> {
        self.file.sync_all()?;
        super::file::forget(&self.file);
        fs::rename(self.folder.join(UNFINISHED), self.folder.join(name))?;
        // This makes the rename last through a power cut, on the systems that can open a folder.
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
