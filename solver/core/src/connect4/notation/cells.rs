//! The one rule from cells to a board: try every way to lay them out, and keep what a game can reach.

use super::arrangement::Arrangement;
use super::board::Board;
use super::error::NotationError;
use super::form::{Form, Given};
use super::kind::Notation;
use super::side::{Alphabet, Side, Symbol};
use super::turns::take_turns;
use crate::connect4::rules::{Rules, Size};
use crate::short_sort::ShortSort;

/// An error quotes this much of a wrong cell.
const QUOTED_CHARS: usize = 20;

/// The cells of a board in the order that they came in.
pub(super) struct Cells<'a> {
    pub symbols: &'a [Symbol],
    /// The length of each axis, from the outermost.
    pub shape: &'a [usize],
    pub source: CellSource,
    pub notation: Notation,
    /// How the cell at an index was written.
    pub spelling: &'a dyn Fn(usize) -> String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellSource {
    /// Text without brackets, whose lines can only be rows.
    Drawing,
    /// Text in brackets, or the columns of a table.
    List,
    /// A program's array of numbers.
    Array,
}

/// Each side's discs, as bits for their places in the list of cells.
#[derive(Clone, Copy)]
struct Discs {
    sides: [Side; 2],
    places: [u128; 2],
    /// The symbols do not tell who moved first.
    go_by_counts: bool,
    /// They come from planes, and a third marks the empty cells.
    has_empty_plane: bool,
}

/// How the cells of one plane are grouped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Flat,
    /// So many lines of so many cells.
    Nested(usize, usize),
}

/// A board that the cells may mean, with the side that is taken to move first as its first player.
#[derive(Clone, Copy)]
struct Candidate {
    board: Board,
    discs: Discs,
    arrangement: Arrangement,
}

