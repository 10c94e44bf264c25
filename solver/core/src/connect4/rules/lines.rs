//! How good a cell looks at a glance, by the lines that pass through it.

use super::cells::Cells;
use super::per_column::PerColumn;
use super::position::Position;
use super::rule_set::Rules;

/// What a line is worth to the side that alone has discs in it and adds one, if it lacks four or more, three,
/// two or one.
const BUILDING: [i32; 4] = [2, 5, 12, 40];
/// What it is worth to spoil such a line of the other side's.
const SPOILING: [i32; 4] = [1, 4, 10, 30];

/// For each bit of a board, the lines through that cell.
pub(crate) struct Lines<const N: usize> {
    through: Vec<Vec<Cells<N>>>,
    length: usize,
}

impl<const N: usize> Lines<N> {
    pub(crate) fn of(rules: Rules) -> Self {
        let size = rules.size();
        let all: Vec<u128> = size.steps().into_iter().flat_map(|step| rules.lines_along(step)).collect();
        let through = |bit| all.iter().filter(|&line| line >> bit & 1 == 1).copied().map(Cells::of).collect();
        Self { through: (0..size.bits()).map(through).collect(), length: rules.connect() }
    }

    /// What the side with the discs `own` gains by playing at `bit`, less half of what that opens to the
    /// other.
    pub(crate) fn gain(&self, bit: usize, own: Cells<N>, other: Cells<N>) -> i32 {
        let played = own | Cells::of(1 << bit);
        2 * self.worth(bit, own, other) - self.worth(bit + 1, other, played)
    }

    fn worth(&self, bit: usize, own: Cells<N>, other: Cells<N>) -> i32 {
        let stage = |discs: usize| (discs + BUILDING.len()).saturating_sub(self.length) % BUILDING.len();
        let worth = |&line: &Cells<N>| {
            let (own, other) = ((line & own).count(), (line & other).count());
            i32::from(other == 0) * BUILDING[stage(own)] + i32::from(own == 0) * SPOILING[stage(other)]
        };
        self.through[bit].iter().map(worth).sum()
    }
}

impl Lines<2> {
    /// The [gain](Self::gain) of each column that can be played.
    pub(crate) fn looks(&self, position: Position) -> PerColumn<Option<i32>> {
        let [own, other] = [position.mover(), position.opponent()].map(Cells::of);
        let mut looks = PerColumn::filled(position.size(), None);
        for column in position.legal_columns() {
            looks[column.index()] =
                Some(self.gain(position.landing(column).trailing_zeros() as usize, own, other));
        }
        looks
    }
}
