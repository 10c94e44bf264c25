//! The latest complete explanations, kept so that a step along a line does not search again.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fourfold::connect4::sized::{Explanation, Topic};

const CAPACITY: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct RecentExplanations(Mutex<VecDeque<(Topic, Explanation)>>);

impl RecentExplanations {
    pub(crate) fn get(&self, topic: &Topic) -> Option<Explanation> {
        self.lock().iter().find(|(about, _)| about == topic).map(|(_, known)| known.clone())
    }

    pub(crate) fn insert(&self, topic: &Topic, explanation: Explanation) {
        let mut recent = self.lock();
        recent.truncate(CAPACITY - 1);
        recent.push_front((*topic, explanation));
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(Topic, Explanation)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
