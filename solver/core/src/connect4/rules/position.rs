//! The discs on a board of any size, and the rules that put them there.

use super::cells::Cells;
use super::column::{Column, Numbering};
use super::error::{ColumnError, IllegalMove};
use super::rule_set::Rules;
use super::score::Score;
use super::shape::Shape;
use super::size::Size;
use crate::{Player, Status};

/// A board, without the order in which its discs were played. [`Moves`](super::Moves) keeps the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))]
pub struct Position {
    /// The discs of the side to move.
    mover: u128,
    occupied: u128,
    rules: Rules,
    /// Kept, because counting bits is slow without an instruction that not every processor has.
    ply: u8,
}

impl Position {
    /// The empty board, on which four in a row win.
    pub const fn new(size: Size) -> Self {
        Self::start(Rules::four_on(size))
    }

    /// The board before the first move.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Position, Rules};
    ///
    /// let start = Position::start(Rules::FIVE_IN_A_ROW);
    /// assert!(start.legal_columns().map(|column| column.number()).eq(2..=8));
    /// ```
    pub const fn start(rules: Rules) -> Self {
        let [first, second] = rules.start();
        Self { mover: first, occupied: first | second, rules, ply: 0 }
    }

    /// The caller vouches that no disc floats, that the side to move has its fair share of them, and that
    /// those of the start are among them.
    pub(crate) const fn from_bitboards(rules: Rules, mover: u128, occupied: u128) -> Self {
        let ply = (occupied.count_ones() as usize).saturating_sub(rules.discs_at_start());
        Self { mover, occupied, rules, ply: ply as u8 }
    }

    /// The rules of its game.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The size of its board.
    pub const fn size(self) -> Size {
        self.rules.size()
    }

    pub(crate) const fn mover(self) -> u128 {
        self.mover
    }

    pub(crate) const fn opponent(self) -> u128 {
        self.mover ^ self.occupied
    }

    pub(crate) const fn occupied(self) -> u128 {
        self.occupied
    }

    pub(crate) fn discs_of(self, player: Player) -> u128 {
        if player == self.to_move() { self.mover } else { self.opponent() }
    }

    /// How many discs have been dropped.
    pub const fn ply(self) -> usize {
        self.ply as usize
    }

    /// How many cells are empty.
    pub const fn empty_cells(self) -> usize {
        self.rules.longest_game() - self.ply()
    }

    /// Whose turn it is, or would be if the game is over.
    ///
    /// ```
    /// use fourfold::Player;
    /// use fourfold::connect4::sized::Position;
    ///
    /// assert_eq!("445".parse::<Position>()?.to_move(), Player::Second);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn to_move(self) -> Player {
        if self.ply().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// How many discs are in `column`.
    pub const fn height(self, column: Column) -> usize {
        (self.occupied & self.size().column_cells(column)).count_ones() as usize
    }

