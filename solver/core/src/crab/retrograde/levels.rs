//! The order of the passes: level by level, and within a level window by window.

use super::RunError;
use super::part::Contents;
use super::passes::{Passes, around};
use super::plan::{Plan, Window};
use crate::crab::SYMMETRIES;
use crate::sys::Sifter;

/// Wins are listed once they are expected to be fewer than this for each vector. Their parents are then
/// quicker to look at than all positions.
const FEW_WINS: f64 = 0.7;

impl<C: Sifter, const W: usize> Passes<'_, '_, C, W> {
    /// Counts the levels up to `horizon`, doing those that are not done. Returns whether it met an empty one,
    /// after which all are empty.
    pub(super) fn solve(&mut self, plan: &Plan, horizon: usize) -> Result<bool, RunError> {
        let mut windows = plan.windows.clone();
        for plies in 0..=horizon {
            let is_new = self.folder.count(plies).is_none();
            if is_new {
                // Wins and the losses after them are done in one sweep. The next begins where this one ends.
                let last = horizon.min(plies.next_multiple_of(2));
                windows.iter().try_for_each(|window| self.work_in(window, last, plan))?;
                windows.reverse();
            }
            match self.folder.count(plies) {
                Some(count @ 1..) => self.reporter.counts.push(count),
                _ => return self.folder.remove_vectors().map(|()| true),
            }
            if plies % 2 == 0 && self.resident.iter().any(Option::is_some) {
                self.reporter.estimate(self.layout.vectors(), horizon - plies);
            }
        }
        self.folder.groups().try_for_each(|group| self.unload(group)).map(|()| false)
    }

    /// Does the parts of `window` up to `last` plies.
    fn work_in(&mut self, window: &Window, last: usize, plan: &Plan) -> Result<(), RunError> {
        let missing = |plies, groups: std::ops::RangeInclusive<usize>| -> Vec<_> {
            groups.filter(|&group| self.folder.done(plies, group).is_none()).collect()
        };
        // The last odd level, and the losses after it if they are asked for.
        let wins = last.checked_sub(1).map(|before| before | 1);
        let pushed = wins.map_or_else(Vec::new, |wins| missing(wins, window.groups.clone()));
        let pulled = if wins == Some(last) { Vec::new() } else { missing(last, window.pulled.clone()) };
        if pushed.is_empty() && pulled.is_empty() {
            return Ok(());
        }

        let (inside, outside): (Vec<_>, Vec<_>) =
            self.folder.groups().partition(|group| window.groups.contains(group));
        outside.into_iter().try_for_each(|group| self.unload(group))?;
        for &group in &inside {
            if self.resident[group].is_none() {
                self.load(group, || RunError::MemoryUnavailable {
                    wanted: plan.needs.memory,
                    least: plan.least_memory,
                })?;
            }
        }
        wins.map_or(Ok(()), |wins| (0..=wins).try_for_each(|plies| self.learn(plies)))?;

        let is_listed = |group| {
            wins.and_then(|wins| self.folder.done(wins, group))
                .is_some_and(|label| label.contents == Contents::Listed)
        };
        if pulled.is_empty() {
            Ok(())
        } else if around(&pulled, self.folder).into_iter().all(is_listed) {
            self.recheck(last, &pulled)
        } else {
            pulled.into_iter().try_for_each(|group| self.pull(last, group))
        }
    }

    /// Decides the level of `plies` in the groups in memory that know just those before it.
    fn learn(&mut self, plies: usize) -> Result<(), RunError> {
        let (mut listed, mut unlisted) = (Vec::new(), Vec::new());
        for (group, held) in self.resident.iter_mut().enumerate() {
            if let Some((_, levels)) = held.as_mut().filter(|(_, levels)| *levels == plies) {
                *levels += 1;
                match self.folder.done(plies, group) {
                    Some(label) if label.contents == Contents::Listed => listed.push(group),
                    _ => unlisted.push(group),
                }
            }
        }
        if !listed.is_empty() {
            self.mark(plies, &listed)?;
        }
        if !unlisted.is_empty() {
            self.push(
                plies,
                &unlisted,
                if self.are_few(plies) { Contents::Listed } else { Contents::Counted },
            )?;
        }
        Ok(())
    }

    /// Whether the wins at `plies` are few, if they are to the losses before them as the last wins were to
    /// theirs.
    fn are_few(&self, plies: usize) -> bool {
        let [.., losses_before, wins, losses] = self.reporter.counts[..plies] else { return false };
        let expected = losses as f64 * wins as f64 / losses_before as f64;
        expected < FEW_WINS * (SYMMETRIES * self.layout.vectors()) as f64
    }
}
