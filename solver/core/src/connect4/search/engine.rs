//! Putting one question to the search: picking its kernel, its tables and its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::{fmt, io, mem};

use super::busy::Busy;
use super::kernel::{Kernel, Proven};
use super::negamax::Searcher;
use super::node::{Node, evident_bounds, last_ply_to_score};
use super::role::{FirstAttacks, FirstDefends, SecondAttacks, SecondDefends};
use super::settings::{Settings, Technique};
use super::table::Store;
use super::watch::Watch;
use crate::Limits;
use crate::connect4::{Position, Score};
use crate::sys::{self, Cpu};

/// Each thread's near table fits in a second-level cache, and all of them together in [`ALL_NEAR_BYTES`].
const NEAR_BYTES: usize = 256 << 10;
const ALL_NEAR_BYTES: usize = 16 << 20;
/// Nodes within so many plies of the attacker's last chance use the near table.
const NEAR_PLIES: i32 = 16;
/// Within so many, a subtree is too small for threads to divide.
const UNDIVIDED_PLIES: i32 = 18;
/// So many plies below the root hold work enough for any number of threads; dividing deeper only costs.
const DIVIDED_PLIES: i32 = 16;
/// A search this short is over before other threads could pay for starting them.
const NODES_ALONE: u64 = 32_768;
/// Threads add to their common count of nodes in steps of so many.
const NODES_PER_COUNT: u64 = 8192;

/// Is the score of `position` at least `target`? Its [`evident_bounds`] must not tell.
#[derive(Clone, Copy, Debug)]
pub(in crate::connect4) struct Question {
    pub position: Position,
    pub target: Score,
}

impl Question {
    fn is_open(self) -> bool {
        let evident = evident_bounds(self.position);
        evident.low < self.target && self.target <= evident.high
    }
}

pub(in crate::connect4) struct Reply {
    /// A lower bound on the score if it reaches the target, else an upper bound. `None` if stopped.
    pub bound: Option<Score>,
    pub nodes: u64,
}

pub(in crate::connect4) struct Engine {
    kernel: Kernel,
    proven: Proven,
    pub(super) settings: Box<Settings>,
    main: Store,
    near_bytes: usize,
    /// The near tables that no thread is using.
    spare: Mutex<Vec<Store>>,
}

impl Engine {
    pub(in crate::connect4) fn new(kernel: Kernel, bytes: u64, threads: usize) -> io::Result<Self> {
        let bytes = usize::try_from(bytes).map_err(|_| io::ErrorKind::OutOfMemory)?;
        Ok(Self {
            kernel,
            proven: Proven::of(kernel).ok_or(io::ErrorKind::Unsupported)?,
            settings: Box::new(Settings::tuned()),
            main: Store::new(bytes)?,
            near_bytes: NEAR_BYTES.min(ALL_NEAR_BYTES / threads).min(bytes),
            spare: Mutex::default(),
        })
    }

    pub(in crate::connect4) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(in crate::connect4) fn clear(&mut self) {
        self.main.clear();
        let near = self.take_near();
        self.spare().extend(near);
        self.spare().iter().for_each(Store::clear);
    }

    /// Searches on up to `threads` threads. The calling one passes the count of nodes to `tick` now and then.
    pub(in crate::connect4) fn ask(
        &self,
        question: Question,
        threads: usize,
        limits: &Limits,
        tick: &mut dyn FnMut(u64),
    ) -> Reply {
        debug_assert!(question.is_open(), "the next two plies answer {question:?}");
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
        let near = self.take_near();
        let near_or_main =
            near.as_ref().filter(|_| self.settings.uses(Technique::NearTable)).unwrap_or(&self.main);
        let watch = Watch::new(&mut is_over, busy);
        let reply = match self.proven {
            Proven::Portable(cpu) => self.run_on(cpu, question, near_or_main, watch),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx2(cpu) => self.run_on(cpu, question, near_or_main, watch),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx512(cpu) => self.run_on(cpu, question, near_or_main, watch),
        };
        self.spare().extend(near);
        limits.spend(reply.nodes - spent);
        reply
    }

    fn run_on<'a>(&'a self, cpu: impl Cpu, question: Question, near: &'a Store, watch: Watch<'a>) -> Reply {
        let target = i32::from(question.target.get());
        let horizon = last_ply_to_score(target.max(1 - target));
        let node = Node::new(question.position);
        let mut searcher = Searcher {
            cpu,
            settings: &self.settings,
            main: self.main.table(),
            near: near.table(),
            near_from: horizon - NEAR_PLIES,
            divide_before: watch
                .busy
                .map_or(0, |_| (horizon - UNDIVIDED_PLIES).min(node.ply + DIVIDED_PLIES)),
            nodes: 0,
            watch,
        };
        let bound = match (node.ply % 2 == 0, target > 0) {
            (true, true) => searcher.search::<FirstAttacks>(&node, target),
            (true, false) => searcher.search::<FirstDefends>(&node, target),
            (false, true) => searcher.search::<SecondAttacks>(&node, target),
            (false, false) => searcher.search::<SecondDefends>(&node, target),
        };
        Reply { bound: bound.ok().map(|bound| Score(bound as i8)), nodes: searcher.nodes }
    }

    /// `None` if there is no memory left for one, and the main table has to serve.
    fn take_near(&self) -> Option<Store> {
        let spare = self.spare().pop();
        spare.or_else(|| Store::new(self.near_bytes).ok())
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Store>> {
        sys::lock(&self.spare)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("kernel", &self.kernel).finish_non_exhaustive()
    }
}
