//! What can be wrong with a table.

use std::io;
use std::sync::Arc;

use thiserror::Error;

use crate::crab::CRABS;
use crate::storage::Fault;

/// Why a table cannot be used. Each case carries the table's [name](super::Table::name).
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum TableError {
    /// The file is not there, or cannot be read.
    #[error("Crab table {name} cannot be read: {cause}")]
    #[non_exhaustive]
    Unreadable { name: String, cause: Arc<io::Error> },
    /// The file is something else.
    #[error("{name} is not a Crab table, or its first bytes are damaged")]
    #[non_exhaustive]
    NotATable { name: String },
    /// A later release wrote it.
    #[error(
        "Crab table {name} has format version {version}, and this program reads up to {latest}; \
         upgrade Fourfold"
    )]
    #[non_exhaustive]
    LaterVersion { name: String, version: u32, latest: u32 },
    /// Its bytes are not what was written, or not all of them are there.
    #[error("Crab table {name} is damaged: {cause}; copy it or make it again")]
    #[non_exhaustive]
    Damaged { name: String, cause: String },
    /// Something wrote into the file after it was opened.
    #[error("Crab table {name} was overwritten while it was in use; start again to use the new one")]
    #[non_exhaustive]
    Overwritten { name: String },
    /// It is for a game with fewer crabs.
    #[error("Crab table {name} is for {found} crabs a side, but the game has {CRABS}")]
    #[non_exhaustive]
    OtherCrabs { name: String, found: usize },
}

impl TableError {
    pub(super) fn new(name: &str, fault: Fault) -> Self {
        let name = name.to_owned();
        match fault {
            Fault::Io(cause) => Self::Unreadable { name, cause: Arc::new(cause) },
            Fault::NotYet => Self::Damaged { name, cause: "not all of it has arrived".to_owned() },
            Fault::Foreign => Self::NotATable { name },
            Fault::LaterVersion { version, latest } => Self::LaterVersion { name, version, latest },
            Fault::Truncated { found, expected } => Self::Damaged {
                name,
                cause: format!("it is truncated, with {found} bytes of at least {expected}"),
            },
            Fault::Damaged(cause) => Self::Damaged { name, cause },
            Fault::Overwritten => Self::Overwritten { name },
        }
    }
}
