//! Which game is played: the board, the length of a winning line, and the discs that are there at the start.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Serialize;
use thiserror::Error;

use super::cells::Cells;
use super::column::Column;
use super::size::{Size, SizeError};

const FIVE_IN_A_ROW_NAME: &str = "five-in-a-row";

/// The rules of one game. Every position carries its own, so a score never passes from one game to another.
///
/// They parse from a size, such as `8x7`, which has lines of four, or from the name `five-in-a-row`.
///
/// ```
/// use fourfold::connect4::sized::{Moves, Numbering, Rules, Solver};
///
/// let rules = "5x4".parse::<Rules>()?.with_connect(3)?;
/// assert_eq!(rules.to_string(), "three in a row on 5x4");
/// let moves = Moves::parse_with_rules("3", rules, Numbering::FromOne)?;
/// assert_eq!(Solver::builder().build()?.analyze(&moves)?.verdict(), "First player wins in 4 moves");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    connect: u8,
    has_filled_sides: bool,
}

/// Why there are no such [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The length of the line is not one of [`Rules::CONNECT`].
    #[error("a winning line has {least} to {most} discs, not {0}",
        least = Rules::CONNECT.start(), most = Rules::CONNECT.end())]
    Connect(usize),
    /// [`Rules::FIVE_IN_A_ROW`] was asked for with another length.
    #[error("{FIVE_IN_A_ROW_NAME} has lines of 5 discs, not {0}")]
    NotFive(usize),
}

impl Rules {
    /// Four in a row, on 7 columns by 6 rows.
    pub const STANDARD: Self = Self::four_on(Size::STANDARD);
    /// The boxed edition: five in a row on 9 columns by 6 rows. The two outer columns are full from the
    /// start, with alternating discs. The first player has the lowest on the left, and the second on the
    /// right.
    pub const FIVE_IN_A_ROW: Self = match Size::new(9, 6) {
        Ok(size) => Self { size, connect: 5, has_filled_sides: true },
        Err(_) => unreachable!(),
    };
    /// The lengths that a winning line can have.
    pub const CONNECT: RangeInclusive<usize> = 3..=6;

    /// Lines of `connect` discs win, on a board that starts empty.
    pub fn new(size: Size, connect: usize) -> Result<Self, RulesError> {
        Self::four_on(size).with_connect(connect)
    }

    pub(crate) const fn four_on(size: Size) -> Self {
        Self { size, connect: 4, has_filled_sides: false }
    }

    /// The same with lines of `connect` discs.
    pub fn with_connect(self, connect: usize) -> Result<Self, RulesError> {
        if !Self::CONNECT.contains(&connect) {
            Err(RulesError::Connect(connect))
        } else if self.has_filled_sides && connect != self.connect() {
            Err(RulesError::NotFive(connect))
        } else {
            Ok(Self { connect: connect as u8, ..self })
        }
    }

