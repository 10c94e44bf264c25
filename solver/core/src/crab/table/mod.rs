//! Tables of the deep losses.
//!
//! A search finds a short win or loss sooner than a disk does, and a win is a move to a loss. So a table
//! needs only the losses that take long: past what the search has ruled out, a position is lost if it is in
//! the table, won if a child is, and otherwise neither.

mod cut;
mod error;
mod format;
mod lines;
mod list;
mod opening;
mod pages;
mod verify;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use self::cut::CutStep;
pub use self::error::TableError;
use self::format::Header;
#[cfg(any(unix, windows))]
pub(super) use self::format::assemble;
pub(super) use self::lines::{Coverage, Fate};
use self::list::List;
pub(super) use self::pages::{Entry, Pages};
use super::search::Cache;
use super::{CRABS, Census, Colour, Position};
use crate::storage::{Access, Fault, Origin, SetAside, Storage};

/// A full table has the losses of this many plies and more.
#[cfg(any(unix, windows))]
pub(super) const SHALLOWEST: usize = 12;

/// The positions that take long to lose: all of them, or in an opening table those near the start. With the
/// search, it proves what a position is worth. Clones share one table.
///
/// No answer comes from a byte that has not passed its checksum.
#[derive(Clone)]
pub struct Table(Arc<Inner>);

struct Inner {
    name: String,
    header: Header,
    storage: Storage,
    set_aside: SetAside,
}

impl Table {
    /// Opens a file that `tablegen crab` wrote, and answers from copies of it. A large one is read as it is
    /// needed, and at most 256 MiB of it are kept.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Self::from_file(path.as_ref(), Access::Copied)
    }

    /// Maps such a file into memory, on the terms of [`Book::map`](crate::connect4::sized::Book::map).
    pub fn map(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Self::from_file(path.as_ref(), Access::Mapped)
    }

    /// Lets a solver go on without this table and its clones, where it would fail with
    /// [`TableError::Overwritten`]. `report` is then given that error, once.
    #[must_use]
    pub fn set_aside_if_overwritten(self, report: impl FnOnce(TableError) + Send + 'static) -> Self {
        let error = self.error(Fault::Overwritten);
        self.0.set_aside.allow(move || report(error));
        self
    }

    /// Opens embedded bytes, such as `fourfold_tables::CRAB`. Its [name](Self::name) is `built-in`.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, TableError> {
        Self::new("built-in".to_owned(), Origin::Memory(bytes.into()))
    }

    /// Opens the bytes of a file. Errors call the table `name`.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self, TableError> {
        Self::new(name.into(), Origin::Memory(bytes.into()))?.checked_if_small()
    }

    fn from_file(path: &Path, access: Access) -> Result<Self, TableError> {
        let name = path.display().to_string();
        let origin = Origin::file(path, access).map_err(|fault| TableError::new(&name, fault))?;
        Self::new(name, origin)?.checked_if_small()
    }

    fn new(name: String, origin: Origin) -> Result<Self, TableError> {
        let (header, storage) = format::read(origin).map_err(|fault| TableError::new(&name, fault))?;
        Ok(Self(Arc::new(Inner { name, header, storage, set_aside: SetAside::default() })))
    }

    fn checked_if_small(self) -> Result<Self, TableError> {
        self.0.storage.verify_if_small().map_err(|fault| self.error(fault))?;
        Ok(self)
    }

    /// Its path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The version of its file format.
    pub fn format_version(&self) -> u32 {
        self.0.header.version
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        self.0.storage.len()
    }

    /// The census of the run that it comes from, which tells its horizon and whether it is complete.
    pub fn census(&self) -> &Census {
        &self.0.header.census
    }

    /// The fewest plies of a loss that it holds.
    pub fn shallowest(&self) -> usize {
        self.0.header.shallowest
    }

    /// How many losses it holds, a position and its images counting as one.
    pub fn losses(&self) -> u64 {
        self.0.header.losses.entries
    }

    /// For an opening table, the plies from the start within which it has every deep loss. It settles each
    /// move of the positions that are two plies nearer.
    pub fn reach(&self) -> Option<usize> {
        self.0.header.reach
    }

    /// Reads all of it.
    pub fn verify_checksums(&self) -> Result<(), TableError> {
        self.0.storage.verify().map_err(|fault| self.error(fault))
    }

    fn error(&self, fault: Fault) -> TableError {
        TableError::new(self.name(), fault)
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.0.set_aside.is_done()
    }

    /// Sets it aside if `error` allows that, and tells whether it is.
    pub(super) fn set_aside_for(&self, error: &TableError) -> bool {
        matches!(error, TableError::Overwritten { .. }) && self.0.set_aside.attempt()
    }

    /// Refuses a table for fewer crabs.
    pub(super) fn check_crabs(&self) -> Result<(), TableError> {
        match self.census().crabs() {
            CRABS => Ok(()),
            found => Err(TableError::OtherCrabs { name: self.name().to_owned(), found }),
        }
    }

    /// In how many plies the mover loses, if the table holds that.
    pub(super) fn loss(&self, position: Position) -> Result<Option<usize>, TableError> {
        if let Some(value) = self.look_up(self.0.header.losses, position)? {
            return Ok(Some(self.plies_of(value)));
        }
        Ok(if let Some(Fate::Loss(plies)) = self.fate(position)? { Some(plies) } else { None })
    }

    /// In how many plies the mover wins by a move to a loss that the table holds. A search may find a faster
    /// way.
    pub(super) fn win(&self, position: Position) -> Result<Option<usize>, TableError> {
        let mut fastest = None;
        for child in position.successors() {
            fastest = [fastest, self.loss(child)?].into_iter().flatten().min();
        }
        Ok(fastest.map(|plies| plies + 1))
    }

    fn look_up(&self, list: List, position: Position) -> Result<Option<usize>, TableError> {
        list.get(&self.0.storage, self.key(position)).map_err(|fault| self.error(fault))
    }

    fn each_entry(
        &self,
        list: List,
        visit: impl FnMut(Entry) -> Result<(), Fault>,
    ) -> Result<(), TableError> {
        list.each(&self.0.storage, visit).map_err(|fault| self.error(fault))
    }

    /// Those of a loss that has this `value` in the list of losses.
    fn plies_of(&self, value: usize) -> usize {
        self.shallowest() + 2 * value
    }

    fn key(&self, position: Position) -> u64 {
        self.census().numbering.key(position.mover, position.other)
    }

    /// The position of one of its keys, with Red to move.
    fn position(&self, key: u64) -> Result<Position, Fault> {
        let (mover, other) = self.census().numbering.position(key).ok_or_else(impossible_entry)?;
        Ok(Position { mover, other, to_move: Colour::Red })
    }

    /// For the searches that go with its checking or cutting.
    fn new_cache(&self, bytes: u64) -> Result<Cache, TableError> {
        Cache::new(bytes).ok_or_else(|| self.error(Fault::Io(std::io::ErrorKind::OutOfMemory.into())))
    }
}

fn impossible_entry() -> Fault {
    Fault::damaged("it holds an impossible entry")
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.name()).finish()
    }
}
