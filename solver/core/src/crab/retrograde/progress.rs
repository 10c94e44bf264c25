//! How far a run is, and a guess at how long it has to go.

use std::fmt;
use std::time::Duration;

use crate::sys::Moment;

/// What a run is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Checking the files that are already in the work folder.
    Checking,
    /// Moving positions between memory and the work folder.
    Swapping,
    /// Finding, or reading back, the positions that end in so many plies.
    Level(usize),
    /// Gathering the deep losses.
    Table,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checking => f.write_str("checking the work folder"),
            Self::Swapping => f.write_str("moving positions to or from the disk"),
            Self::Level(plies) => write!(f, "{} in {plies}", if plies % 2 == 0 { "losses" } else { "wins" }),
            Self::Table => f.write_str("making the table"),
        }
    }
}

/// A report from a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What it is doing. A stage may take several passes.
    pub stage: Stage,
    /// How much of the present pass is done, from 0 to 1.
    pub share: f64,
    /// The census of the levels that are done.
    pub counts: &'a [u64],
    /// A rough guess, once this run has done a level of wins and one of losses.
    pub time_left: Option<Duration>,
}

/// Each level of losses has about this share of the one before, once they fall.
const DECAY: f64 = 0.78;
/// The [`effort`] of two levels however few their positions, for swapping and for their files.
const OVERHEAD: f64 = 0.04;

pub(super) struct Reporter<'a> {
    listener: &'a mut dyn FnMut(Progress),
    pub counts: Vec<u64>,
    started: Moment,
    /// The [`effort`] of the levels that this run has done.
    spent: f64,
    end: Option<Moment>,
}

/// The time for the wins that follow so many losses a vector, and for the next losses. A pull of all takes 1.
fn effort(losses: f64) -> f64 {
    OVERHEAD + (2.0 * losses).min(1.0) + (losses / 2.0).min(1.0 + losses / 16.0)
}

impl<'a> Reporter<'a> {
    pub(super) fn new(listener: &'a mut dyn FnMut(Progress)) -> Self {
        Self { listener, counts: Vec::new(), started: Moment::now(), spent: 0.0, end: None }
    }

    /// For a pass of so many `tasks`, to be told which one is done.
    pub(super) fn pass(&mut self, stage: Stage, tasks: usize) -> impl FnMut(usize) {
        move |task| {
            let (share, time_left) = ((task + 1) as f64 / tasks as f64, self.end.map(Moment::time_left));
            (self.listener)(Progress { stage, share, counts: &self.counts, time_left });
        }
    }

    /// This run has just done the last two levels that are counted, of which so many more may follow.
    pub(super) fn estimate(&mut self, vectors: usize, plies_left: usize) {
        let [.., before, _, losses] = self.counts[..] else { return };
        let [before, losses] = [before, losses].map(|count| count as f64 / 8.0 / vectors as f64);
        self.spent += effort(before);
        let to_come = (0..plies_left.div_ceil(2).min(100)).map(|level| losses * DECAY.powi(level as i32));
        let to_come = to_come.take_while(|losses| losses * vectors as f64 >= 1.0);
        self.end = Duration::try_from_secs_f64(
            self.started.elapsed().as_secs_f64() * to_come.map(effort).sum::<f64>() / self.spent,
        )
        .ok()
        .and_then(Moment::from_now);
    }
}
