//! Memory from the operating system.

use std::fs::File;
use std::io;

use memmap2::Mmap;

/// Maps a file that nobody writes to.
pub(crate) fn map_file(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while mapped. Books are only ever replaced by renaming, which
    // leaves the mapped file as it was, and `Book::open` asks the same of its callers.
    unsafe { Mmap::map(file) }
}
