//! Looking one move ahead, and the quick games that Monte Carlo search plays with that alone.

use crate::connect4::bitboard::{self, BOARD};
use crate::connect4::threats::{playable, safe_moves, threats};
use crate::connect4::{Column, Position};
use crate::{Player, Status};

fn columns_completing(position: Position, own: u64) -> impl Iterator<Item = Column> {
    let cells = threats(own, position.occupied()) & playable(position.occupied());
    position.legal_columns().filter(move |&column| cells & bitboard::column(column) != 0)
}

/// The columns where the side to move wins at once.
pub(super) fn wins(position: Position) -> impl Iterator<Item = Column> {
    columns_completing(position, position.mover())
}

/// The columns where the other side would win at once, were it to move.
pub(super) fn blocks(position: Position) -> impl Iterator<Item = Column> {
    columns_completing(position, position.opponent())
}

/// The winner of a game in which both sides win at once if they can, and else play a random move that does
/// not lose at once. `below(n)` is a random number from 0 to `n - 1`.
pub(super) fn playout(position: Position, mut below: impl FnMut(usize) -> usize) -> Option<Player> {
    if position.status() != Status::Playing {
        return position.winner();
    }
    let (mut side, mut own, mut occupied) = (position.to_move(), position.mover(), position.occupied());
    if threats(own, occupied) & playable(occupied) != 0 {
        return Some(side);
    }
    // Nobody leaves a win in one, so from here on a game ends when a side has no safe move.
    while occupied != BOARD {
        let mut safe = safe_moves(occupied, threats(own ^ occupied, occupied));
        if safe == 0 {
            return Some(!side);
        }
        for _ in 0..below(safe.count_ones() as usize) {
            safe &= safe - 1;
        }
        (side, own, occupied) = (!side, own ^ occupied, occupied | (safe & safe.wrapping_neg()));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::Dice;

    fn plain_wins(position: Position) -> Vec<Column> {
        position.children().filter(|(_, next)| next.winner().is_some()).map(|(column, _)| column).collect()
    }

    /// The same policy as [`playout`], by the rules alone.
    fn plain_playout(mut position: Position, dice: &mut Dice) -> Option<Player> {
        while position.status() == Status::Playing {
            if !plain_wins(position).is_empty() {
                return Some(position.to_move());
            }
            let safe = position.children().map(|(_, next)| next).filter(|&next| plain_wins(next).is_empty());
            let Some(next) = dice.pick(&safe.collect::<Vec<_>>()) else { return Some(!position.to_move()) };
            position = next;
        }
        position.winner()
    }

    #[test]
    fn bitboards_agree_with_the_rules() {
        for seed in 0..300 {
            let (mut dice, mut next) = (Dice::new(seed), Some((Column::ALL[0], Position::new())));
            while let Some((_, position)) = next {
                assert_eq!(wins(position).collect::<Vec<_>>(), plain_wins(position), "{position:?}");
                let mut same_dice = dice.clone();
                let winner = playout(position, |choices| same_dice.below(choices));
                assert_eq!(winner, plain_playout(position, &mut dice), "{position:?}");
                next = dice.pick(&position.children().collect::<Vec<_>>());
            }
        }
    }
}
