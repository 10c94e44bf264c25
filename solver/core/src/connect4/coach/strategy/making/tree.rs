//! The tree of winning moves, and the choice among them that costs least.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::finding::Finding;
use crate::connect4::coach::plan::Ranks;
use crate::connect4::coach::strategy::{Answer, Entry};
use crate::connect4::rules::{Column, Moves, Position, Score};

/// What a position with a plan costs, where one with a move costs 1. About five such positions share a plan.
const LEAF_COST: f64 = 0.2;

/// The moves of a strategy, and the positions that are left to plans.
#[derive(Default)]
pub(super) struct Outline {
    pub moves: Vec<Entry>,
    pub leaves: Vec<Leaf>,
}

/// A game, and a plan that wins from it.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub moves: Moves,
    pub ranks: Ranks,
}

impl Outline {
    pub(super) fn cost(&self) -> f64 {
        self.moves.len() as f64 + LEAF_COST * self.leaves.len() as f64
    }
}

/// A position in which the winner is to move.
struct Node {
    moves: Moves,
    plan: Option<Ranks>,
    /// The winning moves, if there is no plan.
    candidates: Vec<Candidate>,
    chosen: usize,
    /// How many ways lead here from a node that is in use, by its chosen move.
    uses: u32,
}

struct Candidate {
    column: Column,
    /// What all that follows it is expected to cost, until it is explored.
    guess: f64,
    /// Once it is explored: the nodes that the defender's replies lead to.
    replies: Option<Vec<usize>>,
}

/// Positions that are reached in several ways are there once, so this is really a graph.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// By the key that a position shares with its mirror image.
    numbers: FxHashMap<u128, usize>,
    /// What each guess is multiplied by. The lower it is, the more moves seem worth exploring.
    pub caution: f64,
}

impl Tree {
    pub(super) fn has(&self, position: Position) -> bool {
        self.numbers.contains_key(&position.canonical_key())
    }

    pub(super) fn add(&mut self, moves: Moves, finding: Finding) {
        let position = moves.position();
        let candidate =
            |(column, score)| Candidate { column, guess: guess(position, column, score), replies: None };
        let (plan, candidates) = match finding {
            Finding::Plan(ranks) => (Some(ranks), Vec::new()),
            Finding::Moves(wins) => (None, wins.into_iter().map(candidate).collect()),
        };
        self.numbers.insert(position.canonical_key(), self.nodes.len());
        self.nodes.push(Node { moves, plan, candidates, chosen: 0, uses: 0 });
    }

    /// Puts the nodes of `games` to use, and returns their numbers.
    pub(super) fn enter(&mut self, games: &[Moves]) -> Vec<usize> {
        let numbers: Vec<_> =
            games.iter().map(|game| self.numbers[&game.position().canonical_key()]).collect();
        for &number in &numbers {
            self.hold(number);
        }
        numbers
    }

    /// The number of each node in use whose chosen move is not explored, and the game after that move.
    pub(super) fn unexplored(&self) -> Vec<(usize, Moves)> {
        let used = self.nodes.iter().enumerate().filter(|(_, node)| node.uses > 0);
        let unexplored = used.filter_map(|(number, node)| {
            let choice = node.candidates.get(node.chosen).filter(|choice| choice.replies.is_none())?;
            Some((number, node.moves.with(choice.column)))
        });
        unexplored.collect()
    }

    /// Records the `replies` to the chosen move of a node in use. They have nodes.
    pub(super) fn explore(&mut self, number: usize, replies: &[Moves]) {
        let replies = self.enter(replies);
        let node = &mut self.nodes[number];
        node.candidates[node.chosen].replies = Some(replies);
    }

    /// Gives each node, from the deepest, the move that adds least to what the rest of the tree already uses.
    pub(super) fn choose_moves(&mut self) {
        let mut order: Vec<_> =
            (0..self.nodes.len()).filter(|&number| self.nodes[number].plan.is_none()).collect();
        order.sort_by_key(|&number| Reverse(self.nodes[number].moves.columns().len()));
        for number in order {
            let is_used = self.nodes[number].uses > 0;
            if is_used {
                self.release_replies(number);
            }
            let (mut best, mut least) = (self.nodes[number].chosen, f64::INFINITY);
            for candidate in 0..self.nodes[number].candidates.len() {
                self.nodes[number].chosen = candidate;
                let cost = self.hold_replies(number);
                self.release_replies(number);
                if cost < least {
                    (best, least) = (candidate, cost);
                }
            }
            self.nodes[number].chosen = best;
            if is_used {
                self.hold_replies(number);
            }
        }
    }

    /// Counts one more use of a node. Returns what that adds to the cost of the tree.
    fn hold(&mut self, number: usize) -> f64 {
        let node = &mut self.nodes[number];
        node.uses += 1;
        match node.plan {
            _ if node.uses > 1 => 0.0,
            Some(_) => LEAF_COST,
            None => 1.0 + self.hold_replies(number),
        }
    }

    fn hold_replies(&mut self, number: usize) -> f64 {
        let node = &self.nodes[number];
        let Candidate { guess, ref replies, .. } = node.candidates[node.chosen];
        match replies.clone() {
            Some(replies) => replies.into_iter().map(|reply| self.hold(reply)).sum(),
            None => self.caution * guess,
        }
    }

    fn release_replies(&mut self, number: usize) {
        let node = &self.nodes[number];
        let replies = node.candidates.get(node.chosen).and_then(|choice| choice.replies.clone());
        for reply in replies.unwrap_or_default() {
            self.nodes[reply].uses -= 1;
            if self.nodes[reply].uses == 0 {
                self.release_replies(reply);
            }
        }
    }

    /// The nodes in use. It is a whole strategy if none is [unexplored](Self::unexplored).
    pub(super) fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        for node in self.nodes.iter().filter(|node| node.uses > 0) {
            let moves = node.moves;
            match node.plan {
                Some(ranks) => outline.leaves.push(Leaf { moves, ranks }),
                None => outline
                    .moves
                    .push(Entry { moves, answer: Answer::Move(node.candidates[node.chosen].column) }),
            }
        }
        outline
    }
}

/// The cost of all that follows the move to `column`, which has `score`.
///
/// It is fitted to the first tree of the standard board. There, what a reply costs beyond a leaf doubles with
/// about every three plies that the win takes longer, and with about every five empty cells.
fn guess(position: Position, column: Column, score: Score) -> f64 {
    let steps = 5 * position.plies_left(score) + 3 * position.empty_cells();
    // `powi` may round differently on another machine.
    let beyond_a_leaf = (0..steps).fold(9e-6, |cost, _| cost * 1.05);
    f64::from(position.play_unchecked(column).safe_cells().count_ones()) * (LEAF_COST + beyond_a_leaf)
}
