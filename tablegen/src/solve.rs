//! Finding a part's missing scores on all threads, while showing progress and saving the work.

use std::time::Duration;
use std::{fmt, iter};

use fourfold::connect4::sized::book::{Draft, Part, Selection};
use fourfold::connect4::sized::{BookError, Position, SolveError, Solver};
use fourfold::{Cancel, Limits};
use fourfold_terminal::say;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use rayon::prelude::*;

use crate::resumable::{Every, LOG_INTERVAL, run_watched};

/// A thread takes up to this many neighbours at once: they share the cheap nodes in its own cache.
const LONGEST_BATCH: usize = 64;
/// With fewer batches than this for each thread, some threads would idle at the end.
const BATCHES_PER_THREAD: usize = 64;
/// With fewer positions than this for each thread, the threads share each search instead.
const FEWEST_PER_THREAD: usize = 4;

pub(crate) struct Solving<'a> {
    pub solver: &'a Solver,
    pub draft: &'a Draft,
    /// If there is one, the other positions are left unsolved.
    pub selection: Option<&'a Selection<'a>>,
    pub part: &'a Part,
    pub cancel: &'a Cancel,
}

/// Counts of positions.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub solved: u64,
    pub wanted: u64,
}

impl Solving<'_> {
    fn wants(&self, index: usize) -> bool {
        self.selection.is_none_or(|selection| selection.contains(index))
    }

    pub(crate) fn tally(&self) -> Tally {
        let wanted = || (0..self.part.positions()).filter(|&index| self.wants(index));
        let solved = wanted().filter(|&index| self.part.get(index).is_some()).count() as u64;
        Tally { solved, wanted: wanted().count() as u64 }
    }

    /// Works until all is solved, or cancelled, or `save` fails. Returns the number of nodes searched.
    pub(crate) fn run(
        &self,
        save_every: Duration,
        save: impl Fn() -> anyhow::Result<()>,
    ) -> anyhow::Result<u64> {
        let Tally { solved: solved_before, wanted } = self.tally();
        let show_time_left = move |state: &ProgressState, text: &mut dyn fmt::Write| {
            let _ = text.write_str(&time_left(state.elapsed(), solved_before, state.pos(), wanted));
        };
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {time_left}")?;
        let bar = ProgressBar::new(wanted)
            .with_style(style.with_key("time_left", show_time_left))
            .with_position(solved_before);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.solver.threads()).build()?;
        let mut logging = Every::new(LOG_INTERVAL);
        let watch = || {
            if bar.is_hidden() && logging.is_due() {
                let solved = bar.position();
                let left = time_left(bar.elapsed(), solved_before, solved, wanted);
                say(format_args!("{} solved, {left}.", HumanCount(solved)));
            }
            save()
        };
        let nodes = run_watched(|| pool.install(|| self.solve_all(&bar)), self.cancel, save_every, watch);
        bar.finish_and_clear();
        Ok(nodes??)
    }

    fn solve_all(&self, bar: &ProgressBar) -> Result<u64, BookError> {
        let shard = self.part.job().shard;
        let owned = self.draft.deepest().zip(shard.owners(self.draft.count(self.draft.depth())));
        let own = owned.filter(|&(_, owner)| owner == shard.number()).map(|(position, _)| position);
        let mut unsolved =
            own.enumerate().filter(|&(index, _)| self.wants(index) && self.part.get(index).is_none());

        let Tally { solved, wanted } = self.tally();
        let each_thread = (wanted - solved) as usize / self.solver.threads();
        let length = (each_thread / BATCHES_PER_THREAD).clamp(1, LONGEST_BATCH);
        let batches = iter::from_fn(|| {
            let batch: Vec<_> = unsolved.by_ref().take(length).collect();
            (!batch.is_empty() && !self.cancel.is_cancelled()).then_some(batch)
        });
        if each_thread < FEWEST_PER_THREAD {
            batches.map(|batch| self.solve_batch(&batch, false, bar)).sum()
        } else {
            batches.par_bridge().map(|batch| self.solve_batch(&batch, true, bar)).sum()
        }
    }

    fn solve_batch(
        &self,
        batch: &[(usize, Position)],
        alone: bool,
        bar: &ProgressBar,
    ) -> Result<u64, BookError> {
        let search = self.solver.search(Limits::none().with_cancel(self.cancel.clone()));
        let mut search = if alone { search.single_threaded() } else { search };
        for &(index, position) in batch {
            match search.score(position) {
                Ok(score) => self.part.set(index, score),
                Err(SolveError::Book(damage)) => return Err(damage),
                Err(_) => break,
            }
            bar.inc(1);
        }
        Ok(search.nodes())
    }
}

/// Goes by the mean pace of this whole run. The bar's own estimate follows the last few seconds, and swings
/// from minutes to hours as hard and easy positions take turns.
fn time_left(elapsed: Duration, solved_before: u64, solved: u64, all: u64) -> String {
    let seconds = elapsed.as_secs_f64() * (all - solved) as f64 / solved.saturating_sub(solved_before) as f64;
    Duration::try_from_secs_f64(seconds)
        .map_or("starting".to_owned(), |left| format!("{} left", HumanDuration(left)))
}
