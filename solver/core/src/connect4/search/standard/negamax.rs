//! The hot path: negamax with a null window. To follow one node, start at [`Searcher::search`].

use std::collections::VecDeque;
use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::choices::Choices;
use super::follow_up::FollowUp;
use super::history::History;
use super::network::Network;
use super::network_order::{NetworkOrder, RatedMove};
use super::node::{Move, Node, win_at};
use super::order::Weights;
use super::queue::{Next, Queue};
use super::table::{Hash, Slot, Table};
use super::{choices, queue};
use crate::connect4::rules::Four;
use crate::connect4::search::appeal::Evaluate;
use crate::connect4::search::busy::take_turns;
use crate::connect4::search::reserve::Reserve;
use crate::connect4::search::role::Role;
use crate::connect4::search::technique::{Technique, Techniques};
use crate::connect4::search::watch::{Stopped, Watch};
use crate::sys::{Cpu, LANES, Lanes, Vectors, WIDE};

/// Looks into a search, to collect training data. An ordinary build has `()`, which costs nothing.
pub(crate) trait Observer<'a>: Sized {
    /// The network has rated one move of the present node.
    #[inline(always)]
    fn note_rating(&mut self, _rated: RatedMove) {}

    /// It has rated all of them.
    #[inline(always)]
    fn after_rating<R: Role>(
        _searcher: &mut Searcher<'a, impl Cpu, Self>,
        _node: &Node,
        _target: i32,
    ) -> Result<(), Stopped> {
        Ok(())
    }

    /// The search has counted so many `nodes`, and is about to write to `slot`.
    #[inline(always)]
    fn before_writing(&mut self, _slot: Slot<'a>, _nodes: u64) -> Result<(), Stopped> {
        Ok(())
    }
}

impl Observer<'_> for () {}

/// One thread's search for the answer to one question.
pub(crate) struct Searcher<'a, C, O> {
    pub cpu: C,
    pub techniques: Techniques,
    /// One for each role.
    pub weights: &'a [Weights; 4],
    pub network: &'a Network,
    pub reserve: &'a Reserve<1, Four>,
    /// Shared by all threads.
    pub main: Table<'a>,
    /// This thread's own, small enough for the cache. It takes the moves of nodes from ply `near_from` on.
    pub near: Table<'a>,
    pub near_from: i32,
    /// Threads divide the moves of the nodes before this ply.
    pub divide_before: i32,
    /// The network rates the moves of the nodes before these plies: the second is for hopeful ones.
    pub network_before: [i32; 2],
    pub evaluate: Evaluate<'a>,
    /// The evaluator helps it before these.
    pub evaluate_before: [i32; 2],
    pub history: &'a mut History,
    pub observer: O,
    pub nodes: u64,
    pub watch: Watch<'a, Hash>,
}

