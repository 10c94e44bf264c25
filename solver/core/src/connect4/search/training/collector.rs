//! Measuring what each move of a node costs, without leaving a trace in the search.

use std::mem;
use std::sync::Mutex;

use super::example::{Example, MoveCost};
use crate::connect4::rules::{Position, Rules, WIDTH};
use crate::connect4::search::role::Role;
use crate::connect4::search::standard::negamax::{Observer, Searcher};
use crate::connect4::search::standard::network_order::RatedMove;
use crate::connect4::search::standard::node::{Move, Node};
use crate::connect4::search::standard::table::Slot;
use crate::connect4::search::watch::Stopped;
use crate::sys::{Cpu, lock};

/// A move is given up when it has taken so many times the nodes of the cheapest before it.
const MOST_COST_RATIO: u64 = 5;
/// One node in so many becomes an example.
const SPACING: u64 = 4;

pub(crate) struct Collector<'a> {
    /// Where the examples go. Without it, none are collected.
    examples: Option<&'a Mutex<Vec<Example>>>,
    /// The moves of the present node.
    rated: Vec<RatedMove>,
    /// While a move is being measured: the count of nodes at which it is given up.
    deadline: Option<u64>,
    /// The entries that its search has replaced.
    overwritten: Vec<(Slot<'a>, [u64; 2])>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(examples: Option<&'a Mutex<Vec<Example>>>) -> Self {
        Self { examples, rated: Vec::new(), deadline: None, overwritten: Vec::new() }
    }
}

impl<'a> Observer<'a> for Collector<'a> {
    #[inline(always)]
    fn note_rating(&mut self, rated: RatedMove) {
        if self.examples.is_some() && self.deadline.is_none() {
            self.rated.push(rated);
        }
    }

    #[inline(never)]
    fn after_rating<R: Role>(
        searcher: &mut Searcher<'a, impl Cpu, Self>,
        node: &Node,
        target: i32,
    ) -> Result<(), Stopped> {
        let Some(examples) = searcher.observer.examples else { return Ok(()) };
        let mut rated = mem::take(&mut searcher.observer.rated);
        if !searcher.nodes.is_multiple_of(SPACING) {
            return Ok(());
        }
        rated.sort_by_key(|each| -each.rating);
        let (mut costs, mut allowance) = ([MoveCost::default(); WIDTH], u64::from(u32::MAX));
        for (cost, &RatedMove { played, features, .. }) in costs.iter_mut().zip(&rated) {
            let (succeeded, nodes) = measure::<R>(searcher, node, played, target, allowance)?;
            if succeeded {
                allowance = allowance.min(MOST_COST_RATIO * (nodes + 8));
            }
            let cell = played.cell.trailing_zeros() as u8;
            *cost = MoveCost { cell, features, succeeded, nodes: nodes as u32 };
        }
        if costs.iter().any(|cost| cost.succeeded) {
            let position =
                Position::from_bitboards(Rules::STANDARD, node.mover.discs.into(), node.occupied().into());
            lock(examples).push(Example { position, target: target as i8, count: rated.len() as u8, costs });
        }
        Ok(())
    }

    #[inline(always)]
    fn before_writing(&mut self, slot: Slot<'a>, nodes: u64) -> Result<(), Stopped> {
        let Some(deadline) = self.deadline else { return Ok(()) };
        self.overwritten.push((slot, slot.entries()));
        if nodes > deadline { Err(Stopped) } else { Ok(()) }
    }
}

/// Searches `played` for up to `allowance` nodes, and undoes what that did to the tables and the history.
/// Returns whether it reached `target`, and the nodes that it took.
fn measure<'a, R: Role>(
    searcher: &mut Searcher<'a, impl Cpu, Collector<'a>>,
    node: &Node,
    played: Move,
    target: i32,
    allowance: u64,
) -> Result<(bool, u64), Stopped> {
    let (start, history) = (searcher.nodes, searcher.history.clone());
    searcher.observer.deadline = Some(start + allowance);
    let slot = searcher.table(node).slot(node.hash_after(played.cell));
    let bound = searcher.descend::<R>(node, played, true, slot, target);
    searcher.observer.deadline = None;
    for (slot, entries) in searcher.observer.overwritten.drain(..).rev() {
        slot.restore(entries);
    }
    *searcher.history = history;
    let nodes = searcher.nodes - start;
    match bound {
        Ok(bound) => Ok((bound >= target, nodes)),
        Err(Stopped) if nodes > allowance => Ok((false, nodes)),
        Err(Stopped) => Err(Stopped),
    }
}
