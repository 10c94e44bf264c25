//! The hot path: negamax with a null window. To follow one node, start at [`Searcher::search`].

use std::hint::select_unpredictable;
use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};

use super::choices::{Choices, Places, Shortcuts};
use super::follow_up::FollowUp;
use super::geometry::Geometry;
use super::history::History;
use super::node::{Move, Node, win_with};
use super::queue::Queue;
use super::table::{Slot, Table, hash};
use crate::connect4::rules::{Cells, LineLength};
use crate::connect4::search::appeal::{Evaluate, added_ranks};
use crate::connect4::search::busy::take_turns;
use crate::connect4::search::role::Role;
use crate::connect4::search::technique::{Technique, Techniques};
use crate::connect4::search::watch::{Stopped, Watch};
use crate::sys::Cpu;

/// One thread's search for the answer to one question.
pub(super) struct Searcher<'a, C, L, const N: usize> {
    pub cpu: C,
    pub geometry: &'a Geometry<N, L>,
    pub techniques: Techniques,
    /// Shared by all threads.
    pub main: Table<'a>,
    /// This thread's own. It takes the moves of nodes with at most `near_from` cells empty.
    pub near: Table<'a>,
    pub near_from: i32,
    /// Threads divide the moves of the nodes with more cells empty than this.
    pub divide_above: i32,
    pub evaluate: Evaluate<'a>,
    /// The evaluator helps to order the moves of the nodes with more cells empty than this.
    pub evaluate_above: i32,
    /// A line made within these rows is soon enough for the attacker.
    pub low_rows: Cells<N>,
    pub history: &'a mut History,
    pub nodes: u64,
    pub watch: Watch<'a, Cells<N>>,
}

