//! The passes over the groups in memory: each shares its blocks out among the threads, and stores what they
//! find.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::RunError;
use super::decided::{Reader, Resident, Writer};
use super::folder::Folder;
use super::layout::{Group, Layout, exchanged};
use super::parents::{Parents, Steps};
use super::part::{Contents, NewPart, Part, Scratch};
use super::progress::{Reporter, Stage};
use super::pull::Pull;
use super::push::push;
use super::recheck::Recheck;
use crate::sys::{self, Sifter};

/// What the passes work with.
pub(super) struct Passes<'a, 'r, C, const W: usize> {
    pub cpu: C,
    pub threads: usize,
    pub layout: &'a Layout,
    pub steps: Steps,
    pub folder: &'a mut Folder,
    pub reporter: &'a mut Reporter<'r>,
    pub resident: Resident<W>,
}

fn bits(groups: &[usize]) -> u32 {
    groups.iter().map(|group| 1 << group).sum()
}

/// The groups that have the children of `groups`.
pub(super) fn around(groups: &[usize], folder: &Folder) -> Vec<usize> {
    folder.groups().filter(|other| groups.iter().any(|group| group.abs_diff(*other) <= 1)).collect()
}

/// Calls `work` with the group, the block and the numbers of each list that `groups` have at `plies`.
fn each_list<T>(
    (folder, plies, groups): (&Folder, usize, &[usize]),
    (reporter, stage, threads): (&mut Reporter, Stage, usize),
    new_worker: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, (usize, usize), &[u32]) + Sync,
) -> Result<(), RunError> {
    let parts = groups.iter().map(|&group| folder.level(plies, group)).collect::<Result<Vec<_>, _>>()?;
    let parts = parts.iter().map(Part::open).collect::<Result<Vec<_>, _>>()?;
    let lists: Vec<_> =
        parts.iter().flat_map(|open| open.part.chunks.iter().map(move |chunk| (open, chunk))).collect();
    sys::share_out(
        (lists.len(), threads),
        || (new_worker(), Scratch::default()),
        |(worker, scratch), task| {
            let (open, &chunk) = lists[task];
            work(worker, (open.part.label.group.into(), chunk.id as usize), open.list(chunk, scratch)?);
            Ok(())
        },
        &mut reporter.pass(stage, lists.len()),
    )
}

/// Fills `part` with the rising numbers that `list` gives for each block of `group`. Returns their positions.
fn write_lists<T>(
    (part, group): (&NewPart, &Group),
    (reporter, stage, threads): (&mut Reporter, Stage, usize),
    new_worker: impl Fn() -> T + Sync,
    list: impl Fn(&mut T, usize, &mut Vec<u32>) + Sync,
) -> Result<u64, RunError> {
    let positions = AtomicU64::new(0);
    let work = |(worker, Scratch { bytes, numbers }): &mut (T, Scratch), block: usize| {
        numbers.clear();
        list(worker, block, numbers);
        positions.fetch_add(numbers.len() as u64 * group.rings[block].images, Relaxed);
        part.add_list(block, numbers, bytes)
    };
    let (blocks, new_worker) = (group.rings.len(), || (new_worker(), Scratch::default()));
    sys::share_out((blocks, threads), new_worker, work, &mut reporter.pass(stage, blocks))?;
    Ok(positions.into_inner())
}

fn take_in_order(found: &mut Vec<u32>, numbers: &mut Vec<u32>) {
    *numbers = std::mem::take(found);
    numbers.sort_unstable();
    numbers.dedup();
}

impl<C: Sifter, const W: usize> Passes<'_, '_, C, W> {
    /// Decides the positions that `groups` have listed at `plies`.
    pub(super) fn mark(&mut self, plies: usize, groups: &[usize]) -> Result<(), RunError> {
        let decided = Writer::new(self.layout, &mut self.resident);
        let mark = |(): &mut (), (group, block), numbers: &[u32]| {
            let mut block = decided.lock(group, block);
            let words = block.vectors.as_flattened_mut();
            for &number in numbers {
                words[number as usize / 64] |= 1 << (number % 64);
            }
        };
        each_list(
            (self.folder, plies, groups),
            (self.reporter, Stage::Level(plies), self.threads),
            || (),
            mark,
        )
    }

