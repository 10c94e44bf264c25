//! A copy of a shipped file, and what other programs may do to it.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The header and the checksums of every shipped file end before this.
const FRONT: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Harm {
    /// With plausible data of the same length, and the time of the change set back.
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
        let path = folder.path().join(shipped);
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
                file.write_all_at(&self.altered, 0).unwrap();
                file.set_modified(modified).unwrap();
            }
            Harm::CopiedOver => file.set_len(0).and_then(|()| file.write_all(&self.altered)).unwrap(),
            Harm::CutShort => file.set_len(FRONT as u64).unwrap(),
            Harm::Deleted => fs::remove_file(&self.path).unwrap(),
        }
    }

    /// Checks that `notes` say once that it was set aside, unless it was only deleted.
    #[track_caller]
    pub(crate) fn assert_noted(&self, harm: Harm, notes: &str) {
        let note = format!("{} was overwritten while it was in use", self.path.display());
        assert_eq!(notes.matches(&note).count(), usize::from(harm != Harm::Deleted), "{harm:?}: {notes}");
    }
}
