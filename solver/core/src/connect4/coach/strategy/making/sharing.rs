//! Finds few plans that win from all the leaves of a tree.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Maker;
use super::tree::Leaf;
use super::work::Stage;
use crate::connect4::coach::plan::{Budget, Checker, JointPlan, Ranks, Task};
use crate::connect4::rules::Moves;
use crate::connect4::solver::{Search, SolveError};

/// For each leaf that a plan tries to take in.
const BUDGET: Budget = Budget { proposals: 150, nodes: 2_000_000, conflicts: 1500 };
/// A plan stops growing once it has failed to take in so many leaves.
const MOST_REFUSALS: usize = 120;
/// Plans that grow at the same time may take the same leaves, so there is one for every so many of those.
const LEAVES_PER_SEED: usize = 32;
const MOST_SEEDS: usize = 16;

/// A plan, and the games from which it is known to win.
#[derive(Clone, Debug)]
pub(super) struct SharedPlan {
    pub ranks: Ranks,
    /// The first is the one from which it was grown.
    pub starts: Vec<Moves>,
}

impl Maker<'_> {
    /// Plans whose starts are each of `leaves`, or its mirror image, once.
    pub(super) fn share_plans(self, leaves: &[Leaf]) -> Result<Vec<SharedPlan>, SolveError> {
        let mut open = leaves.to_vec();
        // The hardest come first: a plan that is made for those often wins from easy ones too.
        open.sort_by_key(|leaf| leaf.moves.columns().len() as i32 - leaf.ranks.marked().count_ones() as i32);
        let mut plans = Vec::new();
        while !open.is_empty() {
            self.work.report(Stage::Plans, leaves.len() - open.len(), leaves.len());
            for mut plan in self.shared_plans(&seeds(&open), |search, seed| grow(search, seed, &open))? {
                plan.starts.retain(|start| take(&mut open, start));
                plans.extend((!plan.starts.is_empty()).then_some(plan));
            }
        }
        Ok(plans)
    }
}

/// Removes the leaf of `game`. False if there is none.
fn take(leaves: &mut Vec<Leaf>, game: &Moves) -> bool {
    leaves.iter().position(|leaf| key(&leaf.moves) == key(game)).map(|place| leaves.remove(place)).is_some()
}

/// Some of the first leaves, as unlike each other as can be.
fn seeds(open: &[Leaf]) -> Vec<Leaf> {
    let count = open.len().div_ceil(LEAVES_PER_SEED).min(MOST_SEEDS);
    let (mut seeds, hardest) = (vec![open[0]], &open[..(8 * count).min(open.len())]);
    while seeds.len() < count {
        let to_nearest_seed = |leaf: &Leaf| {
            images(leaf.moves)
                .flat_map(|image| seeds.iter().map(move |seed| distance(&seed.moves, &image)))
                .min()
        };
        seeds.extend(hardest.iter().min_by_key(|leaf| Reverse(to_nearest_seed(leaf))).copied());
    }
    seeds
}

/// Changes the plan of `seed` so that it wins from as many of the `open` leaves as it can, the nearest first.
fn grow(search: &mut Search<'_>, seed: &Leaf, open: &[Leaf]) -> Result<SharedPlan, SolveError> {
    let mut others: Vec<_> = open.iter().flat_map(|leaf| images(leaf.moves)).collect();
    others.sort_by_key(|other| distance(&seed.moves, other));
    let (mut starts, mut taken) = (vec![seed.moves], FxHashSet::from_iter([key(&seed.moves)]));
    search.with_checker(Task::win(seed.moves.position()), |search, checker| {
        let (mut plan, mut refusals) =
            (JointPlan::new(search, checker, seed.moves.position(), seed.ranks), 0);
        for other in &others {
            if refusals == MOST_REFUSALS || taken.contains(&key(other)) {
                continue;
            }
            if plan.admit(other.position(), BUDGET)? {
                starts.push(*other);
                taken.insert(key(other));
            } else {
                refusals += 1;
            }
        }
        let ranks = plan.finish();
        for other in &others {
            if !taken.contains(&key(other)) && wins_as_it_is(checker, ranks, other) {
                starts.push(*other);
                taken.insert(key(other));
            }
        }
        Ok(SharedPlan { ranks, starts })
    })
}

fn wins_as_it_is(checker: &mut Checker<'_>, ranks: Ranks, game: &Moves) -> bool {
    checker.nodes_left = BUDGET.nodes;
    checker.turn_to(Task::win(game.position())).check(ranks).is_ok()
}

fn key(game: &Moves) -> u128 {
    game.position().canonical_key()
}

/// `game`, and its mirror image if that is another position under the same rules.
fn images(game: Moves) -> impl Iterator<Item = Moves> {
    let mirrored = game.mirrored();
    let is_other = mirrored.rules() == game.rules() && mirrored.position() != game.position();
    [game].into_iter().chain(is_other.then_some(mirrored))
}

/// How many discs are on one board and not on the other. The same side is to move on both.
fn distance(one: &Moves, other: &Moves) -> u32 {
    let [one, other] = [one, other].map(Moves::position);
    (one.mover() ^ other.mover()).count_ones() + (one.opponent() ^ other.opponent()).count_ones()
}
