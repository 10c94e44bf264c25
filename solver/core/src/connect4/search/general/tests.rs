//! Each rule by itself, against plain minimax, on every kind of board.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::follow_up::FollowUp;
use super::geometry::Geometry;
use super::node::Node;
use super::weights::TUNED;
use super::{evident_bounds, low_rows};
use crate::Status;
use crate::connect4::rules::{Cells, Position, Rules, Size};
use crate::connect4::search::minimax::Minimax;
use crate::connect4::search::role::{FirstAttacks, SecondAttacks};
use crate::sys::Portable;

/// The scores of all that follows some endgames with so many cells `empty`.
fn endgames(rules: Rules, empty: usize) -> Minimax {
    let (mut minimax, mut random) = (Minimax::default(), ChaCha8Rng::seed_from_u64(1));
    // The smallest boards do not have that many positions.
    for _ in 0..2000 {
        if minimax.0.len() >= 60_000 {
            break;
        }
        let mut position = Position::start(rules);
        while position.empty_cells() > empty.min(rules.longest_game() - 4) {
            let going_on = position.children().map(|(_, next)| next).filter(|next| next.winner().is_none());
            position = going_on.choose(&mut random).unwrap_or(Position::start(rules));
        }
        minimax.score(position);
    }
    minimax
}

/// Checks every promise of the follow-up rule. Returns how many there were of a draw and of a win, with an
/// odd and with an even number of cells left.
fn promises<const N: usize>(rules: Rules) -> [[usize; 2]; 2] {
    let (geometry, minimax, mut promises) =
        (Geometry::<N>::new(rules, &TUNED[0]), endgames(rules, 14), [[0; 2]; 2]);
    for &position in minimax.0.keys() {
        if position.status() != Status::Playing || evident_bounds(position).score().is_some() {
            continue;
        }
        let node = Node::new(&geometry, position);
        for (_, next) in position.children() {
            let cell = Cells::of(next.occupied()) & node.moves;
            if cell.is_empty() {
                continue;
            }
            let (played, is_even) = (node.look_ahead(&geometry, cell), node.empty % 2 == 0);
            let after =
                if is_even { FollowUp::after::<FirstAttacks> } else { FollowUp::after::<SecondAttacks> };
            let follow_up = after(&geometry, &node, played);
            for target in (1..=6).filter(|_| follow_up.leaks(&geometry.shape) == 0) {
                let least = follow_up.score(&geometry, Cells::of(low_rows(rules.size(), target)), target);
                assert!(-minimax.0[&next] >= least, "{next:?} is not worth {least} to its mover");
                promises[usize::from(is_even)][usize::from(least > 0)] += 1;
            }
        }
    }
    promises
}

fn check(rules: Rules) -> [[usize; 2]; 2] {
    if rules.size().is_narrow() { promises::<1>(rules) } else { promises::<2>(rules) }
}

#[test]
fn following_up_gets_what_it_promises_whatever_the_parity_of_height_and_width() {
    for size in ["6x6", "7x4", "8x5", "7x5", "5x7", "4x9", "5x10", "10x6", "11x5", "8x8", "9x7"] {
        let found = check(size.parse().unwrap());
        // After a move from an even number of cells the rule needs a threat, so it always promises a win.
        assert!([found[0][0], found[0][1], found[1][1]].iter().all(|&count| count > 20), "{size}: {found:?}");
    }
}

#[test]
fn following_up_gets_what_it_promises_whatever_the_length_of_the_line() {
    // A random game of three in a row hardly ever fills a larger board.
    let three = ["4x4", "5x4", "4x5", "5x5", "6x4"].as_slice();
    let longer = ["7x6", "8x6", "7x7", "8x7", "10x6", "9x7", "9x8"].as_slice();
    for (connect, sizes) in [(3, three), (5, longer), (6, longer)] {
        let rules = |size: &&str| Rules::new(size.parse::<Size>().unwrap(), connect).unwrap();
        let found: Vec<_> = sizes.iter().map(rules).map(check).collect();
        for (parity, promise) in [(0, 0), (0, 1), (1, 1)] {
            let count: usize = found.iter().map(|each| each[parity][promise]).sum();
            assert!(count > 20, "lines of {connect}: {found:?}");
        }
    }
    assert!(check(Rules::FIVE_IN_A_ROW)[0][0] > 20);
}

/// Checks every promise of the reserve rule. Returns how many there were where the attacker never wins and
/// where it wins too late, with an odd and with an even number of cells left.
fn reservations<const N: usize>(rules: Rules) -> [[usize; 2]; 2] {
    let (geometry, mut found) = (Geometry::<N>::new(rules, &TUNED[0]), [[0; 2]; 2]);
    for (position, score) in endgames(rules, 16).0 {
        if position.status() != Status::Playing || evident_bounds(position).score().is_some() {
            continue;
        }
        let (node, is_even) = (Node::new(&geometry, position), position.empty_cells().is_multiple_of(2));
        for target in 1..=evident_bounds(position).high.get().into() {
            let holds = if is_even {
                node.is_held_off::<FirstAttacks>(Portable, &geometry, target)
            } else {
                node.is_held_off::<SecondAttacks>(Portable, &geometry, target)
            };
            assert!(!holds || score < target, "{position:?} scores {score}, which reaches {target}");
            found[usize::from(is_even)][usize::from(score > 0)] += usize::from(holds);
        }
    }
    found
}

#[test]
fn reserving_columns_holds_the_attacker_off_on_every_kind_of_board() {
    let three = ["4x4", "5x4", "4x5", "5x5"].as_slice();
    let four = ["6x6", "7x4", "8x5", "7x5", "5x7", "4x9", "4x31", "10x6", "11x5", "8x8", "9x7"].as_slice();
    let longer = ["7x6", "7x7", "8x7", "10x6", "9x8"].as_slice();
    for (connect, sizes) in [(3, three), (4, four), (5, longer), (6, longer)] {
        let check = |size: &&str| {
            let rules = Rules::new(size.parse().unwrap(), connect).unwrap();
            if rules.size().is_narrow() { reservations::<1>(rules) } else { reservations::<2>(rules) }
        };
        let found: Vec<_> = sizes.iter().map(check).collect();
        for kind in 0..4 {
            let count: usize = found.iter().map(|each| each.as_flattened()[kind]).sum();
            assert!(count > 20, "lines of {connect}: {found:?}");
        }
    }
    assert!(reservations::<1>(Rules::FIVE_IN_A_ROW)[0][0] > 20);
}

#[test]
fn a_board_has_the_reserve_rule_only_if_every_line_fits_the_words_that_its_search_reads() {
    let mut without = 0;
    for rules in
        Size::all().flat_map(|size| Rules::CONNECT.map(move |connect| Rules::new(size, connect).unwrap()))
    {
        let [_, slants @ ..] = rules.size().steps();
        let lines = slants.into_iter().flat_map(|step| rules.lines_along(step)).count();
        assert!(!rules.size().is_narrow() || lines <= 128, "{rules}");
        assert_eq!(Geometry::<2>::new(rules, &TUNED[0]).reserve.is_some(), lines <= 192, "{rules}");
        without += usize::from(lines > 192);
    }
    assert!(without > 0);
}
