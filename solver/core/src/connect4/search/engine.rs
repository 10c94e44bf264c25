//! Putting one question to the search: picking its kernel, its tables and its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, io, iter, mem};

use rustc_hash::FxHashMap;

use super::busy::Busy;
use super::general::{self, Prepared};
use super::question::{Question, Reply, Setting};
use super::settings::{Settings, Technique};
use super::tables::Tables;
use super::{node, standard};
use crate::connect4::sized::{Bounds, Position, Size};
use crate::kernel::{Kernel, Proven};
use crate::{Limits, sys};

/// A search this short is over before other threads could pay for starting them.
const NODES_ALONE: u64 = 32_768;
/// Threads add to their common count of nodes in steps of so many.
const NODES_PER_COUNT: u64 = 8192;

pub(in crate::connect4) struct Engine {
    kernel: Kernel,
    proven: Proven,
    threads: usize,
    pub(super) settings: Box<Settings>,
    standard: Tables,
    /// For all other sizes, made when one is first asked about.
    general: OnceLock<Tables>,
    general_bytes: u64,
    pub(super) prepared: Mutex<FxHashMap<Size, Arc<Prepared>>>,
}

impl Engine {
    pub(in crate::connect4) fn new(
        kernel: Kernel,
        bytes: u64,
        general_bytes: u64,
        threads: usize,
    ) -> io::Result<Self> {
        Ok(Self {
            kernel,
            proven: Proven::of(kernel).ok_or(io::ErrorKind::Unsupported)?,
            threads,
            settings: Box::new(Settings::tuned()),
            standard: Tables::new(bytes, threads)?,
            general: OnceLock::new(),
            general_bytes,
            prepared: Mutex::default(),
        })
    }

    pub(in crate::connect4) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(in crate::connect4) fn clear(&mut self, size: Size) {
        self.tables(size).clear();
        if !self.is_standard(size) {
            self.prepared(size);
        }
    }

    fn is_standard(&self, size: Size) -> bool {
        size == Size::STANDARD && !self.settings.only_general
    }

    fn tables(&self, size: Size) -> &Tables {
        if self.is_standard(size) {
            return &self.standard;
        }
        // A smaller table is slower, and no less right.
        self.general.get_or_init(|| {
            let mut sizes =
                iter::successors(Some(self.general_bytes), |&bytes| (bytes > 0).then_some(bytes / 2));
            sizes
                .find_map(|bytes| Tables::new(bytes, self.threads).ok())
                .expect("there are a few KiB of memory left")
        })
    }

    /// Searches on up to `threads` threads. The calling one passes the count of nodes to `tick` now and then.
    pub(in crate::connect4) fn ask(
        &self,
        question: Question,
        threads: usize,
        limits: &Limits,
        tick: &mut dyn FnMut(u64),
    ) -> Reply {
        debug_assert!(
            matches!(evident_bounds(question.position), Bounds { low, high } if low < question.target && question.target <= high),
            "the next two plies answer {question:?}"
        );
        let should_stop = |nodes| {
            tick(nodes);
            threads > 1 && nodes >= NODES_ALONE
        };
        let alone = self.run(question, limits, should_stop, None);
        if alone.bound.is_some() || limits.reached() {
            return alone;
        }
        // Starting over loses little, since the tables keep what was finished.
        let together = self.ask_together(question, threads, limits, &mut |nodes| tick(alone.nodes + nodes));
        Reply { nodes: alone.nodes + together.nodes, ..together }
    }

    fn ask_together(
        &self,
        question: Question,
        threads: usize,
        limits: &Limits,
        tick: &mut dyn FnMut(u64),
    ) -> Reply {
        let (busy, answer, all_nodes) = (Busy::for_threads(threads), OnceLock::new(), AtomicU64::new(0));
        let work = |tick: &mut dyn FnMut(u64)| {
            let mut counted = 0;
            let should_stop = |nodes| {
                if nodes - counted >= NODES_PER_COUNT {
                    tick(all_nodes.fetch_add(nodes - counted, Relaxed));
                    counted = nodes;
                }
                answer.get().is_some()
            };
            let reply = self.run(question, limits, should_stop, Some(&busy));
            all_nodes.fetch_add(reply.nodes - counted, Relaxed);
            if let Some(bound) = reply.bound {
                answer.get_or_init(|| bound);
            }
        };
        let helpers = (1..threads).take_while(|_| answer.get().is_none());
        sys::with_helpers(helpers, |_| work(&mut |_| {}), |_| work(tick));
        Reply { bound: answer.get().copied(), nodes: all_nodes.load(Relaxed) }
    }

    /// Searches on this thread until it has the answer, `limits` are reached or it `should_stop`.
    fn run(
        &self,
        question: Question,
        limits: &Limits,
        mut should_stop: impl FnMut(u64) -> bool,
        busy: Option<&Busy>,
    ) -> Reply {
        let mut spent = 0;
        let mut is_over = |nodes| {
            limits.spend(nodes - mem::replace(&mut spent, nodes));
            should_stop(nodes) || limits.reached()
        };
        let (size, target) = (question.position.size(), question.target);
        let tables @ Tables { main, .. } = self.tables(size);
        let reply = tables.with_own(|near, history| {
            let near = if self.settings.uses(Technique::NearTable) { near } else { main };
            let setting =
                Setting { settings: &self.settings, main, near, history, is_over: &mut is_over, busy };
            match (question.position.to_standard().filter(|_| self.is_standard(size)), self.proven) {
                (Some(position), Proven::Portable(cpu)) => standard::run(cpu, position, target, setting),
                (None, Proven::Portable(cpu)) => self.prepared(size).run(cpu, question, setting),
                #[cfg(target_arch = "x86_64")]
                (Some(position), Proven::Avx2(cpu)) => standard::run(cpu, position, target, setting),
                #[cfg(target_arch = "x86_64")]
                (None, Proven::Avx2(cpu)) => self.prepared(size).run(cpu, question, setting),
                #[cfg(target_arch = "x86_64")]
                (Some(position), Proven::Avx512(cpu)) => standard::run(cpu, position, target, setting),
                // A third build of the general search would add to every compilation, and be no faster.
                #[cfg(target_arch = "x86_64")]
                (None, Proven::Avx512(cpu)) => self.prepared(size).run(cpu.avx2(), question, setting),
                #[cfg(target_arch = "aarch64")]
                (Some(position), Proven::Neon(cpu)) => standard::run(cpu, position, target, setting),
                #[cfg(target_arch = "aarch64")]
                (None, Proven::Neon(cpu)) => self.prepared(size).run(cpu, question, setting),
                #[cfg(target_feature = "simd128")]
                (Some(position), Proven::Simd128(cpu)) => standard::run(cpu, position, target, setting),
                #[cfg(target_feature = "simd128")]
                (None, Proven::Simd128(cpu)) => self.prepared(size).run(cpu, question, setting),
            }
        });
        limits.spend(reply.nodes - spent);
        reply
    }

    fn prepared(&self, size: Size) -> Arc<Prepared> {
        let prepare = || Arc::new(Prepared::new(size, &self.settings.general[size.height() % 2]));
        Arc::clone(sys::lock(&self.prepared).entry(size).or_insert_with(prepare))
    }
}

/// What the next two plies show about a game that is not over.
pub(in crate::connect4) fn evident_bounds(position: Position) -> Bounds {
    debug_assert!(position.final_score().is_none());
    position.to_standard().map_or_else(|| general::evident_bounds(position), node::evident_bounds)
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("kernel", &self.kernel).finish_non_exhaustive()
    }
}
