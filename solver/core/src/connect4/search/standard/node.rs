//! A position as the search holds it, with what its parent already worked out.

use super::bitboard::BOTTOM;
use super::lines::Started;
use super::table::Hash;
use super::threats::{playable, safe_moves, threats};
use crate::connect4::rules::{Bounds, Cells, Position, Rules, WIN_BASE};
use crate::connect4::search::line_set::LineSet;
use crate::connect4::search::reserve::Attack;
use crate::connect4::search::role::Role;
use crate::sys::{self, Bits};

/// The mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub mover: Side,
    pub opponent: Side,
    /// The cells that the mover can play without losing at once.
    pub moves: u64,
    pub ply: i32,
    /// Whether a move is expected to reach the target. If none does, all are searched and their order hardly
    /// matters.
    pub is_hopeful: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Side {
    pub discs: u64,
    pub threats: u64,
    pub started: Started,
}

impl Side {
    fn new(discs: u64, occupied: u64) -> Self {
        Self { discs, threats: threats(discs, occupied), started: Started::by(discs) }
    }
}

/// One of a node's moves, or one in each lane, looked at one reply ahead.
#[derive(Clone, Copy)]
pub(crate) struct Move<B = u64> {
    pub cell: B,
    /// The mover's threats after it.
    pub threats: B,
    /// The opponent's safe moves after it.
    pub replies: B,
}

impl Node {
    /// `position` must have [`evident_bounds`] that differ.
    pub(crate) fn new(position: Position) -> Self {
        let [mover, opponent, occupied] = bitboards(position);
        let (mover, opponent) = (Side::new(mover, occupied), Side::new(opponent, occupied));
        Self {
            mover,
            opponent,
            moves: safe_moves(occupied, opponent.threats),
            ply: position.ply() as i32,
            is_hopeful: true,
        }
    }

    /// Whether it is what its type promises, and what its parent worked out is what a fresh look finds.
    pub(super) fn is_sound(&self) -> bool {
        let occupied = self.occupied();
        self.ply == occupied.count_ones() as i32
            && [self.mover, self.opponent].iter().all(|&side| side == Side::new(side.discs, occupied))
            && self.mover.threats & playable(occupied) == 0
            && self.moves == safe_moves(occupied, self.opponent.threats)
            && self.moves != 0
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> u64 {
        self.mover.discs | self.opponent.discs
    }

    pub(super) fn position(&self) -> Position {
        Position::from_bitboards(Rules::STANDARD, self.mover.discs.into(), self.occupied().into())
    }

    /// For the reserve rule, when the attacker is to move in role `R`.
    #[inline(always)]
    pub(super) fn attack<R: Role>(&self) -> Attack<1, 1> {
        Attack {
            discs: Cells([self.mover.discs]),
            occupied: Cells([self.occupied()]),
            is_empty_even: R::FIRST,
            started: LineSet([self.mover.started.one_or_more]),
            advanced: LineSet([self.mover.started.two_or_more]),
            threats: Cells([self.opponent.threats]),
            blocked: LineSet([self.opponent.started.one_or_more]),
        }
    }

    #[inline(always)]
    pub(crate) fn look_ahead<B: Bits>(&self, cell: B) -> Move<B> {
        let occupied = cell | cell.splat(self.occupied());
        let threats = threats(cell | cell.splat(self.mover.discs), occupied);
        Move { cell, threats, replies: safe_moves(occupied, threats) }
    }

    /// A hopeful node's first choice is expected to leave the opponent no hope, and any other move to be
    /// refuted.
    #[inline(always)]
    pub(super) fn after(&self, played: Move, is_first_choice: bool) -> Self {
        let Move { cell, threats, replies } = played;
        debug_assert!(cell.is_power_of_two() && cell & self.moves != 0, "one of the safe moves");
        Self {
            mover: Side { threats: self.opponent.threats & !cell, ..self.opponent },
            opponent: Side {
                discs: self.mover.discs | cell,
                threats,
                started: self.mover.started.with(cell),
            },
            moves: replies,
            ply: self.ply + 1,
            is_hopeful: !(self.is_hopeful && is_first_choice),
        }
    }

    /// The hash of the position after the mover plays `cell`, and of its mirror image.
    #[inline(always)]
    pub(crate) fn hash_after(&self, cell: u64) -> Hash {
        debug_assert!(cell.is_power_of_two() && cell & self.moves != 0, "one of the safe moves");
        let key = self.opponent.discs + self.occupied() + BOTTOM + cell;
        Hash::of(key.min(sys::swap_bytes(key) >> 8))
    }
}

/// The mover's discs, the opponent's, and both.
fn bitboards(position: Position) -> [u64; 3] {
    debug_assert_eq!(position.rules(), Rules::STANDARD);
    [position.mover(), position.opponent(), position.occupied()].map(|cells| cells as u64)
}

/// [`Rules::win_at`] as the plain number that the search computes with.
#[inline(always)]
pub(super) fn win_at(ply: i32) -> i32 {
    (i32::from(WIN_BASE) - ((ply + 1) >> 1)).max(0)
}

/// The most discs that can be on the board when a win of `score` or more is made.
pub(super) fn last_ply_to_score(score: i32) -> i32 {
    2 * (i32::from(WIN_BASE) - score)
}

/// What the next two plies show about a game that is not over.
pub(crate) fn evident_bounds(position: Position) -> Bounds {
    let win = |ply| Rules::STANDARD.win_at(ply);
    let (ply, [mover, opponent, occupied]) = (position.ply(), bitboards(position));
    if threats(mover, occupied) & playable(occupied) != 0 {
        win(ply + 1).into()
    } else if safe_moves(occupied, threats(opponent, occupied)) == 0 {
        (-win(ply + 2)).into()
    } else {
        Bounds { low: -win(ply + 4), high: win(ply + 3) }
    }
}
