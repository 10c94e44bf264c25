//! Looking one move ahead, and the quick games that Monte Carlo search plays with that alone.

use crate::connect4::rules::{Cells, Column, Position, Shape};
use crate::{Player, Status};

fn columns_completing(position: Position, player: Player) -> impl Iterator<Item = Column> {
    let cells = position.open_threats_of(player);
    position.columns_of(if cells != 0 && position.status() == Status::Playing { cells } else { 0 })
}

/// The columns where the side to move wins at once.
pub(super) fn wins(position: Position) -> impl Iterator<Item = Column> {
    columns_completing(position, position.to_move())
}

/// The columns where the other side would win at once, were it to move.
pub(super) fn blocks(position: Position) -> impl Iterator<Item = Column> {
    columns_completing(position, !position.to_move())
}

/// The winner of a game in which both sides win at once if they can, and else play a random move that does
/// not lose at once. `below(n)` is a random number from 0 to `n - 1`.
pub(super) fn playout(position: Position, below: impl FnMut(usize) -> usize) -> Option<Player> {
    match position.status() {
        Status::Playing if position.size().is_narrow() => play_on::<1>(position, below),
        Status::Playing => play_on::<2>(position, below),
        _ => position.winner(),
    }
}

fn play_on<const N: usize>(position: Position, mut below: impl FnMut(usize) -> usize) -> Option<Player> {
    let shape = Shape::<N>::of(position.rules());
    let (mut side, mut own, mut occupied) =
        (position.to_move(), Cells::of(position.mover()), Cells::of(position.occupied()));
    if !(shape.threats(own, occupied) & shape.playable(occupied)).is_empty() {
        return Some(side);
    }
    // Nobody leaves a win in one, so from here on a game ends when a side has no safe move.
    while occupied != shape.board {
        let mut safe = shape.safe_moves(occupied, shape.threats(own ^ occupied, occupied));
        if safe.is_empty() {
            return Some(!side);
        }
        for _ in 0..below(safe.count()) {
            safe = safe.without_first();
        }
        (side, own, occupied) = (!side, own ^ occupied, occupied | (safe ^ safe.without_first()));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect4::rules::{Rules, Size};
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
        let others =
            Size::all().flat_map(|size| Rules::CONNECT.flat_map(move |connect| Rules::new(size, connect)));
        for (seed, rules) in (0..).zip(others.chain([Rules::STANDARD; 50]).chain([Rules::FIVE_IN_A_ROW; 20]))
        {
            let (mut dice, mut next) = (Dice::new(seed), Some((Column::ALL[0], Position::start(rules))));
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
