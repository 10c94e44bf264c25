//! Strategies, against a check that knows only their entries and the rule of a plan.

use std::collections::{HashMap, HashSet};

use fourfold::connect4::sized::strategy::{Answer, Entry, Flaw, MakingError, Strategy, StrategyError, Work};
use fourfold::connect4::sized::{Moves, Rules, Solver};
use fourfold::play::Dice;
use fourfold::{Limits, Player};

use crate::follower::Follower;
use crate::grid::Grid;
use crate::{game, solver};

static SHIPPED: &[u8] = fourfold_tables::CONNECT4_STRATEGY;
/// The magic number, the version, the rules, the empty root, the side and the count of plans.
const BEFORE_PLANS: usize = 8 + 4 + 3 + 1 + 1 + 4;
const PLAN_BYTES: usize = 1 + 42;

fn make(root: Moves, solver: &Solver) -> Result<Strategy, MakingError> {
    Work::new(root).finish(solver, &Limits::none())
}

/// Walks every defence as far as the plans, and plays out one plan in every `stride`.
fn assert_wins(strategy: &Strategy, stride: usize) {
    let (solver, side) = (solver(), strategy.side() == Player::First);
    let images = |entry: &Entry| [Grid::of(&entry.moves), Grid::of(&entry.moves.mirrored())];
    let entries: HashMap<_, _> =
        strategy.entries().iter().flat_map(|entry| images(entry).map(|grid| (grid, entry))).collect();
    let (mut waiting, mut seen, mut leaves) = (vec![Grid::of(strategy.root())], HashSet::new(), 0);
    while let Some(grid) = waiting.pop() {
        assert!(!grid.is_won && grid.empty_cells() > 0, "{grid:?}");
        if grid.mover != side {
            waiting.extend(grid.children());
        } else if grid.wins(side).is_empty() && seen.insert(entries[&grid].moves.to_string()) {
            let (entry, start) = (entries[&grid], Grid::of(&entries[&grid].moves));
            if let Answer::Move(column) = entry.answer {
                waiting.push(start.play(column.index()));
                continue;
            }
            leaves += 1;
            if leaves % stride == 0 {
                let plan = solver.search(Limits::none()).plan_of(strategy, entry).unwrap().unwrap();
                assert!(Follower::of(&serde_json::to_value(plan).unwrap()).holds(&start), "{entry:?}");
            }
        }
    }
    assert_eq!(seen.len(), strategy.entries().len());
}

/// `bytes` after a `change`, with the checksum that is right for them.
fn resealed(bytes: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = bytes[..bytes.len() - 4].to_vec();
    change(&mut body);
    let checksum = crc32fast::hash(&body);
    [&body[..], &checksum.to_le_bytes()].concat()
}

#[test]
fn the_shipped_one_is_small_and_wins() {
    let strategy = Strategy::from_bytes(SHIPPED).unwrap();
    assert_eq!((strategy.root(), strategy.side()), (&game("7x6", "-"), Player::First));
    assert!(strategy.move_count() + strategy.plan_count() <= 1000 && SHIPPED.len() <= 200_000);
    assert_eq!((strategy.verify(), strategy.to_bytes()), (Ok(()), SHIPPED.to_vec()));
    assert_wins(&strategy, 60);
}

#[test]
fn any_other_move_behind_a_right_checksum_fails() {
    let strategy = Strategy::from_bytes(SHIPPED).unwrap();
    let mut at = BEFORE_PLANS + strategy.plan_count() * PLAN_BYTES + 4;
    for entry in strategy.entries() {
        at += 1 + entry.moves.columns().len() + 4;
        let (Answer::Move(own), position) = (entry.answer, entry.moves.position()) else { continue };
        let right = position.try_play(own).unwrap();
        for (other, _) in position.children().filter(|&(_, next)| next != right && next != right.mirrored()) {
            let spoiled = resealed(SHIPPED, |body| body[at - 4] = other.index() as u8);
            assert!(Strategy::from_bytes(&spoiled).unwrap().verify().is_err(), "{entry:?} {other}");
        }
    }
}

#[test]
fn a_mark_that_is_taken_away_behind_a_right_checksum_fails() {
    let mut spoiled_marks = 0;
    for cell in 0..42 {
        let (at, usual) = (BEFORE_PLANS + 1 + cell, 1 + cell as u8 % 2);
        if SHIPPED[at] != usual {
            let spoiled = Strategy::from_bytes(&resealed(SHIPPED, |body| body[at] = usual)).unwrap();
            assert!(matches!(spoiled.verify(), Err(Flaw::BeatenPlan(_))), "{cell}");
            spoiled_marks += 1;
        }
    }
    assert!(spoiled_marks > 0);
}

#[test]
fn it_is_made_for_either_side_and_any_rules() {
    let three = Moves::start(Rules::new("4x4".parse().unwrap(), 3).unwrap());
    let roots = [
        (game("6x4", "-"), Player::Second),
        (three, Player::First),
        (game("7x6", "44444432"), Player::First),
    ];
    for (root, side) in roots {
        let strategy = make(root, &solver()).unwrap();
        assert_eq!(strategy.side(), side);
        assert_wins(&Strategy::from_bytes(&strategy.to_bytes()).unwrap(), 1);
    }
    assert!(matches!(make(game("5x4", "-"), &solver()), Err(MakingError::Drawn)));
    assert!(matches!(make(game("7x6", "1212121"), &solver()), Err(MakingError::Solve(_))));
}

#[test]
fn damage_is_named_and_never_a_panic() {
    let bytes = make(game("6x4", "-"), &solver()).unwrap().to_bytes();
    let mut dice = Dice::new(1);
    for _ in 0..300 {
        let (at, bit) = (dice.below(bytes.len() - 4), 1 << dice.below(8));
        let mut flipped = bytes.clone();
        flipped[at] ^= bit;
        assert!(
            Strategy::from_bytes(&flipped).is_err() && Strategy::from_bytes(&bytes[..at]).is_err(),
            "{at}"
        );
        // Whatever still passes for a proof is one.
        let read = Strategy::from_bytes(&resealed(&bytes, |body| body[at] ^= bit));
        if let Some(proven) = read.ok().filter(|strategy| strategy.verify().is_ok()) {
            assert_wins(&proven, 4);
        }
    }
    let later = resealed(&bytes, |body| body[8] += 1);
    assert_eq!(Strategy::from_bytes(&later).err(), Some(StrategyError::LaterVersion));
    assert_eq!(Strategy::from_bytes(b"FOURFOLD and so on").err(), Some(StrategyError::Foreign));
}
