//! The discs on the standard board, and the rules that put them there.

use super::{CELLS, Column, HEIGHT, IllegalMove, Moves, Score, Size, Unreachable, WIDTH, bitboard, sized};
use crate::{Player, Status};

/// A board, without the order in which its discs were played. [`Moves`](super::Moves) keeps the order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the side to move.
    mover: u64,
    occupied: u64,
}

impl Position {
    /// The empty board.
    pub const fn new() -> Self {
        Self { mover: 0, occupied: 0 }
    }

    /// The caller vouches that no disc floats and that the side to move has its fair share of them.
    pub(crate) const fn from_bitboards(mover: u64, occupied: u64) -> Self {
        Self { mover, occupied }
    }

    pub(crate) const fn mover(self) -> u64 {
        self.mover
    }

    pub(crate) const fn opponent(self) -> u64 {
        self.mover ^ self.occupied
    }

    pub(crate) const fn occupied(self) -> u64 {
        self.occupied
    }

    /// How many discs are on the board.
    pub const fn ply(self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// Whose turn it is, or would be if the game is over.
    ///
    /// ```
    /// use fourfold::Player;
    /// use fourfold::connect4::Position;
    ///
    /// assert_eq!("445".parse::<Position>()?.to_move(), Player::Second);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn to_move(self) -> Player {
        if self.ply().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// How many discs are in `column`.
    pub const fn height(self, column: Column) -> usize {
        (self.occupied & bitboard::column(column)).count_ones() as usize
    }

    /// Whose disc is in `column` at `row`, counted from 0 at the bottom.
    ///
    /// ```
    /// use fourfold::Player;
    /// use fourfold::connect4::{Column, Position};
    ///
    /// let position: Position = "44".parse()?;
    /// let centre = Column::ALL[3];
    /// assert_eq!([0, 1, 2].map(|row| position.disc(centre, row)), [Some(Player::First), Some(Player::Second), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn disc(self, column: Column, row: usize) -> Option<Player> {
        (row < self.height(column)).then(|| {
            if self.mover & bitboard::cell(column, row) == 0 { !self.to_move() } else { self.to_move() }
        })
    }

    /// Whether the game goes on. Four in a row with the last disc is a win.
    ///
    /// ```
    /// use fourfold::Status;
    /// use fourfold::connect4::Position;
    ///
    /// assert_eq!("1212121".parse::<Position>()?.status(), Status::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn status(self) -> Status {
        if bitboard::has_four(self.opponent()) {
            Status::Won
        } else if self.ply() == CELLS {
            Status::Drawn
        } else {
            Status::Playing
        }
    }

    /// The side that has four in a row.
    ///
    /// ```
    /// use fourfold::Player;
    /// use fourfold::connect4::Position;
    ///
    /// assert_eq!("1212121".parse::<Position>()?.winner(), Some(Player::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(self) -> Option<Player> {
        (self.status() == Status::Won).then(|| !self.to_move())
    }

    /// The column and row of every disc that is part of a four in a row.
    ///
    /// ```
    /// use fourfold::connect4::{Column, Position};
    ///
    /// let cells = "1212121".parse::<Position>()?.winning_cells();
    /// assert_eq!(cells, [0, 1, 2, 3].map(|row| (Column::ALL[0], row)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_cells(self) -> Vec<(Column, usize)> {
        sized::Position::from(self).winning_cells()
    }

    /// The columns that can be played, from left to right. None once the game is over.
    ///
    /// ```
    /// use fourfold::connect4::Position;
    ///
    /// let open = "444444".parse::<Position>()?.legal_columns();
    /// assert!(open.map(|column| column.number()).eq([1, 2, 3, 5, 6, 7]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_columns(self) -> impl Iterator<Item = Column> {
        let open = if self.status() == Status::Playing { bitboard::playable(self.occupied) } else { 0 };
        Column::ALL.into_iter().filter(move |&column| open & bitboard::column(column) != 0)
    }

    /// The position after the side to move drops a disc into `column`.
    ///
    /// ```
    /// use fourfold::connect4::{Column, IllegalMove, Position};
    ///
    /// let centre = Column::ALL[3];
    /// assert_eq!(Position::new().try_play(centre)?, "4".parse()?);
    /// assert_eq!("444444".parse::<Position>()?.try_play(centre), Err(IllegalMove::ColumnFull(centre)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_play(self, column: Column) -> Result<Self, IllegalMove> {
        if self.status() != Status::Playing {
            Err(IllegalMove::GameOver)
        } else if column.index() >= WIDTH {
            Err(IllegalMove::NoSuchColumn(column))
        } else if self.height(column) == HEIGHT {
            Err(IllegalMove::ColumnFull(column))
        } else {
            Ok(self.play_unchecked(column))
        }
    }

    /// Each legal column with the position it leads to, from left to right.
    ///
    /// ```
    /// use fourfold::connect4::Position;
    ///
    /// let position: Position = "112233".parse()?;
    /// let (winning, _) = position.children().find(|(_, next)| next.winner().is_some()).unwrap();
    /// assert_eq!(winning.number(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn children(self) -> impl Iterator<Item = (Column, Self)> {
        self.legal_columns().map(move |column| (column, self.play_unchecked(column)))
    }

    /// As [`try_play`](Self::try_play), for a column known to be legal.
    pub(crate) const fn play_unchecked(self, column: Column) -> Self {
        let cell = bitboard::playable(self.occupied) & bitboard::column(column);
        debug_assert!(cell != 0, "the column has room");
        Self { mover: self.opponent(), occupied: self.occupied | cell }
    }

    /// The position with left and right swapped. It has the same score.
    ///
    /// ```
    /// use fourfold::connect4::Position;
    ///
    /// assert_eq!("12".parse::<Position>()?.mirrored(), "76".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { mover: bitboard::mirror(self.mover), occupied: bitboard::mirror(self.occupied) }
    }
}