impl<'a, C: Cpu, O: Observer<'a>> Searcher<'a, C, O> {
    /// Is the score of `node` at least `target`? A result of `target` or more is a lower bound on the score,
    /// and a smaller one is an upper bound.
    #[inline(always)]
    pub(super) fn search<R: Role>(&mut self, node: &Node, target: i32) -> Result<i32, Stopped> {
        debug_assert!(node.is_sound());
        debug_assert_eq!((R::FIRST, R::ATTACKS), (node.ply % 2 == 0, target > 0), "the role fits");
        debug_assert!(
            if R::ATTACKS { win_at(node.ply + 3) >= target } else { win_at(node.ply + 4) > -target },
            "a win with the attacker's next disc but one would be soon enough"
        );
        // With its last chance or a single move, the attacker is sooner refuted by looking at its moves.
        if R::ATTACKS
            && win_at(node.ply + 5) >= target
            && !node.moves.is_power_of_two()
            && self.techniques.uses(Technique::Reserve)
            && self.reserve.holds_off(self.cpu, &node.attack::<R>(), target)
        {
            return Ok(target - 1);
        }
        self.nodes += 1;
        match node.moves.count_ones() as usize {
            1 => self.cpu.run(
                #[inline(always)]
                || self.search_only_move::<R>(node, target),
            ),
            ..=LANES => self.cpu.run(
                #[inline(always)]
                || self.search_choices::<R, _, LANES, 1>(self.cpu, node, target),
            ),
            _ => self.cpu.run(
                #[inline(always)]
                || {
                    if C::IS_WIDE {
                        self.search_choices::<R, _, WIDE, 1>(self.cpu.wide(), node, target)
                    } else {
                        self.search_choices::<R, _, LANES, 2>(self.cpu, node, target)
                    }
                },
            ),
        }
    }

    /// A node with two or more moves, which fit in `VECTORS` vectors of `N` lanes.
    #[inline(always)]
    fn search_choices<R: Role, V: Vectors<N>, const N: usize, const VECTORS: usize>(
        &mut self,
        maker: V,
        node: &Node,
        target: i32,
    ) -> Result<i32, Stopped> {
        debug_assert!((2..=VECTORS * N).contains(&(node.moves.count_ones() as usize)));
        let main = self.main;
        self.watch.check(self.nodes, move |hash, target| main.slot(hash).read().answer(target))?;
        // The table's entries are asked for first, so that working out the moves fills the wait for them.
        let slots = choices::slots::<N, VECTORS>(node, self.table(node));
        let choices = Choices::of::<R>(maker, node);
        if let Break(bound) = self.settle_by_rules::<R, _, N, VECTORS>(node, &choices, target) {
            return Ok(bound);
        }
        let ceilings = match queue::look_up(maker, &slots, target) {
            Break(bound) => return Ok(bound),
            Continue(ceilings) => ceilings,
        };
        let record = self.history.overall::<R>(node);
        let ranks = self.weights[R::INDEX].rank::<R, V, N, VECTORS>(maker, node, &choices, record);
        let mut queue = Queue::new(maker, choices.spare, ranks, ceilings, target);
        if node.ply < self.network_before[usize::from(node.is_hopeful)]
            && self.techniques.uses(Technique::Network)
        {
            let is_evaluated = node.ply < self.evaluate_before[usize::from(node.is_hopeful)]
                && self.techniques.uses(Technique::Evaluator);
            let evaluate = is_evaluated.then_some(self.evaluate);
            let order = NetworkOrder { network: self.network, history: self.history, evaluate };
            let observe = |rated| self.observer.note_rating(rated);
            self.cpu.run(
                #[inline(always)]
                || order.apply::<R, _, N, VECTORS>(node, &choices, &slots, &mut queue, target, observe),
            );
            O::after_rating::<R>(self, node, target)?;
        }
        if node.ply < self.divide_before {
            return self.divide::<R, _, N, VECTORS>(node, &choices, queue, target);
        }
        let mut best = i32::MIN;
        loop {
            let number = match queue.next() {
                Next::Try(number) => number,
                Next::NoneAbove(bound) => return Ok(best.max(bound)),
            };
            let (played, slot) = (choices.get(number), slots.as_flattened()[number]);
            let bound = self.descend::<R>(node, played, best == i32::MIN, slot, target)?;
            if bound >= target {
                self.note_success::<R>(node, played);
                return Ok(bound);
            }
            best = best.max(bound);
        }
    }

    /// Breaks with a bound if the node needs no deeper search.
    #[inline(always)]
    fn settle_by_rules<R: Role, L: Lanes<N>, const N: usize, const VECTORS: usize>(
        &self,
        node: &Node,
        choices: &Choices<L, N, VECTORS>,
        target: i32,
    ) -> ControlFlow<i32> {
        let (mut unanswerable, mut watertight) = (0, 0);
        for vector in 0..VECTORS {
            unanswerable |= choices.vectors[vector].replies.zero_lanes();
            watertight |= choices.leaks[vector].zero_lanes() << (vector * N);
        }
        settle_by_time::<R>(node, unanswerable != 0, target)?;
        while watertight != 0 {
            self.settle_by_follow_up::<R>(node, choices.get(watertight.trailing_zeros() as usize), target)?;
            watertight &= watertight - 1;
        }
        Continue(())
    }

    /// A node with one move: the same steps, without vectors or ranking.
    #[inline(always)]
    fn search_only_move<R: Role>(&mut self, node: &Node, target: i32) -> Result<i32, Stopped> {
        debug_assert!(node.moves.is_power_of_two());
        let slot = self.table(node).slot(node.hash_after(node.moves));
        let only = node.look_ahead(node.moves);
        if let Break(bound) = settle_by_time::<R>(node, only.replies == 0, target) {
            return Ok(bound);
        }
        if FollowUp::after(node, only).leaks::<R>() == 0
            && let Break(bound) = self.settle_by_follow_up::<R>(node, only, target)
        {
            return Ok(bound);
        }
        match slot.read().answer(1 - target) {
            Some(bound) => Ok(-bound),
            None => self.descend::<R>(node, only, true, slot, target),
        }
    }

    /// Searches the position after `played`, stores what it finds, and returns it as a bound for the mover.
    #[inline(always)]
    pub(crate) fn descend<R: Role>(
        &mut self,
        node: &Node,
        played: Move,
        is_first_choice: bool,
        slot: Slot<'a>,
        target: i32,
    ) -> Result<i32, Stopped> {
        let nodes_before = self.nodes;
        self.history.note_move(node, played.cell);
        let bound = self.search::<R::Other>(&node.after(played, is_first_choice), 1 - target)?;
        self.observer.before_writing(slot, self.nodes)?;
        slot.write(1 - target, bound, self.nodes - nodes_before);
        Ok(-bound)
    }

    /// Tries the queued moves of `node`, in turns with the other threads.
    #[inline(always)]
    fn divide<R: Role, L: Lanes<N>, const N: usize, const VECTORS: usize>(
        &mut self,
        node: &Node,
        choices: &Choices<L, N, VECTORS>,
        mut queue: Queue<L, N, VECTORS>,
        target: i32,
    ) -> Result<i32, Stopped> {
        let mut moves = VecDeque::new();
        let best = loop {
            match queue.next() {
                Next::Try(number) => moves.push_back(choices.get(number)),
                Next::NoneAbove(bound) => break bound,
            }
        };
        let busy = self.watch.busy;
        let is_busy = |played: Move| busy.is_some_and(|busy| busy.contains(node.hash_after(played.cell).0));
        let (bound, success) = self.cpu.run(
            #[inline(always)]
            || {
                take_turns(
                    moves,
                    best,
                    target,
                    is_busy,
                    #[inline(always)]
                    |played| self.descend_in_company::<R>(node, played, target),
                )
            },
        )?;
        if let Some(played) = success {
            self.note_success::<R>(node, played);
        }
        Ok(bound)
    }

    #[inline(always)]
    fn note_success<R: Role>(&mut self, node: &Node, played: Move) {
        if self.techniques.uses(Technique::History) {
            self.history.note_success::<R>(node, played.cell);
        }
    }

    /// As [`descend`](Self::descend), but takes another thread's answer if that comes first.
    #[inline(always)]
    fn descend_in_company<R: Role>(
        &mut self,
        node: &Node,
        played: Move,
        target: i32,
    ) -> Result<i32, Stopped> {
        let slot = self.main.slot(node.hash_after(played.cell));
        if let Some(bound) = slot.read().answer(1 - target) {
            return Ok(-bound);
        }
        self.watch.enter(slot.hash, slot.hash.0, 1 - target);
        let result = self.descend::<R>(node, played, false, slot, target);
        self.watch.leave(slot.hash.0).map_or(result, |bound| Ok(-bound))
    }

    /// For a move after which following up leaks nothing.
    #[inline(always)]
    fn settle_by_follow_up<R: Role>(&self, node: &Node, played: Move, target: i32) -> ControlFlow<i32> {
        let score = FollowUp::after(node, played).score::<R>();
        if score >= target && self.techniques.uses(Technique::FollowUp) { Break(score) } else { Continue(()) }
    }

    /// The table that holds the positions after the moves of `node`.
    #[inline(always)]
    pub(crate) fn table(&self, node: &Node) -> Table<'a> {
        select_unpredictable(node.ply >= self.near_from, self.near, self.main)
    }
}

/// A move that leaves no safe reply wins with the mover's next disc. Without one, a win takes a disc more,
/// which may be too late for the attacker.
#[inline(always)]
fn settle_by_time<R: Role>(node: &Node, has_unanswerable_move: bool, target: i32) -> ControlFlow<i32> {
    if has_unanswerable_move {
        Break(win_at(node.ply + 3))
    } else if R::ATTACKS && win_at(node.ply + 5) < target {
        Break(win_at(node.ply + 5))
    } else {
        Continue(())
    }
}
