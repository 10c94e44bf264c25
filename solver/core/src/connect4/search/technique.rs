//! The parts of the search that the tuner can switch off. In an ordinary build all are always on.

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
    /// Ranking moves by how they have fared lately.
    History,
    /// Rating moves by the standard board's network far from the horizon.
    Network,
    /// Asking the evaluator further from it still.
    Evaluator,
}

/// Those in use. By default, all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Techniques {
    is_off: [bool; 6],
}

impl Techniques {
    #[cfg(feature = "tuning")]
    pub(crate) fn without(unused: &[Technique]) -> Self {
        let mut techniques = Self::default();
        for &technique in unused {
            techniques.is_off[technique as usize] = true;
        }
        techniques
    }

    #[inline(always)]
    pub(crate) fn uses(self, technique: Technique) -> bool {
        !cfg!(feature = "tuning") || !self.is_off[technique as usize]
    }
}
