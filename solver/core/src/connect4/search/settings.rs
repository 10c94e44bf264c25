//! What the tuner may change. In an ordinary build all of it is constant.

use super::general;
use super::order::Weights;
use super::weights::TUNED;

/// A part of the search that can be switched off to see what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tuning"), expect(unreachable_pub))]
pub enum Technique {
    /// The follow-up rule.
    FollowUp,
    /// The reserve rule.
    Reserve,
    /// The small table for nodes near the horizon.
    NearTable,
}

pub(super) struct Settings {
    /// One for each role.
    pub weights: [Weights; 4],
    /// For the general search, by the parity of the height.
    pub general: [general::Parameters; 2],
    /// Whether the standard board gets the general search too.
    pub only_general: bool,
    pub without: Option<Technique>,
}

impl Settings {
    pub(super) fn tuned() -> Self {
        Self {
            weights: TUNED.each_ref().map(Weights::new),
            general: general::TUNED,
            only_general: false,
            without: None,
        }
    }

    #[inline(always)]
    pub(super) fn uses(&self, technique: Technique) -> bool {
        !cfg!(feature = "tuning") || self.without != Some(technique)
    }
}
