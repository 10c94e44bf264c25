//! Putting one question to the search: picking its kernel, its tables and its threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, io, iter, mem};

use rustc_hash::FxHashMap;

use crate::Limits;
use crate::connect4::evaluation::{self, Evaluation, Evaluator};
use crate::connect4::rules::{Bounds, Position, Rules};
use crate::connect4::search::general::{self, Prepared};
use crate::connect4::search::standard::{self, MoveOrdering};
#[cfg(feature = "tuning")]
use crate::connect4::search::training::{Collector, Example};
use crate::connect4::search::{
    Busy, Evaluate, Question, Reply, Store, Tables, Technique, Techniques, Workspace,
};
use crate::kernel::{Kernel, Proven};
use crate::sys::{self, Cpu};

/// A search this short is over before other threads could pay for starting them.
const NODES_ALONE: u64 = 32_768;
/// Threads add to their common count of nodes in steps of so many.
const NODES_PER_COUNT: u64 = 8192;

pub(super) struct Dispatcher {
    kernel: Kernel,
    proven: Proven,
    threads: usize,
    standard: Tables<standard::History>,
    /// For all other rules, made when one is first asked about.
    general: OnceLock<Tables<general::History>>,
    general_bytes: u64,
    pub prepared: Mutex<FxHashMap<Rules, Arc<Prepared>>>,
    pub settings: Box<Settings>,
}

/// What the tuner may change. In an ordinary build all of it is constant.
pub(super) struct Settings {
    pub techniques: Techniques,
    pub standard: MoveOrdering,
    /// By the parity of the height.
    pub general: [general::Parameters; 2],
    /// One in place of the trained one.
    pub evaluator: Option<Arc<Evaluator>>,
    /// Collected only while there is a list.
    #[cfg(feature = "tuning")]
    pub examples: Option<Mutex<Vec<Example>>>,
}

impl Dispatcher {
    pub(super) fn new(kernel: Kernel, bytes: u64, general_bytes: u64, threads: usize) -> io::Result<Self> {
        Ok(Self {
            kernel,
            proven: Proven::of(kernel).ok_or(io::ErrorKind::Unsupported)?,
            threads,
            standard: Tables::new(bytes, threads)?,
            general: OnceLock::new(),
            general_bytes,
            prepared: Mutex::default(),
            settings: Box::new(Settings {
                techniques: Techniques::default(),
                standard: MoveOrdering::tuned(),
                general: general::TUNED,
                evaluator: None,
                #[cfg(feature = "tuning")]
                examples: None,
            }),
        })
    }

    pub(super) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(super) fn clear(&mut self, rules: Rules) {
        if rules == Rules::STANDARD {
            self.standard.clear();
        } else {
            self.general_tables().clear();
            self.prepared(rules);
        }
    }

