//! Where the bytes of a book or a table are, before any of them is checked.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use super::Fault;
use crate::sys::ReadOnlyFile;

/// How a file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Into memory of the process's own.
    Copied,
    /// From pages that all processes share. A file that the system cannot map safely is copied.
    Mapped,
}

pub(crate) enum Origin {
    Memory(Cow<'static, [u8]>),
    File(ReadOnlyFile, Access),
    /// Only its first piece. The others are [supplied](super::Storage::supply).
    Arriving {
        first: Vec<u8>,
        len: usize,
    },
}

impl Origin {
    pub(crate) fn file(path: &Path, access: Access) -> Result<Self, Fault> {
        Ok(Self::File(ReadOnlyFile::open(path).map_err(Fault::Io)?, access))
    }

    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(file, _) => file.len(),
            Self::Arriving { len, .. } => *len as u64,
        }
    }

    /// The bytes in `range`, which lies within its [length](Self::len).
    pub(super) fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Fault> {
        match self {
            Self::Memory(bytes) => Ok(bytes[range].into()),
            Self::Arriving { first, .. } => first.get(range).map(Cow::from).ok_or(Fault::NotYet),
            Self::File(file, _) => match file.read(range.start, range.len()) {
                Ok(bytes) => Ok(bytes.into()),
                Err(cause) => Err(self.blame(Fault::Io(cause))),
            },
        }
    }

    /// `fault`, unless it comes of the file having been overwritten.
    pub(super) fn blame(&self, fault: Fault) -> Fault {
        if matches!(self, Self::File(file, _) if file.has_changed()) { Fault::Overwritten } else { fault }
    }
}
