//! A position as the search holds it, with what its parent already worked out.

use super::geometry::{Geometry, Place};
use crate::connect4::rules::{Cells, LineLength, Position};
use crate::connect4::search::line_set::{LINE_WORDS, LineSet};
use crate::connect4::search::reserve::Attack;
use crate::connect4::search::role::Role;
use crate::sys::{Bits, Cpu};

/// The mover cannot win at once, and has a move that does not lose at once.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub mover: Side<N>,
    pub opponent: Side<N>,
    /// The cells that the mover can play without losing at once.
    pub moves: Cells<N>,
    pub empty: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Side<const N: usize> {
    pub discs: Cells<N>,
    pub mirrored: Cells<N>,
    pub threats: Cells<N>,
    /// The lines on which it has a disc, and those on which it has two or more.
    pub started: LineSet,
    pub advanced: LineSet,
}

impl<const N: usize> Side<N> {
    #[inline(always)]
    fn with(mut self, place: &Place<N>) -> Self {
        for word in 0..LINE_WORDS.min(N + 1) {
            self.advanced.0[word] |= self.started.0[word] & place.through.0[word];
            self.started.0[word] |= place.through.0[word];
        }
        Self { discs: self.discs | place.cell, mirrored: self.mirrored | place.mirrored, ..self }
    }
}

/// One of a node's moves, or one in each lane, looked at one reply ahead.
#[derive(Clone, Copy)]
pub(super) struct Move<const N: usize, B = u64> {
    pub cell: Cells<N, B>,
    /// The mover's threats after it.
    pub threats: Cells<N, B>,
    /// The opponent's safe moves after it.
    pub replies: Cells<N, B>,
}

impl<const N: usize> Node<N> {
    pub(super) fn new(geometry: &Geometry<N, impl LineLength>, position: Position) -> Self {
        let (shape, occupied, none) = (&geometry.shape, Cells::of(position.occupied()), Cells::of(0));
        let side = |discs: u128| {
            let threats = shape.threats(Cells::of(discs), occupied);
            let mut side = Side {
                discs: none,
                mirrored: none,
                threats,
                started: LineSet::NONE,
                advanced: LineSet::NONE,
            };
            let mut rest = Cells::<N>::of(discs);
            while !rest.is_empty() {
                (side, rest) = (side.with(geometry.place(rest.first())), rest.without_first());
            }
            side
        };
        let (mover, opponent) = (side(position.mover()), side(position.opponent()));
        Self {
            mover,
            opponent,
            moves: shape.safe_moves(occupied, opponent.threats),
            empty: position.empty_cells() as i32,
        }
    }

    pub(super) fn position(&self, geometry: &Geometry<N, impl LineLength>) -> Position {
        Position::from_bitboards(geometry.rules, self.mover.discs.bits(), self.occupied().bits())
    }

    /// Whether it is what its type promises, and what its parent worked out is what a fresh look finds.
    pub(super) fn is_sound(&self, geometry: &Geometry<N, impl LineLength>) -> bool {
        let (shape, occupied) = (&geometry.shape, self.occupied());
        self.empty as usize + occupied.count() == geometry.rules.size().cells()
            && [&self.mover, &self.opponent]
                .iter()
                .all(|side| side.threats == shape.threats(side.discs, occupied))
            && (self.mover.threats & shape.playable(occupied)).is_empty()
            && self.moves == shape.safe_moves(occupied, self.opponent.threats)
            && !self.moves.is_empty()
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Cells<N> {
        self.mover.discs | self.opponent.discs
    }

    #[inline(always)]
    pub(super) fn look_ahead<B: Bits>(
        &self,
        geometry: &Geometry<N, impl LineLength>,
        cell: Cells<N, B>,
    ) -> Move<N, B> {
        let occupied = cell | cell.splat(self.occupied());
        let threats = geometry.shape.threats(cell | cell.splat(self.mover.discs), occupied);
        Move { cell, threats, replies: geometry.shape.safe_moves(occupied, threats) }
    }

    #[inline(always)]
    pub(super) fn after(&self, geometry: &Geometry<N, impl LineLength>, played: Move<N>) -> Self {
        let Move { cell, threats, replies } = played;
        debug_assert!(cell.count() == 1 && !(cell & self.moves).is_empty(), "one of the safe moves");
        Self {
            mover: Side { threats: self.opponent.threats & !cell, ..self.opponent },
            opponent: Side { threats, ..self.mover.with(geometry.place(cell.first())) },
            moves: replies,
            empty: self.empty - 1,
        }
    }

    /// Whether the reserve rule shows that the attacker, who is to move in role `R`, scores less than
    /// `target`.
    #[inline(always)]
    pub(super) fn is_held_off<R: Role>(
        &self,
        cpu: impl Cpu,
        geometry: &Geometry<N, impl LineLength>,
        target: i32,
    ) -> bool {
        match &geometry.reserve {
            Some(reserve) if N == 1 => reserve.holds_off(cpu, &self.attack::<R, 2>(), target),
            Some(reserve) => reserve.holds_off(cpu, &self.attack::<R, LINE_WORDS>(), target),
            None => false,
        }
    }

    #[inline(always)]
    fn attack<R: Role, const WORDS: usize>(&self) -> Attack<N, WORDS> {
        Attack {
            discs: self.mover.discs,
            occupied: self.occupied(),
            is_empty_even: R::FIRST,
            started: self.mover.started.first_words(),
            advanced: self.mover.advanced.first_words(),
            threats: self.opponent.threats,
            blocked: self.opponent.started.first_words(),
        }
    }

    /// What gives the key of the position after each move: one that only it and its mirror image have.
    #[inline(always)]
    pub(super) fn keys(&self) -> impl Fn(&Place<N>) -> Cells<N> + use<N> {
        // In a column of n discs this sum is from 2ⁿ - 1 to 2ⁿ⁺¹ - 2, so it tells both the height and the
        // colours.
        let sum = |mover: Cells<N>, opponent: Cells<N>| mover.bits() + 2 * opponent.bits();
        let straight = sum(self.mover.discs, self.opponent.discs);
        let mirrored = sum(self.mover.mirrored, self.opponent.mirrored);
        #[inline(always)]
        move |place| {
            let (straight, mirrored) = (
                Cells::<N>::of(straight + place.cell.bits()),
                Cells::<N>::of(mirrored + place.mirrored.bits()),
            );
            Cells::of(straight.bits().min(mirrored.bits()))
        }
    }
}

/// The score of a win that leaves so many cells `empty`; a draw if there are not that many.
#[inline(always)]
pub(super) fn win_with(empty: i32) -> i32 {
    ((empty >> 1) + 1).max(0)
}
