//! A number for each arrangement of discs, found by arithmetic rather than by a key.

use std::sync::OnceLock;

use crate::Player;
use crate::connect4::{CELLS, HEIGHT, Position, WIDTH, bitboard};

/// `CHOOSE[n][k]` is the number of ways to pick `k` things from `n`.
static CHOOSE: [[u64; CELLS + 2]; CELLS + 1] = {
    let mut table = [[0; CELLS + 2]; CELLS + 1];
    let mut n = 0;
    while n <= CELLS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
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
    ply: usize,
    /// In rising order; of two mirror images, only the smaller.
    shapes: Vec<u64>,
}

impl Slots {
    pub(super) fn of(ply: usize) -> &'static Self {
        static BY_PLY: [OnceLock<Slots>; CELLS + 1] = [const { OnceLock::new() }; CELLS + 1];
        BY_PLY[ply].get_or_init(|| {
            let mut shapes = Vec::new();
            add_shapes(&mut shapes, 0, WIDTH, ply);
            Self { ply, shapes }
        })
    }

    /// How many slots `ply` has, without listing its shapes.
    pub(super) fn count(ply: usize) -> u64 {
        let symmetric: u64 = (0..=HEIGHT.min(ply))
            .filter(|centre| (ply - centre).is_multiple_of(2))
            .map(|centre| count_shapes(WIDTH / 2, (ply - centre) / 2))
            .sum();
        count_shapes(WIDTH, ply).midpoint(symmetric) * colourings(ply)
    }

    /// The slot that `position` shares with its mirror image.
    pub(super) fn index(&self, position: Position) -> usize {
        let order = |position: Position| (position.occupied(), position.discs_of(Player::First));
        let (shape, mut first) = order(position).min(order(position.mirrored()));
        let mut index = self.shapes.partition_point(|&other| other < shape) as u64 * colourings(self.ply);
        let mut seen = 0;
        while first != 0 {
            seen += 1;
            let cells_before = shape & !first & (first - 1);
            index += CHOOSE[cells_before.count_ones() as usize][seen];
            first &= first - 1;
        }
        index as usize
    }

    /// The arrangement in slot `index`.
    pub(super) fn position(&self, index: usize) -> Position {
        let shape = self.shapes[(index as u64 / colourings(self.ply)) as usize];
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
        Position::from_bitboards(if self.ply.is_multiple_of(2) { first } else { shape ^ first }, shape)
    }
}

/// The ways to pick the first player's discs among `ply` of them.
pub(super) fn colourings(ply: usize) -> u64 {
    CHOOSE[ply][ply.div_ceil(2)]
}

/// The ways to share `discs` among `columns`, by inclusion and exclusion of the columns that overflow.
fn count_shapes(columns: usize, discs: usize) -> u64 {
    let unbounded = |discs: usize| (1..columns).fold(1, |ways, bar| ways * (discs + bar) / bar) as i64;
    let term = |over: usize| {
        (-1i64).pow(over as u32) * CHOOSE[columns][over] as i64 * unbounded(discs - over * (HEIGHT + 1))
    };
    (0..=columns.min(discs / (HEIGHT + 1))).map(term).sum::<i64>() as u64
}

/// Shares `discs` among the leftmost `columns` of `shape` in every way.
fn add_shapes(shapes: &mut Vec<u64>, shape: u64, columns: usize, discs: usize) {
    let Some(column) = columns.checked_sub(1) else {
        shapes.extend((shape <= bitboard::mirror(shape)).then_some(shape));
        return;
    };
    for height in discs.saturating_sub(column * HEIGHT)..=discs.min(HEIGHT) {
        add_shapes(shapes, shape | ((1 << height) - 1) << (8 * column), column, discs - height);
    }
}
