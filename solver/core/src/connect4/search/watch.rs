//! Noticing, every few hundred nodes, that a search should not go on.

use super::busy::Busy;
use super::table::{Hash, Table};

const NODES_BETWEEN_CHECKS: u64 = 256;

/// The search is unwinding, and stores nothing on the way up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

pub(super) struct Watch<'a> {
    /// Given the nodes so far, says whether to stop.
    should_stop: &'a mut dyn FnMut(u64) -> bool,
    next_check: u64,
    /// What the other threads are searching, if there are any.
    pub busy: Option<&'a Busy>,
    /// The positions being searched that other threads may search too, outermost first, with their targets.
    pub shared_path: Vec<(Hash, i32)>,
    /// While unwinding: the place in `shared_path` that another thread has answered, and the answer.
    pub overtaken: Option<(usize, i32)>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(should_stop: &'a mut dyn FnMut(u64) -> bool, busy: Option<&'a Busy>) -> Self {
        Self { should_stop, next_check: NODES_BETWEEN_CHECKS, busy, shared_path: Vec::new(), overtaken: None }
    }

    #[inline(always)]
    pub(super) fn check(&mut self, nodes: u64, main: Table) -> Result<(), Stopped> {
        if nodes < self.next_check { Ok(()) } else { self.look_around(nodes, main) }
    }

    #[cold]
    fn look_around(&mut self, nodes: u64, main: Table) -> Result<(), Stopped> {
        self.next_check = nodes + NODES_BETWEEN_CHECKS;
        if (self.should_stop)(nodes) {
            return Err(Stopped);
        }
        let mut path = self.shared_path.iter().enumerate();
        self.overtaken =
            path.find_map(|(place, &(hash, target))| Some((place, main.slot(hash).read().answer(target)?)));
        if self.overtaken.is_some() { Err(Stopped) } else { Ok(()) }
    }
}
