//! Output that never ends in half a row: `4453 -1` is a wrong score, not the start of `4453 -12`.

use std::fs::File;
use std::io::{self, Seek, Write};

use same_file::Handle;

use crate::FileKind;

/// Takes whole rows, and holds nothing back, so a run that is killed keeps them.
#[derive(Debug)]
pub struct RowWriter {
    /// `None` for a standard output that is no ordinary file.
    file: Option<File>,
    has_quotes: bool,
}

impl RowWriter {
    /// A writer for `file`.
    pub fn to_file(file: File) -> Self {
        // At a limit on the size of files, a write should fail as it does on a full disk.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
        Self { file: Some(file), has_quotes: false }
    }

    /// A writer for the standard output, wherever that leads.
    pub fn to_stdout() -> Self {
        let file = Handle::stdout().and_then(|handle| handle.as_file().try_clone()).ok();
        let file = file.filter(|file| FileKind::of(file) == FileKind::Ordinary);
        file.map_or(Self { file: None, has_quotes: false }, Self::to_file)
    }

    /// Says whether a line break between quotes belongs to its row, as in CSV.
    #[must_use]
    pub fn with_quotes(self, has_quotes: bool) -> Self {
        Self { has_quotes, ..self }
    }

    /// Writes `rows`. If that fails midway, a file is cut back to the end of a row.
    pub fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            let mut out = io::stdout().lock();
            return out.write_all(rows).and_then(|()| out.flush());
        };
        let mut counted = Counted { file, bytes: 0 };
        counted.write_all(rows).inspect_err(|_| {
            let excess = counted.bytes - whole_rows(&rows[..counted.bytes], self.has_quotes);
            // The first error is the one to tell. A pipe or a device cannot take anything back.
            let _ = take_back(counted.file, excess as u64);
        })
    }
}

struct Counted<'a> {
    file: &'a mut File,
    bytes: usize,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|written| self.bytes += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// How many of `bytes` are whole rows.
fn whole_rows(bytes: &[u8], has_quotes: bool) -> usize {
    let (mut quoted, mut end) = (false, 0);
    for (length, &byte) in (1..).zip(bytes) {
        quoted ^= has_quotes && byte == b'"';
        if byte == b'\n' && !quoted {
            end = length;
        }
    }
    end
}

/// Removes the last `bytes` written, unless something of another program's follows them.
fn take_back(file: &mut File, bytes: u64) -> io::Result<()> {
    let end = file.stream_position()?;
    let is_last = file.metadata().is_ok_and(|found| found.len() == end);
    if is_last && let Some(start) = end.checked_sub(bytes) {
        file.set_len(start)?;
        file.seek(io::SeekFrom::Start(start))?;
    }
    Ok(())
}
