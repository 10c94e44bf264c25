//! Games of the evaluator against itself, as examples to learn from.

use std::sync::Arc;

use fourfold::connect4::sized::{Bounds, Column, PerColumn, Position, Rules, Size, Solver};
use fourfold::connect4::tuning::evaluation::Evaluator;
use fourfold::connect4::tuning::{self, Tally};
use fourfold::{Limits, Status};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::Result;

/// The boards with the length of their lines, and how often each is played. 7x7 is left out, so that it can
/// show how well the evaluator does on a board that it has never seen.
const BOARDS: [(&str, usize, u32); 18] = [
    ("8x7", 4, 10),
    ("8x8", 4, 10),
    ("9x7", 4, 10),
    ("7x6", 4, 3),
    ("8x6", 4, 4),
    ("9x6", 4, 4),
    ("10x6", 4, 4),
    ("9x5", 4, 4),
    ("10x5", 4, 2),
    ("12x5", 4, 1),
    ("11x4", 4, 2),
    ("7x8", 4, 2),
    ("10x7", 4, 2),
    ("9x9", 4, 1),
    ("12x8", 4, 1),
    ("9x6", 5, 1),
    ("10x7", 5, 1),
    ("9x8", 5, 1),
];
/// A game starts with up to so many random moves.
const RANDOM_PLIES: usize = 10;
/// The chance of a random move after those.
const SLIP_CHANCE: f64 = 0.04;
/// With so few cells empty, or with a proven win, the exact search gets so many nodes to score every column.
const SOLVED_CELLS: usize = 28;
const SOLVING_NODES: u64 = 10_000;
/// How much the later course of a game counts in a position's points, against the tree's view of it.
const HINDSIGHT: f32 = 0.7;

/// What the evaluator should say of a position.
#[derive(Clone)]
pub(crate) struct Example {
    pub position: Position,
    /// For the side to move.
    pub points: f32,
    /// The chance that each column is the best; `None` for one that is full.
    pub choice: PerColumn<Option<f32>>,
}

/// The examples from so many `games`, in which a move that is not solved gets a tree of so many `visits`.
pub(crate) fn play(
    evaluator: &Arc<Evaluator>,
    games: usize,
    visits: u32,
    random: &mut impl Rng,
) -> Result<Vec<Example>> {
    let mut solver = Solver::builder().threads(1).memory(4 << 20).build()?;
    tuning::set_evaluator(&mut solver, Arc::clone(evaluator));
    let mut examples = Vec::new();
    for _ in 0..games {
        let &(size, connect, _) = BOARDS.choose_weighted(random, |board| board.2)?;
        let rules = Rules::new(size.parse::<Size>()?, connect)?;
        examples.extend(play_one(&solver, Position::start(rules), visits, random)?);
    }
    Ok(examples)
}

fn play_one(
    solver: &Solver,
    mut position: Position,
    visits: u32,
    random: &mut impl Rng,
) -> Result<Vec<Example>> {
    // Each example comes with how much the next one says about it.
    let mut game: Vec<(Example, f32)> = Vec::new();
    let random_plies = random.random_range(0..=RANDOM_PLIES);
    while position.status() == Status::Playing {
        let (example, is_proven) = label(solver, position, visits)?;
        let chance = |column: &Column| example.choice[column.index()].unwrap_or(0.0);
        let columns: Vec<_> = position.legal_columns().collect();
        let column = if position.ply() < random_plies || random.random_bool(SLIP_CHANCE) {
            columns.iter().choose(random).ok_or("there is no move")?
        } else {
            columns.choose_weighted(random, |column| chance(column).powi(3))?
        };
        let is_earnest = columns.iter().all(|other| chance(other) <= 2.0 * chance(column));
        position = position.try_play(*column)?;
        game.push((example, if is_earnest && !is_proven { HINDSIGHT } else { 0.0 }));
    }
    for index in (1..game.len()).rev() {
        let later = 1.0 - game[index].0.points;
        let (example, hindsight) = &mut game[index - 1];
        example.points += *hindsight * (later - example.points);
    }
    // The search never asks about a position in which there is a win or a move to block.
    let is_quiet = |example: &Example| tuning::has_choice(example.position);
    Ok(game.into_iter().map(|(example, _)| example).filter(is_quiet).collect())
}

/// Also returns whether the points are proven.
fn label(solver: &Solver, position: Position, visits: u32) -> Result<(Example, bool)> {
    let solve = || solver.search(Limits::none().with_nodes(SOLVING_NODES)).column_scores(position).ok();
    let mut scores = if position.empty_cells() <= SOLVED_CELLS { solve() } else { None };
    if scores.is_none() {
        let (bounds, tallies) = tuning::explore(solver, position, visits)?;
        if let Some(example) = from_tree(position, &bounds, &tallies) {
            return Ok((example, false));
        }
        // A quick win or loss, which the tree has proven.
        scores = Some(bounds.map(|bounds| bounds.map(|b| if b.low.get() > 0 { b.low } else { b.high })));
    }
    let scores = scores.ok_or("there are no scores")?;
    let best = *scores.iter().flatten().max().ok_or("there is no move")?;
    // A move that keeps the outcome has some merit, the more the nearer its score is to the best.
    let merits = scores.map(|score| {
        let keeps_outcome = f32::from(score?.outcome() == best.outcome());
        Some(keeps_outcome * 0.3f32.powi((best.get() - score?.get()).min(3).into()))
    });
    let points = f32::from(best.outcome().sign() + 1) / 2.0;
    Ok((Example { position, points, choice: normalized(merits) }, true))
}

/// `None` if the tree has proven the outcome.
fn from_tree(
    position: Position,
    bounds: &PerColumn<Option<Bounds>>,
    tallies: &PerColumn<Tally>,
) -> Option<Example> {
    let points = |column: Column| {
        let outcome = bounds[column.index()]?.outcome();
        Some(outcome.map_or(tallies[column.index()].points, |outcome| f32::from(outcome.sign() + 1) / 2.0))
    };
    let undecided =
        position.legal_columns().filter(|column| bounds[column.index()].and_then(Bounds::outcome).is_none());
    let favourite = undecided.max_by_key(|column| tallies[column.index()].visits)?;
    if bounds.iter().flatten().any(|bounds| bounds.low.get() > 0) {
        return None;
    }
    let (most_visits, mut best) = (tallies[favourite.index()].visits as f32, points(favourite)?);
    let mut merits = bounds.map(|_| None);
    for column in position.legal_columns() {
        // A column's merit is its visits, less the more its points fall short of the favourite's.
        let is_decided = bounds[column.index()]?.outcome().is_some();
        let visits = if is_decided { most_visits } else { tallies[column.index()].visits as f32 };
        let is_lost = bounds[column.index()]?.high.get() < 0;
        let lead = points(column)? - points(favourite)?;
        merits[column.index()] = Some(if is_lost { 0.0 } else { visits * (6.0 * lead).exp() });
        if is_decided {
            best = best.max(points(column)?);
        }
    }
    Some(Example { position, points: best, choice: normalized(merits) })
}

fn normalized(merits: PerColumn<Option<f32>>) -> PerColumn<Option<f32>> {
    let total: f32 = merits.iter().flatten().sum();
    merits.map(|merit| Some(merit? / total))
}
