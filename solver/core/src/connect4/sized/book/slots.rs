//! A number for each arrangement of discs, found by arithmetic rather than by a key.
//!
//! Counts that do not fit 64 bits stay at the greatest that does. No section is ever that long.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::Player;
use crate::connect4::sized::{Position, Size};

/// Beyond so many discs, the ways to colour them alone are more than a file could hold.
const MOST_DISCS: usize = 64;

/// `CHOOSE[n][k]` is the number of ways to pick `k` things from `n`.
static CHOOSE: [[u64; MOST_DISCS / 2 + 2]; MOST_DISCS + 1] = {
    let mut table = [[0; MOST_DISCS / 2 + 2]; MOST_DISCS + 1];
    let mut n = 0;
    while n <= MOST_DISCS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n && k < table[n].len() {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// Numbers every arrangement of a given number of discs, whether or not a game reaches it: first by its
/// shape (the occupied cells), then by which of those are the first player's.
pub(super) struct Slots {
    pub size: Size,
    pub ply: usize,
    /// They are listed when first needed.
    shapes: OnceLock<Shapes>,
}

/// Of two mirror images, only the smaller.
struct Shapes {
    rising: Vec<u128>,
    /// The place of each in that order. A binary search would be the slowest step of a look-up.
    places: FxHashMap<u128, u64>,
}

impl Slots {
    pub(super) fn new(size: Size, ply: usize) -> Self {
        Self { size, ply, shapes: OnceLock::new() }
    }

    fn shapes(&self) -> &Shapes {
        self.shapes.get_or_init(|| {
            let mut rising = Vec::new();
            self.add_shapes(&mut rising, 0, self.size.width(), self.ply);
            Shapes { places: rising.iter().copied().zip(0..u64::MAX).collect(), rising }
        })
    }

    /// Shares `discs` among the leftmost `columns` of `shape` in every way.
    fn add_shapes(&self, shapes: &mut Vec<u128>, shape: u128, columns: usize, discs: usize) {
        let Some(column) = columns.checked_sub(1) else {
            shapes.extend((shape <= self.size.mirror(shape)).then_some(shape));
            return;
        };
        for height in discs.saturating_sub(column * self.size.height())..=discs.min(self.size.height()) {
            self.add_shapes(
                shapes,
                shape | ((1 << height) - 1) << (self.size.stride() * column),
                column,
                discs - height,
            );
        }
    }

    /// How many there are, without listing the shapes.
    pub(super) fn count(&self) -> u64 {
        let Self { size, ply, .. } = *self;
        let shapes = |columns| count_shapes(std::iter::repeat_n(size.height(), columns), ply);
        let (halves, in_centre) = (shapes(size.width() / 2), size.width() % 2 * size.height());
        let centres = (0..=in_centre.min(ply)).filter(|centre| (ply - centre).is_multiple_of(2));
        let symmetric: u64 = centres.map(|centre| halves[(ply - centre) / 2]).sum();
        shapes(size.width())[ply].midpoint(symmetric).saturating_mul(colourings(ply))
    }

    /// The slot that `position` shares with its mirror image.
    pub(super) fn index(&self, position: Position) -> usize {
        let discs = (position.occupied(), position.discs_of(Player::First));
        let (shape, first) = discs.min((self.size.mirror(discs.0), self.size.mirror(discs.1)));
        let mut index = self.shapes().places[&shape] * colourings(self.ply);
        let (mut seen, mut place) = (0, 0);
        for (mut cells, first) in [(shape as u64, first as u64), ((shape >> 64) as u64, (first >> 64) as u64)]
        {
            while cells != 0 {
                let is_first = first >> cells.trailing_zeros() & 1;
                seen += is_first as usize;
                index += is_first * CHOOSE[place][seen];
                (cells, place) = (cells & (cells - 1), place + 1);
            }
        }
        index as usize
    }

    /// The arrangement in slot `index`.
    pub(super) fn position(&self, index: usize) -> Position {
        let shape = self.shapes().rising[(index as u64 / colourings(self.ply)) as usize];
        let mut rank = index as u64 % colourings(self.ply);
        let (mut cells, mut first, mut wanted) = (shape, 0, self.ply.div_ceil(2));
        for place in (0..self.ply).rev() {
            let cell = 1 << cells.ilog2();
            cells ^= cell;
            if wanted > 0 && rank >= CHOOSE[place][wanted] {
                rank -= CHOOSE[place][wanted];
                first |= cell;
                wanted -= 1;
            }
        }
        Position::from_bitboards(
            self.size,
            if self.ply.is_multiple_of(2) { first } else { shape ^ first },
            shape,
        )
    }
}

/// The ways to pick the first player's discs among `ply` of them.
pub(super) fn colourings(ply: usize) -> u64 {
    CHOOSE.get(ply).map_or(u64::MAX, |ways| ways[ply.div_ceil(2)])
}

/// For each number of discs up to `most`, the ways to share them among columns with this much `room`.
pub(super) fn count_shapes(room: impl Iterator<Item = usize>, most: usize) -> Vec<u64> {
    let mut ways = vec![0; most + 1];
    ways[0] = 1;
    for room in room {
        for discs in (0..=most).rev() {
            ways[discs] = ways[discs.saturating_sub(room)..=discs].iter().sum();
        }
    }
    ways
}