impl Cells<'_> {
    pub(super) fn read(&self, form: Form) -> Result<Given, NotationError> {
        self.read_symbols(form).or_else(|error| {
            let Some(symbols) = self.with_other_blank() else { return Err(error) };
            // Gravity and the counts of discs bear it out, or else the first error stands.
            Cells { symbols: &symbols, ..*self }.read_symbols(form).or(Err(error))
        })
    }

    /// The symbols, if the empty cells are the one unknown symbol, or are `-1` beside sides of `0` and `1`.
    fn with_other_blank(&self) -> Option<Vec<Symbol>> {
        let mut unknown =
            (0..self.symbols.len()).filter(|&at| self.symbols[at] == Symbol::Unknown).map(self.spelling);
        let blank = match unknown.next() {
            Some(first) if unknown.all(|other| other == first) => Symbol::Unknown,
            Some(_) => return None,
            None => Symbol::Side(Side::MinusOne),
        };
        let is_all_unknown = self.symbols.iter().all(|&symbol| symbol == Symbol::Unknown);
        let reread = |&symbol: &Symbol| match symbol {
            _ if symbol == blank => Symbol::Blank(' '),
            Symbol::Zero if blank != Symbol::Unknown => Symbol::Side(Side::Zero),
            _ => symbol,
        };
        (self.symbols.contains(&blank) && !is_all_unknown).then(|| self.symbols.iter().map(reread).collect())
    }

    fn read_symbols(&self, form: Form) -> Result<Given, NotationError> {
        let size = form.size;
        let mut candidates = Vec::new();
        let mut usual = (self.source == CellSource::Array).then_some(Arrangement::RowsDown);
        let mut lay_out = |discs: Discs, nesting| {
            let allowed =
                Arrangement::ALL.iter().filter(|&&each| form.arrangement.is_none_or(|given| given == each));
            candidates.extend(allowed.filter_map(|&each| self.candidate(discs, nesting, each, form.rules())));
        };
        if let Some(nesting) = nesting(self.shape, size) {
            let (alphabet, discs) = self.discs(form.turn, size)?;
            lay_out(discs, nesting);
            usual = self.usual(alphabet, nesting, form.notation);
        }
        for (planes, nesting) in self.planes(size) {
            for discs in pairs(&planes, size) {
                lay_out(discs, nesting);
            }
        }
        // OpenSpiel has such planes from the bottom row, and others from the top, so neither is usual.
        let is_by_rows = |each: &Candidate| each.arrangement.is_by_rows() && each.board.floating() == 0;
        if usual.is_some() && candidates.iter().any(|each| each.discs.has_empty_plane && is_by_rows(each)) {
            usual = None;
            candidates.retain(is_by_rows);
        }
        let is_usual = |each: &Candidate| Some(each.arrangement) == usual;
        if let Some(candidate) = candidates.iter().find(|each| is_usual(each) && each.board.floating() == 0) {
            return self.play(candidate, form);
        }
        // The likeliest goes first, since its error is the one to tell.
        candidates.sort_few_by_key(|each| {
            (each.board.floating() != 0, !is_usual(each), each.board.floating().count_ones())
        });
        let mut results: Vec<_> = candidates.iter().map(|each| self.play(each, form)).collect();
        let boards: Vec<_> = results.iter().flatten().copied().collect();
        match boards[..] {
            [first, ..] if boards.iter().all(|each| each.moves == first.moves) => Ok(first),
            [_, ..] => Err(NotationError::Ambiguous(
                boards.iter().filter_map(|each| Some((each.arrangement?, each.moves))).collect(),
            )),
            [] if results.is_empty() => Err(self.misshapen(form)),
            [] => results.swap_remove(0).map_err(|error| self.transposed_size(form).unwrap_or(error)),
        }
    }

    /// The arrangement that a named notation has, which wins wherever gravity allows it.
    fn usual(&self, alphabet: Alphabet, nesting: Nesting, named: Option<Notation>) -> Option<Arrangement> {
        let is_drawn = self.source == CellSource::Drawing;
        let has_uci_blanks = || nesting == Nesting::Flat && self.symbols.contains(&Symbol::Side(Side::Blue));
        match alphabet {
            _ if named == Some(Notation::Uci) => Some(Arrangement::ColumnsUp),
            _ if named.is_some() => Some(Arrangement::RowsDown),
            Alphabet::UCI if self.notation == Notation::Uci || has_uci_blanks() => {
                Some(Arrangement::ColumnsUp)
            }
            _ if self.source == CellSource::Array => Some(Arrangement::RowsDown),
            Alphabet::KAGGLE => Some(Arrangement::RowsDown),
            Alphabet::SIGNS => None,
            _ => is_drawn.then_some(Arrangement::RowsDown),
        }
    }

    /// Of the alphabets that have all the symbols, the one in which the sides come nearest to taking turns.
    fn discs(&self, turn: Option<Side>, size: Size) -> Result<(Alphabet, Discs), NotationError> {
        let mut kinds: Vec<(Symbol, u128)> = Vec::with_capacity(3);
        for (place, &symbol) in self.symbols.iter().enumerate() {
            match kinds.iter_mut().find(|(kind, _)| *kind == symbol) {
                Some((_, places)) => *places |= 1 << place,
                None => kinds.push((symbol, 1 << place)),
            }
        }
        // Of two symbols that do not go together, the rarer is the mistake.
        kinds.sort_few_by_key(|(_, places)| places.count_zeros());
        let places =
            |side| kinds.iter().find(|(kind, _)| *kind == Symbol::Side(side)).map_or(0, |kind| kind.1);
        let first_invalid = |alphabet: &Alphabet| alphabet.first_invalid(kinds.iter().map(|kind| kind.0));
        let mismatch = |alphabet: &Alphabet| {
            let [first, second] = alphabet.sides.map(|side| places(side).count_ones());
            (first.abs_diff(second).max(1), turn.is_some_and(|turn| !alphabet.sides.contains(&turn)))
        };
        let fitting = Alphabet::ALL.into_iter().filter(|each| first_invalid(each).is_none());
        let Some(alphabet) = fitting.min_by_key(mismatch) else {
            let latest = Alphabet::ALL.iter().filter_map(first_invalid).max().unwrap_or_default();
            return Err(self.invalid_cell(kinds[latest].1.trailing_zeros() as usize, size));
        };
        let sides = alphabet.sides;
        let go_by_counts = alphabet == Alphabet::SIGNS;
        Ok((alphabet, Discs { sides, places: sides.map(places), go_by_counts, has_empty_plane: false }))
    }

    /// Each way to see the cells as two or three planes of 0 and 1.
    fn planes(&self, size: Size) -> Vec<(Vec<u128>, Nesting)> {
        let cells = size.cells();
        let count = self.symbols.len() / cells;
        let is_bit = |symbol: &Symbol| matches!(symbol, Symbol::Zero | Symbol::Side(Side::One));
        if !matches!(count, 2 | 3) || count * cells != self.symbols.len() || !self.symbols.iter().all(is_bit)
        {
            return Vec::new();
        }
        let split = |plane_step: usize, cell_step: usize| {
            let is_set = |plane: usize, cell: usize| {
                self.symbols[plane * plane_step + cell * cell_step] != Symbol::Zero
            };
            let bits =
                |plane| (0..cells).fold(0, |bits, cell| bits | u128::from(is_set(plane, cell)) << cell);
            (0..count).map(bits).collect()
        };
        // The axis of the planes is the outermost or the innermost.
        let outermost = match self.shape {
            [_] => Some(Nesting::Flat),
            [first, rest @ ..] if *first == count => nesting(rest, size),
            _ => None,
        };
        let innermost = match self.shape {
            [_] => Some(Nesting::Flat),
            [rest @ .., last] if *last == count => nesting(rest, size),
            _ => None,
        };
        let ways = [
            outermost.map(|nesting| (split(cells, 1), nesting)),
            innermost.map(|nesting| (split(1, count), nesting)),
        ];
        ways.into_iter().flatten().collect()
    }

    fn candidate(
        &self,
        discs: Discs,
        nesting: Nesting,
        arrangement: Arrangement,
        rules: Rules,
    ) -> Option<Candidate> {
        let size = rules.size();
        let (width, height) = (size.width(), size.height());
        let rows = match nesting {
            Nesting::Flat => height,
            Nesting::Nested(rows, cells) if arrangement.is_by_rows() => {
                (cells == width && rows <= height).then_some(rows)?
            }
            Nesting::Nested(columns, cells) => ((columns, cells) == (width, height)
                && self.source != CellSource::Drawing)
                .then_some(height)?,
        };
        let [first, second] = discs.places.map(|places| arrangement.place(places, size, rows));
        let board = Board { rules, first, second };
        // With an empty row, it is a smaller board, or the top of one that was cut short.
        let is_whole = rows == height || (0..rows).all(|row| board.occupied() & size.rows(row..=row) != 0);
        is_whole.then_some(Candidate { board, discs, arrangement })
    }

    fn play(&self, candidate: &Candidate, form: Form) -> Result<Given, NotationError> {
        let Candidate { board, discs: Discs { sides, go_by_counts, .. }, arrangement } = *candidate;
        let given = take_turns(board, sides, go_by_counts, form, self.notation)?;
        Ok(Given { arrangement: Some(arrangement), ..given })
    }

    fn invalid_cell(&self, index: usize, size: Size) -> NotationError {
        let found: String = (self.spelling)(index).chars().take(QUOTED_CHARS).collect();
        let (row, cell) = (index / size.width() + 1, index % size.width() + 1);
        let place = match found.parse::<char>() {
            Ok(found) if self.notation == Notation::Grid => {
                format!("row {row} from the top has {found:?} as cell {cell}")
            }
            _ if found.is_empty() => format!("cell {} is blank", index + 1),
            _ => format!("cell {} is {found:?}", index + 1),
        };
        self.notation.malformed(format!(
            "{place}; keep to two symbols for the sides and one for an empty cell, \
             such as `x o .`, `R Y .`, `1 2 0` or `1 -1 0`"
        ))
    }

    /// Lists that are no board as columns may be the rows of a board of another size.
    fn transposed_size(&self, form: Form) -> Option<NotationError> {
        let size = Size::new(form.size.height(), form.size.width()).ok().filter(|&size| size != form.size)?;
        let as_rows = Form { size, arrangement: Some(Arrangement::RowsDown), ..form };
        let is_board = self.shape == [size.height(), size.width()] && self.read(as_rows).is_ok();
        is_board.then(|| self.notation.other_shape(size, form.size))
    }

    fn misshapen(&self, Form { size, arrangement, .. }: Form) -> NotationError {
        let (width, height) = (size.width(), size.height());
        let cause = match *self.shape {
            [] | [_] => return self.notation.miscounted(self.symbols.len(), size),
            [rows, columns] | [2 | 3, rows, columns] | [rows, columns, 2 | 3] => {
                match (Size::new(columns, rows), arrangement) {
                    (_, Some(arrangement)) if rows * columns == size.cells() => {
                        format!("{rows} lists of {columns} cells cannot be arranged as {arrangement}")
                    }
                    _ if self.shape.len() == 3 && rows * columns == size.cells() => {
                        "its planes must hold only 0 and 1; a third is the empty cells, \
                         or the same in every cell"
                            .into()
                    }
                    (Ok(found), _) if found != size => return self.notation.other_shape(found, size),
                    _ if columns == width => {
                        format!("it needs {height} rows, or only those with a disc, but has {rows}")
                    }
                    _ => format!("it needs {height} rows of {width} cells, but has {rows} of {columns}"),
                }
            }
            _ => format!("it has the shape {:?}, but a board has {height} rows of {width} cells", self.shape),
        };
        self.notation.malformed(cause)
    }
}

