//! The hot path: negamax with a null window. To follow one node, start at [`Searcher::search`].

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::choices::Choices;
use super::follow_up::FollowUp;
use super::node::{Move, Node, win_at};
use super::reserve;
use super::role::Role;
use super::settings::{Settings, Technique};
use super::table::{Hash, Table};
use super::watch::{Stopped, Watch};
use crate::sys::{Bits, Cpu, LANES, Lanes};

/// One thread's search for the answer to one question.
pub(super) struct Searcher<'a, C> {
    pub cpu: C,
    pub settings: &'a Settings,
    /// Shared by all threads.
    pub main: Table<'a>,
    /// This thread's own, small enough for the cache. It takes the moves of nodes from ply `near_from` on.
    pub near: Table<'a>,
    pub near_from: i32,
    /// Threads divide the moves of the nodes before this ply.
    pub divide_before: i32,
    pub nodes: u64,
    pub watch: Watch<'a>,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    /// Is the score of `node` at least `target`? A result of `target` or more is a lower bound on the score,
    /// and a smaller one is an upper bound.
    ///
    /// Assumes that the attacker's next move but one would be soon enough to matter.
    #[inline(always)]
    pub(super) fn search<R: Role>(&mut self, node: &Node, target: i32) -> Result<i32, Stopped> {
        if R::ATTACKS && self.settings.uses(Technique::Reserve) && reserve::holds_off::<R>(node, target) {
            return Ok(target - 1);
        }
        self.nodes += 1;
        if node.moves.without_lowest_bit() == 0 {
            self.cpu.run(
                #[inline(always)]
                || self.search_only_move::<R>(node, target),
            )
        } else {
            self.cpu.run(
                #[inline(always)]
                || self.search_choices::<R>(node, target),
            )
        }
    }

    /// A node with two or more moves.
    #[inline(always)]
    fn search_choices<R: Role>(&mut self, node: &Node, target: i32) -> Result<i32, Stopped> {
        self.watch.check(self.nodes, self.main)?;
        let mut choices = Choices::of(node);
        if let Break(bound) = self.settle_by_rules::<R>(node, &mut choices, target) {
            return Ok(bound);
        }
        let mut best = match self.queue_unsettled::<R>(node, &mut choices, target) {
            Break(bound) => return Ok(bound),
            Continue(best) => best,
        };
        if node.ply < self.divide_before {
            return self.divide::<R>(node, &mut choices, best, target);
        }
        while let Some(number) = choices.take_best() {
            best = best.max(self.descend::<R>(node, choices.get(number), choices.hashes[number], target)?);
            if best >= target {
                break;
            }
        }
        Ok(best)
    }

    /// Works out every move, a vector at a time, and breaks with a bound if that alone settles the node.
    #[inline(always)]
    fn settle_by_rules<R: Role>(&self, node: &Node, choices: &mut Choices, target: i32) -> ControlFlow<i32> {
        let (mut unanswerable, mut watertight) = (0, 0);
        for vector in 0..2 {
            if vector == 0 || choices.is_wide() {
                let moves = choices.find(self.cpu, node, vector);
                unanswerable |= moves.replies.zero_lanes() << (vector * LANES);
                watertight |= FollowUp::after(node, moves).leaks::<R>().zero_lanes() << (vector * LANES);
            }
        }
        let in_use = (1 << choices.count) - 1;
        settle_by_time::<R>(node, unanswerable & in_use != 0, target)?;
        watertight &= in_use;
        while watertight != 0 {
            self.settle_by_follow_up::<R>(node, choices.get(watertight.trailing_zeros() as usize), target)?;
            watertight &= watertight - 1;
        }
        Continue(())
    }

    /// Looks every move up in the table, and breaks with a bound if one is good enough. Otherwise ranks those
    /// that still may be, and continues with the best upper bound of the rest.
    #[inline(always)]
    fn queue_unsettled<R: Role>(
        &self,
        node: &Node,
        choices: &mut Choices,
        target: i32,
    ) -> ControlFlow<i32, i32> {
        let (table, weights) = (self.table(node), &self.settings.weights[R::INDEX]);
        for number in 0..choices.count {
            choices.hashes[number] = node.hash_after(choices.get(number).cell);
            table.prefetch(choices.hashes[number]);
        }
        // Ranking comes between asking for the entries and reading them, to fill the wait.
        let mut ranks = [[0; LANES]; 2];
        for (vector, ranks) in ranks.iter_mut().enumerate() {
            if vector == 0 || choices.is_wide() {
                *ranks = weights.of_features::<R, C>(self.cpu, node, choices.vector(self.cpu, vector));
            }
        }
        let mut best = i32::MIN;
        for number in 0..choices.count {
            let known = table.read(choices.hashes[number]);
            let (at_least, at_most) = (-known.high(), -known.low());
            if at_least >= target {
                return Break(at_least);
            }
            best = best.max(select_unpredictable(at_most < target, at_most, i32::MIN));
            let rank = ranks.as_flattened()[number] as i32 + weights.of_place(choices.get(number).cell);
            choices.offer(number, rank, at_most >= target);
        }
        Continue(best)
    }

    /// A node with one move: the same steps, without vectors or ranking.
    #[inline(always)]
    fn search_only_move<R: Role>(&mut self, node: &Node, target: i32) -> Result<i32, Stopped> {
        let (table, hash) = (self.table(node), node.hash_after(node.moves));
        table.prefetch(hash);
        let only = node.look_ahead(node.moves);
        if let Break(bound) = settle_by_time::<R>(node, only.replies == 0, target) {
            return Ok(bound);
        }
        if FollowUp::after(node, only).leaks::<R>() == 0
            && let Break(bound) = self.settle_by_follow_up::<R>(node, only, target)
        {
            return Ok(bound);
        }
        match table.read(hash).answer(1 - target) {
            Some(bound) => Ok(-bound),
            None => self.descend::<R>(node, only, hash, target),
        }
    }

    /// Searches the position after `played`, stores what it finds, and returns it as a bound for the mover.
    #[inline(always)]
    pub(super) fn descend<R: Role>(
        &mut self,
        node: &Node,
        played: Move,
        hash: Hash,
        target: i32,
    ) -> Result<i32, Stopped> {
        let nodes_before = self.nodes;
        let bound = self.search::<R::Other>(&node.after(played), 1 - target)?;
        self.table(node).write(hash, 1 - target, bound, self.nodes - nodes_before);
        Ok(-bound)
    }

    /// For a move after which following up leaks nothing.
    #[inline(always)]
    fn settle_by_follow_up<R: Role>(&self, node: &Node, played: Move, target: i32) -> ControlFlow<i32> {
        let score = FollowUp::after(node, played).score::<R>();
        if score >= target && self.settings.uses(Technique::FollowUp) { Break(score) } else { Continue(()) }
    }

    /// The table that holds the positions after the moves of `node`.
    #[inline(always)]
    fn table(&self, node: &Node) -> Table<'a> {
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
