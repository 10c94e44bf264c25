//! Noticing, every few hundred nodes, that a search should not go on.

use super::busy::Busy;

const NODES_BETWEEN_CHECKS: u64 = 256;

/// The search is unwinding, and stores nothing on the way up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// `K` names a position in the main table.
pub(crate) struct Watch<'a, K> {
    /// Given the nodes so far, says whether to stop.
    should_stop: &'a mut dyn FnMut(u64) -> bool,
    next_check: u64,
    /// What the other threads are searching, if there are any.
    pub busy: Option<&'a Busy>,
    /// The positions being searched that other threads may search too, outermost first, with their targets.
    shared_path: Vec<(K, i32)>,
    /// While unwinding: the place in `shared_path` that another thread has answered, and the answer.
    overtaken: Option<(usize, i32)>,
}

impl<'a, K: Copy> Watch<'a, K> {
    pub(super) fn new(should_stop: &'a mut dyn FnMut(u64) -> bool, busy: Option<&'a Busy>) -> Self {
        Self { should_stop, next_check: NODES_BETWEEN_CHECKS, busy, shared_path: Vec::new(), overtaken: None }
    }

    /// Begins a question about a position that other threads may search too.
    pub(super) fn enter(&mut self, position: K, hash: u64, target: i32) {
        self.busy.inspect(|busy| busy.mark(hash, true));
        self.shared_path.push((position, target));
    }

    /// Ends that question. Returns its answer if another thread's came first.
    pub(super) fn leave(&mut self, hash: u64) -> Option<i32> {
        self.shared_path.pop();
        self.busy.inspect(|busy| busy.mark(hash, false));
        self.overtaken.take_if(|(place, _)| *place == self.shared_path.len()).map(|(_, bound)| bound)
    }

    /// `answer` looks up a position and a target in the main table.
    #[inline(always)]
    pub(super) fn check(
        &mut self,
        nodes: u64,
        answer: impl Fn(K, i32) -> Option<i32>,
    ) -> Result<(), Stopped> {
        if nodes < self.next_check { Ok(()) } else { self.look_around(nodes, answer) }
    }

    #[cold]
    fn look_around(&mut self, nodes: u64, answer: impl Fn(K, i32) -> Option<i32>) -> Result<(), Stopped> {
        self.next_check = nodes + NODES_BETWEEN_CHECKS;
        if (self.should_stop)(nodes) {
            return Err(Stopped);
        }
        let mut path = self.shared_path.iter().enumerate();
        self.overtaken =
            path.find_map(|(place, &(position, target))| Some((place, answer(position, target)?)));
        if self.overtaken.is_some() { Err(Stopped) } else { Ok(()) }
    }
}
