//! The Connect Crab board, as its template wants it.

use fourfold::Player;
use fourfold::crab::{Board, Cell, Colour, Crab, Move, SIZE, Slide};
use fourfold::play::History;
use serde::Serialize;

use crate::pages::link::Link;

/// How many of the last moves a page may have to show arriving: the visitor's, and the reply.
const ANIMATED_MOVES: usize = 2;

#[derive(Debug, Serialize)]
pub(in crate::pages) struct BoardView {
    crabs: Vec<CrabView>,
    /// The last move, unless it is the advice.
    trail: Option<SlideView>,
    /// The advice.
    arrow: Option<SlideView>,
    /// The first and the last cell of each winning line.
    lines: Vec<[Cell; 2]>,
}

#[derive(Debug, Serialize)]
struct CrabView {
    colour: Colour,
    side: Player,
    number: Crab,
    cell: Cell,
    /// The slides that are open to clicks.
    targets: Vec<SlideView>,
    /// The recent slide that brought it here.
    arrival: Option<SlideView>,
    last: bool,
    winning: bool,
}

#[derive(Debug, Serialize)]
struct SlideView {
    #[serde(flatten)]
    slide: Slide,
    distance: usize,
    /// Of a target: the game after it.
    link: Option<Link>,
    /// Of an arrival: its move, from 1.
    ply: Option<usize>,
    /// Of an arrow: it is on the board already.
    made: bool,
}

impl From<Slide> for SlideView {
    fn from(slide: Slide) -> Self {
        Self { slide, distance: slide.distance(), link: None, ply: None, made: false }
    }
}

/// The present board, with `advice` as an arrow and the moves that have a `link` open to clicks.
pub(super) fn view(
    game: &History<Board>,
    advice: Option<Slide>,
    link: impl Fn(Move) -> Option<Link>,
) -> BoardView {
    let board = game.position();
    let last = game.last_slide();
    let winning: Vec<Cell> = board.position().winning_cells().collect();
    let target = |slide: Slide| Some(SlideView { link: Some(link(slide.as_move())?), ..slide.into() });
    let mut crabs = Vec::new();
    for colour in Colour::ALL {
        for (number, cell) in Crab::ALL.into_iter().zip(board.crabs(colour)) {
            crabs.push(CrabView {
                colour,
                side: colour.into(),
                number,
                cell,
                targets: board.slides().filter(|slide| slide.from == cell).filter_map(target).collect(),
                arrival: arrival(game, cell),
                last: last.is_some_and(|slide| slide.to == cell),
                winning: winning.contains(&cell),
            });
        }
    }
    BoardView {
        crabs,
        trail: if last == advice { None } else { last.map(SlideView::from) },
        arrow: advice.map(|slide| SlideView { made: last == advice, ..slide.into() }),
        lines: lines(&winning),
    }
}

/// The ends of each row and column in which the `winning` cells make a line.
fn lines(winning: &[Cell]) -> Vec<[Cell; 2]> {
    let line = |across: fn(Cell) -> usize, at| {
        let cells: Vec<_> =
            Cell::all().filter(|cell| across(*cell) == at && winning.contains(cell)).collect();
        if let [first, _, _, .., last] = cells[..] { Some([first, last]) } else { None }
    };
    (0..SIZE).flat_map(|at| [line(Cell::row, at), line(Cell::column, at)]).flatten().collect()
}

fn arrival(game: &History<Board>, cell: Cell) -> Option<SlideView> {
    let length = game.moves().len();
    (length.saturating_sub(ANIMATED_MOVES)..length).find_map(|index| {
        let slide = game.positions()[index].slide(game.moves()[index]).ok()?;
        (slide.to == cell).then(|| SlideView { ply: Some(index + 1), ..slide.into() })
    })
}

/// A win in one for the help page.
pub(in crate::pages) fn example() -> BoardView {
    let board = Board::parse("..RB../.....B/BB..../.....R/B...../RB.RRR", Colour::Red).unwrap_or_default();
    let winning =
        board.slides().find(|slide| board.play(slide.as_move()).is_ok_and(|next| next.winner().is_some()));
    view(&History::new(board), winning, |_| None)
}
