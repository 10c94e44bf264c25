//! Solving Connect Crab backwards from its finished positions, with exact distances.
//!
//! A *level* is the positions that end in so many plies: losses at even plies, and wins at odd ones. Wins are
//! the undecided parents of the losses before them, and losses the undecided positions whose children are all
//! decided. docs/internals/crab-tables.md has the method.
//!
//! ```no_run
//! use fourfold::crab::retrograde::Job;
//!
//! let folder = tempfile::tempdir()?;
//! let solved = Job::new(4).plies(1).open(folder.path())?.solve(|_| ())?;
//! assert_eq!(solved.census().counts(), [1_293_660, 9_712_016]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(
    clippy::inline_always,
    reason = "code is compiled for an instruction set by being inlined into `Cpu::run`"
)]

mod decided;
mod error;
mod folder;
mod layout;
mod levels;
mod parents;
mod part;
mod passes;
mod plan;
mod progress;
mod pull;
mod push;
mod recheck;
mod solved;
mod swap;

use std::ops::RangeInclusive;
use std::path::Path;

pub use self::error::RunError;
use self::folder::Folder;
use self::layout::Layout;
use self::parents::Steps;
use self::part::Part;
use self::passes::Passes;
pub use self::plan::Needs;
use self::plan::Plan;
use self::progress::Reporter;
pub use self::progress::{Progress, Stage};
pub use self::solved::{NewTable, Solved};
use super::index::Numbering;
use super::{CRABS, SolverBuilder};
use crate::Kernel;
use crate::sys::{self, Sifter};

/// What to solve, and with what means. The means never change the result.
#[derive(Clone, Debug)]
#[must_use]
pub struct Job {
    crabs: usize,
    plies: usize,
    memory: Option<u64>,
    threads: usize,
    kernel: Kernel,
}

impl Job {
    /// The numbers of crabs a side that can be solved.
    pub const CRABS: RangeInclusive<usize> = 4..=CRABS;

    /// The game with so many `crabs` a side, to the end, on all cores.
    pub fn new(crabs: usize) -> Self {
        Self { crabs, plies: usize::MAX - 1, memory: None, threads: sys::cores(), kernel: Kernel::detect() }
    }

    /// Stops after the positions that end in so many plies. A later run can go on from there.
    pub fn plies(self, plies: usize) -> Self {
        Self { plies: plies.min(usize::MAX - 1), ..self }
    }

    /// The most bytes to take, by leaving some positions on the disk. By default, three quarters of what is
    /// free, or 1 GiB on a system that does not tell.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// How many threads to use, which is brought within 1 to [`SolverBuilder::MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, SolverBuilder::MAX_THREADS), ..self }
    }

    /// The instruction set to use. AVX-512 counts as AVX2 on a processor without VBMI2.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Checks the settings against the machine, and takes the work `folder`, which is made if need be.
    pub fn open(self, folder: impl AsRef<Path>) -> Result<Run, RunError> {
        if !Self::CRABS.contains(&self.crabs) {
            return Err(RunError::Crabs(self.crabs));
        } else if !self.kernel.is_supported() {
            return Err(RunError::Kernel(self.kernel));
        }
        let layout = Layout::new(Numbering { crabs: self.crabs });
        let plan = Plan::new(&layout, self.threads, self.memory, sys::free_memory())?;
        Ok(Run { folder: Folder::open(folder.as_ref(), layout.numbering)?, job: self, layout, plan })
    }
}

/// A [`Job`] with its work folder. The process may be killed at any moment: the next run goes on from the
/// folder.
pub struct Run {
    job: Job,
    layout: Layout,
    plan: Plan,
    folder: Folder,
}

impl Run {
    /// What it takes of the machine.
    pub fn needs(&self) -> Needs {
        let mut counts = (0..=self.job.plies).map(|plies| self.folder.count(plies));
        let is_done = counts.find(|count| matches!(count, None | Some(0))) != Some(None);
        let disk = if is_done { 0 } else { self.plan.needs.disk.saturating_sub(self.folder.bytes) };
        Needs { disk, ..self.plan.needs }
    }

    /// How many levels the folder already has.
    pub fn levels_done(&self) -> usize {
        (0..usize::MAX).take_while(|&plies| self.folder.count(plies).is_some_and(|count| count > 0)).count()
    }

    /// Checks what the folder has, and does the rest. `on_progress` is called very often, on this thread.
    ///
    /// The passes are compiled into the crate that calls this, so that other users of the library do not wait
    /// for them. Build that crate with optimisation.
    pub fn solve(mut self, mut on_progress: impl FnMut(Progress)) -> Result<Solved, RunError> {
        self.check_chunks(&mut Reporter::new(&mut on_progress))?;
        let mut reporter = Reporter::new(&mut on_progress);
        let is_complete = match self.job.kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 if let Some(cpu) = sys::Vbmi2::detect() => self.solve_on(cpu, &mut reporter),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 | Kernel::Avx2 if let Some(cpu) = sys::Avx2::detect() => {
                self.solve_on(cpu, &mut reporter)
            }
            _ => self.solve_on(sys::Portable, &mut reporter),
        }?;
        Solved::new(self, reporter.counts, is_complete)
    }

    fn solve_on(&mut self, cpu: impl Sifter, reporter: &mut Reporter) -> Result<bool, RunError> {
        const fn words(crabs: usize) -> usize {
            Numbering { crabs }.slots() / 64
        }
        match self.job.crabs {
            4 => self.solve_with::<{ words(4) }>(cpu, reporter),
            5 => self.solve_with::<{ words(5) }>(cpu, reporter),
            _ => self.solve_with::<{ words(CRABS) }>(cpu, reporter),
        }
    }

    fn solve_with<const W: usize>(
        &mut self,
        cpu: impl Sifter,
        reporter: &mut Reporter,
    ) -> Result<bool, RunError> {
        let Self { job, layout, plan, folder } = self;
        let (steps, resident) = (Steps::new(layout), Default::default());
        Passes::<_, W> { cpu, threads: job.threads, layout, steps, folder, reporter, resident }
            .solve(plan, job.plies)
    }

    /// Damage is better found now than hours on.
    fn check_chunks(&self, reporter: &mut Reporter) -> Result<(), RunError> {
        let files = self.folder.files();
        let check = |bytes: &mut Vec<u8>, task: usize| {
            let part = Part::read(files[task].clone())?;
            let open = part.open()?;
            part.chunks.iter().try_for_each(|&chunk| {
                bytes.resize(chunk.len as usize, 0);
                open.fill(chunk, bytes)
            })
        };
        let report = &mut reporter.pass(Stage::Checking, files.len());
        sys::share_out((files.len(), self.job.threads), Vec::new, check, report)
    }
}
