//! The live search: it answers "is the score at least this?".

mod kernel;

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use self::kernel::Kernel;
use super::bitboard::{self, BOARD};
use super::{Bounds, Column, Position, Score};
use crate::Limits;

#[derive(Clone, Copy)]
pub(super) struct Question {
    pub position: Position,
    pub target: Score,
}

pub(super) struct Reply {
    pub bound: Option<Score>,
    pub nodes: u64,
}

#[derive(Debug)]
pub(super) struct Engine {
    kernel: Kernel,
    table: std::sync::OnceLock<Vec<AtomicU64>>,
}

fn threats(own: u64, occupied: u64) -> u64 {
    let mut found = (own << 1) & (own << 2) & (own << 3);
    for s in [7, 8, 9] {
        found |= (own << s) & (own << (2 * s)) & ((own << (3 * s)) | (own >> s));
        found |= (own >> s) & (own >> (2 * s)) & ((own >> (3 * s)) | (own << s));
    }
    found & BOARD & !occupied
}

fn safe_moves(position: Position) -> u64 {
    let playable = bitboard::playable(position.occupied());
    let against = threats(position.opponent(), position.occupied());
    let moves = match (playable & against).count_ones() {
        0 => playable,
        1 => playable & against,
        _ => 0,
    };
    moves & !(against >> 1)
}

pub(super) fn evident_bounds(position: Position) -> Bounds {
    let ply = position.ply();
    if threats(position.mover(), position.occupied()) & bitboard::playable(position.occupied()) != 0 {
        Score::win_at(ply + 1).into()
    } else if safe_moves(position) == 0 {
        (-Score::win_at(ply + 2)).into()
    } else {
        Bounds { low: -Score::win_at(ply + 4), high: Score::win_at(ply + 3) }
    }
}

impl Engine {
    #[allow(clippy::unnecessary_wraps)]
    pub(super) fn new(kernel: Kernel, _bytes: u64, _threads: usize) -> io::Result<Self> {
        Ok(Self { kernel, table: std::sync::OnceLock::new() })
    }

    pub(super) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(super) fn clear(&mut self) {
        self.table.take();
    }

    pub(super) fn ask(
        &self,
        q: Question,
        _threads: usize,
        limits: &Limits,
        tick: &mut dyn FnMut(u64),
    ) -> Reply {
        let mut nodes = 0;
        let reached = self.reaches(q.position, q.target.0, &mut nodes, limits, tick);
        Reply { bound: reached.map(|yes| Score(q.target.0 - i8::from(!yes))), nodes }
    }

    fn reaches(
        &self,
        p: Position,
        target: i8,
        nodes: &mut u64,
        limits: &Limits,
        tick: &mut dyn FnMut(u64),
    ) -> Option<bool> {
        *nodes += 1;
        if nodes.is_multiple_of(4096) {
            tick(*nodes);
            if limits.reached() {
                return None;
            }
        }
        let bounds = evident_bounds(p);
        if bounds.low.0 >= target || bounds.high.0 < target {
            return Some(bounds.low.0 >= target);
        }
        let table = self.table.get_or_init(|| (0..4_194_301).map(|_| AtomicU64::new(0)).collect());
        let key = p.key() << 8 | u64::from((target + 32) as u8) << 1;
        let slot = &table[(key % 4_194_301) as usize];
        let entry = slot.load(Relaxed);
        if entry & !1 == key {
            return Some(entry & 1 == 1);
        }
        let safe = safe_moves(p);
        let mut children =
            Column::CENTRE_FIRST.map(|c| (safe & bitboard::column(c) != 0).then(|| p.play_unchecked(c)));
        children.sort_by_key(|child| child.map(|c| !threats(c.opponent(), c.occupied()).count_ones()));
        let mut reached = false;
        for child in children.into_iter().flatten() {
            reached = reached || !self.reaches(child, 1 - target, nodes, limits, tick)?;
        }
        slot.store(key | u64::from(reached), Relaxed);
        Some(reached)
    }
}
