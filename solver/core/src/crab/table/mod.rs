//! Tables of the deep losses.
//!
//! A search finds a short win or loss sooner than a disk does, and a win is a move to a loss. So a table
//! needs only the losses that take long: past what the search has ruled out, a position is lost if it is in
//! the table, won if a child is, and otherwise neither.

mod error;
mod format;
mod opening;
mod pages;
mod verify;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use self::error::TableError;
#[cfg(any(unix, windows))]
pub(super) use self::format::assemble;
use self::format::{Header, KEY};
use self::pages::PAGE;
pub(super) use self::pages::{Loss, Pages};
use super::{CRABS, Census, Position};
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
        self.0.header.coding.shallowest
    }

    /// How many losses it holds, a position and its images counting as one.
    pub fn losses(&self) -> u64 {
        self.0.header.losses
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
        let key = self.census().numbering.key(position.mover, position.other);
        let first_key = |entry: &[u8]| u64::from_le_bytes(entry.as_chunks().0[0]);
        let Header { pages, coding, .. } = self.0.header;
        let storage = &self.0.storage;

        let page = storage.last_entry_where(0..pages * KEY, KEY, |entry| first_key(entry) <= key);
        let Some((page, entry)) = page.map_err(|fault| self.error(fault))? else { return Ok(None) };
        let mut bytes = [0; PAGE];
        storage.fill(pages * KEY + page * PAGE, &mut bytes).map_err(|fault| self.error(fault))?;
        let found = coding.decode(first_key(&entry), &bytes).find(|loss| loss.key >= key);
        Ok(found.filter(|loss| loss.key == key).map(|loss| loss.plies))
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

    /// Calls `visit` with every loss, in the order of their keys.
    fn each_loss(&self, mut visit: impl FnMut(Loss) -> Result<(), TableError>) -> Result<(), TableError> {
        /// Blocks are checked for each read, once the storage has no more room to keep them.
        const PAGES_PER_READ: usize = 1024;
        let Header { pages, coding, .. } = self.0.header;
        let read = |range| self.0.storage.range(range).map_err(|fault| self.error(fault));
        for first in (0..pages).step_by(PAGES_PER_READ) {
            let end = pages.min(first + PAGES_PER_READ);
            let keys = read(first * KEY..end * KEY)?;
            let bytes = read(pages * KEY + first * PAGE..pages * KEY + end * PAGE)?;
            for (&key, page) in keys.as_chunks().0.iter().zip(bytes.chunks(PAGE)) {
                coding.decode(u64::from_le_bytes(key), page).try_for_each(&mut visit)?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.name()).finish()
    }
}
