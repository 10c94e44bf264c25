//! Which caveats a player hears during one game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fourfold::crab::{Analysis, Caveat};

#[derive(Default)]
pub(super) struct Caveats {
    has_said_table_ends: AtomicBool,
}

impl Caveats {
    /// That of `analysis`, but the end of the table only the first time.
    pub(super) fn to_tell(&self, analysis: &Analysis) -> Option<Caveat> {
        analysis
            .caveat
            .filter(|&caveat| caveat != Caveat::PastTable || !self.has_said_table_ends.swap(true, Relaxed))
    }
}