impl<'a, C: Cpu, L: LineLength, const N: usize> Searcher<'a, C, L, N> {
    /// Is the score of `node` at least `target`? A result of `target` or more is a lower bound on the score,
    /// and a smaller one is an upper bound.
    #[inline(always)]
    pub(super) fn search<R: Role>(&mut self, node: &Node<N>, target: i32) -> Result<i32, Stopped> {
        debug_assert!(node.is_sound(self.geometry));
        debug_assert_eq!((R::FIRST, R::ATTACKS), (node.empty % 2 == 0, target > 0), "the role fits");
        debug_assert!(
            if R::ATTACKS { win_with(node.empty - 3) >= target } else { win_with(node.empty - 4) > -target },
            "a win with the attacker's next disc but one would be soon enough"
        );
        // With its last chance, the attacker is sooner refuted by looking at its moves.
        if R::ATTACKS
            && win_with(node.empty - 5) >= target
            && self.techniques.uses(Technique::Reserve)
            && node.is_held_off::<R>(self.cpu, self.geometry, target)
        {
            return Ok(target - 1);
        }
        self.nodes += 1;
        if node.moves.without_first().is_empty() {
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
    fn search_choices<R: Role>(&mut self, node: &Node<N>, target: i32) -> Result<i32, Stopped> {
        let (cpu, geometry, main, table) = (self.cpu, self.geometry, self.main, self.table(node));
        self.watch.check(self.nodes, |key, target| main.read(main.slot(key)).answer(target))?;
        let places = Places::of(geometry, node);
        // This is the attacker's last chance, so only a move that leaves no safe reply will do.
        if R::ATTACKS && win_with(node.empty - 5) < target {
            let plies = if places.has_unanswerable_move(cpu, geometry, node) { 3 } else { 5 };
            return Ok(win_with(node.empty - plies));
        }
        // The table's entries are asked for first, so that working out the moves fills the wait for them.
        let slots = places.slots(node, table);
        let mut choices = Choices::blank(cpu);
        let shortcuts = choices.work_out::<R>(cpu, geometry, node, &places);
        if let Break(bound) = self.settle_by_rules::<R>(node, &choices, shortcuts, target) {
            return Ok(bound);
        }
        let mut queue = Queue::default();
        let mut best = match queue.look_up(table, &slots, places.count(), target) {
            Break(bound) => return Ok(bound),
            Continue(ceiling) => ceiling,
        };
        let records = self.history.overall::<R, N>(node);
        queue.rank::<R, C, N>(cpu, geometry, node, &records, &places, &choices);
        if node.empty > self.evaluate_above
            && self.techniques.uses(Technique::Evaluator)
            && queue.has_several()
        {
            queue.raise(&places, &added_ranks(self.evaluate, node.position(geometry)));
        }
        if node.empty > self.divide_above {
            let moves =
                iter::from_fn(|| queue.next()).map(|number| (number, choices.get(number), slots[number]));
            let moves = moves.collect();
            return cpu.run(
                #[inline(always)]
                || self.divide::<R>(node, &places, moves, best, target),
            );
        }
        while let Some(number) = queue.next() {
            let bound = self.descend::<R>(node, choices.get(number), slots[number], target)?;
            if bound >= target {
                self.note_success::<R>(node, &places, number);
                return Ok(bound);
            }
            best = best.max(bound);
        }
        Ok(best)
    }

    /// Breaks with a bound if the node needs no deeper search.
    #[inline(always)]
    fn settle_by_rules<R: Role>(
        &self,
        node: &Node<N>,
        choices: &Choices<C::Lanes, N>,
        Shortcuts { has_unanswerable_move, mut watertight }: Shortcuts,
        target: i32,
    ) -> ControlFlow<i32> {
        if has_unanswerable_move {
            return Break(win_with(node.empty - 3));
        }
        while watertight != 0 {
            self.settle_by_follow_up::<R>(node, choices.get(watertight.trailing_zeros() as usize), target)?;
            watertight &= watertight - 1;
        }
        Continue(())
    }

    /// A node with one move: the same steps, without vectors or ranking.
    #[inline(always)]
    fn search_only_move<R: Role>(&mut self, node: &Node<N>, target: i32) -> Result<i32, Stopped> {
        let (geometry, table) = (self.geometry, self.table(node));
        let slot = table.slot(node.keys()(geometry.place(node.moves.first())));
        let only = node.look_ahead(geometry, node.moves);
        if only.replies.is_empty() {
            return Ok(win_with(node.empty - 3));
        }
        if R::ATTACKS && win_with(node.empty - 5) < target {
            return Ok(win_with(node.empty - 5));
        }
        if FollowUp::after::<R>(geometry, node, only).leaks(&geometry.shape) == 0
            && let Break(bound) = self.settle_by_follow_up::<R>(node, only, target)
        {
            return Ok(bound);
        }
        match table.read(slot).answer(1 - target) {
            Some(bound) => Ok(-bound),
            None => self.descend::<R>(node, only, slot, target),
        }
    }

    /// Searches the position after `played`, stores what it finds, and returns it as a bound for the mover.
    #[inline(always)]
    fn descend<R: Role>(
        &mut self,
        node: &Node<N>,
        played: Move<N>,
        slot: Slot<N>,
        target: i32,
    ) -> Result<i32, Stopped> {
        let nodes_before = self.nodes;
        self.history.note_move(node, self.geometry.place(played.cell.first()).record);
        let bound = self.search::<R::Other>(&node.after(self.geometry, played), 1 - target)?;
        self.main.write(slot, 1 - target, bound, self.nodes - nodes_before);
        Ok(-bound)
    }

    /// Tries `moves` in order, in turns with the other threads. Each comes with its number.
    #[inline(always)]
    fn divide<R: Role>(
        &mut self,
        node: &Node<N>,
        places: &Places<N>,
        moves: Vec<(usize, Move<N>, Slot<N>)>,
        best: i32,
        target: i32,
    ) -> Result<i32, Stopped> {
        let busy = self.watch.busy;
        let (bound, success) = take_turns(
            moves.into(),
            best,
            target,
            |(.., slot)| busy.is_some_and(|busy| busy.contains(hash(slot.key))),
            #[inline(always)]
            |(_, played, slot)| {
                if let Some(bound) = self.main.read(slot).answer(1 - target) {
                    return Ok(-bound);
                }
                self.watch.enter(slot.key, hash(slot.key), 1 - target);
                let result = self.descend::<R>(node, played, slot, target);
                self.watch.leave(hash(slot.key)).map_or(result, |bound| Ok(-bound))
            },
        )?;
        if let Some((number, ..)) = success {
            self.note_success::<R>(node, places, number);
        }
        Ok(bound)
    }

    #[inline(always)]
    fn note_success<R: Role>(&mut self, node: &Node<N>, places: &Places<N>, number: usize) {
        if self.techniques.uses(Technique::History) {
            self.history.note_success::<R, N>(node, places, number);
        }
    }

    /// For a move after which following up leaks nothing. A draw is all that a defender needs.
    #[inline(always)]
    fn settle_by_follow_up<R: Role>(&self, node: &Node<N>, played: Move<N>, target: i32) -> ControlFlow<i32> {
        let geometry = self.geometry;
        let score = if R::ATTACKS {
            FollowUp::after::<R>(geometry, node, played).score(geometry, self.low_rows, target)
        } else {
            0
        };
        if score >= target && self.techniques.uses(Technique::FollowUp) { Break(score) } else { Continue(()) }
    }

    /// The table that holds the positions after the moves of `node`.
    #[inline(always)]
    fn table(&self, node: &Node<N>) -> Table<'a> {
        select_unpredictable(node.empty <= self.near_from, self.near, self.main)
    }
}
