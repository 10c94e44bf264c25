//! Bringing groups into memory, and out of it.

use std::sync::Mutex;

use super::RunError;
use super::layout::with_four;
use super::part::Contents;
use super::passes::Passes;
use super::progress::Stage;
use crate::crab::SYMMETRIES;
use crate::sys::{self, Sifter, Zeroed};

/// Vectors are saved in chunks of this many bytes.
const CHUNK: usize = 4 << 20;

impl<C: Sifter, const W: usize> Passes<'_, '_, C, W> {
    /// Brings `group` into memory as it was last saved, or else as it is before the first level.
    pub(super) fn load(
        &mut self,
        group: usize,
        lack_of_memory: impl Fn() -> RunError,
    ) -> Result<(), RunError> {
        let (cpu, layout, shape) = (self.cpu, self.layout, &self.layout.groups[group]);
        let mut vectors = Zeroed::<[u64; W]>::new(shape.vectors()).map_err(|_| lack_of_memory())?;
        let levels = self.folder.saved_levels(group);
        if levels.is_some() {
            let part = self.folder.vectors(group)?;
            let (open, pieces) = (part.open()?, vectors.as_mut_bytes().chunks_mut(CHUNK).map(Mutex::new));
            let pieces: Vec<_> = pieces.zip(&part.chunks).collect();
            let read = |(): &mut (), task: usize| open.fill(*pieces[task].1, &mut sys::lock(&pieces[task].0));
            let report = &mut self.reporter.pass(Stage::Swapping, pieces.len());
            sys::share_out((pieces.len(), self.threads), || (), read, report)?;
        } else {
            let (owners, unused) =
                (layout.owners::<W>(), layout.slots_where::<W>(|colouring| colouring == 0));
            let blocks: Vec<_> =
                vectors.as_mut_slice().chunks_mut(shape.inners.len()).map(Mutex::new).collect();
            let begin = |(): &mut (), block: usize| {
                cpu.run(
                    #[inline(always)]
                    || {
                        for (vector, inner) in sys::lock(&blocks[block]).iter_mut().zip(&shape.inners) {
                            let over = with_four(shape.rings[block].cells | inner, &owners);
                            (0..W).for_each(|word| vector[word] = over[word] | unused[word]);
                        }
                    },
                );
                Ok::<_, RunError>(())
            };
            let report = &mut self.reporter.pass(Stage::Level(0), blocks.len());
            sys::share_out((blocks.len(), self.threads), || (), begin, report)?;
        }
        self.resident[group] = Some((vectors, levels.unwrap_or(0)));
        Ok(())
    }

    /// Takes `group` out of memory. It is saved unless it is quicker to decide again what it has learnt.
    pub(super) fn unload(&mut self, group: usize) -> Result<(), RunError> {
        let Some((mut vectors, levels)) = self.resident[group].take() else { return Ok(()) };
        let learnt = (self.folder.saved_levels(group).unwrap_or(0)..levels)
            .filter_map(|plies| self.folder.done(plies, group));
        let positions: u64 = learnt.map(|label| label.positions).sum();
        if positions / SYMMETRIES as u64 <= (self.layout.groups[group].vectors() * W / 16) as u64 {
            return Ok(());
        }
        let pieces = vectors.as_mut_bytes().chunks(CHUNK);
        let mut report = self.reporter.pass(Stage::Swapping, pieces.len());
        self.folder.add((levels, group, Contents::Vectors), |part| {
            pieces
                .enumerate()
                .try_for_each(|(id, piece)| part.add(id, piece).map(|()| report(id)))
                .map(|()| 0)
        })
    }
}
