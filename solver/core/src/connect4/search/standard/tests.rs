//! Each static rule by itself, on every position that follows some hundreds of late ones.

use super::follow_up::FollowUp;
use super::node::{Node, evident_bounds};
use super::{bitboard, lines};
use crate::connect4::rules::Position;
use crate::connect4::search::minimax::{Minimax, positions};
use crate::connect4::search::role::{FirstAttacks, FirstDefends, Role, SecondAttacks, SecondDefends};
use crate::sys::Portable;
use crate::{Player, Status};

/// Calls `check` with the scores of all that follows each position, the position, and its score.
fn for_late_positions(mut check: impl FnMut(&Minimax, Position, i32)) {
    for root in (24..30).flat_map(|plies| positions(plies as u64, plies).take(25)) {
        let mut minimax = Minimax::default();
        minimax.score(root);
        for (&position, &score) in
            minimax.0.iter().filter(|(position, _)| position.status() == Status::Playing)
        {
            check(&minimax, position, score);
        }
    }
}

fn node(position: Position) -> Option<Node> {
    evident_bounds(position).score().is_none().then(|| Node::new(position))
}

#[test]
fn the_evident_bounds_hold() {
    for_late_positions(|_, position, score| {
        let bounds = evident_bounds(position);
        assert!(
            (bounds.low.get().into()..=bounds.high.get().into()).contains(&score),
            "{position:?} scores {score}, outside {bounds:?}"
        );
    });
}

#[test]
fn following_up_gets_what_it_promises() {
    fn promise<R: Role>(node: &Node, cell: u64) -> Option<i32> {
        let follow_up = FollowUp::after(node, node.look_ahead(cell));
        (follow_up.leaks::<R>() == 0).then(|| follow_up.score::<R>())
    }
    let mut promises = [0; 4];
    for_late_positions(|minimax, position, _| {
        let Some(node) = node(position) else { return };
        for (_, next) in position.children().filter(|(_, next)| next.occupied() as u64 & node.moves != 0) {
            let cell = next.occupied() as u64 & node.moves;
            let by_role = match position.to_move() {
                Player::First => {
                    [(0, promise::<FirstAttacks>(&node, cell)), (1, promise::<FirstDefends>(&node, cell))]
                }
                Player::Second => {
                    [(2, promise::<SecondAttacks>(&node, cell)), (3, promise::<SecondDefends>(&node, cell))]
                }
            };
            for (role, promised) in by_role.into_iter().filter_map(|(role, promised)| Some((role, promised?)))
            {
                let score = -minimax.0[&next];
                assert!(score >= promised, "{next:?} is worth {score} to its mover, not {promised}");
                promises[role] += 1;
            }
        }
    });
    assert!(
        promises.iter().all(|&count| count > 1000),
        "the rule applied too seldom to be tested: {promises:?}"
    );
}

#[test]
fn reserving_columns_holds_the_attacker_off() {
    let mut claims = [[0; 4]; 2];
    for_late_positions(|_, position, score| {
        let Some(node) = node(position) else { return };
        let attack = match position.to_move() {
            Player::First => node.attack::<FirstAttacks>(),
            Player::Second => node.attack::<SecondAttacks>(),
        };
        for target in 1..=i32::from(evident_bounds(position).high.get()) {
            if lines::RESERVE.holds_off(Portable, &attack, target) {
                assert!(score < target, "{position:?} scores {score}, which reaches {target}");
                claims[position.ply() % 2][(target as usize - 1).min(3)] += 1;
            }
        }
    });
    assert!(claims.as_flattened().iter().all(|&count| count > 100), "too seldom to be tested: {claims:?}");
}

#[test]
fn there_are_48_slanting_or_level_lines_and_each_cell_knows_its_own() {
    assert_eq!(lines::ALL.count_ones(), 48);
    for line in (0..64).filter(|line| lines::ALL >> line & 1 == 1) {
        let cells = lines::CELLS[line];
        assert!(cells.count_ones() == 4 && bitboard::has_four(cells));
        assert_eq!(lines::within(cells), 1 << line);
        for cell in (0..56).map(|bit| 1 << bit) {
            assert_eq!(lines::through(cell) >> line & 1 == 1, cells & cell != 0);
        }
    }
}
