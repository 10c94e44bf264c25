//! Can the attacker force four in a row within so many moves?
//!
//! Depths here count the attacker's moves only. The defender escapes by lasting that long, by making four
//! first, or when either side is left without a move.

use std::sync::atomic::{AtomicBool, Ordering};

use super::key::Keys;
use super::table::Table;
use crate::Limits;
use crate::crab::bitboard::{
    BOARD, Bits, any_move, any_move_to, gaps_in_threes, gaps_in_twos, has_four, wins_at_once,
};
use crate::crab::{CRABS, Position};

const MAX_MOVES: usize = 4 * CRABS;
/// How many positions are searched between looks at the clock.
const CHECK_INTERVAL: u64 = 4096;

/// A limit was reached before the answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// One thread's search.
pub(super) struct Prover<'a> {
    table: &'a Table,
    limits: Limits,
    finished: &'a AtomicBool,
    thread: u64,
    nodes: u64,
    next_check: u64,
}

impl<'a> Prover<'a> {
    pub(super) fn new(table: &'a Table, limits: Limits, finished: &'a AtomicBool, thread: usize) -> Self {
        Self { table, limits, finished, thread: thread as u64, nodes: 0, next_check: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the side to move wins within `moves` of its own, at least 1. Nobody may have won already.
    pub(super) fn mover_wins(&mut self, position: Position, moves: usize) -> Result<bool, Stopped> {
        let key = Keys::new(position.mover).with(position.waiter);
        match self.table.get(key).wins_within(moves as u8) {
            Some(wins) => Ok(wins),
            None => self.attack(position.mover, position.waiter, key, moves as u8),
        }
    }

    /// Whether the side that has just moved wins within `moves` more, at least 1. Nobody may have won already.
    pub(super) fn waiter_wins(&mut self, position: Position, moves: usize) -> Result<bool, Stopped> {
        self.defend(position.waiter, position.mover, moves as u8)
    }

    /// The attacker is to move, in the position of `key`.
    fn attack(&mut self, attacker: Bits, defender: Bits, key: u64, moves: u8) -> Result<bool, Stopped> {
        match moves {
            1 => return Ok(wins_at_once(attacker, defender)),
            2 => return Ok(self.wins_in_two(attacker, defender)),
            _ => self.check_limits()?,
        }
        self.nodes += 1;
        if wins_at_once(attacker, defender) {
            self.table.record(key, 1, true);
            return Ok(true);
        }
        let (tries, count) = list_moves(attacker, defender);
        let lot = (key * self.thread).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let first = ((lot * count as u64) >> 32) as usize;
        let mut wins = false;
        for &moved in tries[first..count].iter().chain(&tries[..first]) {
            if self.defend(moved, defender, moves - 1)? {
                wins = true;
                break;
            }
        }
        self.table.record(key, moves, wins);
        Ok(wins)
    }

    /// The defender is to move, and the attacker has `moves` left after that.
    fn defend(&mut self, attacker: Bits, defender: Bits, moves: u8) -> Result<bool, Stopped> {
        match moves {
            1 => return Ok(cannot_parry(attacker, defender)),
            2 => {
                self.nodes += 1;
                return Ok(gaps_in_twos(attacker) != 0
                    && every_reply(attacker, defender, |moved| self.wins_in_two(attacker, moved)));
            }
            _ => self.nodes += 1,
        }
        if wins_at_once(defender, attacker) {
            return Ok(false);
        }
        let (replies, count) = list_moves(defender, attacker);
        let keys = Keys::new(attacker);
        let mut open = [(0, 0, 0); MAX_MOVES];
        let mut unknown = 0;
        for &moved in &replies[..count] {
            let key = keys.with(moved);
            let known = self.table.get(key);
            match known.wins_within(moves) {
                Some(false) => return Ok(false),
                Some(true) => {}
                None => {
                    open[unknown] = (known.safe, moved, key);
                    unknown += 1;
                }
            }
        }
        open[..unknown].sort_by_key(|&(safe, ..)| std::cmp::Reverse(safe));
        for &(_, moved, key) in &open[..unknown] {
            if !self.attack(attacker, moved, key, moves)? {
                return Ok(false);
            }
        }
        Ok(count > 0)
    }

    /// The attacker is to move. The first of two moves must leave three in a line.
    fn wins_in_two(&mut self, attacker: Bits, defender: Bits) -> bool {
        self.nodes += 1;
        let empty = BOARD ^ attacker ^ defender;
        let forces = |moved| cannot_parry(moved, defender);
        if gaps_in_threes(attacker) == 0 {
            any_move_to(gaps_in_twos(attacker) & empty, attacker, empty, forces)
        } else {
            wins_at_once(attacker, defender) || any_move(attacker, empty, forces)
        }
    }

    fn check_limits(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_check {
            if self.finished.load(Ordering::Relaxed) || self.limits.reached() {
                return Err(Stopped);
            }
            self.next_check = self.nodes + CHECK_INTERVAL;
        }
        Ok(())
    }
}

/// The defender is to move, and the attacker makes four after every reply.
#[inline]
fn cannot_parry(attacker: Bits, defender: Bits) -> bool {
    gaps_in_threes(attacker) != 0 && every_reply(attacker, defender, |moved| wins_at_once(attacker, moved))
}

/// Whether the defender has a move, and every one of them `loses` without making four.
#[inline]
fn every_reply(attacker: Bits, defender: Bits, mut loses: impl FnMut(Bits) -> bool) -> bool {
    let mut can_move = false;
    let escapes = any_move(defender, BOARD ^ attacker ^ defender, |moved| {
        can_move = true;
        !loses(moved) || has_four(moved)
    });
    can_move && !escapes
}

fn list_moves(crabs: Bits, others: Bits) -> ([Bits; MAX_MOVES], usize) {
    let (mut list, mut count) = ([0; MAX_MOVES], 0);
    any_move(crabs, BOARD ^ crabs ^ others, |moved| {
        list[count] = moved;
        count += 1;
        false
    });
    (list, count)
}
