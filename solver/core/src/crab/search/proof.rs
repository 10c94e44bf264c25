//! Can the attacker force four in a row within so many moves?
//!
//! Depths here count the attacker's moves only. The defender escapes by lasting that long, by making four
//! first, or when either side is left without a move.

use std::sync::atomic::{AtomicBool, Ordering};

use super::cache::Cache;
use super::key::Keys;
use crate::Limits;
use crate::crab::Position;
use crate::crab::bitboard::{
    BOARD, Bits, MAX_MOVES, any_move, any_move_to, count_moves, gaps_in_threes, gaps_in_twos, has_four,
    list_moves, wins_at_once,
};

/// How many positions are searched between looks at the clock.
const CHECK_INTERVAL: u64 = 4096;

/// A limit was reached before the answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// The defender's crabs, and where they stood before the defender's last move.
#[derive(Clone, Copy)]
struct Defence {
    now: Bits,
    before: Bits,
}

impl Defence {
    fn new(now: Bits) -> Self {
        Self { now, before: now }
    }

    /// How soon to try a reply. Most replies hold, so the best is the one that is quickest to prove.
    fn merit(self, attacker: Bits, moved: Bits) -> i32 {
        let empty = BOARD ^ attacker ^ moved;
        // A threat leaves the attacker few moves that do not lose at once.
        let threat = 1000 * i32::from(wins_at_once(moved, attacker));
        // A defender who goes to and fro makes the attacker's move orders meet in the cache.
        let back = 200 * i32::from(moved == self.before);
        threat + back + 5 * count_moves(moved, empty) as i32 - 10 * count_moves(attacker, empty) as i32
    }
}

/// One thread's search.
pub(in crate::crab) struct Prover<'a> {
    cache: &'a Cache,
    limits: Limits,
    finished: &'a AtomicBool,
    thread: u64,
    nodes: u64,
    next_check: u64,
    /// The nodes already taken from the limits.
    spent: u64,
}

impl<'a> Prover<'a> {
    pub(in crate::crab) fn new(
        cache: &'a Cache,
        limits: Limits,
        finished: &'a AtomicBool,
        thread: usize,
    ) -> Self {
        Self { cache, limits, finished, thread: thread as u64, nodes: 0, next_check: 0, spent: 0 }
    }

    /// Ends its work, and returns the nodes that it searched.
    pub(super) fn finish(self) -> u64 {
        self.limits.spend(self.nodes - self.spent);
        self.nodes
    }

    /// Whether the side to move wins within `moves` of its own, at least 1. Nobody may have won already.
    pub(super) fn mover_wins(&mut self, position: Position, moves: usize) -> Result<bool, Stopped> {
        debug_assert!(moves >= 1 && position.winner().is_none());
        let (attacker, defender) = (position.mover, position.other);
        match moves as u8 {
            1 => Ok(wins_at_once(attacker, defender)),
            2 => Ok(self.wins_in_two(attacker, defender)),
            _ if wins_at_once(attacker, defender) => Ok(true),
            moves => {
                let key = Keys::new(attacker).with(defender);
                let known = self.cache.get(key).wins_within(moves);
                known.map_or_else(|| self.attack(attacker, Defence::new(defender), key, moves), Ok)
            }
        }
    }

    /// Whether the side that has just moved wins within `moves` more, at least 1. Nobody may have won
    /// already.
    pub(super) fn last_mover_wins(&mut self, position: Position, moves: usize) -> Result<bool, Stopped> {
        debug_assert!(moves >= 1 && position.winner().is_none());
        match moves as u8 {
            1 => Ok(cannot_parry(position.other, position.mover)),
            moves => self.defend(position.other, Defence::new(position.mover), moves),
        }
    }

    /// As [`mover_wins`](Self::mover_wins), for a prover that has no limits. A short win is looked for first.
    pub(in crate::crab) fn wins_within(&mut self, position: Position, moves: usize) -> bool {
        (1..=moves).any(|moves| matches!(self.mover_wins(position, moves), Ok(true)))
    }

    /// In how many plies, up to `depth`, the mover loses if that is even, or wins. The prover has no limits.
    pub(in crate::crab) fn plies_left(&mut self, position: Position, depth: usize) -> Option<usize> {
        if position.winner().is_some() {
            return Some(0);
        }
        (1..=depth).find(|plies| {
            let question = if plies % 2 == 1 { Self::mover_wins } else { Self::last_mover_wins };
            matches!(question(self, position, plies.div_ceil(2)), Ok(true))
        })
    }

