//! Looking one move ahead, and the quick games that Monte Carlo search plays with that alone.

use super::bitboard::{self, BOARD};
use super::{Column, Position};
use crate::{Player, Status};

/// The cells, empty or not, that would give `own` four in a row.
fn completing(own: u64) -> u64 {
    let mut cells = (own << 1) & (own << 2) & (own << 3);
    for step in [7, 8, 9] {
        let (before, after) = (own << step, own >> step);
        cells |= before & (before << step) & ((before << (2 * step)) | after);
        cells |= after & (after >> step) & ((after >> (2 * step)) | before);
    }
    cells & BOARD
}

fn columns_completing(position: Position, own: u64) -> impl Iterator<Item = Column> {
    let cells = completing(own) & bitboard::playable(position.occupied());
    position.legal_columns().filter(move |&column| cells & bitboard::column(column) != 0)
}

/// The columns where the side to move wins at once.
pub(crate) fn wins(position: Position) -> impl Iterator<Item = Column> {
    columns_completing(position, position.mover())
}

/// The columns where the other side would win at once, were it to move.
pub(crate) fn blocks(position: Position) -> impl Iterator<Item = Column> {
    columns_completing(position, position.opponent())
}

/// The winner of a game in which both sides win at once if they can, and else play a random move that does
/// not lose at once. `below(n)` is a random number from 0 to `n - 1`.
pub(crate) fn playout(position: Position, mut below: impl FnMut(usize) -> usize) -> Option<Player> {
    if position.status() != Status::Playing {
        return position.winner();
    }
    let (mut side, mut own, mut occupied) = (position.to_move(), position.mover(), position.occupied());
    if completing(own) & bitboard::playable(occupied) != 0 {
        return Some(side);
    }
    // Nobody leaves a win in one, so from here on a game ends when a side has no safe move.
    while occupied != BOARD {
        let playable = bitboard::playable(occupied);
        let against = completing(own ^ occupied) & !occupied;
        let forced = playable & against;
        let mut safe = if forced == 0 { playable } else { forced } & !(against >> 1);
        if safe == 0 || forced & forced.wrapping_sub(1) != 0 {
            return Some(!side);
        }
        for _ in 0..below(safe.count_ones() as usize) {
            safe &= safe - 1;
        }
        (side, own, occupied) = (!side, own ^ occupied, occupied | (safe & safe.wrapping_neg()));
    }
    None
}
