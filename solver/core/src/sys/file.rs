//! Reading parts of a file from any thread.
//!
//! A file is never mapped. Whoever wrote into it would change bytes that had already passed their checksum,
//! and whoever cut it short would end the process with a signal.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

pub(crate) struct ReadOnlyFile {
    file: File,
    /// The length and the time of the last change, when it was opened.
    stamp: (u64, Option<SystemTime>),
    #[cfg(not(unix))]
    cursor: std::sync::Mutex<()>,
}

impl ReadOnlyFile {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        // Asked first, since opening a pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::open(path)?;
        Ok(Self {
            stamp: stamp(&file)?,
            file,
            #[cfg(not(unix))]
            cursor: std::sync::Mutex::default(),
        })
    }

    /// Its length when it was opened.
    pub(crate) fn len(&self) -> u64 {
        self.stamp.0
    }

    /// Whether it is seen to have been written to since it was opened.
    pub(crate) fn has_changed(&self) -> bool {
        stamp(&self.file).is_ok_and(|now| now != self.stamp)
    }

    pub(crate) fn read(&self, at: usize, len: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len)?;
        bytes.resize(len, 0);
        self.fill(&mut bytes, at as u64).map(|()| bytes)
    }

    /// See [`forget`].
    #[cfg(any(unix, windows))]
    pub(crate) fn forget(&self) {
        forget(&self.file);
    }

    /// Forked processes share a file's cursor, so this does not use it.
    #[cfg(unix)]
    pub(crate) fn fill(&self, bytes: &mut [u8], at: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&self.file, bytes, at)
    }

    #[cfg(not(unix))]
    pub(crate) fn fill(&self, bytes: &mut [u8], at: u64) -> io::Result<()> {
        use std::io::{Read, Seek};
        let _cursor = super::lock(&self.cursor);
        (&self.file).seek(io::SeekFrom::Start(at))?;
        (&self.file).read_exact(bytes)
    }
}

/// Tells the system not to keep `file` in memory, so that streaming it does not crowd out all else.
#[cfg(any(unix, windows))]
pub(super) fn forget(file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed);
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}

fn stamp(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|found| (found.len(), found.modified().ok()))
}