    /// The attacker is to move in the position of `key`, has three or more `moves`, and cannot win at once.
    fn attack(&mut self, attacker: Bits, defence: Defence, key: u64, moves: u8) -> Result<bool, Stopped> {
        debug_assert!(moves >= 3 && !wins_at_once(attacker, defence.now));
        self.check_limits()?;
        self.nodes += 1;
        let (tries, count) = list_moves(attacker, BOARD ^ attacker ^ defence.now);
        // Nearly always every move has to be tried, so threads that begin at different ones share the work.
        let random = (key * self.thread).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let (later, sooner) = tries[..count].split_at(((random * count as u64) >> 32) as usize);
        let mut wins = false;
        for &moved in sooner.iter().chain(later) {
            if self.defend(moved, defence, moves - 1)? {
                wins = true;
                break;
            }
        }
        self.cache.record(key, moves, wins);
        Ok(wins)
    }

    /// The defender is to move, and the attacker has two or more `moves` left after that.
    #[inline]
    fn defend(&mut self, attacker: Bits, defence: Defence, moves: u8) -> Result<bool, Stopped> {
        debug_assert!(moves >= 2);
        self.nodes += 1;
        if moves > 2 {
            return self.defend_with_cache(attacker, defence, moves);
        }
        // So near the end, searching again is quicker than a look at the cache.
        Ok(gaps_in_twos(attacker) != 0
            && every_reply(attacker, defence.now, |moved| self.wins_in_two(attacker, moved)))
    }

    fn defend_with_cache(&mut self, attacker: Bits, defence: Defence, moves: u8) -> Result<bool, Stopped> {
        if wins_at_once(defence.now, attacker) {
            return Ok(false);
        }
        let (mut replies, count) = list_moves(defence.now, BOARD ^ attacker ^ defence.now);
        let (keys, cache) = (Keys::new(attacker), self.cache);
        let known_safe = |moved| cache.get(keys.with(moved)).wins_within(moves) == Some(false);
        if count == 0 || (replies[..count].contains(&defence.before) && known_safe(defence.before)) {
            return Ok(false);
        }

        // One reply that is known to hold is enough, so look them all up before searching any.
        let threatened = gaps_in_threes(attacker) != 0;
        let (mut reply_keys, mut parries) = ([0; MAX_MOVES], 0);
        for index in 0..count {
            let reply = replies[index];
            if !(threatened && wins_at_once(attacker, reply)) {
                (replies[parries], reply_keys[parries]) = (reply, keys.with(reply));
                cache.prefetch(reply_keys[parries]);
                parries += 1;
            }
        }
        let mut merits = [None; MAX_MOVES];
        for (merit, &key) in merits.iter_mut().zip(&reply_keys[..parries]) {
            let known = cache.get(key);
            match known.wins_within(moves) {
                Some(false) => return Ok(false),
                Some(true) => {}
                None => *merit = Some(30 * i32::from(known.safe)),
            }
        }
        for (merit, &moved) in merits.iter_mut().zip(&replies[..parries]) {
            *merit = merit.map(|merit| merit + defence.merit(attacker, moved));
        }

        while let Some(best) = take_greatest(&mut merits[..parries]) {
            let next = Defence { now: replies[best], before: defence.now };
            if !self.attack(attacker, next, reply_keys[best], moves)? {
                return Ok(false);
            }
        }
        Ok(true)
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
        if self.nodes >= self.next_check { self.check_limits_now() } else { Ok(()) }
    }

    pub(super) fn check_limits_now(&mut self) -> Result<(), Stopped> {
        self.limits.spend(self.nodes - self.spent);
        self.spent = self.nodes;
        if self.finished.load(Ordering::Relaxed) || self.limits.reached() {
            return Err(Stopped);
        }
        self.next_check = self.nodes + CHECK_INTERVAL;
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

/// Removes the greatest value and returns its place.
fn take_greatest(values: &mut [Option<i32>]) -> Option<usize> {
    let (index, value) = values.iter_mut().enumerate().max_by_key(|(_, value)| **value)?;
    value.take().map(|_| index)
}
