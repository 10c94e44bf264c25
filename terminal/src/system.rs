//! What Unix and Windows do differently at a terminal.

use std::fs::File;

/// The keys that end what is typed as the standard input.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// What an open file or a standard stream leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A file on a disk.
    Ordinary,
    /// Such as a terminal, or the device that holds nothing.
    Device,
    /// Such as a pipe.
    Other,
}

impl FileKind {
    /// That of `file`.
    #[cfg(unix)]
    pub fn of(file: &File) -> Self {
        use std::os::unix::fs::FileTypeExt;
        match file.metadata().map(|found| found.file_type()) {
            Ok(kind) if kind.is_file() => Self::Ordinary,
            Ok(kind) if kind.is_char_device() => Self::Device,
            _ => Self::Other,
        }
    }

    /// That of `file`. Its metadata would call a pipe a file.
    #[cfg(windows)]
    pub fn of(file: &File) -> Self {
        match winapi_util::file::typ(file) {
            Ok(kind) if kind.is_disk() => Self::Ordinary,
            Ok(kind) if kind.is_char() => Self::Device,
            _ => Self::Other,
        }
    }

    /// That of the standard input.
    pub fn of_stdin() -> Self {
        #[cfg(unix)]
        let copy = std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned();
        #[cfg(windows)]
        let copy = std::os::windows::io::AsHandle::as_handle(&std::io::stdin()).try_clone_to_owned();
        copy.map_or(Self::Other, |copy| Self::of(&copy.into()))
    }
}

/// `path` as one word for this system's shells.
pub(crate) fn quoted_path(path: &str) -> Option<String> {
    if cfg!(windows) { Some(quoted_for_windows(path)) } else { shlex::try_quote(path).ok().map(Into::into) }
}

/// Double quotes suit both `cmd` and PowerShell, and no path holds one. Where either would expand something
/// within them, the quotes are PowerShell's own.
fn quoted_for_windows(path: &str) -> String {
    if path.contains(['$', '`', '%']) {
        format!("'{}'", path.replace('\'', "''"))
    } else {
        format!("\"{path}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_is_quoted_without_escapes() {
        assert_eq!(quoted_for_windows(r"C:\my books\a.book"), r#""C:\my books\a.book""#);
        assert_eq!(quoted_for_windows(r"C:\$(it's)\a.book"), r"'C:\$(it''s)\a.book'");
    }
}