impl Position {
    /// The position with these discs, given in rows from the top, if a game can reach it.
    ///
    /// ```
    /// use fourfold::Player::{First, Second};
    /// use fourfold::connect4::{Position, Unreachable};
    ///
    /// let mut cells = [[None; 7]; 6];
    /// cells[4][3] = Some(Second);
    /// assert!(matches!(Position::from_cells(cells), Err(Unreachable::Floating { .. })));
    /// cells[5][3] = Some(First);
    /// assert_eq!(Position::from_cells(cells)?, "44".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_cells(rows: [[Option<Player>; WIDTH]; HEIGHT]) -> Result<Self, Unreachable> {
        Moves::from_cells(rows).map(|moves| moves.position())
    }

    /// Whose disc is in each cell, in rows from the top.
    pub fn cells(self) -> [[Option<Player>; WIDTH]; HEIGHT] {
        std::array::from_fn(|from_top| Column::ALL.map(|column| self.disc(column, HEIGHT - 1 - from_top)))
    }
}

impl From<Position> for sized::Position {
    fn from(Position { mover, occupied }: Position) -> Self {
        Self::from_bitboards(Size::STANDARD, mover.into(), occupied.into())
    }
}

impl sized::Position {
    /// The same position as the standard board's own type, if it is on that board.
    pub fn to_standard(self) -> Option<Position> {
        (self.size() == Size::STANDARD)
            .then(|| Position::from_bitboards(self.mover() as u64, self.occupied() as u64))
    }
}

impl Score {
    /// Who wins `position`, given that this is its score: `Second player wins in 18 moves`.
    ///
    /// ```
    /// use fourfold::connect4::Score;
    ///
    /// assert_eq!(Score::MAX.verdict("112233".parse()?), "First player wins in 1 move");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict(self, position: Position) -> String {
        sized::Position::from(position).verdict(self)
    }

    /// What the side to move in `position` gets from a column with this score: `loses in 18 moves`.
    pub fn column_verdict(self, position: Position) -> String {
        sized::Position::from(position).column_verdict(self)
    }

    /// How many more discs both sides drop under best play from `position`, given that this is its score or
    /// the score of one of its columns. A draw lasts until the board is full.
    ///
    /// ```
    /// use fourfold::connect4::Score;
    ///
    /// assert_eq!(Score::MAX.plies_left("112233".parse()?), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plies_left(self, position: Position) -> usize {
        sized::Position::from(position).plies_left(self)
    }

    /// The score of a game that is over, for the side that would move next.
    pub fn of_finished(position: Position) -> Option<Self> {
        sized::Position::from(position).final_score()
    }
}
