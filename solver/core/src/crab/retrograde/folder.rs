//! The work folder: a part for each level and group, and the vectors of the groups that had to leave memory.
//!
//! A part is there whole or not at all, and follows from those before it. So whenever a run ends, the next
//! takes up the first part that is missing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::RunError;
use super::layout::GROUPS;
use super::part::{Contents, Label, NewPart, Part};
use crate::crab::index::Numbering;
use crate::sys::folder::{self, LOCK, Lock};

const LEVEL: &str = "plies-";
const VECTORS: &str = "decided";

pub(super) struct Folder {
    path: PathBuf,
    numbering: Numbering,
    /// By plies and group.
    levels: BTreeMap<(usize, usize), Label>,
    /// For each group whose vectors are saved, the number of levels that they know.
    saved: [Option<usize>; GROUPS],
    /// The size of the parts when it was opened.
    pub bytes: u64,
    _lock: Lock,
}

fn name(label: Label) -> String {
    let Label { plies, group, contents, .. } = label;
    match contents {
        Contents::Vectors => format!("{VECTORS}.ring-{group:02}"),
        Contents::Listed | Contents::Counted => format!("{LEVEL}{plies:03}.ring-{group:02}"),
    }
}

fn is_part(name: &str) -> bool {
    let is_number = |text: &str| text.parse::<u16>().is_ok();
    name.split_once(".ring-").is_some_and(|(kind, group)| {
        is_number(group) && (kind == VECTORS || kind.strip_prefix(LEVEL).is_some_and(is_number))
    })
}

impl Folder {
    /// Makes the folder, or checks that its parts are of this job and that none is missing. It does not read
    /// their chunks.
    pub(super) fn open(path: &Path, numbering: Numbering) -> Result<Self, RunError> {
        let list = || folder::list(path).map_err(RunError::io(path));
        let found = list()?;
        let is_visible = |name: &str| !name.starts_with('.') && name != "lost+found";
        if !found.iter().any(|(name, _)| name == LOCK || is_part(name))
            && let Some((file, _)) = found.into_iter().filter(|(name, _)| is_visible(name)).min()
        {
            return Err(RunError::Foreign { folder: path.to_owned(), file });
        }
        let lock = Lock::take(path).map_err(RunError::io(path))?;
        let lock = lock.ok_or_else(|| RunError::InUse { folder: path.to_owned() })?;

        let (levels, saved) = Default::default();
        let mut folder = Self { path: path.to_owned(), numbering, levels, saved, bytes: 0, _lock: lock };
        for (file, len) in list()?.into_iter().filter(|(name, _)| is_part(name)) {
            let label = Part::read(path.join(&file))?.label;
            let (found, wanted) = (label.crabs.into(), numbering.crabs);
            if found != wanted {
                return Err(RunError::OtherJob { folder: path.to_owned(), found, wanted });
            } else if name(label) != file || !folder.groups().contains(&label.group.into()) {
                return Err(RunError::damaged(&path.join(file), "holds another part than it is named for"));
            }
            folder.note(label);
            folder.bytes += len;
        }
        match folder.first_gap() {
            Some((plies, group)) => Err(RunError::damaged(&folder.level_path(plies, group), "is missing")),
            None => Ok(folder),
        }
    }

    pub(super) fn groups(&self) -> RangeInclusive<usize> {
        0..=2 * self.numbering.crabs
    }

    fn note(&mut self, label: Label) {
        let (plies, group) = (label.plies.into(), label.group.into());
        if label.contents == Contents::Vectors {
            self.saved[group] = Some(plies);
        } else {
            self.levels.insert((plies, group), label);
        }
    }

    /// A part that others were made from. Wins and the losses after them are made side by side.
    fn first_gap(&self) -> Option<(usize, usize)> {
        let whole = self.levels.last_key_value().map_or(0, |(&(plies, _), _)| plies.saturating_sub(1) | 1);
        let whole = if self.levels.keys().all(|&(plies, _)| plies == 0) { 0 } else { whole };
        let needed =
            |group: usize| (0..whole.max(self.saved[group].unwrap_or(0))).map(move |plies| (plies, group));
        self.groups().flat_map(needed).filter(|part| !self.levels.contains_key(part)).min()
    }

    pub(super) fn label(&self, plies: usize, group: usize, contents: Contents, positions: u64) -> Label {
        Label {
            crabs: self.numbering.crabs as u8,
            group: group as u8,
            plies: plies as u16,
            contents,
            positions,
        }
    }

    fn level_path(&self, plies: usize, group: usize) -> PathBuf {
        self.path.join(name(self.label(plies, group, Contents::Listed, 0)))
    }

    fn vectors_path(&self, group: usize) -> PathBuf {
        self.path.join(name(self.label(0, group, Contents::Vectors, 0)))
    }

    pub(super) fn done(&self, plies: usize, group: usize) -> Option<Label> {
        self.levels.get(&(plies, group)).copied()
    }

    /// The positions of a level, once all its parts are done.
    pub(super) fn count(&self, plies: usize) -> Option<u64> {
        self.groups().map(|group| Some(self.done(plies, group)?.positions)).sum()
    }

    pub(super) fn level(&self, plies: usize, group: usize) -> Result<Part, RunError> {
        Part::read(self.level_path(plies, group))
    }

    pub(super) fn saved_levels(&self, group: usize) -> Option<usize> {
        self.saved[group]
    }

    pub(super) fn vectors(&self, group: usize) -> Result<Part, RunError> {
        Part::read(self.vectors_path(group))
    }

    /// The files of all the parts.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let saved = self.groups().filter(|&group| self.saved[group].is_some());
        let levels = self.levels.keys().map(|&(plies, group)| self.level_path(plies, group));
        levels.chain(saved.map(|group| self.vectors_path(group))).collect()
    }

    /// Adds the part whose chunks `fill` gives. That returns its positions.
    pub(super) fn add(
        &mut self,
        (plies, group, contents): (usize, usize, Contents),
        fill: impl FnOnce(&NewPart) -> Result<u64, RunError>,
    ) -> Result<(), RunError> {
        let part = NewPart::create(&self.path)?;
        let label = self.label(plies, group, contents, fill(&part)?);
        part.finish(label, &name(label))?;
        self.note(label);
        Ok(())
    }

    pub(super) fn remove_vectors(&mut self) -> Result<(), RunError> {
        for group in self.groups() {
            if self.saved[group].take().is_some() {
                let path = self.vectors_path(group);
                folder::remove(&path).map_err(RunError::io(&path))?;
            }
        }
        Ok(())
    }
}
