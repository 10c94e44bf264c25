//! A number for each arrangement of discs, found by arithmetic rather than by a key.
//!
//! Counts that do not fit 64 bits stay at the greatest that does. No section is ever that long.

use std::iter;
use std::sync::OnceLock;

use crate::Player;
use crate::connect4::rules::{Position, Rules, Size};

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
    pub rules: Rules,
    pub ply: usize,
    /// They are listed when first needed.
    shapes: OnceLock<Shapes>,
}

#[derive(Default)]
struct Shapes {
    /// Of two mirror images, only the smaller.
    rising: Vec<u128>,
    /// The place in that list, by the [rank](Slots::rank) among all shapes. It is small enough for the cache,
    /// where a binary search or a hash table would be the slowest step of a look-up.
    places: Vec<u32>,
    /// For each column and each number of discs, the ways to put at most so many in the columns on its left.
    ways_on_the_left: Vec<Vec<u64>>,
}

impl Slots {
    pub(super) fn new(rules: Rules, ply: usize) -> Self {
        Self { rules, ply, shapes: OnceLock::new() }
    }

    pub(super) fn size(&self) -> Size {
        self.rules.size()
    }

    fn shapes(&self) -> &Shapes {
        self.shapes.get_or_init(|| {
            let ways = |columns| {
                count_shapes(iter::repeat_n(self.size().height(), columns).chain([self.ply]), self.ply)
            };
            let mut shapes = Shapes {
                ways_on_the_left: (0..self.size().width()).map(ways).collect(),
                ..Shapes::default()
            };
            self.add_shapes(&mut shapes, 0, self.size().width(), self.ply);
            shapes
        })
    }

    /// Shares `discs` among the leftmost `columns` of `shape` in every way.
    fn add_shapes(&self, shapes: &mut Shapes, shape: u128, columns: usize, discs: usize) {
        let Some(column) = columns.checked_sub(1) else {
            shapes.places.push(shapes.rising.len() as u32);
            if shape <= self.size().mirror(shape) {
                shapes.rising.push(shape);
            }
            return;
        };
        for height in discs.saturating_sub(column * self.size().height())..=discs.min(self.size().height()) {
            let cells = ((1 << height) - 1) << (self.size().stride() * column);
            self.add_shapes(shapes, shape | cells, column, discs - height);
        }
    }

    /// How many shapes of as many discs are smaller than `shape`.
    fn rank(&self, shape: u128) -> usize {
        let (mut rank, mut discs) = (0, self.ply);
        for (column, ways) in self.shapes().ways_on_the_left.iter().enumerate().rev() {
            let height = ((shape >> (column * self.size().stride())) as u64).trailing_ones() as usize;
            // Those that are lower in this column, and the same on its right.
            rank += ways[discs] - ways[discs - height];
            discs -= height;
        }
        rank as usize
    }

    /// How many there are, without listing the shapes.
    pub(super) fn count(&self) -> u64 {
        if !self.rules.is_symmetric() {
            // A slot is for a pair of mirror images, so this game's sections have to be sorted ones.
            return u64::MAX;
        }
        let (size, ply) = (self.size(), self.ply);
        let shapes = |columns| count_shapes(iter::repeat_n(size.height(), columns), ply);
        let halves = shapes(size.width() / 2);
        let in_centre = size.width() % 2 * size.height();
        let centres = (0..=in_centre.min(ply)).filter(|centre| (ply - centre).is_multiple_of(2));
        let symmetric: u64 = centres.map(|centre| halves[(ply - centre) / 2]).sum();
        shapes(size.width())[ply].midpoint(symmetric).saturating_mul(colourings(ply))
    }

    /// The slot that `position` shares with its mirror image.
    pub(super) fn index(&self, position: Position) -> usize {
        let discs = (position.occupied(), position.discs_of(Player::First));
        let (shape, first) = discs.min((self.size().mirror(discs.0), self.size().mirror(discs.1)));
        let mut index = u64::from(self.shapes().places[self.rank(shape)]) * colourings(self.ply);
        let (mut seen, mut place) = (0, 0);
        for (mut cells, first) in [(shape as u64, first as u64), ((shape >> 64) as u64, (first >> 64) as u64)]
        {
            while cells != 0 {
                let is_first = first >> cells.trailing_zeros() & 1;
                seen += is_first as usize;
                index += is_first * CHOOSE[place][seen];
                cells &= cells - 1;
                place += 1;
            }
        }
        index as usize
    }

    /// The arrangement in slot `index`.
    pub(super) fn position(&self, index: usize) -> Position {
        let shape = self.shapes().rising[(index as u64 / colourings(self.ply)) as usize];
        let mut rank = index as u64 % colourings(self.ply);
        let (mut cells, mut first) = (shape, 0);
        let mut wanted = self.ply.div_ceil(2);
        for place in (0..self.ply).rev() {
            let cell = 1 << cells.ilog2();
            cells ^= cell;
            if wanted > 0 && rank >= CHOOSE[place][wanted] {
                rank -= CHOOSE[place][wanted];
                first |= cell;
                wanted -= 1;
            }
        }
        let mover = if self.ply.is_multiple_of(2) { first } else { shape ^ first };
        Position::from_bitboards(self.rules, mover, shape)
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
