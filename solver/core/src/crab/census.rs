//! What solving backwards has counted.

use std::fmt;

use super::index::Numbering;
use super::{Colour, Position};

/// How many positions end in exactly so many plies under best play. Even plies are losses for the side to
/// move, and odd ones wins.
///
/// A position is any placing of the crabs, reachable or not, in which the mover has no four already.
/// Symmetric images count apart. It displays as lines of `crabs plies positions`, under a comment saying so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) numbering: Numbering,
    /// Never empty.
    pub(super) counts: Vec<u64>,
    /// Once the census is complete: the key of a position that takes the longest to win.
    pub(super) longest_win: Option<u64>,
}

impl Census {
    /// The number of crabs a side.
    pub fn crabs(&self) -> usize {
        self.numbering.crabs
    }

    /// The positions that end in 0, 1, 2… plies.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The plies to which the counts go.
    pub fn horizon(&self) -> usize {
        self.counts.len() - 1
    }

    /// Whether no position takes longer than the horizon, so that all others are drawn.
    pub fn is_complete(&self) -> bool {
        self.longest_win.is_some()
    }

    /// In a complete census: the plies of the longest forced win, and such a board's rows, with red to move
    /// and win.
    pub fn longest_win(&self) -> Option<(usize, String)> {
        let (mover, other) = self.numbering.position(self.longest_win?)?;
        Some((self.longest_odd_plies(), Position { mover, other, to_move: Colour::Red }.rows()))
    }

    pub(super) fn longest_odd_plies(&self) -> usize {
        self.horizon().saturating_sub(1) | 1
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = if self.is_complete() { "whole: all other positions are drawn" } else { "unfinished" };
        writeln!(f, "# Connect Crab: how many positions end in exactly so many plies under best play.")?;
        writeln!(
            f,
            "# Even plies are losses for the side to move, and odd ones wins. The list is {extent}."
        )?;
        write!(f, "# crabs plies positions")?;
        let crabs = self.crabs();
        self.counts.iter().zip(0..).try_for_each(|(count, plies)| write!(f, "\n{crabs} {plies} {count}"))
    }
}
