//! What can stop a run.

use std::io;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use thiserror::Error;

use super::Job;
use crate::Kernel;

/// Why the game cannot be solved as asked.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum RunError {
    /// The number of crabs is not among [`Job::CRABS`].
    #[error(
        "cannot solve the game with {0} crabs a side; give {least} to {most}",
        least = Job::CRABS.start(), most = Job::CRABS.end()
    )]
    Crabs(usize),
    /// The processor lacks the kernel's instructions.
    #[error("this processor cannot run the {0} kernel")]
    Kernel(Kernel),
    /// The limit on memory is under what three groups of positions take.
    #[error(
        "this job needs at least {}MiB of memory, but may take only {}",
        least.div_ceil(1 << 20), ByteSize(*given)
    )]
    #[non_exhaustive]
    TooLittleMemory { given: u64, least: u64 },
    /// The machine does not have that much memory to give.
    #[error(
        "this machine does not have {} of memory free; the job needs at least {}MiB",
        ByteSize(*wanted), least.div_ceil(1 << 20)
    )]
    #[non_exhaustive]
    MemoryUnavailable { wanted: u64, least: u64 },
    /// The folder holds other things, and no work.
    #[error("{} is not a work folder, and not empty: it holds {file}; give a new folder", folder.display())]
    #[non_exhaustive]
    Foreign { folder: PathBuf, file: String },
    /// The folder holds the work for another number of crabs.
    #[error(
        "work folder {} belongs to the job with {found} crabs a side, not {wanted}; give another folder",
        folder.display()
    )]
    #[non_exhaustive]
    OtherJob { folder: PathBuf, found: usize, wanted: usize },
    /// Another process is working in the folder.
    #[error("work folder {} is in use by another run; wait for it, or stop it", folder.display())]
    #[non_exhaustive]
    InUse { folder: PathBuf },
    /// A later release wrote the file.
    #[error(
        "{} has format version {version}, which is too new for this program; upgrade Fourfold",
        file.display()
    )]
    #[non_exhaustive]
    LaterVersion { file: PathBuf, version: u32 },
    /// A file of the folder is missing, or its bytes are not what was written.
    #[error(
        "the work folder is damaged: {} {cause}; put back a copy of it, or start again in a new folder",
        file.display()
    )]
    #[non_exhaustive]
    Damaged { file: PathBuf, cause: &'static str },
    /// The system refused to read or write.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
    /// The job is large, no limit on memory is set, and the system does not tell how much is free.
    #[error(
        "this job needs at least {}MiB of memory, and this system does not tell how much is free",
        least.div_ceil(1 << 20)
    )]
    #[non_exhaustive]
    FreeMemoryUnknown { least: u64 },
}

impl RunError {
    pub(super) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(super) fn damaged(file: &Path, cause: &'static str) -> Self {
        Self::Damaged { file: file.to_owned(), cause }
    }
}