    /// Decides the wins that `groups` have at `plies`, and stores the parts that are not yet done.
    pub(super) fn push(
        &mut self,
        plies: usize,
        groups: &[usize],
        contents: Contents,
    ) -> Result<(), RunError> {
        let (cpu, layout, stage, is_listed) =
            (self.cpu, self.layout, Stage::Level(plies), contents == Contents::Listed);
        let new: Vec<_> = groups.iter().filter(|&&group| self.folder.done(plies, group).is_none()).collect();
        let before: Vec<_> =
            new.iter().map(|&&group| (!is_listed).then(|| self.count_decided(group))).collect();

        let decided = Writer::new(layout, &mut self.resident);
        each_list(
            (self.folder, plies - 1, &around(groups, self.folder)),
            (self.reporter, stage, self.threads),
            || Parents::new(layout, &self.steps, bits(groups)),
            |parents, source, losses| {
                if is_listed {
                    cpu.run(
                        #[inline(always)]
                        || push(cpu, parents, &decided, source, losses, true),
                    );
                } else {
                    cpu.run(
                        #[inline(always)]
                        || push(cpu, parents, &decided, source, losses, false),
                    );
                }
            },
        )?;
        for &&group in new.iter().filter(|_| is_listed) {
            let list = |(): &mut (), block, numbers: &mut _| {
                take_in_order(&mut decided.lock(group, block).new_wins, numbers);
            };
            self.folder.add((plies, group, contents), |part| {
                write_lists((part, &layout.groups[group]), (self.reporter, stage, self.threads), || (), list)
            })?;
        }
        for (&group, before) in new.into_iter().zip(before) {
            if let Some(before) = before {
                let wins = self.count_decided(group) - before;
                self.folder.add((plies, group, contents), |_| Ok(wins))?;
            }
        }
        Ok(())
    }

    fn count_decided(&self, group: usize) -> u64 {
        let (rings, cpu) = (&self.layout.groups[group].rings, self.cpu);
        let (decided, count) = (Reader::new(self.layout, &self.resident), AtomicU64::new(0));
        let count_block = |(): &mut (), block: usize| {
            let first = self.layout.home(cpu, rings[block].cells);
            let words = decided.block(first).as_flattened();
            let ones = cpu.run(
                #[inline(always)]
                || words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>(),
            );
            count.fetch_add(ones * rings[block].images, Relaxed);
            Ok::<_, std::convert::Infallible>(())
        };
        let Ok(()) = sys::share_out((rings.len(), self.threads), || (), count_block, &mut |_| ());
        count.into_inner()
    }

    /// Stores the losses of `group` at `plies`, looking at all its positions.
    pub(super) fn pull(&mut self, plies: usize, group: usize) -> Result<(), RunError> {
        let (cpu, layout, decided) = (self.cpu, self.layout, Reader::new(self.layout, &self.resident));
        let rings = &layout.groups[group].rings;
        let list = |pull: &mut Pull<W>, block: usize, losses: &mut Vec<u32>| {
            if plies > 0 {
                return cpu.run(
                    #[inline(always)]
                    || pull.block(cpu, group, block, losses),
                );
            }
            // Only those in which the mover has four are decided so far. Lost are those in which the other
            // side alone has.
            for (rank, vector) in decided.block(layout.home(cpu, rings[block].cells)).iter().enumerate() {
                for (word, (theirs, own)) in exchanged(vector).into_iter().zip(vector).enumerate() {
                    let lost = crate::crab::bitboard::each(theirs & !own);
                    losses.extend(lost.map(|bit| 64 * (rank * W + word) as u32 + bit.trailing_zeros()));
                }
            }
        };
        self.folder.add((plies, group, Contents::Listed), |part| {
            let sharing = (&mut *self.reporter, Stage::Level(plies), self.threads);
            write_lists((part, &layout.groups[group]), sharing, || Pull::new(layout, &decided), list)
        })
    }

    /// Stores the losses of `groups` at `plies`, looking only at the parents of the listed wins before them.
    pub(super) fn recheck(&mut self, plies: usize, groups: &[usize]) -> Result<(), RunError> {
        let (cpu, layout, decided) = (self.cpu, self.layout, Reader::new(self.layout, &self.resident));
        let lists = |group: &Group| group.rings.iter().map(|_| Mutex::default()).collect();
        let found: Vec<Vec<Mutex<Vec<u32>>>> = layout.groups.iter().map(lists).collect();
        let on_loss = |group: usize, block: usize, number| sys::lock(&found[group][block]).push(number);
        each_list(
            (self.folder, plies - 1, &around(groups, self.folder)),
            (self.reporter, Stage::Level(plies), self.threads),
            || Recheck::new(layout, &decided, Parents::new(layout, &self.steps, bits(groups))),
            |recheck, source, wins| {
                cpu.run(
                    #[inline(always)]
                    || recheck.block(cpu, source, wins, on_loss),
                );
            },
        )?;
        groups.iter().try_for_each(|&group| {
            let list = |(): &mut (), block: usize, numbers: &mut _| {
                take_in_order(&mut sys::lock(&found[group][block]), numbers);
            };
            self.folder.add((plies, group, Contents::Listed), |part| {
                write_lists(
                    (part, &layout.groups[group]),
                    (self.reporter, Stage::Level(plies), self.threads),
                    || (),
                    list,
                )
            })
        })
    }
}