    fn general_tables(&self) -> &Tables<general::History> {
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
    pub(super) fn ask(
        &self,
        question: Question,
        threads: usize,
        limits: &Limits,
        tick: &mut dyn FnMut(u64),
    ) -> Reply {
        debug_assert!(is_open(question), "the next two plies answer {question:?}");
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
        let should_stop = &mut |nodes| {
            limits.spend(nodes - mem::replace(&mut spent, nodes));
            should_stop(nodes) || limits.reached()
        };
        let evaluate = &|position| self.evaluate(position);
        let reply = if question.position.rules() == Rules::STANDARD {
            self.standard.with_own(|near, history| {
                let workspace = self.workspace(&self.standard.main, near, evaluate, should_stop, busy);
                self.run_standard(question, workspace, history)
            })
        } else {
            let tables = self.general_tables();
            tables.with_own(|near, history| {
                let workspace = self.workspace(&tables.main, near, evaluate, should_stop, busy);
                self.run_general(question, workspace, history)
            })
        };
        limits.spend(reply.nodes - spent);
        reply
    }

    fn workspace<'a>(
        &self,
        main: &'a Store,
        near: &'a Store,
        evaluate: Evaluate<'a>,
        should_stop: &'a mut dyn FnMut(u64) -> bool,
        busy: Option<&'a Busy>,
    ) -> Workspace<'a> {
        let techniques = self.settings.techniques;
        let near = if techniques.uses(Technique::NearTable) { near } else { main };
        Workspace { techniques, evaluate, main, near, should_stop, busy }
    }

    fn run_standard<'a>(
        &'a self,
        question: Question,
        workspace: Workspace<'a>,
        history: &'a mut standard::History,
    ) -> Reply {
        #[cfg(feature = "tuning")]
        let observer = Collector::new(self.settings.examples.as_ref());
        #[cfg(not(feature = "tuning"))]
        let observer = ();
        let ordering = &self.settings.standard;
        match self.proven {
            #[cfg(not(target_feature = "simd128"))]
            Proven::Portable(cpu) => standard::run(cpu, question, workspace, ordering, history, observer),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx2(cpu) => standard::run(cpu, question, workspace, ordering, history, observer),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx512(cpu) => standard::run(cpu, question, workspace, ordering, history, observer),
            #[cfg(target_arch = "aarch64")]
            Proven::Neon(cpu) => standard::run(cpu, question, workspace, ordering, history, observer),
            #[cfg(target_feature = "simd128")]
            Proven::Simd128(cpu) => standard::run(cpu, question, workspace, ordering, history, observer),
        }
    }

    fn run_general(&self, question: Question, workspace: Workspace, history: &mut general::History) -> Reply {
        let prepared = self.prepared(question.position.rules());
        match self.proven {
            #[cfg(not(target_feature = "simd128"))]
            Proven::Portable(cpu) => prepared.run(cpu, question, workspace, history),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx2(cpu) => prepared.run(cpu, question, workspace, history),
            // A third build of the general search would add to every compilation, and gain about 5%.
            #[cfg(target_arch = "x86_64")]
            Proven::Avx512(cpu) => prepared.run(cpu.avx2(), question, workspace, history),
            #[cfg(target_arch = "aarch64")]
            Proven::Neon(cpu) => prepared.run(cpu, question, workspace, history),
            #[cfg(target_feature = "simd128")]
            Proven::Simd128(cpu) => prepared.run(cpu, question, workspace, history),
        }
    }

    pub(super) fn evaluate(&self, position: Position) -> Evaluation {
        fn on(cpu: impl Cpu, evaluator: &Evaluator, position: Position) -> Evaluation {
            cpu.run(
                #[inline(always)]
                || evaluator.evaluate(position, |_| {}),
            )
        }
        let evaluator = self.settings.evaluator.as_deref().unwrap_or_else(|| &evaluation::TRAINED);
        match self.proven {
            #[cfg(not(target_feature = "simd128"))]
            Proven::Portable(cpu) => on(cpu, evaluator, position),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx2(cpu) => on(cpu, evaluator, position),
            #[cfg(target_arch = "x86_64")]
            Proven::Avx512(cpu) => on(cpu, evaluator, position),
            #[cfg(target_arch = "aarch64")]
            Proven::Neon(cpu) => on(cpu, evaluator, position),
            #[cfg(target_feature = "simd128")]
            Proven::Simd128(cpu) => on(cpu, evaluator, position),
        }
    }

    fn prepared(&self, rules: Rules) -> Arc<Prepared> {
        let prepare = || Arc::new(Prepared::new(rules, &self.settings.general[rules.size().height() % 2]));
        Arc::clone(sys::lock(&self.prepared).entry(rules).or_insert_with(prepare))
    }
}

/// What the next two plies show about a game that is not over.
pub(super) fn evident_bounds(position: Position) -> Bounds {
    debug_assert!(position.final_score().is_none());
    if position.rules() == Rules::STANDARD {
        standard::evident_bounds(position)
    } else {
        general::evident_bounds(position)
    }
}

fn is_open(Question { position, target }: Question) -> bool {
    let Bounds { low, high } = evident_bounds(position);
    low < target && target <= high
}

impl fmt::Debug for Dispatcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dispatcher").field("kernel", &self.kernel).finish_non_exhaustive()
    }
}
