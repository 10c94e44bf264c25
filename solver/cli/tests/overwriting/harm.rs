//! A copy of a shipped file, and what other programs may do to it.

use std::fs::{self, File};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The header and the checksums of every shipped file end before this.
const FRONT: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Harm {
    /// With plausible data of the same length, and on Unix the time of the change set back.
    OverwrittenInPlace,
    /// As `cp` does it: emptied, and then written.
    CopiedOver,
    CutShort,
    Deleted,
}

impl Harm {
    /// Each of them, so many times over.
    pub(crate) fn each(times: usize) -> impl Iterator<Item = Self> {
        [Self::OverwrittenInPlace, Self::CopiedOver, Self::CutShort, Self::Deleted].repeat(times).into_iter()
    }

    /// Where files are copied and not mapped, a reader may have all that it needs already.
    pub(crate) fn times_noticed(self) -> RangeInclusive<usize> {
        match self {
            Self::Deleted => 0..=0,
            _ if cfg!(unix) => 1..=1,
            _ => 0..=1,
        }
    }
}

pub(crate) struct Victim {
    pub path: PathBuf,
    /// The file with one added to each byte of its data. In a book, that makes most scores one too high.
    altered: Vec<u8>,
    _folder: TempDir,
}

impl Victim {
    pub(crate) fn copy_of(shipped: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("copy");
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tables").join(shipped), &path).unwrap();
        let mut altered = fs::read(&path).unwrap();
        // In words, since bytes are slow without optimisation.
        for word in altered[FRONT..].as_chunks_mut().0 {
            *word = u128::from_le_bytes(*word).wrapping_add(u128::MAX / 255).to_le_bytes();
        }
        Self { path, altered, _folder: folder }
    }

    pub(crate) fn suffer(&self, harm: Harm) {
        let mut file = File::options().write(true).open(&self.path).unwrap();
        match harm {
            Harm::OverwrittenInPlace => {
                let modified = file.metadata().unwrap().modified().unwrap();
                file.write_all(&self.altered).unwrap();
                if cfg!(unix) {
                    file.set_modified(modified).unwrap();
                }
            }
            Harm::CopiedOver => file.set_len(0).and_then(|()| file.write_all(&self.altered)).unwrap(),
            Harm::CutShort => file.set_len(FRONT as u64).unwrap(),
            Harm::Deleted => fs::remove_file(&self.path).unwrap(),
        }
    }

    /// Checks that `notes` say that it was set aside, as often as the `harm` is noticed.
    #[track_caller]
    pub(crate) fn assert_noted(&self, harm: Harm, notes: &str) {
        let note = format!("{} was overwritten while it was in use", self.path.display());
        assert!(harm.times_noticed().contains(&notes.matches(&note).count()), "{harm:?}: {notes}");
    }
}
