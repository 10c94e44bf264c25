//! The follow-up rule by itself, against plain minimax, on every kind of board.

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

/// Checks every promise made in all that follows some endgames. Returns how many there were of a draw and of
/// a win, with an odd and with an even number of cells left.
fn promises<const N: usize>(rules: Rules) -> [[usize; 2]; 2] {
    let (geometry, mut random) = (Geometry::<N>::new(rules, &TUNED[0]), ChaCha8Rng::seed_from_u64(1));
    let (mut minimax, mut promises) = (Minimax::default(), [[0; 2]; 2]);
    // The smallest boards do not have that many positions.
    for _ in 0..2000 {
        if minimax.0.len() >= 60_000 {
            break;
        }
        let mut position = Position::start(rules);
        while position.empty_cells() > 14.min(rules.longest_game() - 4) {
            let going_on = position.children().map(|(_, next)| next).filter(|next| next.winner().is_none());
            position = going_on.choose(&mut random).unwrap_or(Position::start(rules));
        }
        minimax.score(position);
    }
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