    /// Whose disc is in `column` at `row`, counted from 0 at the bottom.
    ///
    /// ```
    /// use fourfold::Player;
    /// use fourfold::connect4::sized::{Column, Position};
    ///
    /// let position: Position = "44".parse()?;
    /// let centre = Column::ALL[3];
    /// let discs = [0, 1, 2].map(|row| position.disc(centre, row));
    /// assert_eq!(discs, [Some(Player::First), Some(Player::Second), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn disc(self, column: Column, row: usize) -> Option<Player> {
        (row < self.height(column)).then(|| {
            if self.mover & self.size().cell(column, row) == 0 { !self.to_move() } else { self.to_move() }
        })
    }

    /// Whether the game goes on. A line made with the last disc is a win.
    ///
    /// ```
    /// use fourfold::Status;
    /// use fourfold::connect4::sized::Position;
    ///
    /// assert_eq!("1212121".parse::<Position>()?.status(), Status::Won);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn status(self) -> Status {
        if self.rules.has_line(self.opponent()) {
            Status::Won
        } else if self.empty_cells() == 0 {
            Status::Drawn
        } else {
            Status::Playing
        }
    }

    /// The side that has made a line.
    ///
    /// ```
    /// use fourfold::Player;
    /// use fourfold::connect4::sized::Position;
    ///
    /// assert_eq!("1212121".parse::<Position>()?.winner(), Some(Player::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(self) -> Option<Player> {
        (self.status() == Status::Won).then(|| !self.to_move())
    }

    /// The column and row of every disc that is part of a winning line.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Column, Position};
    ///
    /// let cells = "1212121".parse::<Position>()?.winning_cells();
    /// assert_eq!(cells, [0, 1, 2, 3].map(|row| (Column::ALL[0], row)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_cells(self) -> Vec<(Column, usize)> {
        self.size().places(self.rules.cells_in_lines(self.opponent())).collect()
    }

    /// The same as JSON has them: the columns in `numbering`, and the rows from 1 at the bottom.
    pub fn numbered_winning_cells(self, numbering: Numbering) -> Vec<[usize; 2]> {
        self.winning_cells().into_iter().map(|(column, row)| [numbering.label(column), row + 1]).collect()
    }

    /// The empty cells that would complete a line for `player`.
    pub(crate) fn threats_of(self, player: Player) -> u128 {
        Shape::<2>::of(self.rules).threats(Cells::of(self.discs_of(player)), Cells::of(self.occupied)).bits()
    }

    /// Those of them that can be played now.
    pub(crate) fn open_threats_of(self, player: Player) -> u128 {
        self.threats_of(player) & self.playable()
    }

    pub(crate) fn can_win_at_once(self) -> bool {
        self.open_threats_of(self.to_move()) != 0
    }

    /// The playable cells after which the other side cannot win at once.
    pub(crate) fn safe_cells(self) -> u128 {
        let (shape, occupied) = (Shape::<2>::of(self.rules), Cells::of(self.occupied));
        shape.safe_moves(occupied, shape.threats(Cells::of(self.opponent()), occupied)).bits()
    }

    /// The moves to those cells, the most central first.
    pub(crate) fn safe_moves(self) -> impl Iterator<Item = (Column, Self)> {
        let cells = self.safe_cells();
        let safe = self.size().centre_first().filter(move |&column| self.landing(column) & cells != 0);
        safe.map(move |column| (column, self.play_unchecked(column)))
    }

    /// Whether `player` would have a line if every empty cell went to it.
    pub(crate) fn has_room(self, player: Player) -> bool {
        self.rules.has_line(self.size().board() & !self.discs_of(!player))
    }

    /// The cell where a disc dropped into `column` lands; none if it is full.
    pub(crate) fn landing(self, column: Column) -> u128 {
        self.playable() & self.size().column_cells(column)
    }

    /// The lowest empty cell of each column that has one.
    pub(crate) fn playable(self) -> u128 {
        (self.occupied + self.size().bottom()) & self.size().board()
    }

    /// The columns that hold any of `cells`, from left to right.
    pub(crate) fn columns_of(self, cells: u128) -> impl Iterator<Item = Column> {
        self.size().columns().filter(move |&column| cells & self.size().column_cells(column) != 0)
    }

    /// The columns that can be played, from left to right. None once the game is over.
    ///
    /// ```
    /// use fourfold::connect4::sized::Position;
    ///
    /// let open = "444444".parse::<Position>()?.legal_columns();
    /// assert!(open.map(|column| column.number()).eq([1, 2, 3, 5, 6, 7]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_columns(self) -> impl Iterator<Item = Column> {
        self.columns_of(if self.status() == Status::Playing { self.playable() } else { 0 })
    }

    /// The position after the side to move drops a disc into `column`.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Position, Size};
    ///
    /// let size: Size = "12x4".parse()?;
    /// let last = size.column(11).unwrap();
    /// assert_eq!(Position::new(size).try_play(last)?.height(last), 1);
    /// assert!(Position::new(Size::STANDARD).try_play(last).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_play(self, column: Column) -> Result<Self, IllegalMove> {
        match self.landing(column) {
            _ if self.status() != Status::Playing => Err(IllegalMove::GameOver),
            0 if column.index() >= self.size().width() => Err(IllegalMove::NoSuchColumn(column)),
            0 => Err(IllegalMove::ColumnFull(column)),
            cell => Ok(self.with_disc(cell)),
        }
    }

    /// The column that `text` is the number or the letter of, if it can be played.
    pub fn legal_column(self, text: &str, numbering: Numbering) -> Result<Column, ColumnError> {
        let column = self
            .size()
            .column_named(text.trim(), numbering)
            .ok_or(ColumnError::Unknown(self.size(), numbering))?;
        match self.try_play(column) {
            Ok(_) => Ok(column),
            Err(IllegalMove::GameOver) => Err(ColumnError::GameOver),
            Err(_) => Err(ColumnError::Full(numbering.label(column))),
        }
    }

    /// Each legal column with the position it leads to, from left to right.
    ///
    /// ```
    /// use fourfold::connect4::sized::Position;
    ///
    /// let position: Position = "112233".parse()?;
    /// let (winning, _) = position.children().find(|(_, next)| next.winner().is_some()).unwrap();
    /// assert_eq!(winning.number(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn children(self) -> impl Iterator<Item = (Column, Self)> {
        self.legal_columns().map(move |column| (column, self.play_unchecked(column)))
    }

    /// The boards from which one move leads here, whether or not a game reaches them.
    pub(crate) fn parents(self) -> impl Iterator<Item = Self> {
        let tops = self.opponent() & !(self.occupied >> 1);
        self.columns_of(tops).map(move |column| {
            let top = tops & self.size().column_cells(column);
            Self::from_bitboards(self.rules, self.opponent() ^ top, self.occupied ^ top)
        })
    }

    /// As [`try_play`](Self::try_play), for a column known to be legal.
    pub(crate) fn play_unchecked(self, column: Column) -> Self {
        self.with_disc(self.landing(column))
    }

    fn with_disc(self, cell: u128) -> Self {
        debug_assert!(cell != 0, "the column has room");
        Self { mover: self.opponent(), occupied: self.occupied | cell, ply: self.ply + 1, ..self }
    }

    /// The position with left and right swapped. It has the same score. Filled sides change places, so
    /// that image is of the game with the same lines that starts empty.
    ///
    /// ```
    /// use fourfold::connect4::sized::Position;
    ///
    /// assert_eq!("12".parse::<Position>()?.mirrored(), "76".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self {
            mover: self.size().mirror(self.mover),
            occupied: self.size().mirror(self.occupied),
            rules: self.rules.starting_empty(),
            ply: self.ply + self.rules.discs_at_start() as u8,
        }
    }

    /// The score of a game that is over, for the side that would move next.
    pub fn final_score(self) -> Option<Score> {
        match self.status() {
            Status::Playing => None,
            Status::Drawn => Some(Score::DRAW),
            Status::Won => Some(-self.rules.win_at(self.ply())),
        }
    }

    /// How many more discs both sides drop under best play, given that `score` is the position's or that of
    /// one of its columns. A draw lasts until the board is full.
    ///
    /// ```
    /// use fourfold::connect4::sized::{Position, Score};
    ///
    /// assert_eq!("112233".parse::<Position>()?.plies_left(Score::MAX), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plies_left(self, score: Score) -> usize {
        if score == Score::DRAW {
            return self.empty_cells();
        }
        let at_most = self.empty_cells().saturating_sub(2 * usize::from(score.get().unsigned_abs() - 1));
        // The winner drops the last disc, so the count is odd if that is the side to move.
        at_most.saturating_sub(usize::from((at_most % 2 == 1) != (score > Score::DRAW)))
    }

    /// The lowest score of a win for the side to move within `plies`, an odd number, if there can be one so
    /// soon.
    pub(crate) fn win_within(self, plies: usize) -> Option<Score> {
        Some(self.rules.win_at(self.ply() + plies).max(Score(1)))
            .filter(|&score| self.plies_left(score) <= plies)
    }

    /// A number that no other position of its size has: in each column, the mover's discs under a 1 that
    /// marks the height.
    pub(crate) fn key(self) -> u128 {
        self.mover | (self.occupied + self.size().bottom())
    }

    /// The inverse of [`key`](Self::key).
    pub(crate) fn from_key(rules: Rules, key: u128) -> Option<Self> {
        let size = rules.size();
        let below_marker = |column| {
            let (bottom, cells) = (size.cell(column, 0), size.column_cells(column));
            (key & (cells | cells << 1)).checked_ilog2().map_or(0, |marker| (1 << marker) - bottom)
        };
        let occupied = size.columns().map(below_marker).sum();
        Some(Self::from_bitboards(rules, key & occupied, occupied)).filter(|position| position.key() == key)
    }

    /// The key that a position shares with its mirror image alone, where the rules have such images.
    pub(crate) fn canonical_key(self) -> u128 {
        if self.rules.is_symmetric() { self.key().min(self.size().mirror(self.key())) } else { self.key() }
    }
}
