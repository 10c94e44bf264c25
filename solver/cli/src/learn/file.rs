//! The file that keeps the trainer's progress. One that cannot be read is never written to.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, anyhow, ensure};
use fourfold::learn::StudyLog;
use tempfile::NamedTempFile;

pub(super) struct ProgressFile(PathBuf);

impl ProgressFile {
    /// At `path`, or else in the home folder. It need not exist yet.
    pub(super) fn at(path: Option<&Path>) -> anyhow::Result<Self> {
        let usual = || env::home_dir().map(|home| home.join(".fourfold-progress.json"));
        let path = path.map(Path::to_owned).or_else(usual);
        path.map(Self).context("there is no home folder to keep your progress in; give --progress FILE")
    }

    pub(super) fn read(&self) -> anyhow::Result<StudyLog> {
        let advice = "it is left as it is, so restore it, move it away, or give another file with --progress";
        if self.0.exists() {
            read(&self.0).map_err(|flaw| anyhow!("{flaw:#}; {advice}"))
        } else {
            Ok(StudyLog::default())
        }
    }

    /// So that no lesson is drilled in vain.
    pub(super) fn check_writable(&self) -> anyhow::Result<()> {
        self.draft().map(drop)
    }

    /// Also adds to `log` what another trainer has saved meanwhile.
    pub(super) fn save(&self, log: &mut StudyLog) -> anyhow::Result<()> {
        log.merge(self.read()?);
        let mut draft = self.draft()?;
        let written = draft.write_all(log.to_text().as_bytes()).and_then(|()| draft.as_file().sync_all());
        let replaced = written.and_then(|()| Ok(draft.persist(self.target())?));
        replaced.map(drop).with_context(|| self.cannot_write())
    }

    /// A link is written through, and not replaced.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.0).unwrap_or_else(|_| Path::new(".").join(&self.0))
    }

    /// A new file beside it, which takes its place once it is whole.
    fn draft(&self) -> anyhow::Result<NamedTempFile> {
        let target = self.target();
        let folder = target.parent().unwrap_or(&target);
        ensure!(folder.is_dir(), "{}: its folder does not exist", self.cannot_write());
        NamedTempFile::new_in(folder).map_err(|error| anyhow!("{}: {}", self.cannot_write(), error.kind()))
    }

    fn cannot_write(&self) -> String {
        format!("cannot keep your progress in {self}")
    }
}

impl fmt::Display for ProgressFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

pub(super) fn read(path: &Path) -> anyhow::Result<StudyLog> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let read =
        File::open(path).and_then(|file| file.take(4 * StudyLog::MAX_BYTES as u64).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    // It heeds a byte-order mark, as PowerShell writes one.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    StudyLog::from_text(&text).map_err(|flaw| anyhow!("{name} {flaw}"))
}
