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

/// The lines of a board. It takes no time to make, since a level makes one for each move.
pub(crate) struct Lines<const N: usize> {
    directions: [Direction; 4],
    length: usize,
}

/// The lines that run one way.
#[derive(Clone, Copy)]
struct Direction {
    /// The first cell of each.
    starts: u128,
    /// The cells of a line that starts at bit 0.
    line: u128,
    /// How many bits lie between the first cell of a line and the last.
    span: u32,
}

impl Direction {
    /// The first cells of the lines through `bit`.
    fn starts_through(self, bit: u32) -> u128 {
        let ending_there = match bit.checked_sub(self.span) {
            Some(start) => self.line << start,
            None => self.line.unbounded_shr(self.span - bit),
        };
        self.starts & ending_there
    }
}

impl<const N: usize> Lines<N> {
    pub(crate) fn of(rules: Rules) -> Self {
        let direction = |step| Direction {
            starts: rules.line_starts(rules.size().board(), step),
            line: rules.lines_from(1, step),
            span: ((rules.connect() - 1) * step) as u32,
        };
        Self { directions: rules.size().steps().map(direction), length: rules.connect() }
    }

    /// What the side with the discs `own` gains by playing at `bit`, less half of what that opens to the
    /// other.
    pub(crate) fn gain(&self, bit: usize, own: Cells<N>, other: Cells<N>) -> i32 {
        let played = own | Cells::of(1 << bit);
        2 * self.worth(bit, own, other) - self.worth(bit + 1, other, played)
    }

    fn worth(&self, bit: usize, own: Cells<N>, other: Cells<N>) -> i32 {
        let stage = |discs: usize| (discs + BUILDING.len()).saturating_sub(self.length) % BUILDING.len();
        let mut worth = 0;
        for direction in self.directions {
            let mut starts = Cells::<N>::of(direction.starts_through(bit as u32));
            while !starts.is_empty() {
                let line = Cells::of(direction.line << starts.first());
                let (own, other) = (line & own, line & other);
                if other.is_empty() {
                    worth += BUILDING[stage(own.count())];
                }
                if own.is_empty() {
                    worth += SPOILING[stage(other.count())];
                }
                starts = starts.without_first();
            }
        }
        worth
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect4::rules::Size;

    #[test]
    fn the_lines_through_a_cell_are_those_that_hold_it() {
        let with_each_length = |size| Rules::CONNECT.flat_map(move |connect| Rules::new(size, connect));
        for rules in Size::all().flat_map(with_each_length) {
            for (direction, step) in Lines::<2>::of(rules).directions.into_iter().zip(rules.size().steps()) {
                for bit in 0..rules.size().bits() as u32 {
                    let holding = rules.lines_along(step).filter(|line| line >> bit & 1 == 1);
                    let starts = holding.fold(0, |starts, line| starts | 1 << line.trailing_zeros());
                    assert_eq!(direction.starts_through(bit), starts, "{rules}, step {step}, bit {bit}");
                }
            }
        }
    }
}
