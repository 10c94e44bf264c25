//! The editor: a form with one choice for each cell, to copy a board from the video game.

use std::array;
use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use fourfold::Player;
use fourfold::crab::{Board, Cell, Colour, SIZE};
use minijinja::context;

use crate::app::App;
use crate::pages::page::{Page, sentence};
use crate::pages::rival::Rival;
use crate::pages::sitting::Shown;
use crate::pages::templates::render;
use crate::pages::way_back::WayBack;
use crate::position::crab_board;
use crate::problem::Problem;
use crate::query::Query;

/// What the form holds.
struct Entry<'a> {
    /// In reading order.
    colours: Vec<Option<Colour>>,
    turn: Colour,
    typed: &'a str,
}

fn field(cell: Cell) -> String {
    format!("c{}{}", cell.row(), cell.column())
}

fn colours_on(board: Board) -> Vec<Option<Colour>> {
    Cell::all().map(|cell| board.at(cell).map(|(colour, _)| colour)).collect()
}

/// Shows the cells that the form sent, or else `board`; with `clear` none, and with `reset` the start.
///
/// With `play` it starts a game. If the form holds no valid board, it shows the form again as it was.
pub(crate) async fn editor(_: Arc<App>, uri: Uri) -> Page {
    let fields: Vec<_> = Cell::all().map(field).collect();
    let mut known = vec!["board", "turn", "opponent", "clear", "reset", "play", "typed", "back"];
    known.extend(fields.iter().map(String::as_str));
    let query = Query::of_page(&uri, &known)?;
    let rival = query.parsed("opponent")?.unwrap_or(Rival::Coach);
    let is_typed = query.text("play") == Some("typed");
    let is_sent = is_typed || query.flag("play")?;
    let entry = Entry::read(&query, &fields, is_sent)?;
    let error = match is_sent.then(|| entry.board(is_typed)) {
        Some(Ok(board)) => {
            let game = board.page().with("opponent", rival);
            return Ok(game.with_if(matches!(rival, Rival::Engine(_)), "you", Player::First).redirect());
        }
        Some(Err(cause)) => Some(sentence(&cause)),
        None => None,
    };
    let cell = |(cell, colour)| context! { cell, name => field(cell), colour };
    let status = if error.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    let page = context! {
        error,
        typed => entry.typed,
        cells => Cell::all().zip(entry.colours).map(cell).collect::<Vec<_>>(),
        turn => entry.turn,
        opponents => rival.groups(true, |_| None),
        back => WayBack::read(&query),
    };
    Ok(render("crab/editor.html", status, &page))
}

impl<'a> Entry<'a> {
    fn read(query: &'a Query, fields: &[String], is_sent: bool) -> Result<Self, Problem> {
        let (start, typed) = (crab_board(query)?, query.text("typed").unwrap_or_default());
        let (colours, typed) = match (query.flag("clear")?, query.flag("reset")?) {
            (true, _) => (vec![None; fields.len()], ""),
            (_, true) => (colours_on(Board::start()), ""),
            _ if is_sent || fields.iter().any(|name| query.has(name)) => {
                (fields.iter().map(|name| query.parsed(name)).collect::<Result<_, _>>()?, typed)
            }
            _ => (colours_on(start), typed),
        };
        Ok(Self { colours, turn: start.to_move(), typed })
    }

    /// A typed board is never passed over. It counts if it `is_chosen`, or if no other has been tapped in.
    fn board(&self, is_chosen: bool) -> Result<Board, String> {
        if !is_chosen && self.typed.trim().is_empty() {
            let cells = array::from_fn(|row| array::from_fn(|column| self.colours[row * SIZE + column]));
            return Board::from_cells(cells, self.turn).map_err(|cause| cause.to_string());
        }
        let typed = Board::parse(self.typed, self.turn).map_err(|cause| cause.to_string())?;
        let untouched = [colours_on(typed), colours_on(Board::start()), vec![None; self.colours.len()]];
        let differs =
            "the typed board is not the one above; empty its box, or press “Play from the typed board”";
        if is_chosen || untouched.contains(&self.colours) { Ok(typed) } else { Err(differs.to_owned()) }
    }
}
