//! The latest answers, kept so that a step along a line or through a game does not search again.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fourfold::connect4::sized::{Account, Explanation, Moves, Planning, Review, Topic};

const CAPACITY: usize = 64;

/// Which answers a request takes from those that are kept, and leaves for others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reuse {
    /// For the API, whose callers set their own time limits.
    OnlyComplete,
    /// For the pages, which all search for the same time, and offer to search again.
    AlsoCutShort,
}

#[derive(Debug)]
pub(crate) struct Recent<Q, A> {
    /// Questions with their answers, the latest first.
    kept: Mutex<VecDeque<(Q, A)>>,
    pub is_complete: fn(&A) -> bool,
}

impl<Q: PartialEq, A: Clone> Recent<Q, A> {
    pub(crate) fn new(is_complete: fn(&A) -> bool) -> Self {
        Self { kept: Mutex::default(), is_complete }
    }

    pub(crate) fn get(&self, question: &Q, reuse: Reuse) -> Option<A> {
        let kept = self.lock();
        let (_, answer) = kept.iter().find(|(asked, _)| asked == question)?;
        self.suits(answer, reuse).then(|| answer.clone())
    }

    pub(crate) fn offer(&self, question: Q, answer: &A, reuse: Reuse) {
        if self.suits(answer, reuse) {
            let mut kept = self.lock();
            kept.truncate(CAPACITY - 1);
            kept.push_front((question, answer.clone()));
        }
    }

    pub(crate) fn forget_cut_short(&self) {
        self.lock().retain(|(_, answer)| (self.is_complete)(answer));
    }

    fn suits(&self, answer: &A, reuse: Reuse) -> bool {
        reuse == Reuse::AlsoCutShort || (self.is_complete)(answer)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(Q, A)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All that the coach has worked out of late.
#[derive(Debug)]
pub(crate) struct RecentAnswers {
    pub explanations: Recent<Topic, Explanation>,
    pub plannings: Recent<Moves, Planning>,
    /// By the game, and the count of its first moves that are left out.
    pub reviews: Recent<(Moves, usize), Review>,
    /// By the game up to and with the move that is explained.
    pub lessons: Recent<Moves, Option<Account>>,
}

impl RecentAnswers {
    pub(crate) fn new() -> Self {
        Self {
            explanations: Recent::new(Explanation::is_complete),
            plannings: Recent::new(Planning::is_complete),
            reviews: Recent::new(Review::is_exact),
            lessons: Recent::new(|lesson| lesson.as_ref().is_some_and(Account::is_complete)),
        }
    }

    pub(crate) fn forget_cut_short(&self) {
        self.explanations.forget_cut_short();
        self.plannings.forget_cut_short();
        self.reviews.forget_cut_short();
        self.lessons.forget_cut_short();
    }
}
