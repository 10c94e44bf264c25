//! The memory of a transposition table. Each search lays out its own entries in it.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use crate::sys::{Bucket, Buckets};

/// The standard search leaves a hash's top byte out of its entry, so each value of that byte needs a bucket.
pub(super) const MIN_BUCKETS: usize = 256;

#[derive(Debug)]
pub(crate) struct Store(Buckets);

impl Store {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        Buckets::new((bytes / size_of::<Bucket>()).max(MIN_BUCKETS)).map(Self)
    }

    pub(super) fn buckets(&self) -> &[Bucket] {
        &self.0
    }

    pub(super) fn clear(&self) {
        self.0.iter().flat_map(|bucket| &bucket.0).for_each(|entry| entry.store(0, Relaxed));
    }
}
