//! Reading parts of a file from any thread.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

pub(crate) struct ReadOnlyFile {
    file: File,
    /// As it was when the file was opened.
    stamp: Stamp,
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
            stamp: Stamp::of(&file)?,
            file,
            #[cfg(not(unix))]
            cursor: std::sync::Mutex::default(),
        })
    }

    /// Its length when it was opened.
    pub(crate) fn len(&self) -> u64 {
        self.stamp.len
    }

    /// Whether it is seen to have been written to since it was opened.
    pub(crate) fn has_changed(&self) -> bool {
        Stamp::of(&self.file).is_ok_and(|now| now != self.stamp)
    }

    pub(crate) fn read(&self, at: usize, len: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len)?;
        bytes.resize(len, 0);
        self.fill(&mut bytes, at as u64).map(|()| bytes)
    }

    /// Maps as much of it as there was when it was opened.
    #[cfg(unix)]
    pub(crate) fn map(&self) -> io::Result<super::Mapping> {
        super::Mapping::new(&self.file, self.len().try_into().map_err(io::Error::other)?)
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

/// What writing to a file changes.
#[derive(PartialEq, Eq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
    /// `cp -p` and `rsync` set the other time back, but no program can set this one.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

impl Stamp {
    fn of(file: &File) -> io::Result<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let found = file.metadata()?;
        Ok(Self {
            len: found.len(),
            modified: found.modified().ok(),
            #[cfg(unix)]
            status_changed: (found.ctime(), found.ctime_nsec()),
        })
    }
}
