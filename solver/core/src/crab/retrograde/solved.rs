//! What a run has found, and the table that is made of it.

use std::io::{self, Write};
use std::sync::Mutex;

use super::part::Scratch;
use super::progress::Reporter;
use super::{Progress, Run, RunError, Stage};
use crate::crab::table::{self, Entry, Pages};
use crate::crab::{Census, SYMMETRIES, index};
use crate::sys;

/// A thread gathers the losses of so many blocks at a time. The bytes of a table depend on it.
const BLOCKS_TOGETHER: usize = 32;

/// A run that has reached its end, or the plies that it was given.
pub struct Solved {
    run: Run,
    census: Census,
}

/// The bytes of a [`Table`](crate::crab::Table), ready to be written.
pub struct NewTable(Vec<Vec<u8>>);

impl NewTable {
    /// Writes them all.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|piece| out.write_all(piece))
    }
}

impl Solved {
    pub(super) fn new(run: Run, counts: Vec<u64>, is_complete: bool) -> Result<Self, RunError> {
        let mut census = Census { numbering: run.layout.numbering, counts, longest_win: None };
        for group in run.folder.groups().filter(|_| is_complete) {
            let part = run.folder.level(census.longest_odd_plies(), group)?;
            if let Some(&chunk) = part.chunks.first() {
                let ring = run.layout.groups[group].rings[chunk.id as usize].cells;
                let first = part.open()?.list(chunk, &mut Scratch::default())?[0];
                census.longest_win = Some(index::ring_key(ring) + u64::from(first));
            }
        }
        Ok(Self { run, census })
    }

    /// What it has counted.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Makes the table of its deep losses, which is the same bytes whatever the means of the run.
    pub fn table(&self, mut on_progress: impl FnMut(Progress)) -> Result<NewTable, RunError> {
        self.gather(&mut Reporter::new(&mut on_progress))
    }

    fn gather(&self, reporter: &mut Reporter) -> Result<NewTable, RunError> {
        let Run { job, layout, folder, .. } = &self.run;
        let levels = (table::SHALLOWEST..=self.census.horizon()).step_by(2);
        let losses: u64 = levels.clone().map(|plies| self.census.counts[plies]).sum();
        let numbers = (SYMMETRIES * layout.vectors() * layout.numbering.slots()) as u64;
        let empty = Pages::new(numbers / losses.max(1));

        let mut all = Vec::new();
        for (group, shape) in layout.groups.iter().enumerate() {
            let parts =
                levels.clone().map(|plies| folder.level(plies, group)).collect::<Result<Vec<_>, _>>()?;
            let pages: Vec<_> =
                shape.rings.chunks(BLOCKS_TOGETHER).map(|_| Mutex::new(empty.clone())).collect();
            let gather = |scratch: &mut Scratch, task: usize| {
                let mut blocks = vec![Vec::new(); BLOCKS_TOGETHER];
                for part in &parts {
                    let from = |task| {
                        part.chunks.partition_point(|chunk| (chunk.id as usize) < task * BLOCKS_TOGETHER)
                    };
                    let (open, plies) = (part.open()?, part.label.plies);
                    for &chunk in &part.chunks[from(task)..from(task + 1)] {
                        let with_plies = |&number: &u32| u64::from(number) << u16::BITS | u64::from(plies);
                        blocks[chunk.id as usize % BLOCKS_TOGETHER]
                            .extend(open.list(chunk, scratch)?.iter().map(with_plies));
                    }
                }
                let mut pages = sys::lock(&pages[task]);
                for (mut block, ring) in blocks.into_iter().zip(&shape.rings[task * BLOCKS_TOGETHER..]) {
                    block.sort_unstable();
                    let ring_key = index::ring_key(ring.cells);
                    let losses = block.into_iter().map(|loss| Entry {
                        key: ring_key + (loss >> u16::BITS),
                        value: (usize::from(loss as u16) - table::SHALLOWEST) / 2,
                    });
                    // Of the images that a symmetric ring keeps, a table has one.
                    let is_first = |key| {
                        layout
                            .numbering
                            .position(key)
                            .is_some_and(|(mover, opponent)| layout.numbering.key(mover, opponent) == key)
                    };
                    pages
                        .extend(losses.filter(|loss| ring.images == SYMMETRIES as u64 || is_first(loss.key)));
                }
                pages.shrink_to_fit();
                Ok(())
            };
            let report = &mut reporter.pass(Stage::Table, pages.len());
            sys::share_out((pages.len(), job.threads), Scratch::default, gather, report)?;
            all.extend(pages.into_iter().filter_map(|pages| pages.into_inner().ok()));
        }
        Ok(NewTable(table::assemble(&self.census, table::SHALLOWEST, None, all, None)))
    }
}