/// How cells of this shape lie in one plane, if they can.
fn nesting(shape: &[usize], size: Size) -> Option<Nesting> {
    match *shape {
        [cells] if cells == size.cells() => Some(Nesting::Flat),
        [cells] if cells == size.width() => Some(Nesting::Nested(1, cells)),
        [outer, inner]
            if outer > 0
                && (inner == size.width() || inner == size.height())
                && outer * inner <= size.cells() =>
        {
            Some(Nesting::Nested(outer, inner))
        }
        _ => None,
    }
}

/// The planes that may be the two sides'. A third marks the empty cells, or is uniform and tells the turn.
fn pairs(planes: &[u128], size: Size) -> Vec<Discs> {
    let all = u128::MAX >> (u128::BITS as usize - size.cells());
    let pairs = match *planes {
        [a, b] => vec![([a, b], 0)],
        [a, b, c] => vec![([a, b], c), ([b, c], a), ([a, c], b)],
        _ => Vec::new(),
    };
    let is_valid =
        |&([a, b], third): &([u128; 2], u128)| a & b == 0 && [0, all, all ^ a ^ b].contains(&third);
    let discs = |([a, b], third): ([u128; 2], u128)| Discs {
        sides: [Side::One, Side::Two],
        places: [a, b],
        go_by_counts: true,
        has_empty_plane: planes.len() == 3 && third == all ^ a ^ b,
    };
    let mut valid: Vec<_> = pairs.into_iter().filter(is_valid).map(discs).collect();
    // Any two of three such planes fit together, but only the sides have nearly as many cells.
    let imbalance = |Discs { places: [a, b], .. }: &Discs| a.count_ones().abs_diff(b.count_ones()).max(1);
    let least = valid.iter().map(imbalance).min();
    valid.retain(|discs| Some(imbalance(discs)) == least);
    valid
}
