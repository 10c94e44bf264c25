//! In the place of a server's pool: the one thread is always free.

use fourfold::Cancel;

use crate::problem::Problem;
use crate::settings::Settings;

#[derive(Debug)]
pub(crate) struct Pool;

pub(crate) struct Slot {
    pub alone: bool,
}

#[expect(clippy::unused_self, clippy::unused_async, clippy::unnecessary_wraps, reason = "as a server's")]
impl Pool {
    pub(crate) fn new(_: &Settings) -> Self {
        Self
    }

    pub(crate) fn free_slot(&self) -> Option<Slot> {
        Some(Slot { alone: true })
    }

    pub(crate) async fn queue_for_slot(&self) -> Option<Slot> {
        self.free_slot()
    }
}

impl Slot {
    #[expect(clippy::unused_async, reason = "as a server's")]
    pub(crate) async fn run<T>(self, job: impl FnOnce(Cancel) -> T) -> Result<T, Problem> {
        Ok(job(Cancel::new()))
    }
}