    /// The same length of line on a board of `size`. If that is another size, it starts empty.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size, has_filled_sides: self.has_filled_sides && size == self.size, ..self }
    }

    /// The size of the board.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The discs in a winning line.
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// That number as a word, such as `four`.
    pub const fn connect_in_words(self) -> &'static str {
        ["three", "four", "five", "six"][self.connect() - *Self::CONNECT.start()]
    }

    /// Their name, if they are more than a size and a length: `five-in-a-row`.
    pub const fn variant(self) -> Option<&'static str> {
        if self.has_filled_sides { Some(FIVE_IN_A_ROW_NAME) } else { None }
    }

    /// The [variant](Self::variant), or else the size. With the length of the line, it gives these rules
    /// again.
    pub fn board_name(self) -> String {
        self.variant().map_or_else(|| self.size.to_string(), str::to_owned)
    }

    /// The number of plies in the longest game, which is that of the cells that are empty at the start.
    pub const fn longest_game(self) -> usize {
        self.size.cells() - self.discs_at_start()
    }

    /// What JSON says about them, to be flattened into an object. It is nothing for the standard rules.
    pub fn fields(self) -> RulesFields {
        let connect = (self.connect != Self::STANDARD.connect).then_some(self.connect());
        RulesFields { size: self.size.if_unusual(), connect, variant: self.variant() }
    }

    /// An even number, so the first player is still the first to move.
    pub(crate) const fn discs_at_start(self) -> usize {
        if self.has_filled_sides { 2 * self.size.height() } else { 0 }
    }

    /// The discs that the first player and the second have at the start.
    pub(crate) const fn start(self) -> [u128; 2] {
        const ODD_ROWS: u128 = 0b01_0101;
        const EVEN_ROWS: u128 = 0b10_1010;
        if !self.has_filled_sides {
            return [0, 0];
        }
        let right = self.size.cell(Column(self.size.width() as u8 - 1), 0);
        [ODD_ROWS | (EVEN_ROWS * right), EVEN_ROWS | (ODD_ROWS * right)]
    }

    /// Whether the mirror image of a game is a game too.
    pub(crate) const fn is_symmetric(self) -> bool {
        !self.has_filled_sides
    }

    /// The same lines on an empty board.
    pub(crate) const fn starting_empty(self) -> Self {
        Self { has_filled_sides: false, ..self }
    }

    /// The fewest discs that a player drops to win. A line can take in one disc of a filled side.
    pub(super) const fn fewest_moves_to_win(self) -> usize {
        self.connect() - self.has_filled_sides as usize
    }

    /// A number below 2¹² that no other rules have.
    pub(crate) const fn id(self) -> u64 {
        let length = self.connect() - *Self::CONNECT.start();
        ((self.has_filled_sides as usize) << 11 | length << 9 | self.size.width() << 5 | self.size.height())
            as u64
    }

    /// Whether `cells` hold a winning line.
    pub(crate) fn has_line(self, cells: u128) -> bool {
        let [_, slants @ ..] = self.size.steps().map(|step| step as u32);
        if self.size.is_narrow() {
            !Cells::<1>::of(cells).lines(slants, self.connect.into()).is_empty()
        } else {
            !Cells::<2>::of(cells).lines(slants, self.connect.into()).is_empty()
        }
    }

    /// Those of `cells` that are part of a winning line.
    pub(crate) fn cells_in_lines(self, cells: u128) -> u128 {
        let along = |step| self.lines_from(self.line_starts(cells, step), step);
        self.size.steps().into_iter().fold(0, |found, step| found | along(step))
    }

    /// The cells of each line that the board has along one of the [steps](Size::steps).
    pub(crate) fn lines_along(self, step: usize) -> impl Iterator<Item = u128> {
        let starts = self.line_starts(self.size.board(), step);
        let bits = (0..self.size.bits()).filter(move |bit| starts >> bit & 1 == 1);
        bits.map(move |bit| self.lines_from(1 << bit, step))
    }

    /// The first cell of each line along `step` that `cells` hold.
    #[inline]
    pub(crate) fn line_starts(self, cells: u128, step: usize) -> u128 {
        Cells::<2>::of(cells).line_starts(step as u32, self.connect.into()).bits()
    }

    /// The cells of the lines along `step` that have these `starts`.
    #[inline]
    pub(crate) fn lines_from(self, starts: u128, step: usize) -> u128 {
        (0..self.connect()).fold(0, |cells, nth| cells | starts.unbounded_shl((nth * step) as u32))
    }
}

/// The fields of a JSON object that state its [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RulesFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    /// The discs in a winning line. Answers leave out 4.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(min = 3, max = 6)))]
    connect: Option<usize>,
    /// `five-in-a-row` for the boxed edition, whose outer columns are full at the start. Otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'static str>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl From<Size> for Rules {
    /// Four in a row on that board.
    fn from(size: Size) -> Self {
        Self::four_on(size)
    }
}

impl FromStr for Rules {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-").replace('5', "five");
        if name == FIVE_IN_A_ROW_NAME { Ok(Self::FIVE_IN_A_ROW) } else { text.parse().map(Self::four_on) }
    }
}

/// `five in a row on 8x7`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = if self.has_filled_sides { " with filled sides" } else { "" };
        write!(f, "{} in a row on {}{sides}", self.connect_in_words(), self.size)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
